#include "vx/context.h"
#include "vx/host.h"
#include "vx/object_class.h"

static bool is_side(vx_uint32 side)
{
    return side % 2 == 1 && side >= 3 && side <= CONVOLUTION_MAX_SIDE;
}

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context, (void)may_be_open;
    if (!is_side(meta->width) || !is_side(meta->height))
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                          "convolution is %ux%u, expected odd sides from 3 to %d", meta->width,
                          meta->height, CONVOLUTION_MAX_SIDE);
    meta->format = VX_TYPE_INT16;
    meta->item_size = sizeof(vx_int16);
    if (meta->convolution.scale == 0)
        meta->convolution.scale = 1;
    return VX_SUCCESS;
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    switch (attribute) {
    case VX_CONVOLUTION_ROWS:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->height);
    case VX_CONVOLUTION_COLUMNS:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->width);
    case VX_CONVOLUTION_SCALE:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->convolution.scale);
    case VX_CONVOLUTION_SIZE:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->item_size * meta->width * meta->height);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

static vx_status set(struct object *object, vx_enum attribute, const void *ptr, vx_size size)
{
    if (attribute != VX_CONVOLUTION_SCALE)
        return VX_ERROR_NOT_SUPPORTED;
    vx_uint32 scale;
    if (attribute_set(&scale, sizeof scale, ptr, size) != VX_SUCCESS)
        return VX_ERROR_INVALID_PARAMETERS;
    if (scale == 0 || (scale & (scale - 1)))
        return reference_fail(object, VX_ERROR_INVALID_VALUE,
                              "convolution scale is %u, expected a power of two", scale);
    object->meta.convolution.scale = object->declared.convolution.scale = scale;
    return VX_SUCCESS;
}

const struct object_class convolution_class = {
    .type = VX_TYPE_CONVOLUTION,
    .settle = settle,
    .furnish = object_allocate_packed,
    .query = query,
    .set = set,
};

static struct meta describe(vx_size columns, vx_size rows)
{
    return (struct meta){
        .type = VX_TYPE_CONVOLUTION, .width = meta_side(columns), .height = meta_side(rows)};
}

vx_convolution vxCreateConvolution(vx_context context, vx_size columns, vx_size rows)
{
    struct meta meta = describe(columns, rows);
    return object_new(context, &meta);
}

vx_convolution vxCreateVirtualConvolution(vx_graph graph, vx_size columns, vx_size rows)
{
    struct meta meta = describe(columns, rows);
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseConvolution(vx_convolution *convolution)
{
    return reference_release(convolution, VX_TYPE_CONVOLUTION);
}

vx_status vxQueryConvolution(vx_convolution convolution, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(convolution, VX_TYPE_CONVOLUTION, attribute, ptr, size);
}

vx_status vxSetConvolutionAttribute(vx_convolution convolution, vx_enum attribute, const void *ptr,
                                    vx_size size)
{
    return object_set(convolution, VX_TYPE_CONVOLUTION, attribute, ptr, size);
}

vx_status vxCopyConvolutionCoefficients(vx_convolution convolution, void *ptr, vx_enum usage,
                                        vx_enum mem_type)
{
    return host_copy_packed(convolution, VX_TYPE_CONVOLUTION, ptr, usage, mem_type);
}
