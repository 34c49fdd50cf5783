/* Tensors: their meta, attributes and buffer. */
#include "vx/tensor.h"

#include <string.h>

#include "base/names.h"

static vx_status settle_shape(struct meta *meta, bool may_be_open, struct diag *diag)
{
    struct tensor_shape *shape = &meta->tensor.shape;
    vx_status status = VX_SUCCESS;
    if (shape->rank || !may_be_open)
        status = meta_check_count(meta, "dimension count", shape->rank, TENSOR_MAX_DIMS, diag);
    for (size_t i = 0; i < TENSOR_MAX_DIMS && status == VX_SUCCESS; i++) {
        if (i >= shape->rank)
            shape->dims[i] = 1;
        else if (shape->dims[i] || !may_be_open)
            status = meta_check_count(meta, "extent", shape->dims[i], RVX_MAX_DATA_BYTES, diag);
    }
    if (status == VX_SUCCESS && tensor_count(shape) * meta->item_size > RVX_MAX_DATA_BYTES)
        return diag_error(diag, VX_ERROR_INVALID_DIMENSION,
                          "a %s tensor of %s is too large, expected at most %d bytes",
                          tensor_shape_text(shape).text, name_of(meta->format).text,
                          RVX_MAX_DATA_BYTES);
    return status;
}

static vx_status settle(vx_context context, struct meta *meta, bool may_be_open, struct diag *diag)
{
    (void)context;
    meta->item_size = tensor_element_size(meta->format);
    if (meta->item_size == 0 && !(may_be_open && format_is_open(meta->format)))
        return diag_error(diag, VX_ERROR_INVALID_TYPE,
                          "tensor type is %s, expected an integer of 8 to 32 bits, INT64, FLOAT16 "
                          "or FLOAT32",
                          name_of(meta->format).text);

    /* The position means nothing to a float. */
    if (tensor_is_float(meta->format) || meta->item_size == 0)
        meta->tensor.fixed_point = 0;
    int bits = 8 * (int)meta->item_size;
    if (meta->tensor.fixed_point < 0 || meta->tensor.fixed_point > bits)
        return diag_error(diag, VX_ERROR_INVALID_VALUE,
                          "tensor fixed point position is %d, expected 0 to %d for %s",
                          meta->tensor.fixed_point, bits, name_of(meta->format).text);
    return settle_shape(meta, may_be_open, diag);
}

static uint64_t bytes(const struct meta *meta)
{
    return tensor_count(&meta->tensor.shape) * meta->item_size;
}

static vx_status furnish(struct object *object, struct diag *diag)
{
    const struct meta *meta = &object->meta;
    if (meta_lacks(meta))
        return VX_SUCCESS;
    memcpy(object->box.end, meta->tensor.shape.dims, sizeof object->box.end);
    int64_t size = tensor_buffer_size(tensor_count(&meta->tensor.shape), meta->item_size);
    return object_allocate(object, 0, size, diag);
}

static void storage(const struct object *object, struct op_storage planes[FORMAT_MAX_PLANES])
{
    struct region face = tensor_buffer_block(object, object->box).face;
    planes[0] = (struct op_storage){face.buffer, buffer_size(face.buffer), face.offset, 0};
}

vx_status tensor_query_meta(const struct meta *meta, vx_enum attribute, void *ptr, vx_size size)
{
    const struct tensor_shape *shape = &meta->tensor.shape;
    switch (attribute) {
    case VX_TENSOR_NUMBER_OF_DIMS:
        return ATTRIBUTE_GET(ptr, size, vx_size, shape->rank);
    case VX_TENSOR_DIMS:
        /* Programs often offer room for the most dimensions there can be. */
        if (!ptr || shape->rank > TENSOR_MAX_DIMS || size < shape->rank * sizeof(vx_size))
            return VX_ERROR_INVALID_PARAMETERS;
        memcpy(ptr, shape->dims, shape->rank * sizeof(vx_size));
        return VX_SUCCESS;
    case VX_TENSOR_DATA_TYPE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, meta->format);
    case VX_TENSOR_FIXED_POINT_POSITION:
        return ATTRIBUTE_GET(ptr, size, vx_int8, meta->tensor.fixed_point);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

static vx_status query(struct object *object, vx_enum attribute, void *ptr, vx_size size)
{
    return tensor_query_meta(&object->meta, attribute, ptr, size);
}

const struct object_class tensor_class = {
    .type = VX_TYPE_TENSOR,
    .size = sizeof(struct _vx_tensor_t),
    .settle = settle,
    .bytes = bytes,
    .furnish = furnish,
    .query = query,
    .storage = storage,
    .overlaps = tensor_overlaps,
    .fit = tensor_fit_view,
    .transfer = tensor_transfer,
};

static struct meta describe(vx_size rank, const vx_size *dims, vx_enum type, vx_int8 fixed_point)
{
    struct meta meta = {.type = VX_TYPE_TENSOR, .format = type};
    meta.tensor.shape.rank = rank;
    meta.tensor.fixed_point = fixed_point;
    for (size_t i = 0; dims && i < rank && i < TENSOR_MAX_DIMS; i++)
        meta.tensor.shape.dims[i] = dims[i];
    return meta;
}

vx_tensor vxCreateTensor(vx_context context, vx_size num_dims, const vx_size *dims, vx_enum type,
                         vx_int8 fixed_point_position)
{
    struct meta meta = describe(num_dims, dims, type, fixed_point_position);
    return object_new(context, &meta);
}

vx_tensor vxCreateVirtualTensor(vx_graph graph, vx_size num_dims, const vx_size *dims, vx_enum type,
                                vx_int8 fixed_point_position)
{
    struct meta meta = describe(num_dims, dims, type, fixed_point_position);
    return object_new_virtual(graph, &meta);
}

vx_status vxReleaseTensor(vx_tensor *tensor)
{
    return reference_release(tensor, VX_TYPE_TENSOR);
}

vx_status vxQueryTensor(vx_tensor tensor, vx_enum attribute, void *ptr, vx_size size)
{
    return object_query(tensor, VX_TYPE_TENSOR, attribute, ptr, size);
}
