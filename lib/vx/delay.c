#include "vx/delay.h"

#include "vx/container.h"

struct _vx_delay {
    struct object object;
    size_t newest; /* the item in slot 0; older slots follow it, round the ring */
};

static struct object *slot_item(const struct object *delay, int slot)
{
    size_t newest = ((const struct _vx_delay *)delay)->newest;
    return delay->items[(newest - slot) % delay->meta.count];
}

struct delay_place delay_place_of(struct object *object)
{
    if (!object->container)
        return (struct delay_place){0};

    struct object *container = object->container;
    if (container->meta.type == VX_TYPE_DELAY) {
        size_t count = container->meta.count, newest = ((vx_delay)container)->newest;
        int age = (object->index + count - newest) % count;
        return (struct delay_place){.delay = container, .slot = -age};
    }
    struct delay_place place = delay_place_of(container);
    if (place.delay)
        place.path[place.depth++] = object->index;
    return place;
}

struct object *delay_object_at(const struct delay_place *place)
{
    struct object *object = slot_item(place->delay, place->slot);
    for (int i = 0; i < place->depth; i++)
        object = object->items[place->path[i]];
    return object;
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_DELAY_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, object->meta.format);
    case VX_DELAY_SLOTS:
        return ATTRIBUTE_GET(ptr, size, vx_size, object->meta.count);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class delay_class = {
    .type = VX_TYPE_DELAY,
    .size = sizeof(struct _vx_delay),
    .settle = container_settle,
    .query = query,
};

vx_delay vxCreateDelay(vx_context context, vx_reference exemplar, vx_size slots)
{
    return container_new(context, NO_SCOPE, VX_TYPE_DELAY, exemplar, slots);
}

vx_status vxReleaseDelay(vx_delay *delay)
{
    return reference_release(delay, VX_TYPE_DELAY);
}

vx_status vxQueryDelay(vx_delay delay, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(delay, VX_TYPE_DELAY, attribute, ptr, size);
}

vx_reference vxGetReferenceFromDelay(vx_delay delay, vx_int32 index)
{
    if (!reference_is(delay, VX_TYPE_DELAY))
        return NULL;
    int oldest = 1 - (int)delay->object.meta.count;
    if (index > 0 || index < oldest)
        return reference_error(delay->object.reference.context, VX_ERROR_INVALID_PARAMETERS,
                               "delay index is %d, expected %d to 0", index, oldest);
    return &slot_item(&delay->object, index)->reference;
}

vx_status vxAgeDelay(vx_delay delay)
{
    if (!reference_is(delay, VX_TYPE_DELAY))
        return VX_ERROR_INVALID_REFERENCE;
    size_t count = delay->object.meta.count;
    delay->newest = (delay->newest + count - 1) % count;
    return VX_SUCCESS;
}
