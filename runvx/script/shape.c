#include "script/shape.h"

#include "io/frame.h"
#include "transfer/transfer.h"

int part_count(vx_reference ref)
{
    vx_size count = 0;
    vx_enum type = type_of(ref);
    if (type == VX_TYPE_PYRAMID)
        vxQueryPyramid((vx_pyramid)ref, VX_PYRAMID_LEVELS, &count, sizeof count);
    else if (type == VX_TYPE_OBJECT_ARRAY)
        vxQueryObjectArray((vx_object_array)ref, VX_OBJECT_ARRAY_NUMITEMS, &count, sizeof count);
    else if (type == VX_TYPE_DELAY)
        vxQueryDelay((vx_delay)ref, VX_DELAY_SLOTS, &count, sizeof count);
    return (int)count;
}

struct shape shape_of(vx_reference ref)
{
    struct shape shape = {0};
    if (type_of(ref) == VX_TYPE_IMAGE) {
        vx_image image = (vx_image)ref;
        vxQueryImage(image, VX_IMAGE_WIDTH, &shape.width, sizeof shape.width);
        vxQueryImage(image, VX_IMAGE_HEIGHT, &shape.height, sizeof shape.height);
        vxQueryImage(image, VX_IMAGE_FORMAT, &shape.format, sizeof shape.format);
    } else if (type_of(ref) == VX_TYPE_PYRAMID) {
        vx_pyramid pyramid = (vx_pyramid)ref;
        vxQueryPyramid(pyramid, VX_PYRAMID_WIDTH, &shape.width, sizeof shape.width);
        vxQueryPyramid(pyramid, VX_PYRAMID_HEIGHT, &shape.height, sizeof shape.height);
        vxQueryPyramid(pyramid, VX_PYRAMID_FORMAT, &shape.format, sizeof shape.format);
    } else if (type_of(ref) == VX_TYPE_TENSOR) {
        shape.tensor = tensor_layout_of(ref);
        vxQueryTensor((vx_tensor)ref, VX_TENSOR_FIXED_POINT_POSITION, &shape.fixed_point,
                      sizeof shape.fixed_point);
    } else {
        vx_array array = (vx_array)ref;
        vxQueryArray(array, VX_ARRAY_ITEMTYPE, &shape.item_type, sizeof shape.item_type);
        vxQueryArray(array, VX_ARRAY_CAPACITY, &shape.capacity, sizeof shape.capacity);
    }
    shape.is_known = (shape.width > 0 && shape.height > 0 && shape.format != VX_DF_IMAGE_VIRT) ||
                     (shape.capacity > 0 && shape.item_type != VX_TYPE_INVALID) ||
                     (shape.tensor.rank > 0 && tensor_bytes(&shape.tensor) > 0);
    return shape;
}

uint64_t rough_size(vx_reference ref)
{
    vx_enum type = type_of(ref);
    vx_size size = 0;
    if (type == VX_TYPE_TENSOR) {
        struct shape shape = shape_of(ref);
        size = tensor_bytes(&shape.tensor);
    } else if (type == VX_TYPE_IMAGE || type == VX_TYPE_PYRAMID) {
        struct shape shape = shape_of(ref);
        struct frame_shape frame = {
            frame_format_find(shape.format), (int)shape.width, (int)shape.height, {0}};
        size = frame.format ? frame_bytes(&frame) : 0;
    } else if (type == VX_TYPE_ARRAY) {
        vxQueryArray((vx_array)ref, VX_ARRAY_ITEMSIZE, &size, sizeof size);
        size *= shape_of(ref).capacity;
    } else if (type == VX_TYPE_MATRIX) {
        vxQueryMatrix((vx_matrix)ref, VX_MATRIX_SIZE, &size, sizeof size);
    } else if (type == VX_TYPE_USER_DATA_OBJECT) {
        vxQueryUserDataObject((vx_user_data_object)ref, VX_USER_DATA_OBJECT_SIZE, &size,
                              sizeof size);
    } else if (type == VX_TYPE_REMAP) {
        vx_uint32 width = 0, height = 0;
        vxQueryRemap((vx_remap)ref, VX_REMAP_DESTINATION_WIDTH, &width, sizeof width);
        vxQueryRemap((vx_remap)ref, VX_REMAP_DESTINATION_HEIGHT, &height, sizeof height);
        size = (vx_size)width * height * sizeof(vx_coordinates2df_t);
    }
    return size;
}
