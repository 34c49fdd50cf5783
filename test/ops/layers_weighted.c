/* Convolution, deconvolution and fully connected layers. */
#include "layers.h"

enum {
    INPUT,
    WEIGHTS,
    BIAS,
    PARAMS,
    OUTPUT,
    SLOPE,
    GROUPS
};

/* A double holds any sum of these integers. */
static double add_product(const struct call *call, double sum, double a, double b)
{
    return is_float(call->args[INPUT]->format) ? fmaf((float)a, (float)b, (float)sum) : sum + a * b;
}

static double finish(const struct call *call, double sum, int bias_index, vx_enum overflow,
                     vx_enum rounding)
{
    const struct value *input = call->args[INPUT], *bias = call->args[BIAS];
    if (is_float(input->format))
        return bias ? ((float)sum + 0.0F) + (float)element(bias, bias_index) : sum + 0.0;
    double exact = ldexp(sum, -input->fixed_point) + (bias ? element(bias, bias_index) : 0);
    int64_t whole = (int64_t)(rounding == VX_ROUND_POLICY_TO_ZERO ? trunc(exact) : rint(exact));
    return (double)(overflow == VX_CONVERT_POLICY_WRAP ? whole : saturate(input->format, whole));
}

static int bias_index(const struct call *call, struct indices at)
{
    const struct value *bias = call->args[BIAS];
    at.at[3] = 0;
    return bias && tensor_rank(bias) == 3 ? index_of(bias, at) : at.at[2];
}

static double convolve(const struct call *call, int index)
{
    const struct value *input = call->args[INPUT], *weights = call->args[WEIGHTS],
                       *output = call->args[OUTPUT];
    const vx_nn_convolution_params_t *params = call->args[PARAMS]->bytes;
    const int pads[] = {(int)params->padding_x, (int)params->padding_y};
    const int gaps[] = {(int)params->dilation_x, (int)params->dilation_y};
    struct indices at = position_of(output, index);
    int start[2];
    for (int i = 0; i < 2; i++) {
        int room = extent(input, i) + 2 * pads[i] - extent(weights, i) -
                   (extent(weights, i) - 1) * gaps[i];
        start[i] =
            at.at[i] * stride_for(output, i, room, params->down_scale_size_rounding) - pads[i];
        start[i] += input->format == UI8 ? gaps[i] : 0;
    }
    int channels = extent(weights, 2), map = at.at[2];
    int group = map / (extent(output, 2) / (extent(input, 2) / channels));

    double sum = 0;
    for (int j = 0; j < extent(weights, 1); j++) {
        for (int i = 0; i < extent(weights, 0); i++) {
            int x = start[0] + i * (gaps[0] + 1), y = start[1] + j * (gaps[1] + 1);
            for (int c = 0; c < channels && has_pixel(input, x, y); c++)
                sum = add_product(
                    call, sum,
                    element_at(input, (struct indices){{x, y, group * channels + c, at.at[3]}}),
                    element_at(weights, (struct indices){{i, j, c, map}}));
        }
    }
    sum = finish(call, sum, bias_index(call, at), params->overflow_policy, params->rounding_policy);
    if (!call->args[SLOPE] || sum >= 0)
        return sum;
    float slope = (float)element(call->args[SLOPE], 0);
    return slope == 0 ? 0 : slope * (float)sum;
}

#define TO_ZERO VX_ROUND_POLICY_TO_ZERO
#define TO_EVEN VX_ROUND_POLICY_TO_NEAREST_EVEN
#define WRAPS   VX_CONVERT_POLICY_WRAP
#define CLAMPS  VX_CONVERT_POLICY_SATURATE

#define CONV(...) STRUCT_IN(VX_TYPE_NN_CONVOLUTION_PARAMS, vx_nn_convolution_params_t, __VA_ARGS__)
#define DECONV(...) \
    STRUCT_IN(VX_TYPE_NN_DECONVOLUTION_PARAMS, vx_nn_deconvolution_params_t, __VA_ARGS__)
#define SMALL .low = -9, .high = 9

static const struct op_case convolution_cases[] = {
    /* Strides of 2 and 1, two panels, and a batch. */
    {.args = {TENSOR_IN(F32, SHAPED(9, 4, 3, 2)), TENSOR_IN(F32, SHAPED(3, 2, 3, 19)),
              TENSOR_IN(F32, SHAPED(19)), CONV(1, 0, CLAMPS, TO_EVEN, FLOOR, 0, 1),
              TENSOR_OUT(F32, SHAPED(5, 2, 19, 2)), FIXED(F32, 0.1)},
     ONE_SIZE},
    /* Sums beyond 32 bits, of which the low ones are kept. */
    {.args = {TENSOR_IN(Q78, SHAPED(6, 5, 7)), TENSOR_IN(Q78, SHAPED(3, 3, 7, 4)),
              TENSOR_IN(Q78, SHAPED(4, 3, 4)), CONV(1, 1, WRAPS, TO_EVEN, CEILING, 0, 0),
              TENSOR_OUT(Q78, SHAPED(4, 3, 4))},
     ONE_SIZE,
     BRIEF},
    {.args = {TENSOR_IN(UI8, SHAPED(8, 7, 2)), TENSOR_IN(UI8, SHAPED(2, 3, 2, 3)), ABSENT,
              CONV(0, 2, WRAPS, TO_ZERO, FLOOR, 2, 1), TENSOR_OUT(UI8, SHAPED(2, 7, 3))},
     ONE_SIZE,
     BRIEF},
    /* A dilation moves even a window of one pixel, which is then no matrix product. */
    {.args = {TENSOR_IN(UI8, SHAPED(5, 4, 2)), TENSOR_IN(UI8, SHAPED(1, 1, 2, 3)), ABSENT,
              CONV(0, 0, WRAPS, TO_ZERO, FLOOR, 1, 0), TENSOR_OUT(UI8, SHAPED(5, 4, 3))},
     ONE_SIZE,
     BRIEF},
    {.args = {TENSOR_IN(I8, SMALL, SHAPED(5, 5, 6)), TENSOR_IN(I8, SMALL, SHAPED(2, 2, 3, 4)),
              TENSOR_IN(I8, SHAPED(4, 1)), CONV(0, 0, CLAMPS, TO_ZERO, FLOOR, 1, 0),
              TENSOR_OUT(I8, SHAPED(3, 4, 4)), ABSENT, INT(2)},
     ONE_SIZE,
     BRIEF},
    /* Depthwise, in patches that lie side by side: the least stride that fits would be 3. */
    {.args = {TENSOR_IN(F16, SHAPED(8, 8, 5, 1)), TENSOR_IN(F16, SHAPED(4, 4, 1, 5)), ABSENT,
              CONV(0, 0, CLAMPS, TO_EVEN, FLOOR, 0, 0), TENSOR_OUT(F16, SHAPED(2, 2, 5, 1)),
              FIXED(F32, 0), INT(5)},
     ONE_SIZE,
     BRIEF},
    /* One result, whose window is all padding. */
    {.args = {TENSOR_IN(F32, SHAPED(1, 1, 3)), TENSOR_IN(F32, SHAPED(1, 1, 3, 2)),
              TENSOR_IN(F32, SHAPED(2)), CONV(1, 0, CLAMPS, TO_EVEN, FLOOR, 0, 0),
              TENSOR_OUT(F32, SHAPED(1, 1, 2))},
     ONE_SIZE,
     BRIEF},
};

OPERATION(convolution_layer, convolution_cases, .kernel = VX_KERNEL_CONVOLUTION_LAYER,
          .element = convolve)

/* The weight that takes an input's pixel to an output's, along one axis; or -1. */
static int tap_between(const struct call *call, int axis, int from, int to)
{
    const vx_nn_deconvolution_params_t *params = call->args[PARAMS]->bytes;
    int pad = (int)(axis ? params->padding_y : params->padding_x),
        extra = (int)(axis ? params->a_y : params->a_x);
    int length = extent(call->args[INPUT], axis), size = extent(call->args[WEIGHTS], axis);
    int factor =
        length > 1 ? (extent(call->args[OUTPUT], axis) + 2 * pad - size - extra) / (length - 1) : 1;
    int k = to + pad - from * factor;
    if (k < 0 || k >= size || (call->args[INPUT]->format == UI8 && from * factor >= length))
        return -1;
    return is_float(call->args[INPUT]->format) ? k : size - 1 - k;
}

static double deconvolve(const struct call *call, int index)
{
    const struct value *input = call->args[INPUT], *weights = call->args[WEIGHTS];
    const vx_nn_deconvolution_params_t *params = call->args[PARAMS]->bytes;
    struct indices at = position_of(call->args[OUTPUT], index);
    int channels = extent(weights, 2), maps = extent(weights, 3), map = at.at[2];
    double sum = 0;
    for (int y = 0; y < extent(input, 1); y++) {
        for (int x = 0; x < extent(input, 0); x++) {
            int i = tap_between(call, 0, x, at.at[0]), j = tap_between(call, 1, y, at.at[1]);
            for (int c = 0; c < channels && i >= 0 && j >= 0; c++) {
                int filter = is_float(input->format) ? c * maps + map : map * channels + c;
                sum = add_product(
                    call, sum, element_at(input, (struct indices){{x, y, c, at.at[3]}}),
                    element(weights, (filter * extent(weights, 1) + j) * extent(weights, 0) + i));
            }
        }
    }
    return finish(call, sum, bias_index(call, at), params->overflow_policy,
                  params->rounding_policy);
}

static const struct op_case deconvolution_cases[] = {
    /* Factors of 2 and 3; the second is larger than the weights. */
    {.args = {TENSOR_IN(F32, SHAPED(4, 3, 3, 2)), TENSOR_IN(F32, SHAPED(3, 2, 3, 5)),
              TENSOR_IN(F32, SHAPED(5)), DECONV(1, 0, CLAMPS, TO_EVEN, 1, 0),
              TENSOR_OUT(F32, SHAPED(8, 8, 5, 2))},
     ONE_SIZE},
    {.args = {TENSOR_IN(Q78, .low = -2000, .high = 2000, SHAPED(3, 1, 4)),
              TENSOR_IN(Q78, .low = -2000, .high = 2000, SHAPED(4, 3, 4, 2)),
              TENSOR_IN(Q78, SHAPED(6, 5, 2)), DECONV(1, 0, CLAMPS, TO_ZERO, 0, 2),
              TENSOR_OUT(Q78, SHAPED(6, 5, 2))},
     ONE_SIZE,
     BRIEF},
    {.args = {TENSOR_IN(UI8, SHAPED(5, 4, 2)), TENSOR_IN(UI8, SHAPED(3, 3, 2, 3)), ABSENT,
              DECONV(0, 1, WRAPS, TO_ZERO, 0, 0), TENSOR_OUT(UI8, SHAPED(11, 4, 3))},
     ONE_SIZE,
     BRIEF},
};

OPERATION(deconvolution_layer, deconvolution_cases, .kernel = VX_KERNEL_DECONVOLUTION_LAYER,
          .element = deconvolve)

static double connect_fully(const struct call *call, int index)
{
    const struct value *weights = call->args[WEIGHTS];
    int maps = extent(weights, tensor_rank(weights) - 1), terms = element_count(weights) / maps;
    double sum = 0;
    for (int k = 0; k < terms; k++)
        sum = add_product(call, sum, element(call->args[INPUT], index / maps * terms + k),
                          element(weights, index % maps * terms + k));
    return finish(call, sum, index % maps, (vx_enum)integer_arg(call, 3),
                  (vx_enum)integer_arg(call, 4));
}

static const struct op_case connected_cases[] = {
    {.args = {TENSOR_IN(F32, SHAPED(3, 2, 5, 2)), TENSOR_IN(F32, SHAPED(3, 2, 5, 17)),
              TENSOR_IN(F32, SHAPED(17)), SATURATE, ENUM(TO_EVEN),
              TENSOR_OUT(F32, SHAPED(1, 1, 17, 2))},
     ONE_SIZE},
    {.args = {TENSOR_IN(I8, SHAPED(40, 3, 2)), TENSOR_IN(I8, SHAPED(40, 4)), ABSENT, WRAP,
              ENUM(TO_ZERO), TENSOR_OUT(I8, SHAPED(4, 3, 2))},
     ONE_SIZE,
     BRIEF},
    /* The most terms, with the largest products of bytes. */
    {.args = {TENSOR_IN(Q78, .low = 32767, .high = 32767, SHAPED(33025)),
              TENSOR_IN(Q78, .low = 32766, .high = 32767, SHAPED(33025, 2)), ABSENT, WRAP,
              ENUM(TO_ZERO), TENSOR_OUT(Q78, SHAPED(2))},
     ONE_SIZE,
     BRIEF},
};

OPERATION(fully_connected_layer, connected_cases, .kernel = VX_KERNEL_FULLY_CONNECTED_LAYER,
          .element = connect_fully)
