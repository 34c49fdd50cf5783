#include "base/names.h"
#include "common/examples.h"
#include "nn/weighted.h"
#include "nn/windows.h"

enum {
    PARAMS = BIAS + 1,
    OUTPUT,
    SLOPE,
    GROUPS
};

static const vx_nn_convolution_params_t *params_of(const struct op_call *call)
{
    return call->args[PARAMS].contents;
}

static struct policies policies_of(const struct op_call *call)
{
    return (struct policies){params_of(call)->overflow_policy, params_of(call)->rounding_policy};
}

static struct windows windows_of(const struct op_call *call)
{
    const vx_nn_convolution_params_t *params = params_of(call);
    const vx_size *weights = op_shape(call, WEIGHTS)->dims;
    return (struct windows){
        .taps = {(int64_t)weights[DIM_W], (int64_t)weights[DIM_H]},
        .dilations = {(int64_t)params->dilation_x + 1, (int64_t)params->dilation_y + 1},
        .paddings = {(int64_t)params->padding_x, (int64_t)params->padding_y},
        .rounding = params->down_scale_size_rounding,
        .usual_steps = {1, 1},
    };
}

static vx_status check_params(struct op_call *call)
{
    const vx_nn_convolution_params_t *params = params_of(call);
    vx_enum rounding = params->down_scale_size_rounding;
    if (rounding != VX_NN_DS_SIZE_ROUNDING_FLOOR && rounding != VX_NN_DS_SIZE_ROUNDING_CEILING)
        return op_reject(call, PARAMS, VX_ERROR_INVALID_VALUE,
                         "has the size rounding %s, expected NN_DS_SIZE_ROUNDING_FLOOR or "
                         "NN_DS_SIZE_ROUNDING_CEILING",
                         name_of(rounding).text);
    vx_status status = weighted_require_policies(call, PARAMS, policies_of(call));
    if (status == VX_SUCCESS)
        status =
            weighted_require_reach(call, PARAMS, "a padding", params->padding_x, params->padding_y);
    if (status == VX_SUCCESS)
        status = weighted_require_reach(call, PARAMS, "a dilation", params->dilation_x,
                                        params->dilation_y);
    return status;
}

static vx_status check_slope(struct op_call *call)
{
    if (!nn_has_floats(call))
        return op_reject(call, SLOPE, VX_ERROR_INVALID_TYPE,
                         "is only for floats; add an activation_layer");
    float slope = op_baked_float(call, SLOPE);
    if (slope >= 0 && slope <= 1)
        return VX_SUCCESS;
    return op_reject(call, SLOPE, VX_ERROR_INVALID_VALUE, "is %g, expected 0 to 1", slope);
}

static vx_status check_weights(struct op_call *call)
{
    const struct tensor_shape *weights = op_shape(call, WEIGHTS);
    vx_size channels = op_shape(call, INPUT)->dims[DIM_C], maps = weights->dims[DIM_N];
    vx_size groups = op_has(call, GROUPS) ? op_baked_int(call, GROUPS) : 1;
    if (weights->dims[DIM_C] * groups != channels || maps % groups != 0)
        return op_reject(call, WEIGHTS, VX_ERROR_INVALID_DIMENSION,
                         "is %s, which does not suit an input of %zu channel(s) in %zu group(s); "
                         "expected {W,H,channels of a group,maps}",
                         tensor_shape_text(weights).text, channels, groups);
    return weighted_require_weights(call, tensor_count(weights) / (int64_t)maps, (int64_t)groups,
                                    (int64_t)(maps / groups));
}

static vx_status check(struct op_call *call)
{
    vx_status status = nn_require_rank(call, INPUT, 3, 4);
    if (status == VX_SUCCESS)
        status = nn_require_rank(call, WEIGHTS, 4, 4);
    if (status == VX_SUCCESS)
        status = check_params(call);
    if (status == VX_SUCCESS && op_has(call, SLOPE))
        status = check_slope(call);
    if (status == VX_SUCCESS)
        status = op_require_between(call, GROUPS, 1, INT32_MAX);
    if (status == VX_SUCCESS)
        status = check_weights(call);
    if (status != VX_SUCCESS)
        return status;

    vx_size maps = op_shape(call, WEIGHTS)->dims[DIM_N];
    struct windows windows = windows_of(call);
    status = windows_require_output(call, &windows, OUTPUT, maps);
    return status == VX_SUCCESS ? weighted_require_bias(call, maps, op_shape(call, OUTPUT))
                                : status;
}

static struct strided rectify(struct op_call *call, struct strided v)
{
    float slope = op_baked_float(call, SLOPE);
    if (slope == 0)
        return MAP_TO(call, v.type, "v: v < 0 ? 0 : v", {.elements = v});
    return MAP_TO(call, v.type, "v, slope: v < 0 ? slope * v : v", {.elements = v},
                  {.number = op_float(call, slope)});
}

static void expand(struct op_call *call)
{
    struct windows windows = windows_of(call);
    const vx_size *output = op_shape(call, OUTPUT)->dims;
    struct weighting weighting = {
        .input = op_strided(call, INPUT),
        .weights = op_strided(call, WEIGHTS),
        .window = windows_step(call, &windows, OUTPUT),
        .phases = {1, 1},
        .results = {(int)output[DIM_W], (int)output[DIM_H]},
    };
    /* Khronos's suite, which tests only UINT8, skips pixels before the first tap too. */
    for (int i = 0; i < 2 && op_format(call, INPUT) == VX_TYPE_UINT8; i++)
        weighting.window.paddings[i] -= weighting.window.dilations[i] - 1;

    struct strided result =
        weighted_finish(call, weighted_sums(call, &weighting), policies_of(call));
    weighted_write(call, OUTPUT, op_has(call, SLOPE) ? rectify(call, result) : result);
}

const struct op op_convolution_layer = {
    .id = VX_KERNEL_CONVOLUTION_LAYER,
    .name = NN_LAYER("convolution_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Convolves all channels with a bank of learnt filters",
    .keywords = "conv Conv2d depthwise grouped dilated",
    .example = EXAMPLE_PLANES "data weights = tensor:4,{3,3,3,8},FLOAT32,0:init,@fill~f32~0.037\n"
                              "data same = \\\n"
                              "    scalar:NN_CONVOLUTION_PARAMS,{1,1,WRAP,ROUND_POLICY_TO_ZERO,"
                              "NN_DS_SIZE_ROUNDING_FLOOR,0,0}\n"
                              "data half = tensor:4,{160,120,8,1},FLOAT32,0  # so the stride is 2\n"
                              "let half = convolution_layer(planes, weights, null, same)\n"
                              "write half half.npy\n",
    .arithmetic =
        "Each map of the output is the sum of weights times inputs under a window, with zeros as "
        "padding. Weights are {W,H,channels of a group,maps}, and a bias is {maps}, or {W,H,maps} of "
        "the output. With a slope, a result below 0 is multiplied by it. " NN_SUMS "\n" NN_STRIDES
        " An output whose size is open gets a stride of 1.\n"
        "The params are padding x and y, overflow policy, rounding policy, size rounding, and "
        "dilation x and y, which is the number of pixels between two taps. For UINT8 alone, a window "
        "also begins that many pixels later, as Khronos's conformance suite expects.",
    .params = {WEIGHTED_PARAMS,
               {SCALAR_IN("params", VX_TYPE_NN_CONVOLUTION_PARAMS), .is_baked = true},
               {TENSOR_OUT("output", NN_TYPES)},
               {SCALAR_IN("slope", VX_TYPE_FLOAT32), .is_baked = true, .is_optional = true},
               {SCALAR_IN("groups", VX_TYPE_INT32), .is_baked = true, .is_optional = true}},
    .check = check,
    .expand = expand,
};

vx_node vxConvolutionLayer(vx_graph graph, vx_tensor inputs, vx_tensor weights, vx_tensor biases,
                           const vx_nn_convolution_params_t *params, vx_size size_of_params,
                           vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_convolution_layer, BY_OBJECT(inputs), BY_OBJECT(weights),
                      BY_OBJECT(biases),
                      BY_SIZED_POINTER(VX_TYPE_NN_CONVOLUTION_PARAMS, params, size_of_params),
                      BY_OBJECT(outputs), BY_OBJECT(NULL), BY_OBJECT(NULL));
}
