#include "vx/host.h"
#include "vx/object_class.h"

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context, (void)may_be_open;
    meta->format = VX_TYPE_UINT32;
    meta->item_size = sizeof(vx_uint32);
    vx_status status = meta_check_count(meta, "range", meta->distribution.range, UINT32_MAX, diag);
    if (status != VX_SUCCESS)
        return status;
    return meta_check_count(meta, "bin count", meta->count, RVX_MAX_DISTRIBUTION_BINS, diag);
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    vx_uint32 range = meta->distribution.range;
    switch (attribute) {
    case VX_DISTRIBUTION_DIMENSIONS:
        return ATTRIBUTE_GET(ptr, size, vx_size, 1);
    case VX_DISTRIBUTION_OFFSET:
        return ATTRIBUTE_GET(ptr, size, vx_int32, meta->distribution.offset);
    case VX_DISTRIBUTION_RANGE:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, range);
    case VX_DISTRIBUTION_BINS:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->count);
    case VX_DISTRIBUTION_WINDOW:
        /* 0 where the bins differ in width. */
        return ATTRIBUTE_GET(ptr, size, vx_uint32, range % meta->count ? 0 : range / meta->count);
    case VX_DISTRIBUTION_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->count * meta->item_size);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class distribution_class = {
    .type = VX_TYPE_DISTRIBUTION,
    .settle = settle,
    .furnish = object_allocate_packed,
    .query = query,
};

vx_distribution vxCreateDistribution(vx_context context, vx_size bins, vx_int32 offset,
                                     vx_uint32 range)
{
    struct meta meta = {
        .type = VX_TYPE_DISTRIBUTION, .count = bins, .distribution = {offset, range}};
    return object_new(context, &meta);
}

vx_distribution vxCreateVirtualDistribution(vx_graph graph, vx_size bins, vx_int32 offset,
                                            vx_uint32 range)
{
    struct meta meta = {
        .type = VX_TYPE_DISTRIBUTION, .count = bins, .distribution = {offset, range}};
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseDistribution(vx_distribution *distribution)
{
    return reference_release(distribution, VX_TYPE_DISTRIBUTION);
}

vx_status vxQueryDistribution(vx_distribution distribution, vx_enum attribute, void *ptr,
                              vx_size size)
{
    return object_query(distribution, VX_TYPE_DISTRIBUTION, attribute, ptr, size);
}

vx_status vxCopyDistribution(vx_distribution distribution, void *ptr, vx_enum usage,
                             vx_enum mem_type)
{
    return host_copy_packed(distribution, VX_TYPE_DISTRIBUTION, ptr, usage, mem_type);
}

vx_status vxMapDistribution(vx_distribution distribution, vx_map_id *map_id, void **ptr,
                            vx_enum usage, vx_enum mem_type, vx_bitfield flags)
{
    (void)flags;
    return host_map_packed(distribution, VX_TYPE_DISTRIBUTION, map_id, ptr, usage, mem_type);
}

vx_status vxUnmapDistribution(vx_distribution distribution, vx_map_id map_id)
{
    return host_unmap(distribution, VX_TYPE_DISTRIBUTION, map_id);
}
