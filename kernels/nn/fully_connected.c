#include <string.h>

#include "common/examples.h"
#include "nn/weighted.h"

enum {
    OVERFLOW = BIAS + 1,
    ROUNDING,
    OUTPUT
};

static int64_t maps_of(const struct op_call *call)
{
    const struct tensor_shape *weights = op_shape(call, WEIGHTS);
    return (int64_t)weights->dims[weights->rank - 1];
}

static int64_t terms_of(const struct op_call *call)
{
    return tensor_count(op_shape(call, WEIGHTS)) / maps_of(call);
}

/* How many of the input's dimensions make one sample: 3 or 1, or 0 if neither suits the weights. */
static int sample_rank(const struct op_call *call)
{
    const struct tensor_shape *input = op_shape(call, INPUT);
    int64_t row = (int64_t)input->dims[0], block = row * (int64_t)(input->dims[1] * input->dims[2]);
    return input->rank >= 3 && block == terms_of(call) ? 3 : row == terms_of(call);
}

static struct tensor_shape without_ones(const struct tensor_shape *shape)
{
    struct tensor_shape rest = {0};
    for (vx_size i = 0; i < shape->rank; i++) {
        if (shape->dims[i] != 1)
            rest.dims[rest.rank++] = shape->dims[i];
    }
    return rest;
}

/* Khronos has {maps,N}, and AMD {1,1,maps,N}. */
static vx_status check_output(struct op_call *call)
{
    const struct tensor_shape *input = op_shape(call, INPUT), *given = op_shape(call, OUTPUT);
    struct tensor_shape shape = {1, {maps_of(call), 1, 1, 1, 1, 1}};
    for (vx_size i = sample_rank(call); i < input->rank; i++)
        shape.dims[shape.rank++] = input->dims[i];
    struct tensor_shape wanted = without_ones(&shape), found = without_ones(given);
    bool is_alike = given->rank > 0 && memcmp(&wanted, &found, sizeof found) == 0;
    return nn_require_output(call, OUTPUT, is_alike ? given : &shape);
}

static vx_status check(struct op_call *call)
{
    vx_status status = nn_require_rank(call, WEIGHTS, 2, 4);
    if (status == VX_SUCCESS && sample_rank(call) == 0)
        status =
            op_reject(call, WEIGHTS, VX_ERROR_INVALID_DIMENSION,
                      "is %s, which has %lld weight(s) for each output, but the input is %s",
                      tensor_shape_text(op_shape(call, WEIGHTS)).text, (long long)terms_of(call),
                      tensor_shape_text(op_shape(call, INPUT)).text);
    if (status == VX_SUCCESS)
        status = weighted_require_weights(call, terms_of(call), 1, maps_of(call));
    if (status == VX_SUCCESS)
        status = weighted_require_bias(call, maps_of(call), NULL);
    return status == VX_SUCCESS ? check_output(call) : status;
}

/* As pixels that have a channel for each term. */
static struct strided as_pixels(struct op_call *call, int param)
{
    struct strided elements = op_strided(call, param);
    int terms = (int)terms_of(call);
    return reshaped(call, elements, (int[]){1, 1, terms, strided_count(&elements) / terms, 1, 1});
}

static void expand(struct op_call *call)
{
    struct weighting weighting = {
        .input = as_pixels(call, INPUT),
        .weights = as_pixels(call, WEIGHTS),
        .window = {.taps = {1, 1}, .steps = {1, 1}, .dilations = {1, 1}},
        .phases = {1, 1},
        .results = {1, 1},
    };
    struct policies policies = {(vx_enum)op_baked_int(call, OVERFLOW),
                                (vx_enum)op_baked_int(call, ROUNDING)};
    weighted_write(call, OUTPUT, weighted_finish(call, weighted_sums(call, &weighting), policies));
}

const struct op op_fully_connected_layer = {
    .id = VX_KERNEL_FULLY_CONNECTED_LAYER,
    .name = NN_LAYER("fully_connected_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Makes each output a weighted sum of all inputs",
    .keywords = "dense linear Gemm InnerProduct fc",
    .example = EXAMPLE_TENSOR "data weights = tensor:2,{3,2},FLOAT32,0:init,{1;1;1;1;0;-1}\n"
                              "let sums = fully_connected_layer(a, weights, null, SATURATE,\n"
                              "                                 ROUND_POLICY_TO_ZERO)\n"
                              "write sums sums.npy\n",
    .arithmetic =
        "The last dimension of the weights counts the outputs. Each output has a weight for every "
        "element of a sample, which is the first three dimensions of the input or else its first, in "
        "order. The rest are the batch. The output is {outputs, batch...}, with any dimensions of 1 "
        "among those. " NN_SUMS,
    .params = {WEIGHTED_PARAMS,
               {POLICY_IN("overflow")},
               {CHOICE_IN("rounding", VX_TYPE_ENUM, VX_ROUND_POLICY_TO_ZERO,
                          VX_ROUND_POLICY_TO_NEAREST_EVEN)},
               {TENSOR_OUT("output", NN_TYPES)}},
    .check = check,
    .expand = expand,
};

vx_node vxFullyConnectedLayer(vx_graph graph, vx_tensor inputs, vx_tensor weights, vx_tensor biases,
                              vx_enum overflow_policy, vx_enum rounding_policy, vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_fully_connected_layer, BY_OBJECT(inputs), BY_OBJECT(weights),
                      BY_OBJECT(biases), BY_VALUE(VX_TYPE_ENUM, overflow_policy),
                      BY_VALUE(VX_TYPE_ENUM, rounding_policy), BY_OBJECT(outputs));
}
