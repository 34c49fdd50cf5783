/* AMD's exponential and logarithm: the manual's formulas, each checked against the C library's. */
#include <VX/vx_ext_runvx.h>
#include <math.h>

#include "harness/operation.h"

static const float ln2_high = 0x1.62e4p-1f, ln2_low = (float)(M_LN2 - 0x1.62e4p-1);

static float stated_exp(float x)
{
    if (!(fabsf(x) < 200))
        return expf(x);
    float n = rintf(x * (float)M_LOG2E), r = x - n * ln2_high - n * ln2_low, series = 0;
    for (int k = 7, factorial = 5040; k >= 2; factorial /= k--)
        series = 1 / (float)factorial + r * series;
    return ldexpf(1 + (r + r * r * series), (int)n);
}

static float stated_log(float x)
{
    if (!(x > 0 && x < INFINITY))
        return logf(x);
    int exponent;
    float mantissa = frexpf(x, &exponent);
    bool is_low = mantissa < (float)M_SQRT1_2;
    float n = (float)(exponent - is_low), f = (is_low ? 2 * mantissa : mantissa) - 1;
    float s = f / (2 + f), z = s * s, series = 0;
    for (int k = 9; k >= 3; k -= 2)
        series = z * (2 / (float)k + series);
    return n * ln2_high + (f - (s * (f - series) - n * ln2_low));
}

static double ulps_between(float found, double exact)
{
    if (found == (float)exact && !isfinite(found))
        return 0;
    return fabs(found - exact) / ldexp(1, ilogb(fmax(fabs(exact), 0x1p-126)) - 23);
}

static double exp_or_log(const struct call *call, int index)
{
    bool is_exp = call->operation->kernel == RVX_KERNEL_TENSOR_EXP;
    double x = element(call->args[0], index), exact = is_exp ? exp(x) : log(x);
    float found = is_exp ? stated_exp((float)x) : stated_log((float)x);
    if (isnan(found) != isnan(exact) || ulps_between(found, exact) > (is_exp ? 1.03 : 0.96))
        FAIL("the formula gives %a for %a, but the true value is %a", found, x, exact);
    return found;
}

static void every_magnitude(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i += 2)
        set_element(tensor, i, ldexp(element(tensor, i), (int)rng_int(call->rng, -150, 128)));
}

static const struct op_case exp_cases[] = {
    {.args = {TENSOR_IN(F32, .low = -110, .high = 95, SPECIALS), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(F16, .low = -18, .high = 12, SPECIALS), TENSOR_OUT(F16)}},
};

static const struct op_case log_cases[] = {
    {.args = {TENSOR_IN(F32, .low = -0.1, .high = 2, SPECIALS, .fill = every_magnitude),
              TENSOR_OUT(F32)}},
};

OPERATION(tensor_exp, exp_cases, .kernel = RVX_KERNEL_TENSOR_EXP, .element = exp_or_log)
OPERATION(tensor_log, log_cases, .kernel = RVX_KERNEL_TENSOR_LOG, .element = exp_or_log)
