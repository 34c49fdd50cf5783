#include "script/lets.h"

#include <string.h>

#include "script/attach.h"
#include "script/expect.h"
#include "script/file_input.h"
#include "script/filling.h"
#include "script/let_nodes.h"
#include "script/objects.h"
#include "script/site.h"

struct let_name {
    char *text;
    const struct site *site;
    struct place place;
};

/* The object of one read() in the text, with one file and one format. */
struct file_read {
    char *key;
    struct object *object;
};

/* One call of the library. */
struct errand {
    const struct site *site;
    enum status status; /* the first failure in what the library asked for */
    bool is_muted;      /* its faults follow from one that has been reported */
    struct expectation *expectation;
};

struct lets {
    struct session *session;
    rvx_scope scope;
    struct table names, reads;
    VEC(const char *) listed;
    vx_scalar frame_number; /* NULL until an expression needs it */
    struct errand errand;
};

static void note_status(struct lets *lets, enum status status)
{
    lets->errand.status = first_failure(lets->errand.status, status);
}

static vx_reference find_frame_number(struct lets *lets)
{
    struct session *session = lets->session;
    if (site_has_name(lets->errand.site, "frame") || find_let(session, "frame"))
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
    const struct object *object = find_declared(lets->session, name);
    if (!object)
        return strcmp(name, "frame") == 0 ? find_frame_number(lets) : NULL;
    lets->errand.is_muted |= !object->ref || object->lost_writer;
    return object->ref;
}

static const vx_char *on_list(void *user, vx_size index)
{
    struct lets *lets = user;
    if (index == 0) {
        lets->listed.count = 0;
        VEC_EACH(each, lets->session->objects) {
            if (find_declared(lets->session, (*each)->name) == *each &&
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

static enum status open_lets(struct session *session, struct place place)
{
    if (session->lets)
        return STATUS_OK;
    struct lets *lets = arena_allocate(&session->arena, sizeof *lets);
    rvx_scope_host_t host = {lets, on_find, on_list, on_read, on_report, on_added, on_expects};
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

/* No device has a part in it, so whatever else is refused is the script's fault. */
static enum status end_errand(const struct lets *lets, vx_status outcome)
{
    if (lets->errand.status != STATUS_OK || outcome == VX_SUCCESS)
        return lets->errand.status;
    if (lets->session->result->faults.errors == 0)
        return check_vx(lets->errand.site->place, outcome, "carry out the statement");
    return outcome == VX_ERROR_NO_MEMORY ? STATUS_SYSTEM : STATUS_BAD_INPUT;
}

static enum status enter_names(struct lets *lets, const struct site *site)
{
    for (const struct word *name = site->names; name < site->names + site->name_count; name++) {
        if (find_declared(lets->session, name->text))
            continue;
        struct let_name *entry = table_enter(&lets->names, name->text, sizeof *entry);
        if (!entry)
            return fail_memory(name->place);
        entry->site = site;
        entry->place = name->place;
    }
    return STATUS_OK;
}

/* Later checks must not blame the script again, nor may a shell go on reading its files. */
static void undo(struct session *session, const struct site *site, int first_object)
{
    site->graph->lost_node = true;
    for (int i = 0; i < site->name_count; i++) {
        struct object *object = find_declared(session, site->names[i].text);
        if (object && object->is_virtual)
            object->lost_writer = session->mode == MODE_CHECK;
    }
    for (int i = first_object; session->mode != MODE_SURVEY && i < session->objects.count; i++) {
        struct object *object = session->objects.at[i];
        object->is_hidden = true;
        if (object->attachments)
            object->attachments->finished = true;
    }
}

static enum status carry_out(struct session *session, struct errand errand, const char *text)
{
    const struct site *site = errand.site;
    enum status status = open_lets(session, site->place);
    if (status != STATUS_OK)
        return status;

    struct lets *lets = session->lets;
    int first_object = session->objects.count;
    vx_graph graph = session->mode == MODE_SURVEY ? NULL : site->graph->handle;
    lets->errand = errand;
    status = end_errand(lets, rvxAddStatement(lets->scope, graph, text, site));
    if (status != STATUS_OK)
        undo(session, site, first_object);
    bool is_first = site->name_count > 0 && !table_find(&lets->names, site->names[0].text);
    return status == STATUS_OK || is_first ? first_failure(status, enter_names(lets, site))
                                           : status;
}

/* The library would take an object that the command line has not given for a new name. */
static enum status check_arguments_given(struct session *session, const struct phrase *phrase)
{
    enum status status = STATUS_OK;
    for (const char *at = phrase->code.chars; status == STATUS_OK && (at = strpbrk(at, "\"$"));) {
        size_t length = *at == '"' ? (size_t)(string_end(at) - at) : strspn(at + 1, "0123456789");
        char name[16];
        (void)snprintf(name, sizeof name, "%.*s", (int)length + 1, at);
        struct word word = {name, phrase_place(phrase, at - phrase->code.chars)};
        if (*at == '$' && length > 0)
            status = find_whole_object(session, word, &(struct object *){NULL});
        at += length + 1;
    }
    return status;
}

enum status add_phrase(struct session *session, const char *keyword, const struct phrase *phrase)
{
    struct errand errand = {0};
    enum status status = site_of_phrase(session, keyword, phrase, &errand.site);
    if (status != STATUS_OK)
        return status;
    if (session->mode != MODE_SURVEY && strcmp(keyword, "def") != 0)
        status = check_arguments_given(session, phrase);
    if (status == STATUS_OK)
        return carry_out(session, errand, phrase->code.chars);
    drop_phrase(session, phrase);
    return status;
}

/* The library learns that names have failed from a statement that does. */
static void fail_names(struct session *session, const struct site *site)
{
    for (int i = 0; i < site->name_count; i++) {
        const char *text = arena_printf(&session->arena, "let %s = ?", site->names[i].text);
        if (text)
            (void)carry_out(session, (struct errand){.site = site, .is_muted = true}, text);
    }
}

void drop_phrase(struct session *session, const struct phrase *phrase)
{
    session->graph->lost_node = true;
    const char *keyword = phrase->code.chars + strspn(phrase->code.chars, BLANKS);
    const struct site *site;
    if (session->mode == MODE_CHECK && starts_with_keyword(keyword, "let") &&
        site_of_phrase(session, "let", phrase, &site) == STATUS_OK)
        fail_names(session, site);
}

enum status add_param(struct session *session, const struct param *param)
{
    struct errand errand = {0};
    struct word name = {param->name, param->place};
    enum status status = site_of_name(session, "param", name, &errand.site);
    if (status != STATUS_OK)
        return status;
    if (param->kind == PARAM_FAILED) {
        fail_names(session, errand.site);
        return STATUS_BAD_INPUT;
    }
    const char *text = arena_printf(&session->arena, "let %s = %s", param->name, param->literal);
    return text ? carry_out(session, errand, text) : fail_memory(param->place);
}

/* A survey makes no values, and stands in for each with an object of the same name. */
const struct place *find_let(const struct session *session, const char *name)
{
    const struct lets *lets = session->mode == MODE_SURVEY ? NULL : session->lets;
    const struct let_name *entry = lets ? table_find(&lets->names, name) : NULL;
    return entry && rvxScopeHasName(lets->scope, name) ? &entry->place : NULL;
}

/* A node that this adds is the let's, though a fault is the user's. */
static enum status get_named(struct lets *lets, struct word name, bool is_kept, vx_reference *ref)
{
    struct session *session = lets->session;
    const struct site *user;
    enum status status = site_of_name(session, "let", name, &user);
    if (status != STATUS_OK)
        return status;
    const struct let_name *entry = table_find(&lets->names, name.text);
    lets->errand = (struct errand){.site = entry->site};
    return end_errand(lets, rvxGetNamedObject(lets->scope, session->graph->handle, name.text,
                                              (rvx_place_t){user, 0}, is_kept, ref));
}

enum status find_let_object(struct session *session, struct word name, struct object **object)
{
    vx_reference ref = NULL;
    bool is_kept = session->settings.disable_virtual;
    enum status status = get_named(session->lets, name, is_kept, &ref);
    if (status != STATUS_OK)
        return status;

    const struct let_name *entry = table_find(&session->lets->names, name.text);
    *object = object_of(session, ref);
    if (!*object)
        status = adopt_constant(session, (struct word){entry->text, entry->place}, ref, object);
    if (status != STATUS_OK || find_declared(session, (*object)->name) == *object)
        return status;
    (*object)->name = (*object)->let_name = entry->text;
    label_reference(ref, entry->text);
    note_use(session, *object, is_kept);
    return STATUS_OK;
}

enum status keep_let_object(struct session *session, struct object *object, struct place place)
{
    if (!object->let_name || !object->is_virtual)
        return STATUS_OK;
    vx_reference ref;
    enum status status =
        get_named(session->lets, (struct word){object->let_name, place}, true, &ref);
    if (status == STATUS_OK)
        note_use(session, object, true);
    return status;
}

enum status set_frame_number(struct session *session, int frame)
{
    vx_scalar scalar = session->lets ? session->lets->frame_number : NULL;
    vx_int32 number = frame;
    vx_status status =
        scalar ? vxCopyScalar(scalar, &number, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST) : VX_SUCCESS;
    return check_vx(session->nowhere, status, "set the frame's number");
}
