#include "harness/operation.h"

static int64_t convert(const struct call *call, int x, int y)
{
    vx_enum from = call->args[0]->format, to = call->args[1]->format;
    int64_t value = pixel(call->args[0], x, y), shift = integer_arg(call, 3);
    if (from == U1 || to == U1)
        return value ? -1 : 0;
    if (to == S16)
        return value << shift;
    value >>= shift;
    return integer_arg(call, 2) == VX_CONVERT_POLICY_WRAP ? value : saturate(U8, value);
}

#define SHIFT SCALAR_IN(VX_TYPE_INT32, .high = 7)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(S16), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(U8), WRAP, SHIFT}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(U8), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U8), WRAP, SHIFT}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(S16), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U1), SATURATE, SHIFT}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(U1), WRAP, SHIFT}},
};

OPERATION(convertdepth, cases, .kernel = VX_KERNEL_CONVERTDEPTH, .pixel = convert)
