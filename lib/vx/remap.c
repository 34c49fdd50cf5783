#include "base/names.h"
#include "vx/host.h"
#include "vx/object_class.h"

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context, (void)may_be_open;
    meta->format = VX_TYPE_COORDINATES2DF;
    meta->item_size = sizeof(vx_coordinates2df_t);
    vx_status status =
        meta_check_count(meta, "source width", meta->remap.source_width, RVX_MAX_SIDE, diag);
    if (status == VX_SUCCESS)
        status =
            meta_check_count(meta, "source height", meta->remap.source_height, RVX_MAX_SIDE, diag);
    return status == VX_SUCCESS ? meta_check_sides(meta, false, diag) : status;
}

static struct plane_layout layout_of(const struct object *object)
{
    return plane_layout(object->meta.width, object->meta.height, 8 * sizeof(vx_coordinates2df_t));
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    return object_allocate(object, 0, layout_of(object).size, diag);
}

static void storage(const struct object *object, struct op_storage planes[FORMAT_MAX_PLANES])
{
    struct plane_layout layout = layout_of(object);
    planes[0] = (struct op_storage){object->buffers[0], layout.size, layout.offset, layout.stride};
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    switch (attribute) {
    case VX_REMAP_SOURCE_WIDTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->remap.source_width);
    case VX_REMAP_SOURCE_HEIGHT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->remap.source_height);
    case VX_REMAP_DESTINATION_WIDTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->width);
    case VX_REMAP_DESTINATION_HEIGHT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->height);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class remap_class = {
    .type = VX_TYPE_REMAP,
    .settle = settle,
    .furnish = furnish,
    .query = query,
    .storage = storage,
};

static struct meta describe(vx_uint32 src_width, vx_uint32 src_height, vx_uint32 width,
                            vx_uint32 height)
{
    return (struct meta){
        .type = VX_TYPE_REMAP, .width = width, .height = height, .remap = {src_width, src_height}};
}

vx_remap vxCreateRemap(vx_context context, vx_uint32 src_width, vx_uint32 src_height,
                       vx_uint32 dst_width, vx_uint32 dst_height)
{
    struct meta meta = describe(src_width, src_height, dst_width, dst_height);
    return object_new(context, &meta);
}

vx_remap vxCreateVirtualRemap(vx_graph graph, vx_uint32 src_width, vx_uint32 src_height,
                              vx_uint32 dst_width, vx_uint32 dst_height)
{
    struct meta meta = describe(src_width, src_height, dst_width, dst_height);
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseRemap(vx_remap *remap)
{
    return reference_release(remap, VX_TYPE_REMAP);
}

vx_status vxQueryRemap(vx_remap remap, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(remap, VX_TYPE_REMAP, attribute, ptr, size);
}

static vx_status check_patch(vx_remap remap, const vx_rectangle_t *rect, vx_enum coordinate_type,
                             vx_enum usage, vx_enum mem_type)
{
    vx_status status = host_check(remap, VX_TYPE_REMAP, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    if (coordinate_type != VX_TYPE_COORDINATES2DF)
        return reference_fail(remap, VX_ERROR_INVALID_PARAMETERS,
                              "coordinate type is %s, expected COORDINATES2DF",
                              name_of(coordinate_type).text);
    return host_check_rect((struct object *)remap, rect);
}

static struct region points(const struct object *object, const vx_rectangle_t *rect)
{
    struct plane_layout layout = layout_of(object);
    size_t size = object->meta.item_size;
    return (struct region){
        .buffer = object->buffers[0],
        .offset = layout.offset + rect->start_y * layout.stride + rect->start_x * size,
        .home = {NULL, size, layout.stride},
        .width = rect->end_x - rect->start_x,
        .height = rect->end_y - rect->start_y,
        .item_size = size,
    };
}

vx_status vxCopyRemapPatch(vx_remap remap, const vx_rectangle_t *rect, vx_size stride_y, void *ptr,
                           vx_enum coordinate_type, vx_enum usage, vx_enum mem_type)
{
    struct object *object = (struct object *)remap;
    vx_status status = check_patch(remap, rect, coordinate_type, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    struct patch user = {ptr, sizeof(vx_coordinates2df_t), stride_y};
    return host_copy(object, points(object, rect), user, usage);
}

vx_status vxMapRemapPatch(vx_remap remap, const vx_rectangle_t *rect, vx_map_id *map_id,
                          vx_size *stride_y, void **ptr, vx_enum coordinate_type, vx_enum usage,
                          vx_enum mem_type)
{
    struct object *object = (struct object *)remap;
    vx_status status = check_patch(remap, rect, coordinate_type, usage, mem_type);
    if (status != VX_SUCCESS)
        return status;
    if (!stride_y)
        return reference_fail(remap, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the stride");

    /* Khronos's own tests ignore the stride, so other programs will. */
    struct region region = points(object, rect);
    *stride_y = region.width * region.item_size;
    return host_map(object, region, usage, HOST_NOGAP_Y, map_id, ptr, NULL);
}

vx_status vxUnmapRemapPatch(vx_remap remap, vx_map_id map_id)
{
    return host_unmap(remap, VX_TYPE_REMAP, map_id);
}
