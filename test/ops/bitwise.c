#include "harness/operation.h"

static int64_t both(const struct call *call, int x, int y)
{
    return pixel(call->args[0], x, y) & pixel(call->args[1], x, y);
}

static int64_t either(const struct call *call, int x, int y)
{
    return pixel(call->args[0], x, y) | pixel(call->args[1], x, y);
}

static int64_t just_one(const struct call *call, int x, int y)
{
    return pixel(call->args[0], x, y) ^ pixel(call->args[1], x, y);
}

static int64_t invert(const struct call *call, int x, int y)
{
    return ~pixel(call->args[0], x, y);
}

static const struct op_case binary[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U1), IMAGE_IN(U1), IMAGE_OUT(U1)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(S16)}, BRIEF},
};

static const struct op_case unary[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1)}},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(S16)}, BRIEF},
    {.args = {IMAGE_IN(RGB4), IMAGE_OUT(RGB4)}, BRIEF},
};

OPERATION(and, binary, .kernel = VX_KERNEL_AND, .pixel = both, PER_CHANNEL)
OPERATION(or, binary, .kernel = VX_KERNEL_OR, .pixel = either, PER_CHANNEL)
OPERATION(xor, binary, .kernel = VX_KERNEL_XOR, .pixel = just_one, PER_CHANNEL)
OPERATION(not, unary, .kernel = VX_KERNEL_NOT, .pixel = invert, PER_CHANNEL)
