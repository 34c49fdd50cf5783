#include <math.h>

#include "harness/operation.h"

static int64_t absdiff(const struct call *call, int x, int y)
{
    float difference = (float)level(call->args[0], x, y) - (float)level(call->args[1], x, y);
    return nearest_pixel(call->args[2], fabsf(difference));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(RGB4), IMAGE_IN(RGB4), IMAGE_OUT(RGB4)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032)}, BRIEF},
};

OPERATION(absdiff, cases, .kernel = VX_KERNEL_ABSDIFF, .pixel = absdiff, PER_CHANNEL)
