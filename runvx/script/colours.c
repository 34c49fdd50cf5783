#include "script/colours.h"

#include "script/attach.h"
#include "script/objects.h"
#include "transfer/image_access.h"

struct colour_origin *origin_of(struct object *object)
{
    return object->whole ? &object->whole->origin : &object->origin;
}

static bool is_result(const struct argument *argument)
{
    return argument->object && argument->direction == VX_OUTPUT;
}

/* Takes what the image has no word on yet. Returns whether there was any. */
static bool inherit(struct colour_origin *origin, struct colour_claim offer)
{
    struct colour_claim *own = &origin->inherited;
    offer.has_matrix &= !own->has_matrix && !origin->declared.has_matrix;
    offer.has_range &= !own->has_range && !origin->declared.has_range;
    own->colour = colour_with(own->colour, offer);
    own->has_matrix |= offer.has_matrix;
    own->has_range |= offer.has_range;
    return offer.has_matrix || offer.has_range;
}

/* The read or init that fills the object now, if any. */
static struct transfer *filler_of(const struct object *object)
{
    struct transfer *filler = NULL;
    for (struct attachment *each = object->attachments; each; each = each->next) {
        if (!each->finished && (is_input(each) || each->transfer.request.verb == VERB_INIT))
            filler = &each->transfer;
    }
    return object->type == VX_TYPE_IMAGE ? filler : NULL;
}

static enum status describe_inputs(struct session *session)
{
    enum status status = STATUS_OK;
    VEC_EACH(object, session->objects) {
        struct transfer *filler = filler_of(*object);
        if (status == STATUS_OK && filler && filler->ops->describe && filler->steps == 0)
            status = filler->ops->describe(filler);
        session->has_clip_colours |=
            filler && (filler->bequest.has_matrix || filler->bequest.has_range);
    }
    return status;
}

/* What nothing fills any more keeps its pixels, and so its colour. */
static void forget_what_is_refilled(struct session *session)
{
    VEC_EACH(object, session->objects) {
        if (filler_of(*object))
            origin_of(*object)->inherited = (struct colour_claim){0};
    }
    VEC_EACH(graph, session->graphs) {
        for (int i = 0; (*graph)->handle && i < (*graph)->nodes.count; i++) {
            const struct node *node = &(*graph)->nodes.at[i];
            VEC_EACH(argument, node->arguments) {
                if (is_result(argument))
                    origin_of(argument->object)->inherited = (struct colour_claim){0};
            }
        }
    }
}

static bool pass_through(const struct node *node)
{
    bool has_spread = false;
    VEC_EACH(output, node->arguments) {
        if (!is_result(output))
            continue;
        VEC_EACH(input, node->arguments) {
            if (input->object && !is_result(input))
                has_spread |=
                    inherit(origin_of(output->object), origin_of(input->object)->inherited);
        }
    }
    return has_spread;
}

/* It passes through grey and RGB images too, as when luma is filtered and put back. */
static bool spread(struct session *session)
{
    bool has_spread = false;
    VEC_EACH(graph, session->graphs) {
        for (int i = 0; (*graph)->handle && i < (*graph)->nodes.count; i++)
            has_spread |= pass_through(&(*graph)->nodes.at[i]);
    }
    return has_spread;
}

/* Returns whether that changed anything. */
static bool apply(struct object *object)
{
    const struct colour_origin *origin = origin_of(object);
    object->has_inherited |= origin->inherited.has_matrix || origin->inherited.has_range;
    if (!object->has_inherited)
        return false;

    struct frame_colour colour = colour_with((struct frame_colour){0}, origin->declared);
    colour = colour_with(colour, origin->inherited);
    if (object->type == VX_TYPE_IMAGE)
        return image_set_colour((vx_image)object->ref, colour);

    int slots = object->type == VX_TYPE_DELAY ? part_count(object->ref) : 0;
    bool has_changed = false;
    for (int i = 0; i < slots; i++) {
        vx_reference slot = vxGetReferenceFromDelay((vx_delay)object->ref, -i);
        has_changed |= type_of(slot) == VX_TYPE_IMAGE && image_set_colour((vx_image)slot, colour);
    }
    return has_changed;
}

enum status follow_clip_colours(struct session *session)
{
    enum status status = describe_inputs(session);
    if (status != STATUS_OK || !session->has_clip_colours)
        return status;

    forget_what_is_refilled(session);
    VEC_EACH(object, session->objects) {
        const struct transfer *filler = filler_of(*object);
        if (filler)
            inherit(origin_of(*object), filler->bequest);
    }
    while (spread(session))
        continue;

    bool has_changed = false;
    VEC_EACH(object, session->objects) {
        bool has_gone = (*object)->is_virtual && !(*object)->scope->handle;
        has_changed |= (*object)->ref && !has_gone && apply(*object);
    }
    for (int i = 0; has_changed && i < session->graphs.count; i++)
        session->graphs.at[i]->verified_nodes = 0;
    return STATUS_OK;
}
