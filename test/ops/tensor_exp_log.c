/* AMD's exponential and logarithm: the manual's formulas, each checked against the C library's. */
#include <VX/vx_ext_runvx.h>

#include "harness/operation.h"
#include "ops/exponential.h"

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
