#include <sys/param.h>

#include "harness/operation.h"

static int64_t lesser(const struct call *call, int x, int y)
{
    return MIN(pixel(call->args[0], x, y), pixel(call->args[1], x, y));
}

static int64_t greater(const struct call *call, int x, int y)
{
    return MAX(pixel(call->args[0], x, y), pixel(call->args[1], x, y));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(S16)}},
};

OPERATION(min, cases, .kernel = VX_KERNEL_MIN, .pixel = lesser)
OPERATION(max, cases, .kernel = VX_KERNEL_MAX, .pixel = greater)
