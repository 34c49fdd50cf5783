#include "vx/container.h"

#include <inttypes.h>
#include <string.h>

#include "base/names.h"

vx_status container_add(struct object *container, size_t index, const struct meta *meta,
                        struct diag *diag)
{
    if (!container->items)
        container->items = calloc(container->meta.count, sizeof *container->items);
    if (!container->items)
        return diag_no_memory(diag);

    struct object **item = &container->items[index];
    vx_status status =
        object_create_in(container->reference.context, container->scope, meta, diag, item);
    if (status == VX_SUCCESS) {
        (*item)->container = container;
        (*item)->index = (int)index;
    }
    return status;
}

static vx_status fill(struct object *container, const struct object *exemplar, struct diag *diag)
{
    /* A copy of a matrix starts as zeros, and so without the pattern. */
    struct meta meta = exemplar->meta;
    memset(&meta.matrix, 0, sizeof meta.matrix);

    vx_status status = VX_SUCCESS;
    for (size_t i = 0; i < container->meta.count && status == VX_SUCCESS; i++) {
        status = container_add(container, i, &meta, diag);
        if (status == VX_SUCCESS && meta.type == VX_TYPE_OBJECT_ARRAY)
            status = fill(container->items[i], exemplar->items[0], diag);
    }
    return status;
}

vx_status container_settle(vx_context context, struct meta *meta, bool may_be_open,
                           struct diag *diag)
{
    (void)context, (void)may_be_open;
    if (meta->format == VX_TYPE_DELAY || meta->format == meta->type)
        return diag_error(diag, VX_ERROR_INVALID_TYPE, "%ss cannot hold %ss",
                          name_of(meta->type).text, name_of(meta->format).text);
    return meta_check_count(meta, "count", meta->count, RVX_MAX_CONTAINER_ITEMS, diag);
}

vx_status container_check_total(vx_enum type, uint64_t items, uint64_t bytes, struct diag *diag)
{
    if (items > RVX_MAX_CONTAINER_ITEMS)
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                          "%s holds %" PRIu64 " objects in all, expected at most %d",
                          name_of(type).text, items, RVX_MAX_CONTAINER_ITEMS);
    if (bytes > RVX_MAX_CONTAINER_BYTES)
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                          "%s holds %" PRIu64 " bytes in all, expected at most %" PRIu64,
                          name_of(type).text, bytes, (uint64_t)RVX_MAX_CONTAINER_BYTES);
    return VX_SUCCESS;
}

/* For a container of `count` objects of this class and meta, which is no object array's. */
static vx_status check_copies(vx_enum type, uint64_t count, const struct object_class *class,
                              const struct meta *meta, struct diag *diag)
{
    uint64_t levels = meta->type == VX_TYPE_PYRAMID ? meta->count : 1;
    return container_check_total(type, count * levels, count * object_bytes(class, meta), diag);
}

vx_status container_check_item(const struct object *item, const struct meta *meta,
                               struct diag *diag)
{
    const struct object *array = item->container;
    if (!array || array->meta.type != VX_TYPE_OBJECT_ARRAY)
        return VX_SUCCESS;
    return check_copies(array->meta.type, array->meta.count, item->class, meta, diag);
}

static vx_status check_new(vx_context context, struct meta meta, const struct object *model,
                           struct diag *diag)
{
    vx_status status = container_settle(context, &meta, false, diag);
    if (status != VX_SUCCESS)
        return status;
    uint64_t count = meta.count;
    if (model->meta.type == VX_TYPE_OBJECT_ARRAY) {
        count *= model->meta.count;
        model = model->items[0];
    }
    return check_copies(meta.type, count, model->class, &model->meta, diag);
}

void *container_new(vx_context context, scope_id scope, vx_enum type, vx_reference exemplar,
                    vx_size count)
{
    const struct object *model = object_from(exemplar);
    if (!model || !reference_is(context, VX_TYPE_CONTEXT))
        return reference_error(context, VX_ERROR_INVALID_REFERENCE,
                               "the %s's exemplar is no data object", name_of(type).text);

    struct meta meta = {.type = type, .format = model->meta.type, .count = count};
    struct diag diag = {0};
    struct object *container = NULL;
    if (check_new(context, meta, model, &diag) == VX_SUCCESS &&
        object_create_in(context, scope, &meta, &diag, &container) == VX_SUCCESS)
        fill(container, model, &diag);
    return object_hand_out(context, container, &diag);
}

void *container_hand_out_item(void *handle, vx_enum type, vx_uint32 index)
{
    struct object *container = object_as(handle, type);
    if (!container)
        return NULL;
    if (index >= container->meta.count)
        return reference_error(container->reference.context, VX_ERROR_INVALID_PARAMETERS,
                               "%s index is %u, expected 0 to %zu", name_of(type).text, index,
                               container->meta.count - 1);
    return reference_hand_out(reference_hold(container->items[index]));
}
