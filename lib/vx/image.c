/* Images: their meta, attributes and buffers. */
#include "vx/image.h"

#include "base/arith.h"
#include "base/names.h"
#include "vx/handle.h"
#include "vx/legacy.h"
#include "vx/rgbx.h"

vx_status image_settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context;
    if (may_be_open && meta->format == 0)
        meta->format = VX_DF_IMAGE_VIRT;
    const struct format *format = format_find(meta->format);
    if (!format && meta->format != VX_DF_IMAGE_VIRT)
        return diag_error(diag, VX_ERROR_INVALID_FORMAT, "%s is no image format",
                          name_of(meta->format).text);
    if (!format && !may_be_open)
        return diag_error(diag, VX_ERROR_INVALID_FORMAT, "only a virtual %s may have format VIRT",
                          name_of(meta->type).text);

    if (format && !meta->image.space)
        meta->image.space =
            format->channel_count > 1 ? VX_COLOR_SPACE_DEFAULT : VX_COLOR_SPACE_NONE;
    if (!meta->image.range)
        meta->image.range = VX_CHANNEL_RANGE_FULL;
    return meta_check_sides(meta, may_be_open, diag);
}

static uint64_t bytes(const struct meta *meta)
{
    const struct format *format = format_find(meta->format);
    uint64_t bits = 0;
    for (int i = 0; format && i < format->plane_count; i++) {
        struct format_plane plane = format->planes[i];
        bits +=
            (uint64_t)(meta->width >> plane.x_shift) * (meta->height >> plane.y_shift) * plane.bits;
    }
    return divide_up(bits, 8);
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    const struct meta *meta = &object->meta;
    const struct format *format = format_find(meta->format);
    if (!format || !meta->width || !meta->height)
        return VX_SUCCESS;

    vx_status status = VX_SUCCESS;
    for (int i = 0; i < format->plane_count && status == VX_SUCCESS; i++) {
        struct format_plane plane = format->planes[i];
        struct plane_layout layout =
            plane_layout(meta->width >> plane.x_shift, meta->height >> plane.y_shift, plane.bits);
        status = object_allocate(object, i, layout.size, diag);
    }
    return status;
}

static void storage(const struct object *object, struct op_storage planes[FORMAT_MAX_PLANES])
{
    const struct _vx_image *image = (const struct _vx_image *)object;
    for (int i = 0; i < format_find(object->meta.format)->plane_count; i++) {
        struct region region = image_buffer_region(image, i, image_bounds(image));
        planes[i] = (struct op_storage){region.buffer, buffer_size(region.buffer), region.offset,
                                        region.home.stride_y};
    }
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    vx_image image = (vx_image)object;
    const struct meta *meta = &object->meta;
    const struct format *format = format_find(meta->format);
    switch (attribute) {
    case VX_IMAGE_WIDTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->width);
    case VX_IMAGE_HEIGHT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->height);
    case VX_IMAGE_FORMAT:
        return ATTRIBUTE_GET(ptr, size, vx_df_image, rgbx_answer(meta->format, meta->says_rgbx));
    case VX_IMAGE_PLANES:
        return ATTRIBUTE_GET(ptr, size, vx_size, format ? format->plane_count : 0);
    case VX_IMAGE_SPACE:
        return ATTRIBUTE_GET(ptr, size, vx_enum,
                             meta->image.space ? meta->image.space : VX_COLOR_SPACE_NONE);
    case VX_IMAGE_RANGE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, meta->image.range);
    case VX_IMAGE_MEMORY_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum,
                             handle_backs(object) ? VX_MEMORY_TYPE_HOST : VX_MEMORY_TYPE_NONE);
    case VX_IMAGE_IS_UNIFORM:
        return ATTRIBUTE_GET(ptr, size, vx_bool, object->is_read_only);
    case VX_IMAGE_UNIFORM_VALUE:
        if (!object->is_read_only)
            return VX_ERROR_NOT_SUPPORTED;
        return attribute_get(ptr, size, &image->uniform_value, sizeof image->uniform_value);
    default:
        return legacy_query_image(image, attribute, ptr, size);
    }
}

/* The specification leaves the range read-only, but scripts for AMD's OpenVX set it. */
static vx_status set_range(struct object *object, const void *ptr, vx_size size)
{
    vx_enum range;
    if (attribute_set(&range, sizeof range, ptr, size) != VX_SUCCESS)
        return VX_ERROR_INVALID_PARAMETERS;
    if (range != VX_CHANNEL_RANGE_FULL && range != VX_CHANNEL_RANGE_RESTRICTED)
        return reference_fail(object, VX_ERROR_INVALID_VALUE, "unknown channel range %#x",
                              (unsigned)range);
    object->meta.image.range = object->declared.image.range = range;
    object->meta.image.has_set_range = object->declared.image.has_set_range = true;
    return VX_SUCCESS;
}

static vx_status set(struct object *object, vx_enum attribute, const void *ptr, vx_size size)
{
    if (attribute == VX_IMAGE_RANGE)
        return set_range(object, ptr, size);
    if (attribute != VX_IMAGE_SPACE)
        return VX_ERROR_NOT_SUPPORTED;
    vx_enum space;
    if (attribute_set(&space, sizeof space, ptr, size) != VX_SUCCESS)
        return VX_ERROR_INVALID_PARAMETERS;
    if ((space < VX_COLOR_SPACE_NONE || space > VX_COLOR_SPACE_BT709) &&
        space != RVX_COLOR_SPACE_BT2020)
        return reference_fail(object, VX_ERROR_INVALID_VALUE, "unknown colour space %#x",
                              (unsigned)space);
    object->meta.image.space = object->declared.image.space = space;
    object->meta.image.has_set_space = object->declared.image.has_set_space = true;
    return VX_SUCCESS;
}

const struct object_class image_class = {
    .type = VX_TYPE_IMAGE,
    .size = sizeof(struct _vx_image),
    .settle = image_settle,
    .bytes = bytes,
    .furnish = furnish,
    .query = query,
    .set = set,
    .storage = storage,
    .bounds = image_view_bounds,
    .overlaps = image_overlaps,
    .fit = image_fit_view,
    .transfer = image_transfer,
};

static struct meta describe(vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    return (struct meta){.type = VX_TYPE_IMAGE, .format = format, .width = width, .height = height};
}

vx_image vxCreateImage(vx_context context, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    struct meta meta = describe(width, height, format);
    return object_new(context, &meta);
}

vx_image vxCreateVirtualImage(vx_graph graph, vx_uint32 width, vx_uint32 height, vx_df_image format)
{
    struct meta meta = describe(width, height, format);
    return object_new_virtual(graph, &meta);
}

vx_image vxCreateUniformImage(vx_context context, vx_uint32 width, vx_uint32 height,
                              vx_df_image format, const vx_pixel_value_t *value)
{
    vx_image image = vxCreateImage(context, width, height, format);
    if (!reference_is(image, VX_TYPE_IMAGE))
        return image;
    vx_status status = vxSetImagePixelValues(image, value);
    if (status != VX_SUCCESS) {
        vxReleaseImage(&image);
        return reference_logged_error(context, status);
    }
    image->uniform_value = *value;
    image->object.is_read_only = true;
    return image;
}

vx_status vxReleaseImage(vx_image *image)
{
    return reference_release(image, VX_TYPE_IMAGE);
}

vx_status vxQueryImage(vx_image image, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(image, VX_TYPE_IMAGE, attribute, ptr, size);
}

vx_status vxSetImageAttribute(vx_image image, vx_enum attribute, const void *ptr, vx_size size)
{
    return object_set(image, VX_TYPE_IMAGE, attribute, ptr, size);
}
