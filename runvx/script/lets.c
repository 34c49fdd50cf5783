#include "script/lets.h"

#include <string.h>

#include "script/let_host.h"
#include "script/let_nodes.h"
#include "script/objects.h"

struct let_name {
    char *text;
    const struct site *site;
    struct place place;
};

/* An errand uses no device, so any failure but a lack of memory is the script's fault. */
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
    for (int i = 0; i < site->name_count; i++) {
        const struct word *name = &site->names[i];
        if (declared_object(lets->session, name->text))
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
        struct object *object = declared_object(session, site->names[i].text);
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

/* A let that only reads a file gives the input its name, for explain and for messages. */
static void name_input(struct session *session, const struct site *site, int first_object)
{
    struct object *input =
        session->objects.count == first_object + 1 ? session->objects.at[first_object] : NULL;
    if (input && input->attachments && site->name_count == 1 &&
        !declared_object(session, site->names[0].text)) {
        input->name = site->names[0].text;
        label_reference(input->ref, input->name);
    }
}

static enum status carry_out(struct session *session, struct errand errand, const char *text)
{
    const struct site *site = errand.site;
    enum status status = lets_open(session, site->place);
    if (status != STATUS_OK)
        return status;

    struct lets *lets = session->lets;
    int first_object = session->objects.count;
    vx_graph graph = session->mode == MODE_SURVEY ? NULL : site->graph->handle;
    lets->errand = errand;
    status = end_errand(lets, rvxAddStatement(lets->scope, graph, text, site));
    if (status == STATUS_OK)
        name_input(session, site, first_object);
    else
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

/* To the library a param is a let, whose name would be free again in the next graph. */
static enum status check_no_param(struct session *session, const struct site *site)
{
    for (int i = 0; i < site->name_count; i++) {
        const struct word *name = &site->names[i];
        const struct param *param = table_find(&session->params, name->text);
        if (param && param->kind > PARAM_FAILED)
            return check_name_is_free(session, *name);
    }
    return STATUS_OK;
}

enum status add_phrase(struct session *session, const char *keyword, const struct phrase *phrase)
{
    struct errand errand = {0};
    enum status status = site_of_phrase(session, keyword, phrase, &errand.site);
    if (status != STATUS_OK)
        return status;
    status = check_no_param(session, errand.site);
    if (status == STATUS_OK && session->mode != MODE_SURVEY && strcmp(keyword, "def") != 0)
        status = check_arguments_given(session, phrase);
    if (status == STATUS_OK)
        return carry_out(session, errand, phrase->code.chars);
    drop_phrase(session, phrase);
    return status;
}

/* The library learns that names have failed from a statement that does. `text` may be NULL. */
static void fail_names(struct session *session, const struct site *site, const char *text)
{
    if (text)
        (void)carry_out(session, (struct errand){.site = site, .is_muted = true}, text);
}

void drop_phrase(struct session *session, const struct phrase *phrase)
{
    session->graph->lost_node = true;
    const char *code = phrase->code.chars + strspn(phrase->code.chars, BLANKS);
    bool is_let = starts_with_keyword(code, "let");
    const struct site *site;
    if (session->mode == MODE_CHECK && (is_let || starts_with_keyword(code, "def")) &&
        site_of_phrase(session, is_let ? "let" : "def", phrase, &site) == STATUS_OK)
        fail_names(session, site,
                   arena_printf(&session->arena, "%.*s ?", (int)strcspn(code, "=("), code));
}

enum status add_param(struct session *session, const struct param *param)
{
    struct errand errand = {0};
    struct word name = {param->name, param->place};
    enum status status = site_of_name(session, "param", name, &errand.site);
    if (status != STATUS_OK)
        return status;
    if (param->kind == PARAM_FAILED) {
        fail_names(session, errand.site, arena_printf(&session->arena, "let %s ?", param->name));
        return STATUS_BAD_INPUT;
    }
    if (strpbrk(param->literal, "\r\n")) /* which no expression's string has; a ${NAME} may */
        return STATUS_OK;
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

/* A node that this adds belongs to the let, but a fault is reported where the name is used. */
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
    session->graph->lost_node |= status != STATUS_OK;
    if (status != STATUS_OK)
        return status;

    const struct let_name *entry = table_find(&session->lets->names, name.text);
    *object = object_of(session, ref);
    if (!*object)
        status = adopt_constant(session, (struct word){entry->text, entry->place}, ref, object);
    if (status != STATUS_OK || declared_object(session, (*object)->name) == *object)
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
