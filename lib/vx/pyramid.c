#include <math.h>

#include "base/names.h"
#include "vx/container.h"
#include "vx/image.h"
#include "vx/rgbx.h"

/*
 * Each level is the one before it, scaled and rounded up. ORB levels are scaled from level 0
 * instead, by exact powers of the fourth root of a half, so that every fourth is half the size.
 */
static vx_uint32 level_side(vx_uint32 side, float scale, size_t level)
{
    static const double roots[] = {1, 0.8408964152537146, M_SQRT1_2, 0.5946035575013605};
    if (scale == VX_SCALE_PYRAMID_ORB)
        return ceil(ldexp(side * roots[level % 4], -(int)(level / 4)));
    for (size_t i = 0; i < level; i++)
        side = fmin(ceilf(side * scale), UINT32_MAX);
    return side;
}

static struct meta level_meta(const struct meta *meta, size_t index)
{
    struct meta level = {
        .type = VX_TYPE_IMAGE,
        .format = meta->format,
        .says_rgbx = meta->says_rgbx,
        .width = level_side(meta->width, meta->pyramid.scale, index),
        .height = level_side(meta->height, meta->pyramid.scale, index),
    };
    level.image.valid = meta_whole_image(&level);
    return level;
}

static uint64_t bytes(const struct meta *meta)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < meta->count; i++) {
        struct meta level = level_meta(meta, i);
        sum += object_bytes(&image_class, &level);
    }
    return sum;
}

/* Levels grow if the scale is above 1. */
static vx_status check_levels(const struct meta *meta, struct diag *diag)
{
    struct meta last = level_meta(meta, meta->count - 1);
    if (last.width > RVX_MAX_SIDE || last.height > RVX_MAX_SIDE ||
        (uint64_t)last.width * last.height > RVX_MAX_PIXELS)
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                          "pyramid level %zu is %ux%u, expected at most %d a side and %d pixels",
                          meta->count - 1, last.width, last.height, RVX_MAX_SIDE, RVX_MAX_PIXELS);
    return container_check_total(VX_TYPE_PYRAMID, meta->count, bytes(meta), diag);
}

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    vx_status status = image_settle(context, meta, may_be_open, diag);
    if (status != VX_SUCCESS)
        return status;
    const struct format *format = format_find(meta->format);
    if (format && format->channels[format->channel_count - 1].x_shift)
        return diag_error(diag, VX_ERROR_INVALID_FORMAT,
                          "pyramid format is %s, expected one that is not subsampled",
                          name_of(meta->format).text);
    if (!isfinite(meta->pyramid.scale) || meta->pyramid.scale <= 0)
        return diag_error(diag, VX_ERROR_INVALID_VALUE,
                          "pyramid scale is %g, expected a positive number", meta->pyramid.scale);
    status = meta_check_count(meta, "level count", meta->count, RVX_MAX_PYRAMID_LEVELS, diag);
    return status == VX_SUCCESS ? check_levels(meta, diag) : status;
}

/* The levels of a virtual pyramid exist from the start, so that nodes can name them. */
static vx_status furnish(struct object *pyramid, struct diag *diag)
{
    const struct meta *meta = &pyramid->meta;
    vx_status status = VX_SUCCESS;
    for (size_t i = 0; i < meta->count && status == VX_SUCCESS; i++) {
        struct meta level = level_meta(meta, i);
        if (pyramid->items && pyramid->items[i])
            status = object_adopt(pyramid->items[i], &level, diag);
        else
            status = container_add(pyramid, i, &level, diag);
    }
    return status;
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    const struct meta *meta = &object->meta;
    switch (attribute) {
    case VX_PYRAMID_LEVELS:
        return ATTRIBUTE_GET(ptr, size, vx_size, meta->count);
    case VX_PYRAMID_SCALE:
        return ATTRIBUTE_GET(ptr, size, vx_float32, meta->pyramid.scale);
    case VX_PYRAMID_WIDTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->width);
    case VX_PYRAMID_HEIGHT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, meta->height);
    case VX_PYRAMID_FORMAT:
        return ATTRIBUTE_GET(ptr, size, vx_df_image, rgbx_answer(meta->format, meta->says_rgbx));
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

const struct object_class pyramid_class = {
    .type = VX_TYPE_PYRAMID,
    .settle = settle,
    .bytes = bytes,
    .furnish = furnish,
    .query = query,
};

static struct meta describe(vx_size levels, vx_float32 scale, vx_uint32 width, vx_uint32 height,
                            vx_df_image format)
{
    return (struct meta){
        .type = VX_TYPE_PYRAMID,
        .format = format,
        .width = width,
        .height = height,
        .count = levels,
        .pyramid.scale = scale,
    };
}

vx_pyramid vxCreatePyramid(vx_context context, vx_size levels, vx_float32 scale, vx_uint32 width,
                           vx_uint32 height, vx_df_image format)
{
    struct meta meta = describe(levels, scale, width, height, format);
    return object_new(context, &meta);
}

vx_pyramid vxCreateVirtualPyramid(vx_graph graph, vx_size levels, vx_float32 scale, vx_uint32 width,
                                  vx_uint32 height, vx_df_image format)
{
    struct meta meta = describe(levels, scale, width, height, format);
    return object_new_virtual(graph, &meta);
}

vx_status vxReleasePyramid(vx_pyramid *pyramid)
{
    return reference_release(pyramid, VX_TYPE_PYRAMID);
}

vx_status vxQueryPyramid(vx_pyramid pyramid, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(pyramid, VX_TYPE_PYRAMID, attribute, ptr, size);
}

vx_image vxGetPyramidLevel(vx_pyramid pyramid, vx_uint32 index)
{
    return container_hand_out_item(pyramid, VX_TYPE_PYRAMID, index);
}
