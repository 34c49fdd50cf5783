#include "ops/ranks.h"

static int64_t ranked(const struct call *call, int x, int y, int rank)
{
    int64_t window[9];
    for (int i = 0; i < 9; i++)
        window[i] = bordered(call, call->args[0], x + i % 3 - 1, y + i / 3 - 1);
    return pixel_of_rank(call->args[0], window, 9, rank);
}

static int64_t erode(const struct call *call, int x, int y)
{
    return ranked(call, x, y, 0);
}

static int64_t median(const struct call *call, int x, int y)
{
    return ranked(call, x, y, 4);
}

static int64_t dilate(const struct call *call, int x, int y)
{
    return ranked(call, x, y, 8);
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U1), IMAGE_OUT(U1)}},
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032)}, BRIEF},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(S16)}, BRIEF},
};

OPERATION(erode, cases, .kernel = VX_KERNEL_ERODE_3x3, .pixel = erode, PER_CHANNEL, WINDOW(1))
OPERATION(median, cases, .kernel = VX_KERNEL_MEDIAN_3x3, .pixel = median, PER_CHANNEL, WINDOW(1))
OPERATION(dilate, cases, .kernel = VX_KERNEL_DILATE_3x3, .pixel = dilate, PER_CHANNEL, WINDOW(1))
