#include "script/let_nodes.h"

#include <string.h>

#include "script/filling.h"
#include "script/objects.h"

static enum status adopt_object(struct session *session, struct word name, vx_reference ref,
                                struct object **object)
{
    enum status status = add_unlisted_object(session, name, ref, object);
    if (status != STATUS_OK)
        return status;
    (*object)->is_computed = true;
    return check_vx(name.place, vxRetainReference(ref), "hold the value");
}

enum status adopt_constant(struct session *session, struct word name, vx_reference ref,
                           struct object **object)
{
    enum status status = adopt_object(session, name, ref, object);
    return status == STATUS_OK ? note_filled(&(*object)->region, name.place) : status;
}

static enum status adopt_part(struct session *session, struct word name)
{
    struct argument part;
    struct object *object;
    enum status status = find_object(session, name, &part);
    if (status == STATUS_OK)
        status = add_unlisted_object(session, name, part.ref, &object);
    if (status != STATUS_OK)
        return status;
    object->region = part.region;
    object->whole = part.object;
    object->scope = part.object->scope;
    object->is_virtual = part.object->is_virtual;
    return adopt_parts(session, name, part.ref);
}

enum status adopt_parts(struct session *session, struct word name, vx_reference container)
{
    int count = part_count(container);
    bool is_delay = type_of(container) == VX_TYPE_DELAY;
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < count; i++) {
        struct word part = {arena_printf(&session->arena, "%s[%d]", name.text, is_delay ? -i : i),
                            name.place};
        status = part.text ? adopt_part(session, part) : fail_memory(name.place);
    }
    return status;
}

static const char *name_of_reference(vx_reference ref)
{
    const vx_char *name = NULL;
    vxQueryReference(ref, VX_REFERENCE_NAME, &name, sizeof name);
    return name ? name : "";
}

static enum status adopt_output(struct session *session, struct argument *output)
{
    struct word name = {name_of_reference(output->ref), output->word.place};
    enum status status = adopt_object(session, name, output->ref, &output->object);
    if (status == STATUS_OK) {
        output->object->is_virtual = true;
        output->object->scope = session->graph;
    }
    return status;
}

/* The image that previous() reads takes the colour of the delay's slot with the same name. */
static enum status adopt_image_input(struct session *session, const struct site *site,
                                     struct argument *input)
{
    struct word name = {name_of_reference(input->ref), input->word.place};
    enum status status = adopt_constant(session, name, input->ref, &input->object);
    const struct graph *graph = session->graph;
    for (int i = graph->nodes.count - 1;
         status == STATUS_OK && i >= 0 && graph->nodes.at[i].site == site; i--) {
        const struct node *node = &graph->nodes.at[i];
        struct object *slot = node->arguments.at[node->arguments.count - 1].object;
        if (node->is_delay_writer && strcmp(slot->name, name.text) == 0)
            input->object->whole = slot;
    }
    return status;
}

void note_use(const struct session *session, struct object *object, bool is_kept)
{
    if (is_kept || (object->is_computed && object->scope != session->graph)) {
        object->is_virtual = false;
        object->scope = NULL;
    }
}

/* An input that the script does not know is a constant of the library's, or from previous(). */
static enum status add_argument(struct session *session, struct node *node, int index)
{
    struct argument argument = {.word = {"", node->name.place}};
    vx_parameter parameter = vxGetParameterByIndex(node->handle, index);
    vxQueryParameter(parameter, VX_PARAMETER_DIRECTION, &argument.direction,
                     sizeof argument.direction);
    vxQueryParameter(parameter, VX_PARAMETER_REF, &argument.ref, sizeof argument.ref);
    vxReleaseParameter(&parameter);

    enum status status = STATUS_OK;
    if (argument.ref) {
        vxReleaseReference(&(vx_reference){argument.ref}); /* the node holds it */
        argument.object = object_of(session, argument.ref);
        if (!argument.object && argument.direction != VX_INPUT)
            status = adopt_output(session, &argument);
        else if (!argument.object && type_of(argument.ref) == VX_TYPE_IMAGE)
            status = adopt_image_input(session, node->site, &argument);
    }
    if (argument.object) {
        note_use(session, argument.object, false);
        argument.word.text = argument.object->name;
        argument.region = argument.object->region;
    }
    return VEC_PUSH(node->arguments, argument) ? status : fail_memory(node->name.place);
}

/* The library has named it after its kernel, or "previous", unless it is the statement's own. */
static enum status name_node(struct session *session, struct node *node)
{
    const char *given = name_of_reference((vx_reference)node->handle);
    node->is_delay_writer = strcmp(given, "previous") == 0;
    if (*given) {
        node->name.text = arena_printf(&session->arena, "%s", given);
        node->label = arena_printf(&session->arena, "%s: %s", node->site->label, given);
    }
    if (!node->name.text || !node->label)
        return fail_memory(node->name.place);
    label_reference((vx_reference)node->handle, node->label);
    return STATUS_OK;
}

enum status adopt_node(struct session *session, const struct site *site, rvx_place_t place,
                       vx_node handle)
{
    struct node node = {.name = {site->keyword, place_in_script(place)},
                        .handle = handle,
                        .site = site,
                        .label = site->label};
    enum status status = spend(session, site->place, RESOURCE_NODES, 1);
    if (status == STATUS_OK)
        status = name_node(session, &node);

    vx_uint32 count = 0;
    vxQueryNode(handle, VX_NODE_PARAMETERS, &count, sizeof count);
    for (int i = 0; status == STATUS_OK && i < (int)count; i++)
        status = add_argument(session, &node, i);
    if (status == STATUS_OK && !VEC_PUSH(session->graph->nodes, node))
        status = fail_memory(site->place);
    if (status != STATUS_OK) {
        VEC_FREE(node.arguments);
        session->abandoned = true; /* the graph has a node that the session knows nothing of */
        return status;
    }
    return check_vx(site->place, vxRetainReference((vx_reference)handle), "hold the node");
}
