#include "harness/operation.h"

static float term(const struct call *call, int index, int x, int y)
{
    return (float)level(call->args[index], x, y);
}

/* A float holds the sum of two integers of 16 bits. */
static int64_t apply_policy(const struct call *call, float sum)
{
    if (has_floats(call->args[3]))
        return float_bits(sum);
    int64_t exact = (int64_t)sum;
    bool wraps = integer_arg(call, 2) == VX_CONVERT_POLICY_WRAP;
    return wraps ? exact : saturate(call->args[3]->format, exact);
}

static int64_t add(const struct call *call, int x, int y)
{
    return apply_policy(call, term(call, 0, x, y) + term(call, 1, x, y));
}

static int64_t subtract(const struct call *call, int x, int y)
{
    return apply_policy(call, term(call, 0, x, y) - term(call, 1, x, y));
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
    {.args = {IMAGE_IN(RGB), IMAGE_IN(RGB), SATURATE, IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(U8), IMAGE_IN(RGB4), WRAP, IMAGE_OUT(RGB4)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(S16), WRAP, IMAGE_OUT(F032)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_IN(U16), SATURATE, IMAGE_OUT(U16)}, BRIEF},
};

OPERATION(add, cases, .kernel = VX_KERNEL_ADD, .pixel = add, PER_CHANNEL)
OPERATION(subtract, cases, .kernel = VX_KERNEL_SUBTRACT, .pixel = subtract, PER_CHANNEL)
