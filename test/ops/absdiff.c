#include "harness/operation.h"

static int64_t absdiff(const struct call *call, int x, int y)
{
    int64_t difference = pixel(call->args[0], x, y) - pixel(call->args[1], x, y);
    return saturate(call->args[2]->format, llabs(difference));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(S16)}},
};

OPERATION(absdiff, cases, .kernel = VX_KERNEL_ABSDIFF, .pixel = absdiff)
