#include "script/let_host.h"

#include <string.h>

#include "script/expect.h"
#include "script/file_input.h"
#include "script/let_nodes.h"
#include "script/networks.h"
#include "script/objects.h"

/* The object of one read() in the text, with one file and one format. */
struct file_read {
    char *key;
    struct object *object;
};

static void note_status(struct lets *lets, enum status status)
{
    lets->errand.status = first_failure(lets->errand.status, status);
}

static vx_reference find_frame_number(struct lets *lets)
{
    struct session *session = lets->session;
    if (site_has_name(lets->errand.site, "frame") || rvxScopeHasName(lets->scope, "frame"))
        return NULL;
    if (!lets->frame_number) {
        vx_scalar scalar = vxCreateScalar(session->context, VX_TYPE_INT32, &(vx_int32){0});
        note_status(lets, check_vx(lets->errand.site->place, vxGetStatus((vx_reference)scalar),
                                   "create the frame's number"));
        lets->frame_number = lets->errand.status == STATUS_OK ? scalar : NULL;
        label_reference((vx_reference)lets->frame_number, "frame");
    }
    return (vx_reference)lets->frame_number;
}

static vx_reference on_find(void *user, const vx_char *name)
{
    struct lets *lets = user;
    struct object *object = declared_object(lets->session, name);
    if (!object)
        return strcmp(name, "frame") == 0 ? find_frame_number(lets) : NULL;
    lets->errand.is_muted |= !object->ref || object->lost_writer;
    if (object->ref && !object->has_parts) {
        object->has_parts = true;
        struct word word = {name, lets->errand.site->place};
        note_status(lets, adopt_parts(lets->session, word, object->ref));
    }
    return object->ref;
}

static const vx_char *on_list(void *user, vx_size index)
{
    struct lets *lets = user;
    if (index == 0) {
        lets->listed.count = 0;
        VEC_EACH(each, lets->session->objects) {
            if (declared_object(lets->session, (*each)->name) == *each &&
                !VEC_PUSH(lets->listed, (*each)->name))
                break;
        }
    }
    return index < (vx_size)lets->listed.count ? lets->listed.at[index] : NULL;
}

static struct file_read *enter_read(struct lets *lets, rvx_place_t place, const char *file,
                                    const char *format)
{
    struct text key = {0};
    text_printf(&key, "%p %zu %s %s", place.origin, place.offset, format ? format : "", file);
    struct file_read *read =
        key.failed ? NULL : table_enter(&lets->reads, text_string(&key), sizeof *read);
    text_free(&key);
    return read;
}

static vx_reference on_read(void *user, rvx_place_t place, const vx_char *file,
                            const vx_char *format)
{
    struct lets *lets = user;
    struct word name = {file, place_in_script(place)};
    struct file_read *read = enter_read(lets, place, file, format);
    enum status status = read ? STATUS_OK : fail_memory(name.place);
    if (status == STATUS_OK && (!read->object || read->object->is_hidden)) {
        struct object *object = NULL;
        status = declare_file_input(lets->session, name, format, &object);
        read->object = status == STATUS_OK ? object : NULL;
    }
    note_status(lets, status);
    return status == STATUS_OK ? read->object->ref : NULL;
}

static vx_kernel on_network(void *user, rvx_place_t place, const vx_char *file,
                            const vx_char *const names[], vx_size count)
{
    struct lets *lets = user;
    vx_kernel kernel;
    enum status status = find_network(lets->session, (struct word){file, place_in_script(place)},
                                      names, (int)count, &kernel);
    note_status(lets, status);
    return status == STATUS_OK ? kernel : NULL;
}

static void on_report(void *user, rvx_place_t place, vx_bool is_note, const vx_char *message)
{
    struct lets *lets = user;
    if (!lets->errand.is_muted)
        fault_report(place_in_script(place), is_note ? SEVERITY_NOTE : SEVERITY_ERROR, "%s",
                     message);
}

static void on_added(void *user, rvx_place_t place, vx_node node)
{
    struct lets *lets = user;
    if (lets->errand.status == STATUS_OK)
        note_status(lets, adopt_node(lets->session, lets->errand.site, place, node));
}

static void on_expects(void *user, const vx_char *text, vx_scalar value)
{
    struct lets *lets = user;
    struct errand *errand = &lets->errand;
    if (errand->status == STATUS_OK)
        note_status(lets,
                    add_expected(lets->session, errand->site, text, value, &errand->expectation));
}

enum status lets_open(struct session *session, struct place place)
{
    if (session->lets)
        return STATUS_OK;
    struct lets *lets = arena_allocate(&session->arena, sizeof *lets);
    rvx_scope_host_t host = {lets,      on_find,  on_list,    on_read,
                             on_report, on_added, on_expects, on_network};
    if (!lets || !(lets->scope = rvxCreateScope(session->context, &host)))
        return fail_memory(place);
    lets->session = session;
    session->lets = lets;
    return STATUS_OK;
}

void lets_close(struct session *session)
{
    struct lets *lets = session->lets;
    if (!lets)
        return;
    rvxReleaseScope(&lets->scope);
    table_free(&lets->names);
    table_free(&lets->reads);
    VEC_FREE(lets->listed);
}

enum status set_frame_number(struct session *session, int frame)
{
    vx_scalar scalar = session->lets ? session->lets->frame_number : NULL;
    vx_int32 number = frame;
    vx_status status =
        scalar ? vxCopyScalar(scalar, &number, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST) : VX_SUCCESS;
    return check_vx(session->nowhere, status, "set the frame's number");
}
