#include "op/meta.h"

#include <string.h>

#include "base/arith.h"
#include "op/tensor.h"

vx_status format_fault(vx_enum type)
{
    bool has_pixels = type == VX_TYPE_IMAGE || type == VX_TYPE_PYRAMID;
    return has_pixels ? VX_ERROR_INVALID_FORMAT : VX_ERROR_INVALID_TYPE;
}

const char *meta_lacks(const struct meta *meta)
{
    switch (meta->type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        if (meta->width == 0 || meta->height == 0)
            return "size";
        return format_is_open(meta->format) ? "format" : NULL;
    case VX_TYPE_ARRAY:
        if (meta->count == 0)
            return "capacity";
        return format_is_open(meta->format) ? "item type" : NULL;
    case VX_TYPE_TENSOR:
        if (tensor_count(&meta->tensor.shape) == 0)
            return "shape";
        return format_is_open(meta->format) ? "element type" : NULL;
    case VX_TYPE_SCALAR:
        return format_is_open(meta->format) ? "type" : NULL;
    case VX_TYPE_USER_DATA_OBJECT:
        return meta->count == 0 ? "size" : NULL;
    default:
        return NULL;
    }
}

void meta_give_size(struct meta *meta, vx_uint32 width, vx_uint32 height)
{
    if (meta->width != 0 && meta->height != 0)
        return;
    meta->width = meta->width ? meta->width : width;
    meta->height = meta->height ? meta->height : height;
    meta->image.valid = meta_whole_image(meta);
}

bool meta_give_type_name(struct meta *meta, const struct meta *wanted)
{
    if (!meta->user_data.name[0])
        meta->user_data = wanted->user_data;
    return !wanted->user_data.name[0] || strcmp(meta->user_data.name, wanted->user_data.name) == 0;
}

vx_rectangle_t rectangle_clip(vx_rectangle_t bounds, int64_t left, int64_t top, int64_t right,
                              int64_t bottom)
{
    left = min_of(max_of(left, bounds.start_x), bounds.end_x);
    top = min_of(max_of(top, bounds.start_y), bounds.end_y);
    right = max_of(min_of(right, bounds.end_x), left);
    bottom = max_of(min_of(bottom, bounds.end_y), top);
    return (vx_rectangle_t){left, top, right, bottom};
}

vx_enum meta_element_type(const struct meta *meta)
{
    switch (meta->type) {
    case VX_TYPE_CONVOLUTION:
        return VX_TYPE_INT16;
    case VX_TYPE_DISTRIBUTION:
        return VX_TYPE_UINT32;
    case VX_TYPE_SCALAR:
    case VX_TYPE_ARRAY:
    case VX_TYPE_LUT:
    case VX_TYPE_MATRIX:
        return meta->format;
    default:
        return 0;
    }
}
