/* Inexact functions are tested on integers, where the C library's result rounds as ours does. */
#include "fibre.h"
#include "layers.h"

static double apply(vx_enum function, float v, float a, float b)
{
    switch (function) {
    case VX_NN_ACTIVATION_LOGISTIC:
        return 1 / (1 + exp(-(double)v));
    case VX_NN_ACTIVATION_HYPERBOLIC_TAN:
        return a == 0 && b == 0 ? tanh((double)v) : a * tanh((double)b * v);
    case VX_NN_ACTIVATION_RELU:
        return v < 0 ? 0 : v;
    case VX_NN_ACTIVATION_BRELU:
        return v < 0 ? 0 : v > a ? a : v;
    case VX_NN_ACTIVATION_SOFTRELU:
        return log1p(exp((double)v));
    case VX_NN_ACTIVATION_ABS:
        return fabsf(v);
    case VX_NN_ACTIVATION_SQUARE:
        return v * v;
    case VX_NN_ACTIVATION_SQRT:
        return sqrtf(v);
    case VX_NN_ACTIVATION_LINEAR:
        return a * v + b;
    default:
        return v < 0 ? a * v : v;
    }
}

static double activate(const struct call *call, int index)
{
    const struct value *input = call->args[0];
    return stored_as(input,
                     apply((vx_enum)integer_arg(call, 1), real_of(input, element(input, index)),
                           (float)element(call->args[2], 0), (float)element(call->args[3], 0)));
}

#define FUNCTION(name, a, b) ENUM(VX_NN_ACTIVATION_##name), FIXED(F32, a), FIXED(F32, b)
#define ONCE(name, a, b, ...)                                                 \
    {                                                                         \
        .args = {TENSOR_IN(__VA_ARGS__, SHAPED(20, 9)), FUNCTION(name, a, b), \
                 TENSOR_OUT(__VA_ARGS__, SHAPED(20, 9))},                     \
        ONE_SIZE, BRIEF                                                       \
    }
#define NEAR_ZERO Q78, .low = -1500, .high = 1500

static const struct op_case activation_cases[] = {
    {.args = {TENSOR_IN(F32, SPECIALS), FUNCTION(LEAKY_RELU, 0.1, 0), TENSOR_OUT(F32)}},
    ONCE(RELU, 0, 0, I8),
    ONCE(LOGISTIC, 0, 0, NEAR_ZERO),
    ONCE(HYPERBOLIC_TAN, 2, 0.5, NEAR_ZERO),
    ONCE(HYPERBOLIC_TAN, 0, 0, NEAR_ZERO),
    ONCE(SOFTRELU, 0, 0, NEAR_ZERO),
    ONCE(BRELU, 0.5, 0, F16, SPECIALS),
    ONCE(ABS, 0, 0, I8),
    ONCE(SQUARE, 0, 0, Q78),
    ONCE(SQRT, 0, 0, Q78),
    ONCE(LINEAR, 1.5, -40, UI8),
};

OPERATION(activation_layer, activation_cases, .kernel = VX_KERNEL_ACTIVATION_LAYER,
          .element = activate)

static void softmax(struct call *call)
{
    struct value *input = call->args[0];
    int axis = call->args[2]            ? dimension_of(input, integer_arg(call, 2))
               : tensor_rank(input) > 2 ? 2
                                        : 0;
    for (int i = 0; i < fibre_count(input, axis); i++) {
        struct fibre fibre = fibre_at(input, axis, i);
        double total = 0;
        for (int k = 0; k < fibre.length; k++)
            total += exp((double)real_of(input, fibre_element(fibre, k)));
        for (int k = 0; k < fibre.length; k++)
            set_element(
                call->args[1], fibre_place(fibre, k),
                stored_as(input, exp((double)real_of(input, fibre_element(fibre, k))) / total));
    }
}

#define SCORES(...) TENSOR_IN(NEAR_ZERO, SHAPED(__VA_ARGS__)), TENSOR_OUT(Q78, SHAPED(__VA_ARGS__))

static const struct op_case softmax_cases[] = {
    {.args = {SCORES(3, 2, 7, 2)}, ONE_SIZE, BRIEF},
    {.args = {SCORES(7, 3)}, ONE_SIZE, BRIEF},
    {.args = {SCORES(3, 7, 2, 2), INT(2)}, ONE_SIZE, BRIEF},
};

OPERATION(softmax_layer, softmax_cases, .kernel = VX_KERNEL_SOFTMAX_LAYER, .reference = softmax)
