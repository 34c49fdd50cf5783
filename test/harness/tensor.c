#include "harness/tensor.h"

#include <string.h>

int extent(const struct value *tensor, int dimension)
{
    return tensor->dims[dimension] ? tensor->dims[dimension] : 1;
}

int tensor_rank(const struct value *tensor)
{
    int rank = 0;
    while (rank < MAX_DIMS && tensor->dims[rank])
        rank++;
    return rank;
}

int dimension_of(const struct value *tensor, int64_t onnx_axis)
{
    int rank = tensor_rank(tensor);
    return rank - 1 - (int)(onnx_axis < 0 ? onnx_axis + rank : onnx_axis);
}

struct indices position_of(const struct value *tensor, int index)
{
    struct indices position;
    for (int d = 0; d < MAX_DIMS; d++) {
        position.at[d] = index % extent(tensor, d);
        index /= extent(tensor, d);
    }
    return position;
}

int index_of(const struct value *tensor, struct indices position)
{
    int index = 0;
    for (int d = MAX_DIMS - 1; d >= 0; d--) {
        if (position.at[d] < 0 || position.at[d] >= extent(tensor, d))
            FAIL("the reference strays to %d in dimension %d of %s", position.at[d], d,
                 value_describe(tensor));
        index = index * extent(tensor, d) + position.at[d];
    }
    return index;
}

double element_at(const struct value *tensor, struct indices position)
{
    return element(tensor, index_of(tensor, position));
}

double broadcast_element(const struct value *tensor, const struct value *output, int index)
{
    struct indices position = position_of(output, index);
    for (int d = 0; d < MAX_DIMS; d++)
        if (extent(tensor, d) == 1)
            position.at[d] = 0;
    return element_at(tensor, position);
}

const char *tensor_describe(const struct value *tensor)
{
    const char *dims = "";
    for (int d = 0; d < tensor_rank(tensor); d++)
        dims = scratch_printf("%s%s%d", dims, d ? "," : "", tensor->dims[d]);
    return scratch_printf("tensor {%s} of type %#x, point %d", dims, tensor->format,
                          tensor->fixed_point);
}

struct value *tensor_new_parent(const struct value *view)
{
    struct value *parent = scratch_alloc(sizeof *parent);
    *parent = (struct value){.type = VX_TYPE_TENSOR, .format = view->format};
    parent->fixed_point = view->fixed_point;
    for (int d = 0; d < tensor_rank(view); d++)
        parent->dims[d] = view->dims[d] + VIEW_START + (d == 0);
    value_allocate(parent);
    return parent;
}

void tensor_copy_into(struct value *parent, const struct value *view)
{
    size_t size = type_size(view->format);
    for (int i = 0; i < element_count(view); i++) {
        struct indices position = position_of(view, i);
        for (int d = 0; d < tensor_rank(view); d++)
            position.at[d] += VIEW_START;
        memcpy((char *)parent->data + index_of(parent, position) * size,
               (const char *)view->data + i * size, size);
    }
}

struct tensor_layout tensor_layout(const struct value *tensor)
{
    struct tensor_layout layout = {.rank = tensor_rank(tensor)};
    for (int d = 0; d < MAX_DIMS; d++) {
        layout.dims[d] = extent(tensor, d);
        layout.strides[d] =
            d ? layout.strides[d - 1] * layout.dims[d - 1] : type_size(tensor->format);
    }
    return layout;
}
