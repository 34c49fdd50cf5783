/* Descriptions of tensors. */
#include "base/arith.h"
#include "gdf/value.h"
#include "script/declaration.h"

static vx_size field_rank(struct declaration *declaration, int index, int least)
{
    return field_integer(declaration, index, "the number of dimensions", least, TENSOR_MAX_RANK);
}

/* A list with a value for each dimension. */
static void field_sizes(struct declaration *declaration, int index, vx_size rank, int least,
                        vx_size sizes[TENSOR_MAX_RANK])
{
    int64_t values[TENSOR_MAX_RANK] = {0};
    if (declaration->status == STATUS_OK)
        declaration->status = parse_integer_list(declaration->fields[index], (int)rank, (int)rank,
                                                 least, RVX_MAX_DATA_BYTES, values);
    for (int i = 0; i < TENSOR_MAX_RANK; i++)
        sizes[i] = values[i];
}

/* N,{D0,D1,...},TYPE,FIXED_POINT. Only a virtual tensor may leave them open, as 0. */
static struct shape field_tensor(struct declaration *declaration, bool is_virtual)
{
    struct shape shape = {.tensor.rank = field_rank(declaration, 0, !is_virtual)};
    field_sizes(declaration, 1, shape.tensor.rank, !is_virtual, shape.tensor.dims);
    if (!is_virtual || !word_is(declaration->fields[2], "0"))
        shape.tensor.type = field_type(declaration, 2);
    if (shape.tensor.type == VX_TYPE_BOOL) /* four bytes each, as in AMD's files */
        shape.tensor.type = VX_TYPE_INT32;
    shape.fixed_point =
        (vx_int8)field_integer(declaration, 3, "the fixed point position", 0, INT8_MAX);
    return declaration->shape ? *declaration->shape : shape;
}

static vx_reference any_tensor(struct declaration *declaration, bool is_virtual)
{
    struct shape shape = field_tensor(declaration, is_virtual);
    if (declaration->status != STATUS_OK)
        return NULL;

    const struct session *session = declaration->session;
    const struct tensor_layout *layout = &shape.tensor;
    if (declaration->object->is_virtual)
        return (vx_reference)vxCreateVirtualTensor(session->graph->handle, layout->rank,
                                                   layout->dims, layout->type, shape.fixed_point);
    return (vx_reference)vxCreateTensor(session->context, layout->rank, layout->dims, layout->type,
                                        shape.fixed_point);
}

vx_reference create_tensor(struct declaration *declaration)
{
    return any_tensor(declaration, false);
}

vx_reference create_virtual_tensor(struct declaration *declaration)
{
    return any_tensor(declaration, true);
}

vx_reference create_tensor_from_roi(struct declaration *declaration)
{
    vx_tensor parent = (vx_tensor)field_parent(declaration, VX_TYPE_TENSOR);
    vx_size rank = field_rank(declaration, 1, 1), start[TENSOR_MAX_RANK], end[TENSOR_MAX_RANK];
    field_sizes(declaration, 2, rank, 0, start);
    field_sizes(declaration, 3, rank, 1, end);
    if (declaration->status != STATUS_OK)
        return NULL;
    for (vx_size i = 0; i < rank; i++)
        region_narrow(&declaration->object->region, (int)i, start[i], end[i]);
    return (vx_reference)vxCreateTensorFromView(parent, rank, start, end);
}

/* One buffer serves, however many handles are asked for: a frame is over before the next begins. */
vx_reference create_tensor_from_handle(struct declaration *declaration)
{
    struct shape shape = field_tensor(declaration, false);
    const struct tensor_layout *layout = &shape.tensor;
    vx_size strides[TENSOR_MAX_RANK];
    field_sizes(declaration, 4, layout->rank, 1, strides);
    field_integer(declaration, 5, "the number of handles", 1, INT32_MAX);
    vx_enum memory_type = field_enum(declaration, 6, VX_ENUM_MEMORY_TYPE, "memory type");
    if (declaration->status != STATUS_OK)
        return NULL;

    /* Up to the end of the last element, whatever the strides claim. */
    int64_t span = (int64_t)value_size(layout->type);
    for (size_t i = 0; i < layout->rank; i++)
        span = min_of(span, INT64_MAX / 2) + (int64_t)((layout->dims[i] - 1) * strides[i]);
    void *memory = lend_memory(declaration, span, 1);
    if (!memory)
        return NULL;
    declaration->session->has_handles = true;
    return (vx_reference)vxCreateTensorFromHandle(declaration->session->context, layout->rank,
                                                  layout->dims, layout->type, shape.fixed_point,
                                                  strides, memory, memory_type);
}
