#include "base/names.h"
#include "vx/host.h"
#include "vx/object_class.h"

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context, (void)may_be_open;
    bool is_signed = meta->format == VX_TYPE_INT16, is_bytes = meta->format == VX_TYPE_UINT8;
    if (!is_signed && !is_bytes && meta->format != VX_TYPE_UINT16)
        return diag_error(diag, VX_ERROR_INVALID_TYPE,
                          "lut type is %s, expected UINT8, INT16 or UINT16",
                          name_of(meta->format).text);
    meta->item_size = is_bytes ? sizeof(vx_uint8) : sizeof(vx_int16);
    meta->lut.offset = is_signed ? meta->count / 2 : 0;
    return meta_check_count(meta, "count", meta->count, RVX_MAX_LUT_ENTRIES, diag);
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    switch (attribute) {
    case VX_LUT_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, meta->format);
    case VX_LUT_COUNT:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->count);
    case VX_LUT_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->count * meta->item_size);
    case VX_LUT_OFFSET:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->lut.offset);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class lut_class = {
    .type = VX_TYPE_LUT,
    .settle = settle,
    .furnish = object_allocate_packed,
    .query = query,
};

vx_lut vxCreateLUT(vx_context context, vx_enum type, vx_size count)
{
    struct meta meta = {.type = VX_TYPE_LUT, .format = type, .count = count};
    return object_new(context, &meta);
}

vx_lut vxCreateVirtualLUT(vx_graph graph, vx_enum type, vx_size count)
{
    struct meta meta = {.type = VX_TYPE_LUT, .format = type, .count = count};
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseLUT(vx_lut *lut)
{
    return reference_release(lut, VX_TYPE_LUT);
}

vx_status vxQueryLUT(vx_lut lut, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(lut, VX_TYPE_LUT, attribute, ptr, size);
}

vx_status vxCopyLUT(vx_lut lut, void *ptr, vx_enum usage, vx_enum mem_type)
{
    return host_copy_packed(lut, VX_TYPE_LUT, ptr, usage, mem_type);
}

vx_status vxMapLUT(vx_lut lut, vx_map_id *map_id, void **ptr, vx_enum usage, vx_enum mem_type,
                   vx_bitfield flags)
{
    (void)flags;
    return host_map_packed(lut, VX_TYPE_LUT, map_id, ptr, usage, mem_type);
}

vx_status vxUnmapLUT(vx_lut lut, vx_map_id map_id)
{
    return host_unmap(lut, VX_TYPE_LUT, map_id);
}
