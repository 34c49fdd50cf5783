/* AMD's minimum, maximum and comparison of two tensors. */
#include <VX/vx_ext_runvx.h>
#include <math.h>

#include "harness/operation.h"

static double order(const struct call *call, int index)
{
    double a = broadcast_element(call->args[0], call->args[2], index);
    double b = broadcast_element(call->args[1], call->args[2], index);
    if (call->operation->kernel == RVX_KERNEL_TENSOR_COMPARE) {
        bool answers[] = {(a < b), (a > b), a <= b, a >= b, a == b, a != b};
        return answers[integer_arg(call, 3)];
    }
    if (isnan(a) || isnan(b))
        return NAN;
    return (call->operation->kernel == RVX_KERNEL_TENSOR_MIN ? a <= b : a >= b) ? a : b;
}

static void one_column(struct call *call)
{
    call->args[1]->dims[0] = 1;
}

static void with_ties(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i += 3)
        set_element(tensor, i, element(call->args[0], i));
}

#define PAIR(...)             TENSOR_IN(__VA_ARGS__), TENSOR_IN(__VA_ARGS__, .fill = with_ties)
#define COMPARISON(mode, ...) .args = {PAIR(__VA_ARGS__), TENSOR_OUT(VX_TYPE_UINT8), INT(mode)}

static const struct op_case min_cases[] = {
    {.args = {PAIR(F32, SPECIALS), TENSOR_OUT(F32)}},
    {.args = {PAIR(VX_TYPE_INT8), TENSOR_OUT(VX_TYPE_INT8)}, .shape = one_column},
};

static const struct op_case max_cases[] = {
    {.args = {PAIR(VX_TYPE_UINT32), TENSOR_OUT(VX_TYPE_UINT32)}},
    {.args = {PAIR(F16, SPECIALS), TENSOR_OUT(F16)}},
};

static const struct op_case compare_cases[] = {
    {COMPARISON(0, VX_TYPE_UINT32)}, {COMPARISON(3, VX_TYPE_INT16)}, {COMPARISON(0, F32, SPECIALS)},
    {COMPARISON(1, F32, SPECIALS)},  {COMPARISON(2, F32, SPECIALS)}, {COMPARISON(3, F32, SPECIALS)},
    {COMPARISON(4, F32, SPECIALS)},  {COMPARISON(5, F32, SPECIALS)},
};

OPERATION(tensor_min, min_cases, .kernel = RVX_KERNEL_TENSOR_MIN, .element = order)
OPERATION(tensor_max, max_cases, .kernel = RVX_KERNEL_TENSOR_MAX, .element = order)
OPERATION(tensor_compare, compare_cases, .kernel = RVX_KERNEL_TENSOR_COMPARE, .element = order)
