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
};

static const struct op_case unary[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1)}},
};

OPERATION(and, binary, .kernel = VX_KERNEL_AND, .pixel = both)
OPERATION(or, binary, .kernel = VX_KERNEL_OR, .pixel = either)
OPERATION(xor, binary, .kernel = VX_KERNEL_XOR, .pixel = just_one)
OPERATION(not, unary, .kernel = VX_KERNEL_NOT, .pixel = invert)
