#include <math.h>

#include "harness/operation.h"

static float tap(const struct call *call, int x, int y)
{
    return (float)bordered_level(call, call->args[0], x, y);
}

/* Floats hold every such sum of integers. */
static int64_t blur(const struct call *call, const int weights[3][3], int divisor, int x, int y)
{
    float sum = -0.0F;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += (float)weights[dy + 1][dx + 1] * tap(call, x + dx, y + dy);
    if (has_floats(call->args[0]))
        return float_bits(sum / (float)divisor);
    return (int64_t)floor((double)sum / divisor);
}

static int64_t box(const struct call *call, int x, int y)
{
    static const int weights[3][3] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
    return blur(call, weights, 9, x, y);
}

static int64_t gaussian(const struct call *call, int x, int y)
{
    static const int weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    return blur(call, weights, 16, x, y);
}

/* (dx, dy) is one step along the gradient. */
static float slope(const struct call *call, int x, int y, int dx, int dy)
{
    float sum = -0.0F;
    for (int k = -1; k <= 1; k++) {
        int across = x + k * dy, down = y + k * dx;
        sum += (k ? 1.0F : 2.0F) *
               (tap(call, across + dx, down + dy) - tap(call, across - dx, down - dy));
    }
    return sum;
}

static void sobel(struct call *call)
{
    for (int axis = 0; axis < 2; axis++) {
        struct value *gradient = call->args[1 + axis];
        for (int y = 0; gradient && y < gradient->height; y++)
            for (int x = 0; x < gradient->width; x++)
                set_pixel(gradient, x, y, nearest_pixel(gradient, slope(call, x, y, !axis, axis)));
    }
}

static const struct op_case blurs[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(RGBX), IMAGE_OUT(RGBX)}, BRIEF},
    {.args = {IMAGE_IN(S16), IMAGE_OUT(S16)}, BRIEF},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), IMAGE_OUT(F332)}, BRIEF},
    {.args = {IMAGE_IN(U16), IMAGE_OUT(U16)}, BRIEF},
};

static const struct op_case gradients[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(S16), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(S16), ABSENT}},
    {.args = {IMAGE_IN(U8), ABSENT, IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(RGB4), IMAGE_OUT(F332), IMAGE_OUT(F332)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032), IMAGE_OUT(F032)}, BRIEF},
};

OPERATION(box, blurs, .kernel = VX_KERNEL_BOX_3x3, .pixel = box, PER_CHANNEL, WINDOW(1))
OPERATION(gaussian, blurs, .kernel = VX_KERNEL_GAUSSIAN_3x3, .pixel = gaussian, PER_CHANNEL,
          WINDOW(1))
OPERATION(sobel, gradients, .kernel = VX_KERNEL_SOBEL_3x3, .reference = sobel, PER_CHANNEL,
          WINDOW(1))
