/* Layers that have one coefficient for each channel: scale and batch normalization. */
#include "common/examples.h"
#include "layer.h"

enum {
    INPUT
};

enum {
    SCALE_FACTOR = 1,
    SCALE_BIAS,
    SCALE_OUTPUT
};

enum {
    NORM_MEAN = 1,
    NORM_VARIANCE,
    NORM_FACTOR,
    NORM_BIAS,
    NORM_EPSILON,
    NORM_OUTPUT
};

static int channel_dimension(const struct op_call *call)
{
    return layer_channels(op_shape(call, INPUT));
}

static int longest_dimension(const struct tensor_shape *shape)
{
    int longest = 0;
    for (int i = 1; i < TENSOR_MAX_DIMS; i++)
        longest = shape->dims[i] > shape->dims[longest] ? i : longest;
    return longest;
}

/* Every tensor between the input and the output is a list of coefficients. */
static vx_status check(struct op_call *call)
{
    int output = op_param_count(call->op) - 1;
    vx_size channels = op_shape(call, INPUT)->dims[channel_dimension(call)];
    for (int param = INPUT + 1; param < output; param++) {
        const struct tensor_shape *shape = op_shape(call, param);
        if (call->args[param].meta.type == VX_TYPE_TENSOR &&
            (tensor_count(shape) != (int64_t)channels ||
             shape->dims[longest_dimension(shape)] != channels))
            return op_reject(call, param, VX_ERROR_INVALID_DIMENSION,
                             "is %s, expected {%zu}: an element for each channel",
                             tensor_shape_text(shape).text, channels);
    }
    return layer_require(call, output, INPUT, op_shape(call, INPUT));
}

static struct operand coefficient(struct op_call *call, int param, const struct tensor_cut *cut,
                                  int part)
{
    struct strided list = op_strided(call, param);
    strided_swap(&list, longest_dimension(op_shape(call, param)), channel_dimension(call));
    return op_strided_read_part(call, list, cut, part);
}

/* The bias is the parameter after the factor. */
static struct operand scale(struct op_call *call, struct operand v, int factor_param,
                            const struct tensor_cut *cut, int part)
{
    struct operand factor = coefficient(call, factor_param, cut, part);
    if (!op_has(call, factor_param + 1))
        return OP_FORMULA(call, "v * factor", v, factor);
    struct operand bias = coefficient(call, factor_param + 1, cut, part);
    return OP_FORMULA(call, "v * factor + bias", v, factor, bias);
}

static void expand_scale(struct op_call *call)
{
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, INPUT));
    for (int part = 0; part < cut.parts; part++) {
        struct operand v = op_tensor_read(call, INPUT, &cut, part);
        op_tensor_write(call, SCALE_OUTPUT, &cut, part, scale(call, v, SCALE_FACTOR, &cut, part));
    }
}

static void expand_normalization(struct op_call *call)
{
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, INPUT));
    struct operand epsilon = op_scalar(call, NORM_EPSILON);
    for (int part = 0; part < cut.parts; part++) {
        struct operand v = op_tensor_read(call, INPUT, &cut, part);
        struct operand mean = coefficient(call, NORM_MEAN, &cut, part);
        struct operand variance = coefficient(call, NORM_VARIANCE, &cut, part);
        v = OP_FORMULA(call, "(v - mean) / sqrt(variance + epsilon)", v, mean, variance, epsilon);
        op_tensor_write(call, NORM_OUTPUT, &cut, part, scale(call, v, NORM_FACTOR, &cut, part));
    }
}

#define PER_CHANNEL                                                                                \
    " in FLOAT32, from left to right. Each coefficient has an element for each channel. Channels " \
    "are dimension 2, or dimension 0 of an input that has fewer than three."

const struct op op_scale_layer = {
    .id = RVX_KERNEL_SCALE_LAYER,
    .name = AMD_LAYER("scale_layer"),
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Multiplies each channel by a number, and adds a bias",
    .keywords = "gain normalize",
    .example = EXAMPLE_PLANES "data gains = tensor:1,{3},FLOAT32,0:init,{2;1;1.5}\n"
                              "let balanced = scale_layer(planes, gains)\n"
                              "write balanced balanced.npy\n",
    .arithmetic = "input * scale + bias" PER_CHANNEL,
    .params = {{TENSOR_IN("input", TENSOR_FLOATS)},
               {TENSOR_IN("scale", TENSOR_FLOATS)},
               {TENSOR_IN("bias", TENSOR_FLOATS), .is_optional = true},
               {TENSOR_OUT("output", TENSOR_FLOATS)}},
    .check = check,
    .expand = expand_scale,
};

const struct op op_batch_normalization_layer = {
    .id = RVX_KERNEL_BATCH_NORMALIZATION_LAYER,
    .name = AMD_LAYER("batch_normalization_layer"),
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Normalises each channel by a given mean and variance",
    .keywords = "BatchNorm norm standardize",
    .example = EXAMPLE_PLANES "data means = tensor:1,{3},FLOAT32,0:init,{0.485;0.456;0.406}\n"
                              "data variances = tensor:1,{3},FLOAT32,0:init,{0.052;0.050;0.051}\n"
                              "data gains = tensor:1,{3},FLOAT32,0:init,{1;1;1}\n"
                              "let normal = batch_normalization_layer(planes, means, variances,\n"
                              "                                       gains, null, 0.00001)\n"
                              "write normal normal.npy\n",
    .arithmetic = "(input - mean) / sqrt(variance + epsilon) * scale + bias" PER_CHANNEL,
    .params = {{TENSOR_IN("input", TENSOR_FLOATS)},
               {TENSOR_IN("mean", TENSOR_FLOATS)},
               {TENSOR_IN("variance", TENSOR_FLOATS)},
               {TENSOR_IN("scale", TENSOR_FLOATS)},
               {TENSOR_IN("bias", TENSOR_FLOATS), .is_optional = true},
               {SCALAR_IN("epsilon", VX_TYPE_FLOAT32)},
               {TENSOR_OUT("output", TENSOR_FLOATS)}},
    .check = check,
    .expand = expand_normalization,
};
