#include "harness/operation.h"

static double transpose(const struct call *call, int index)
{
    int64_t a = integer_arg(call, 2), b = integer_arg(call, 3);
    struct indices to = position_of(call->args[1], index), from = to;
    from.at[a] = to.at[b];
    from.at[b] = to.at[a];
    return element_at(call->args[0], from);
}

static void swap_extents(struct call *call)
{
    struct value *input = call->args[0], *output = call->args[1];
    int64_t a = integer_arg(call, 2), b = integer_arg(call, 3);
    for (int d = 0; d <= a || d <= b; d++)
        input->dims[d] = output->dims[d] = extent(input, d);
    output->dims[a] = input->dims[b];
    output->dims[b] = input->dims[a];
}

#define SWAP(a, b) FIXED(VX_TYPE_SIZE, a), FIXED(VX_TYPE_SIZE, b)

static const struct op_case cases[] = {
    {.args = {TENSOR_IN(VX_TYPE_UINT8), TENSOR_OUT(VX_TYPE_UINT8), SWAP(0, 1)}},
    {.args = {TENSOR_IN(VX_TYPE_FLOAT32), TENSOR_OUT(VX_TYPE_FLOAT32), SWAP(2, 0)}},
    {.args = {TENSOR_IN(VX_TYPE_INT16), TENSOR_OUT(VX_TYPE_INT16), SWAP(1, 3)}},
    {.args = {TENSOR_IN(VX_TYPE_INT64), TENSOR_OUT(VX_TYPE_INT64), SWAP(0, 5)}},
    {.args = {TENSOR_IN(VX_TYPE_INT8), TENSOR_OUT(VX_TYPE_INT8), SWAP(1, 1)}},
    {.args = {TENSOR_IN(VX_TYPE_FLOAT16, .dims = {131, 70, 2}),
              TENSOR_OUT(VX_TYPE_FLOAT16, .dims = {131, 70, 2}), SWAP(0, 1)},
     ONE_SIZE},
    /* Blocks of 8x8 that overlap, and tiles too thin for one, for the other element sizes. */
    {.args = {TENSOR_IN(VX_TYPE_UINT8, .dims = {77, 67}),
              TENSOR_OUT(VX_TYPE_UINT8, .dims = {77, 67}), SWAP(0, 1)},
     ONE_SIZE},
    {.args = {TENSOR_IN(VX_TYPE_FLOAT32, .dims = {9, 3, 21}),
              TENSOR_OUT(VX_TYPE_FLOAT32, .dims = {9, 3, 21}), SWAP(0, 2)},
     ONE_SIZE},
    {.args = {TENSOR_IN(VX_TYPE_INT64, .dims = {8, 15}), TENSOR_OUT(VX_TYPE_INT64, .dims = {8, 15}),
              SWAP(0, 1)},
     ONE_SIZE},
};

OPERATION(tensor_transpose, cases, .kernel = VX_KERNEL_TENSOR_TRANSPOSE, .element = transpose,
          .shape = swap_extents)
