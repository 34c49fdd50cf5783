#include "harness/operation.h"

static int64_t apply_policy(const struct call *call, int64_t exact)
{
    bool wraps = integer_arg(call, 2) == VX_CONVERT_POLICY_WRAP;
    return wraps ? exact : saturate(call->args[3]->format, exact);
}

static int64_t add(const struct call *call, int x, int y)
{
    return apply_policy(call, pixel(call->args[0], x, y) + pixel(call->args[1], x, y));
}

static int64_t subtract(const struct call *call, int x, int y)
{
    return apply_policy(call, pixel(call->args[0], x, y) - pixel(call->args[1], x, y));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), WRAP, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), SATURATE, IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), WRAP, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), SATURATE, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(S16), WRAP, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_IN(S16), SATURATE, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(U8), WRAP, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(U8), SATURATE, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), WRAP, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), SATURATE, IMAGE_OUT(S16)}},
};

OPERATION(add, cases, .kernel = VX_KERNEL_ADD, .pixel = add)
OPERATION(subtract, cases, .kernel = VX_KERNEL_SUBTRACT, .pixel = subtract)
