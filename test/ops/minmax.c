#include <math.h>

#include "harness/operation.h"

static int64_t lesser(const struct call *call, int x, int y)
{
    double a = level(call->args[0], x, y), b = level(call->args[1], x, y);
    return nearest_pixel(call->args[2], b < a || isnan(b) ? b : a);
}

static int64_t greater(const struct call *call, int x, int y)
{
    double a = level(call->args[0], x, y), b = level(call->args[1], x, y);
    return nearest_pixel(call->args[2], b > a || isnan(b) ? b : a);
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(RGBX), IMAGE_IN(RGBX), IMAGE_OUT(RGBX)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032)}, BRIEF},
};

OPERATION(min, cases, .kernel = VX_KERNEL_MIN, .pixel = lesser, PER_CHANNEL)
OPERATION(max, cases, .kernel = VX_KERNEL_MAX, .pixel = greater, PER_CHANNEL)
