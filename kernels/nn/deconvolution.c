#include <assert.h>

#include "common/examples.h"
#include "nn/weighted.h"

enum {
    PARAMS = BIAS + 1,
    OUTPUT
};

static const vx_nn_deconvolution_params_t *params_of(const struct op_call *call)
{
    return call->args[PARAMS].contents;
}

static struct policies policies_of(const struct op_call *call)
{
    return (struct policies){params_of(call)->overflow_policy, params_of(call)->rounding_policy};
}

/*
 * How the input grows along x or y. Output pixels that lie `factor` apart are one phase: they all
 * use the same weights, and so are an ordinary convolution of the input.
 */
struct enlargement {
    int64_t length, size, padding, extra; /* of the input, of the weights, and the two params */
    int64_t least;                        /* the results for an input of one pixel */
    int64_t factor;                       /* 0 if none gives the output's size */
    int64_t taps, results;                /* of each phase */
};

static struct enlargement enlargement_of(const struct op_call *call, int axis)
{
    const vx_nn_deconvolution_params_t *params = params_of(call);
    struct enlargement e = {
        .length = (int64_t)op_shape(call, INPUT)->dims[axis],
        .size = (int64_t)op_shape(call, WEIGHTS)->dims[axis],
        .padding = (int64_t)(axis == DIM_W ? params->padding_x : params->padding_y),
        .extra = (int64_t)(axis == DIM_W ? params->a_x : params->a_y),
    };
    e.least = e.size + e.extra - 2 * e.padding;
    int64_t wanted = (int64_t)op_shape(call, OUTPUT)->dims[axis];
    int64_t factor = e.length > 1 ? (wanted - e.least) / (e.length - 1) : e.extra + 1;
    if (factor <= e.extra || (e.length - 1) * factor + e.least != wanted)
        return e;
    e.factor = factor;
    e.taps = divide_up(e.size, factor);
    e.results = divide_up(e.padding + wanted, factor);
    return e;
}

static vx_status check_params(struct op_call *call)
{
    const vx_nn_deconvolution_params_t *params = params_of(call);
    vx_status status = weighted_require_policies(call, PARAMS, policies_of(call));
    if (status == VX_SUCCESS)
        status =
            weighted_require_reach(call, PARAMS, "a padding", params->padding_x, params->padding_y);
    if (status == VX_SUCCESS)
        status = weighted_require_reach(call, PARAMS, "an a", params->a_x, params->a_y);
    return status;
}

static vx_status check_shapes(struct op_call *call)
{
    struct tensor_shape weights = *op_shape(call, WEIGHTS), output = *op_shape(call, INPUT);
    weights.dims[DIM_C] = output.dims[DIM_C];
    output.dims[DIM_W] = op_shape(call, OUTPUT)->dims[DIM_W];
    output.dims[DIM_H] = op_shape(call, OUTPUT)->dims[DIM_H];
    output.dims[DIM_C] = weights.dims[DIM_N];
    vx_status status = op_require_shape(call, WEIGHTS, &weights);
    if (status == VX_SUCCESS)
        status = layer_require_declared(call, OUTPUT);
    if (status == VX_SUCCESS)
        status = nn_require_output(call, OUTPUT, &output);
    return status == VX_SUCCESS ? weighted_require_bias(call, output.dims[DIM_C], &output) : status;
}

static vx_status check_phases(struct op_call *call)
{
    const vx_size *output = op_shape(call, OUTPUT)->dims;
    struct tensor_shape made = *op_shape(call, OUTPUT);
    int64_t terms = (int64_t)op_shape(call, INPUT)->dims[DIM_C], columns = (int64_t)output[DIM_C];
    for (int axis = DIM_W; axis <= DIM_H; axis++) {
        struct enlargement e = enlargement_of(call, axis);
        if (e.factor == 0)
            return op_reject(
                call, OUTPUT, VX_ERROR_INVALID_DIMENSION,
                "is %zu %s, expected %lld plus %lld times a whole factor of at least %lld",
                output[axis], axis == DIM_W ? "wide" : "high", (long long)e.least,
                (long long)e.length - 1, (long long)e.extra + 1);
        made.dims[axis] = e.results * e.factor;
        terms *= e.taps;
        columns = min_of(columns * e.factor, INT32_MAX);
    }
    vx_status status = nn_require_room(call, OUTPUT, tensor_count(&made));
    return status == VX_SUCCESS ? weighted_require_weights(call, terms, 1, columns) : status;
}

static vx_status check(struct op_call *call)
{
    vx_status status = nn_require_rank(call, INPUT, 3, 4);
    if (status == VX_SUCCESS)
        status = nn_require_rank(call, WEIGHTS, 4, 4);
    if (status == VX_SUCCESS)
        status = check_params(call);
    if (status == VX_SUCCESS)
        status = check_shapes(call);
    return status == VX_SUCCESS ? check_phases(call) : status;
}

/* AMD declares weights as {W,H,channels,maps}, but stores Caffe's {W,H,maps,channels} in them. */
static struct strided as_caffe_stores(struct op_call *call, struct strided weights)
{
    struct strided stored = weights;
    strided_swap(&stored, DIM_C, DIM_N);
    weights = reshaped(call, weights, stored.dims);
    strided_swap(&weights, DIM_C, DIM_N);
    return weights;
}

/* Gives the columns of each phase to pixels of their own, and leaves out the padding. */
static struct strided deal_phases(struct op_call *call, struct strided sums,
                                  const struct enlargement *x, const struct enlargement *y)
{
    const vx_size *output = op_shape(call, OUTPUT)->dims;
    int maps = (int)output[DIM_C], across = (int)x->factor, down = (int)y->factor;
    struct strided phases = {
        sums.buffer,
        sums.type,
        sums.first,
        .dims = {maps, across, sums.dims[DIM_W], down, sums.dims[DIM_H], sums.dims[DIM_N]},
        .strides = {1, maps, sums.strides[DIM_W], maps * across, sums.strides[DIM_H],
                    sums.strides[DIM_N]},
    };
    struct strided pixels = strided_packed(call, phases);
    strided_reshape(&pixels, (int[]){maps, across * sums.dims[DIM_W], down * sums.dims[DIM_H],
                                     sums.dims[DIM_N], 1, 1});
    pixels = in_order(pixels, (struct order){{1, 2, 0, 3, 4, 5}});
    pixels.first +=
        (int)x->padding * pixels.strides[DIM_W] + (int)y->padding * pixels.strides[DIM_H];
    pixels.dims[DIM_W] = (int)output[DIM_W];
    pixels.dims[DIM_H] = (int)output[DIM_H];
    return pixels;
}

static void expand(struct op_call *call)
{
    struct enlargement x = enlargement_of(call, DIM_W), y = enlargement_of(call, DIM_H);
    assert(x.factor > 0 && y.factor > 0); /* check_phases() has seen to that */
    struct weighting weighting = {
        .input = op_strided(call, INPUT),
        .weights = op_strided(call, WEIGHTS),
        .is_transposed = nn_has_floats(call),
        .window = {.taps = {(int)y.taps, (int)x.taps},
                   .steps = {1, 1},
                   .dilations = {1, 1},
                   .paddings = {(int)y.taps - 1, (int)x.taps - 1}},
        .phases = {(int)x.factor, (int)y.factor},
        .results = {(int)x.results, (int)y.results},
    };
    if (nn_has_floats(call))
        weighting.weights = as_caffe_stores(call, weighting.weights);
    /* Khronos's suite cuts the enlarged input to the size that it had. It tests only UINT8. */
    if (op_format(call, INPUT) == VX_TYPE_UINT8) {
        weighting.input.dims[DIM_W] = (int)divide_up(x.length, x.factor);
        weighting.input.dims[DIM_H] = (int)divide_up(y.length, y.factor);
    }
    struct strided sums = deal_phases(call, weighted_sums(call, &weighting), &x, &y);
    weighted_write(call, OUTPUT, weighted_finish(call, sums, policies_of(call)));
}

const struct op op_deconvolution_layer = {
    .id = VX_KERNEL_DECONVOLUTION_LAYER,
    .name = NN_LAYER("deconvolution_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Enlarges all channels with a bank of learnt filters",
    .keywords = "deconv ConvTranspose transposed upsample",
    .example = EXAMPLE_PLANES
    "data weights = tensor:4,{4,4,3,2},FLOAT32,0:init,@fill~f32~0.083\n"
    "data params = scalar:NN_DECONVOLUTION_PARAMS,{1,1,WRAP,ROUND_POLICY_TO_ZERO,0,0}\n"
    "data twice = tensor:4,{640,480,2,1},FLOAT32,0\n"
    "let twice = deconvolution_layer(planes, weights, null, params)\n"
    "write twice twice.npy\n",
    .arithmetic =
        "Along each axis the output has (n - 1) * factor + size - 2 * padding + a pixels, where n is "
        "the input's, size is the weights', and a is less than the factor. Weights are declared as "
        "{W,H,channels,maps}, and a bias is {maps}, or {W,H,maps} of the output. The params are "
        "padding x and y, overflow policy, rounding policy, and a for x and y. " NN_SUMS "\n"
        "Floats are as in AMD's layer and ONNX's ConvTranspose: weight k takes input i to output "
        "i * factor + k - padding, and the weights' elements come in the order {W,H,maps,channels}.\n"
        "Integers are as Khronos specifies: the weights are in their declared order, and that weight "
        "is number size - 1 - k. For UINT8 alone, input i counts only if i * factor < n, as Khronos's "
        "conformance suite expects.",
    .params = {WEIGHTED_PARAMS,
               {SCALAR_IN("params", VX_TYPE_NN_DECONVOLUTION_PARAMS), .is_baked = true},
               {TENSOR_OUT("output", NN_TYPES)}},
    .check = check,
    .expand = expand,
};

vx_node vxDeconvolutionLayer(vx_graph graph, vx_tensor inputs, vx_tensor weights, vx_tensor biases,
                             const vx_nn_deconvolution_params_t *params, vx_size size_of_params,
                             vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_deconvolution_layer, BY_OBJECT(inputs), BY_OBJECT(weights),
                      BY_OBJECT(biases),
                      BY_SIZED_POINTER(VX_TYPE_NN_DECONVOLUTION_PARAMS, params, size_of_params),
                      BY_OBJECT(outputs));
}
