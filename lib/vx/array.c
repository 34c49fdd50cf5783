#include "vx/array.h"

#include "base/arith.h"
#include "vx/host.h"
#include "vx/object_class.h"

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    if (meta->format != VX_TYPE_INVALID || !may_be_open)
        status = meta_settle_items(context, meta, diag);
    if (status != VX_SUCCESS || (meta->count == 0 && may_be_open))
        return status;

    uint64_t most = RVX_MAX_DATA_BYTES / max_of(meta->item_size, 1);
    return meta_check_count(meta, "capacity", meta->count, most, diag);
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    uint64_t size = (uint64_t)object->meta.count * object->meta.item_size;
    return size ? object_allocate(object, 0, ARRAY_ITEMS_OFFSET + size, diag) : VX_SUCCESS;
}

static vx_status copy_part(struct object *object, struct region region, struct patch user,
                           vx_enum usage)
{
    if (!array_is_read_in_parts(object) || usage != VX_READ_ONLY || !user.at ||
        (region.width > 1 && user.stride_x != region.home.stride_x))
        return host_copy(object, region, user, usage);
    struct diag diag = {0};
    buffer_read(region.buffer, region.offset, region.width * region.item_size, &diag, user.at);
    return reference_report(object, &diag);
}

static vx_status copy_length(struct object *object, uint32_t *length, vx_enum usage)
{
    struct region region = region_of_items(object->buffers[0], 0, 1, sizeof *length);
    return copy_part(object, region, (struct patch){.at = (uint8_t *)length}, usage);
}

static vx_status read_length(struct object *object, size_t *out)
{
    uint32_t length = 0;
    vx_status status = object->buffers[0] ? copy_length(object, &length, VX_READ_ONLY) : VX_SUCCESS;
    /* A kernel may count what did not fit. */
    *out = length < object->meta.count ? length : object->meta.count;
    return status;
}

static vx_status check_room(vx_node node, int param, struct object *blobs)
{
    uint32_t found = 0;
    vx_status status = copy_length(blobs, &found, VX_READ_ONLY);
    if (status != VX_SUCCESS || found <= blobs->meta.count)
        return status;
    return node_reject(node, param, VX_ERROR_INVALID_DIMENSION,
                       "has room for %zu item(s), but there are %u; give it a larger capacity",
                       blobs->meta.count, found);
}

static bool takes_blobs(vx_node node, int param)
{
    return node->kernel->op && node->kernel->params[param].formats[0] == RVX_TYPE_BLOB &&
           node->args[param].object;
}

bool array_may_lack_room(vx_node node)
{
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (takes_blobs(node, i))
            return true;
    }
    return false;
}

vx_status array_check_room(vx_node node)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < node->kernel->param_count; i++) {
        if (!takes_blobs(node, i))
            continue;
        for (int replica = 0; replica < node_replicas(node) && status == VX_SUCCESS; replica++)
            status = check_room(node, i, node_object(node, i, replica));
    }
    return status;
}

static vx_status write_length(struct object *object, uint32_t length)
{
    return copy_length(object, &length, VX_WRITE_ONLY);
}

static struct region items(const struct object *object, size_t start, size_t count)
{
    size_t size = object->meta.item_size;
    return region_of_items(object->buffers[0], ARRAY_ITEMS_OFFSET + start * size, count, size);
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_ARRAY_ITEMTYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, object->meta.format);
    case VX_ARRAY_CAPACITY:
        return ATTRIBUTE_GET(ptr, size, vx_size, object->meta.count);
    case VX_ARRAY_ITEMSIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, object->meta.item_size);
    case VX_ARRAY_NUMITEMS: {
        size_t length;
        vx_status status = read_length(object, &length);
        return status == VX_SUCCESS ? ATTRIBUTE_GET(ptr, size, vx_size, length) : status;
    }
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class array_class = {
    .type = VX_TYPE_ARRAY,
    .settle = settle,
    .furnish = furnish,
    .query = query,
};

vx_array vxCreateArray(vx_context context, vx_enum type, vx_size capacity)
{
    struct meta meta = {.type = VX_TYPE_ARRAY, .format = type, .count = capacity};
    return object_new(context, &meta);
}

vx_array vxCreateVirtualArray(vx_graph graph, vx_enum type, vx_size capacity)
{
    struct meta meta = {.type = VX_TYPE_ARRAY, .format = type, .count = capacity};
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseArray(vx_array *array)
{
    return reference_release(array, VX_TYPE_ARRAY);
}

vx_status vxQueryArray(vx_array array, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(array, VX_TYPE_ARRAY, attribute, ptr, size);
}

/* host_check(), and then the number of items. */
static vx_status check_access(vx_array array, vx_enum usage, vx_enum mem_type, size_t *length)
{
    vx_status status = host_check(array, VX_TYPE_ARRAY, usage, mem_type);
    return status == VX_SUCCESS ? read_length((struct object *)array, length) : status;
}

vx_status vxAddArrayItems(vx_array array, vx_size count, const void *ptr, vx_size stride)
{
    struct object *object = (struct object *)array;
    size_t length;
    vx_status status = check_access(array, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST, &length);
    if (status != VX_SUCCESS || count == 0)
        return status;
    if (count > object->meta.count - length)
        return reference_fail(array, VX_FAILURE, "the array has room for %zu more items, not %zu",
                              object->meta.count - length, count);

    /* In OpenVX 1.0 a stride of 0 meant packed items. */
    struct patch user = {(uint8_t *)ptr, stride ? stride : object->meta.item_size, 0};
    status = host_copy(object, items(object, length, count), user, VX_WRITE_ONLY);
    return status == VX_SUCCESS ? write_length(object, length + count) : status;
}

vx_status vxTruncateArray(vx_array array, vx_size count)
{
    size_t length;
    vx_status status = check_access(array, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST, &length);
    if (status != VX_SUCCESS)
        return status;
    if (count > length)
        return reference_fail(array, VX_ERROR_INVALID_PARAMETERS,
                              "an array of %zu items cannot be cut to %zu", length, count);
    return write_length((struct object *)array, count);
}

static vx_status check_range(vx_array array, vx_size start, vx_size end, vx_enum usage,
                             vx_enum mem_type)
{
    size_t length;
    vx_status status = check_access(array, usage, mem_type, &length);
    if (status != VX_SUCCESS || (start < end && end <= length))
        return status;
    return reference_fail(array, VX_ERROR_INVALID_PARAMETERS,
                          "range %zu to %zu is empty, or not inside the array's %zu items", start,
                          end, length);
}

vx_status vxCopyArrayRange(vx_array array, vx_size start, vx_size end, vx_size stride, void *ptr,
                           vx_enum usage, vx_enum mem_type)
{
    struct object *object = (struct object *)array;
    vx_status status = check_range(array, start, end, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    struct patch user = {ptr, stride, 0};
    return copy_part(object, items(object, start, end - start), user, usage);
}

vx_status vxMapArrayRange(vx_array array, vx_size start, vx_size end, vx_map_id *map_id,
                          vx_size *stride, void **ptr, vx_enum usage, vx_enum mem_type,
                          vx_uint32 flags)
{
    struct object *object = (struct object *)array;
    vx_status status = check_range(array, start, end, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    if (!stride)
        return reference_fail(array, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the stride");
    *stride = object->meta.item_size;
    return host_map(object, items(object, start, end - start), usage, flags, map_id, ptr, NULL);
}

vx_status vxUnmapArrayRange(vx_array array, vx_map_id map_id)
{
    return host_unmap(array, VX_TYPE_ARRAY, map_id);
}
