#include <math.h>

#include "harness/operation.h"

static double operand(const struct call *call, int arg, int output, int index)
{
    return broadcast_element(call->args[arg], call->args[output], index);
}

static double fit(const struct value *output, int64_t policy, double exact)
{
    if (is_float(output->format))
        return (float)exact;
    return policy == VX_CONVERT_POLICY_WRAP ? exact
                                            : (double)saturate(output->format, (int64_t)exact);
}

static double add(const struct call *call, int index)
{
    double sum = operand(call, 0, 3, index) + operand(call, 1, 3, index);
    return fit(call->args[3], integer_arg(call, 2), sum);
}

static double subtract(const struct call *call, int index)
{
    double difference = operand(call, 0, 3, index) - operand(call, 1, 3, index);
    return fit(call->args[3], integer_arg(call, 2), difference);
}

/* A long double holds the 31 bits of a product times the 24 of a scale. */
static double multiply(const struct call *call, int index)
{
    const struct value *output = call->args[5];
    double a = operand(call, 0, 5, index), b = operand(call, 1, 5, index);
    double scale = element(call->args[2], 0);
    if (is_float(output->format))
        return (float)((float)(a * b) * scale);
    long double exact = ldexpl((long double)a * b * scale, -output->fixed_point);
    exact = integer_arg(call, 4) == VX_ROUND_POLICY_TO_ZERO ? truncl(exact) : rintl(exact);
    return fit(output, integer_arg(call, 3), (double)exact);
}

/* Each input repeats along some dimensions, but never both along one. */
static void broadcast(struct call *call)
{
    for (int d = 0; d < tensor_rank(call->args[0]); d++) {
        int64_t input = rng_int(call->rng, 0, 2);
        if (input < 2)
            call->args[input]->dims[d] = 1;
    }
}

static void per_channel(struct call *call)
{
    for (int d = 0; d < tensor_rank(call->args[1]); d++)
        if (d != 2)
            call->args[1]->dims[d] = 1;
}

#define SUM(policy, ...) \
    .args = {TENSOR_IN(__VA_ARGS__), TENSOR_IN(__VA_ARGS__), policy, TENSOR_OUT(__VA_ARGS__)}

static const struct op_case add_cases[] = {
    {SUM(SATURATE, VX_TYPE_INT16, .fixed_point = 8)},
    {SUM(WRAP, VX_TYPE_FLOAT32, .has_specials = true), .shape = per_channel},
    {SUM(SATURATE, VX_TYPE_INT32)},
    {SUM(SATURATE, VX_TYPE_UINT32)},
    {SUM(WRAP, VX_TYPE_UINT8)},
};

static const struct op_case subtract_cases[] = {
    {SUM(WRAP, VX_TYPE_FLOAT16, .low = -60000, .high = 60000, .has_specials = true)},
    {SUM(SATURATE, VX_TYPE_INT8)},
    {SUM(SATURATE, VX_TYPE_INT32)},
    {SUM(SATURATE, VX_TYPE_UINT32)},
    {SUM(SATURATE, VX_TYPE_UINT16), .shape = broadcast},
};

#define PRODUCT(scale, policy, rounding, ...)                                 \
    .args = {TENSOR_IN(__VA_ARGS__),                                          \
             TENSOR_IN(__VA_ARGS__),                                          \
             SCALAR_IN(VX_TYPE_FLOAT32, .low = (scale) / 2, .high = (scale)), \
             policy,                                                          \
             ENUM(VX_ROUND_POLICY_##rounding),                                \
             TENSOR_OUT(__VA_ARGS__)}

static const struct op_case multiply_cases[] = {
    {PRODUCT(1.5, WRAP, TO_ZERO, VX_TYPE_FLOAT32, .has_specials = true)},
    {PRODUCT(0.02, SATURATE, TO_NEAREST_EVEN, VX_TYPE_INT16, .fixed_point = 8)},
    {PRODUCT(3.0, WRAP, TO_ZERO, VX_TYPE_INT8, .fixed_point = 2)},
};

OPERATION(tensor_multiply, multiply_cases, .kernel = VX_KERNEL_TENSOR_MULTIPLY, .element = multiply)
OPERATION(tensor_add, add_cases, .kernel = VX_KERNEL_TENSOR_ADD, .element = add)
OPERATION(tensor_subtract, subtract_cases, .kernel = VX_KERNEL_TENSOR_SUBTRACT, .element = subtract)
