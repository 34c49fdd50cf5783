#include "network/layout.h"

enum {
    CACHE_LINE = 64
};

struct strided result_in_order(struct op_call *call, struct strided model, struct order order)
{
    bool is_memory = model.buffer != NO_BUFFER;
    return is_memory && strided_is_packed(in_order(model, order))
               ? model
               : op_scratch_in_order(call, model, order);
}

struct strided packed_in_order(struct op_call *call, struct strided elements, struct order order)
{
    if (strided_is_packed(in_order(elements, order)) &&
        elements.first * tensor_element_size(elements.type) % CACHE_LINE == 0)
        return elements;
    struct strided packed = op_scratch_in_order(call, elements, order);
    op_strided_copy(call, packed, elements);
    return packed;
}

struct strided reshaped(struct op_call *call, struct strided elements, const int *dims)
{
    if (!strided_reshape(&elements, dims)) {
        elements = strided_packed(call, elements);
        strided_reshape(&elements, dims);
    }
    return elements;
}

struct axis axis_along(struct op_call *call, struct strided packed, struct order order,
                       int dimension, bool is_written)
{
    struct axis axis = {op_strided_plane(call, packed, is_written), packed.type,
                        .length = packed.dims[dimension], .inner = 1};
    for (const int *each = order.at; *each != dimension; each++)
        axis.inner *= packed.dims[*each];
    axis.outer = strided_count(&packed) / axis.length / axis.inner;
    return axis;
}

struct strided axis_elements(const struct op_call *call, const struct axis *axis)
{
    return (struct strided){
        .buffer = call->ir->failed ? 0 : ir_operand_buffer(call->ir, &axis->plane),
        .type = axis->type,
        .first = PLANE_MARGIN / tensor_element_size(axis->type),
        .dims = {axis->inner, axis->length, axis->outer, 1, 1, 1},
        .strides = {1, axis->inner, axis->inner * axis->length},
    };
}
