#include "script/objects.h"

#include <string.h>

#include "base/names.h"
#include "gdf/nearest.h"
#include "script/lets.h"
#include "script/shape.h"

struct name_entry {
    char *text;
    struct object *holder; /* NULL once it has been renamed */
};

struct object *declared_object(const struct session *session, const char *name)
{
    const struct name_entry *entry = table_find(&session->names, name);
    return entry && entry->holder && !entry->holder->is_hidden ? entry->holder : NULL;
}

static bool set_holder(struct session *session, const char *text, struct object *holder)
{
    struct name_entry *name = table_enter(&session->names, text, sizeof *name);
    if (name)
        name->holder = holder;
    return name != NULL;
}

static enum status fail_declared(struct word name, struct place earlier)
{
    fault_report(name.place, SEVERITY_ERROR, "'%s' is already declared", name.text);
    note_at(earlier, "'%s' was declared here", name.text);
    return STATUS_BAD_INPUT;
}

enum status check_name_is_free(const struct session *session, struct word name)
{
    const struct object *holder = declared_object(session, name.text);
    if (holder && holder->ref)
        return fail_declared(name, holder->place);
    const struct param *param = table_find(&session->params, name.text);
    if (param && param->kind != PARAM_UNDECLARED)
        return param->kind == PARAM_FAILED ? STATUS_OK : fail_declared(name, param->place);
    const struct place *let = find_let(session, name.text);
    return let ? fail_declared(name, *let) : STATUS_OK;
}

static enum status claim_name(struct session *session, struct word name)
{
    if (name.text[0] == '!' || strchr(name.text, '[') || word_is(name, "null"))
        return fail_input(
            name.place, "'%s' cannot be a name: a node would read it as an enum, an index or null",
            name.text);

    struct object *holder = declared_object(session, name.text);
    enum status status = check_name_is_free(session, name);
    if (status == STATUS_OK && holder)
        holder->is_hidden = true;
    return status;
}

static enum status new_object(struct session *session, struct word name, struct object **object)
{
    const char *text = arena_printf(&session->arena, "%s", name.text);
    *object = arena_allocate(&session->arena, sizeof **object);
    if (!text || !*object || !VEC_PUSH(session->objects, *object))
        return fail_memory(name.place);
    **object =
        (struct object){.name = text, .place = name.place, .shape = -1, .region.root = *object};
    return STATUS_OK;
}

enum status add_object(struct session *session, struct word name, struct object **object)
{
    enum status status = claim_name(session, name);
    if (status == STATUS_OK)
        status = new_object(session, name, object);
    if (status == STATUS_OK && !set_holder(session, name.text, *object))
        return fail_memory(name.place);
    return status;
}

struct address {
    char text[24];
};

static struct address address_of(vx_reference ref)
{
    struct address address;
    (void)snprintf(address.text, sizeof address.text, "%p", (void *)ref);
    return address;
}

enum status enter_reference(struct session *session, struct object *object)
{
    struct name_entry *entry =
        table_enter(&session->references, address_of(object->ref).text, sizeof *entry);
    if (!entry)
        return fail_memory(object->place);
    entry->holder = object;
    return STATUS_OK;
}

struct object *object_of(const struct session *session, vx_reference ref)
{
    const struct name_entry *entry = table_find(&session->references, address_of(ref).text);
    return entry ? entry->holder : NULL;
}

enum status add_unlisted_object(struct session *session, struct word name, vx_reference ref,
                                struct object **object)
{
    enum status status = spend(session, name.place, RESOURCE_OBJECTS, 1);
    if (status == STATUS_OK)
        status = new_object(session, name, object);
    if (status != STATUS_OK)
        return status;
    (*object)->ref = ref;
    (*object)->type = type_of(ref);
    return enter_reference(session, *object);
}

void abandon_object(struct session *session, struct object *object)
{
    /* A check keeps the name, so that its uses are not reported as well. */
    object->is_hidden = session->mode != MODE_CHECK;
}

static void report_unknown(struct session *session, struct word name)
{
    struct nearest nearest = {.typo = name.text};
    const char *advice = strchr(name.text, ':') ? "a description needs a name: data NAME = ..."
                         : strpbrk(name.text, ".(+*") ? "an expression needs a name: let NAME = ..."
                                                      : "declare it first, with: data NAME = ...";
    VEC_EACH(each, session->objects) {
        const struct object *object = *each;
        if (object->ref && !object->is_hidden)
            nearest_offer(&nearest, object->name);
        else if (object->ref && strcmp(object->name, name.text) == 0)
            advice = "a virtual object's name ends when its graph is saved or reset";
    }
    if (name.text[0] == '$')
        fault_report(name.place, SEVERITY_ERROR,
                     "'%s' was not given; describe it on the command line, after the script",
                     name.text);
    else
        nearest_report(&nearest, name.place, "object", advice);
}

enum status find_whole_object(struct session *session, struct word name, struct object **object)
{
    *object = declared_object(session, name.text);
    if (*object)
        return (*object)->ref ? STATUS_OK : STATUS_BAD_INPUT;
    if (find_let(session, name.text))
        return find_let_object(session, name, object);
    if (strchr(name.text, '['))
        return fail_input(name.place, "'%s' has an index, but a whole object is needed here",
                          name.text);

    report_unknown(session, name);
    struct object *placeholder;
    if (name.text[0] == '$' && add_object(session, name, &placeholder) == STATUS_OK)
        abandon_object(session, placeholder);
    return STATUS_BAD_INPUT;
}

static enum status pyramid_level(struct word index, struct argument *part)
{
    int64_t level;
    enum status status =
        parse_integer(index, "the pyramid level", 0, part_count(part->ref) - 1, &level);
    if (status != STATUS_OK)
        return status;
    part->ref = (vx_reference)vxGetPyramidLevel((vx_pyramid)part->ref, level);
    region_narrow(&part->region, AXIS_LEVEL, level, level + 1);
    return STATUS_OK;
}

static enum status delay_slot(struct word index, struct argument *part)
{
    int64_t slot;
    enum status status =
        parse_integer(index, "the delay slot", 1 - part_count(part->ref), 0, &slot);
    if (status != STATUS_OK)
        return status;
    part->ref = vxGetReferenceFromDelay((vx_delay)part->ref, (vx_int32)slot);
    region_narrow(&part->region, AXIS_SLOT, -slot, 1 - slot);
    return STATUS_OK;
}

static enum status apply_index(struct word index, struct argument *part)
{
    vx_enum type = type_of(part->ref);
    if (type != VX_TYPE_PYRAMID && type != VX_TYPE_DELAY)
        return fail_input(index.place, "only a pyramid or a delay has an index, not this %s",
                          name_of(type).text);
    enum status status =
        type == VX_TYPE_DELAY ? delay_slot(index, part) : pyramid_level(index, part);
    return status == STATUS_OK ? check_vx(index.place, vxGetStatus(part->ref), "apply the index")
                               : status;
}

/* Takes the [INDEX] that `*rest` starts with, and moves on. */
static enum status take_index(struct word *rest, struct argument *part)
{
    size_t length = strcspn(rest->text, "]");
    if (rest->text[0] != '[' || !rest->text[length])
        return fail_input(rest->place, "expected [INDEX], found '%s'", rest->text);
    struct words index = {0};
    enum status status = words_add(&index, *rest, 1, length - 1);
    if (status == STATUS_OK)
        status = apply_index(index.at[0], part);
    words_free(&index);
    *rest = word_from(*rest, length + 1);
    return status;
}

enum status find_object(struct session *session, struct word word, struct argument *part)
{
    *part = (struct argument){.word = word};
    size_t length = strcspn(word.text, "[");
    struct words name = {0};
    enum status status = words_add(&name, word, 0, length);
    if (status == STATUS_OK)
        status = find_whole_object(session, name.at[0], &part->object);
    words_free(&name);
    if (status == STATUS_OK)
        *part = (struct argument){word, part->object, part->object->ref, part->object->region,
                                  VX_INPUT};
    for (struct word rest = word_from(word, length); status == STATUS_OK && *rest.text;)
        status = take_index(&rest, part);
    if (status == STATUS_OK && word.text[length])
        label_reference(part->ref, word.text);
    return status;
}

enum status rename_object(struct session *session, struct word old_name, struct word new_name)
{
    struct object *object;
    enum status status = find_whole_object(session, old_name, &object);
    if (status == STATUS_OK)
        status = claim_name(session, new_name);
    if (status != STATUS_OK)
        return status;
    if (!set_holder(session, new_name.text, object) || !set_holder(session, object->name, NULL))
        return fail_memory(new_name.place);
    object->name = new_name.text;
    label_reference(object->ref, object->name);
    return STATUS_OK;
}

void label_reference(vx_reference ref, const char *name)
{
    char label[VX_MAX_REFERENCE_NAME];
    (void)snprintf(label, sizeof label, "%s", name);
    vxSetReferenceName(ref, label);
}
