#include "harness/operation.h"

/* The value that comes at `rank`, from 0, when the window is sorted. */
static int64_t ranked(const struct call *call, int x, int y, int rank)
{
    int64_t sorted[9];
    for (int count = 0; count < 9; count++) {
        int64_t value = bordered(call, call->args[0], x + count % 3 - 1, y + count / 3 - 1);
        int place = count;
        for (; place > 0 && sorted[place - 1] > value; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = value;
    }
    return sorted[rank];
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
};

OPERATION(erode, cases, .kernel = VX_KERNEL_ERODE_3x3, .pixel = erode, WINDOW(1))
OPERATION(median, cases, .kernel = VX_KERNEL_MEDIAN_3x3, .pixel = median, WINDOW(1))
OPERATION(dilate, cases, .kernel = VX_KERNEL_DILATE_3x3, .pixel = dilate, WINDOW(1))
