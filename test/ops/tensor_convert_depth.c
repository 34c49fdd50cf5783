#include <math.h>

#include "harness/operation.h"

static double convert(const struct call *call, int index)
{
    const struct value *input = call->args[0], *output = call->args[4];
    float x = ldexpf((float)element(input, index), -input->fixed_point);
    float y = (x - (float)element(call->args[3], 0)) / (float)element(call->args[2], 0);
    if (is_float(output->format))
        return y;
    double whole = truncf(ldexpf(y, output->fixed_point));
    if (integer_arg(call, 1) == VX_CONVERT_POLICY_WRAP)
        return isfinite(whole) ? fmod(whole, 0x1p32) : 0;
    if (isnan(whole))
        return 0;
    return fmin(fmax(whole, (double)lowest(output->format)), (double)highest(output->format));
}

static void every_half(struct value *tensor, struct call *call)
{
    (void)call;
    for (int i = 0; i < element_count(tensor); i++)
        ((uint16_t *)tensor->data)[i] = (uint16_t)i;
}

#define ANY_SCALING                                    \
    SCALAR_IN(VX_TYPE_FLOAT32, .low = 0.5, .high = 3), \
        SCALAR_IN(VX_TYPE_FLOAT32, .low = -9, .high = 9)
#define HUGE_FLOATS TENSOR_IN(VX_TYPE_FLOAT32, .low = -9e9, .high = 9e9, .has_specials = true)
#define ALL_HALVES  TENSOR_IN(VX_TYPE_FLOAT16, .dims = {65536}, .fill = every_half)

static const struct op_case cases[] = {
    {.args = {TENSOR_IN(VX_TYPE_INT8, .fixed_point = 1), SATURATE, ANY_SCALING,
              TENSOR_OUT(VX_TYPE_INT16, .fixed_point = 10)}},
    {.args = {TENSOR_IN(VX_TYPE_UINT32), WRAP, ANY_SCALING, TENSOR_OUT(VX_TYPE_FLOAT32)}},
    {.args = {HUGE_FLOATS, WRAP, ANY_SCALING, TENSOR_OUT(VX_TYPE_INT32)}},
    {.args = {HUGE_FLOATS, SATURATE, ANY_SCALING, TENSOR_OUT(VX_TYPE_INT32)}},
    {.args = {HUGE_FLOATS, SATURATE, ANY_SCALING, TENSOR_OUT(VX_TYPE_UINT32)}},
    {.args = {HUGE_FLOATS, SATURATE, ANY_SCALING, TENSOR_OUT(VX_TYPE_UINT16)}},
    /* Halving makes ties among the denormals; the other quotients round, and overflow. */
    {.args = {ALL_HALVES, WRAP, FIXED(VX_TYPE_FLOAT32, 2), FIXED(VX_TYPE_FLOAT32, 0),
              TENSOR_OUT(VX_TYPE_FLOAT16, .dims = {65536})},
     ONE_SIZE},
    {.args = {ALL_HALVES, WRAP, FIXED(VX_TYPE_FLOAT32, 2.0 / 3), FIXED(VX_TYPE_FLOAT32, 0),
              TENSOR_OUT(VX_TYPE_FLOAT16, .dims = {65536})},
     ONE_SIZE},
};

OPERATION(tensor_convert_depth, cases, .kernel = VX_KERNEL_TENSOR_CONVERT_DEPTH, .element = convert)
