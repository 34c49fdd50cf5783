#include "common/examples.h"
#include "layer.h"

enum {
    INPUT,
    ORDER,
    OUTPUT
};

/* Finds the input's dimension for each of the output's. False unless they are a permutation. */
static bool find_sources(const struct op_call *call, struct order *sources)
{
    const int32_t *array = call->args[ORDER].contents;
    int rank = (int)op_shape(call, INPUT)->rank, seen = 0;
    *sources = logical_order;
    if (!array || array[0] != rank)
        return false;

    const int32_t *order = array + ARRAY_ITEMS_OFFSET / sizeof *array;
    for (int axis = 0; axis < rank; axis++) {
        if (order[axis] < 0 || order[axis] >= rank)
            return false;
        sources->at[rank - 1 - axis] = rank - 1 - order[axis];
        seen |= 1 << order[axis];
    }
    return seen + 1 == 1 << rank;
}

static vx_status check(struct op_call *call)
{
    const struct tensor_shape *input = op_shape(call, INPUT);
    struct order sources;
    if (!find_sources(call, &sources))
        return op_reject(call, ORDER, VX_ERROR_INVALID_VALUE,
                         "must hold each axis from 0 to %zu once, before the graph is verified",
                         input->rank - 1);
    struct tensor_shape shape = *input;
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        shape.dims[i] = input->dims[sources.at[i]];
    return layer_require(call, OUTPUT, INPUT, &shape);
}

static void expand(struct op_call *call)
{
    struct order sources;
    find_sources(call, &sources);
    op_tensor_move(call, OUTPUT, in_order(op_strided(call, INPUT), sources));
}

const struct op op_permute_layer = {
    .id = RVX_KERNEL_PERMUTE_LAYER,
    .name = AMD_LAYER("permute_layer"),
    .family = OP_TENSOR_SHAPES,
    .summary = "Puts the axes of a tensor in another order",
    .keywords = "transpose layout nchw nhwc chw hwc",
    .example = EXAMPLE_PLANES "data order = array:INT32,4:init,{0;2;3;1}\n"
                              "let channels_last = permute_layer(planes, order)\n"
                              "write channels_last channels_last.npy\n",
    .arithmetic = "The input, bit for bit, with its axis order[i] as axis i. Axis 0 is the slowest "
                  "dimension, so 0, 2, 3, 1 turns {W,H,C,N} into {C,W,H,N}.",
    .params = {{TENSOR_IN("input", TENSOR_TYPES)},
               {OBJECT_IN("order", VX_TYPE_ARRAY, VX_TYPE_INT32), .is_baked = true},
               {TENSOR_OUT("output", TENSOR_TYPES)}},
    .is_same_when_flushed = true,
    .check = check,
    .expand = expand,
};
