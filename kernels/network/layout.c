#include "network/layout.h"

enum {
    CACHE_LINE = 64
};

const struct order logical_order = {{0, 1, 2, 3, 4, 5}};

static bool has_place(const struct strided *elements, int dimension)
{
    return elements->dims[dimension] > 1 && elements->strides[dimension] > 0;
}

/* Dimensions that take no room stay where they are. */
struct order order_in_memory(const struct strided *elements)
{
    struct order order = logical_order;
    for (int *a = order.at; a < order.at + STRIDED_DIMS; a++) {
        for (int *b = a + 1; b < order.at + STRIDED_DIMS; b++) {
            if (has_place(elements, *a) && has_place(elements, *b) &&
                elements->strides[*b] < elements->strides[*a]) {
                int nearer = *b;
                *b = *a;
                *a = nearer;
            }
        }
    }
    return order;
}

struct strided in_order(struct strided elements, struct order order)
{
    struct strided permuted = elements;
    for (int i = 0; i < STRIDED_DIMS; i++) {
        permuted.dims[i] = elements.dims[order.at[i]];
        permuted.strides[i] = elements.strides[order.at[i]];
    }
    return permuted;
}

struct strided scratch_in_order(struct op_call *call, struct strided model, struct order order)
{
    struct strided packed = op_strided_scratch_like(call, in_order(model, order));
    model.buffer = packed.buffer;
    model.first = packed.first;
    for (int i = 0; i < STRIDED_DIMS; i++)
        model.strides[order.at[i]] = packed.strides[i];
    return model;
}

struct strided result_in_order(struct op_call *call, struct strided model, struct order order)
{
    bool is_memory = model.buffer != NO_BUFFER;
    return is_memory && strided_is_packed(in_order(model, order))
               ? model
               : scratch_in_order(call, model, order);
}

struct strided packed_in_order(struct op_call *call, struct strided elements, struct order order)
{
    if (strided_is_packed(in_order(elements, order)) &&
        elements.first * tensor_element_size(elements.type) % CACHE_LINE == 0)
        return elements;
    struct strided packed = scratch_in_order(call, elements, order);
    copy_elements(call, packed, elements);
    return packed;
}

void copy_elements(struct op_call *call, struct strided to, struct strided from)
{
    struct order order = order_in_memory(&to);
    op_strided_copy(call, in_order(to, order), in_order(from, order));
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
