#include "harness/operation.h"

static int64_t threshold(const struct call *call, int x, int y)
{
    const struct value *cut = call->args[1];
    double value = (double)pixel(call->args[0], x, y);
    double lower = element(cut, THRESHOLD_LOWER), upper = element(cut, THRESHOLD_UPPER);
    bool passes =
        cut->kind == VX_THRESHOLD_TYPE_BINARY ? value > lower : value >= lower && value <= upper;
    return (int64_t)element(cut, passes ? THRESHOLD_TRUE : THRESHOLD_FALSE);
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), THRESHOLD(BINARY, U8, U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), THRESHOLD(RANGE, U8, U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), THRESHOLD(BINARY, S16, U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), THRESHOLD(RANGE, S16, U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), THRESHOLD(BINARY, U8, U1), IMAGE_OUT(U1)}},
    {.args = {IMAGE_IN(S16), THRESHOLD(RANGE, S16, U1), IMAGE_OUT(U1)}},
    {.args = {IMAGE_IN(U16), THRESHOLD(RANGE, U16, U8), IMAGE_OUT(U8)}, BRIEF},
};

OPERATION(threshold, cases, .kernel = VX_KERNEL_THRESHOLD, .pixel = threshold)
