#include "harness/operation.h"

static int64_t weigh(const struct call *call, const int weights[3][3], int x, int y)
{
    int64_t sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += weights[dy + 1][dx + 1] * bordered(call, call->args[0], x + dx, y + dy);
    return sum;
}

static int64_t box(const struct call *call, int x, int y)
{
    static const int weights[3][3] = {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}};
    return weigh(call, weights, x, y) / 9;
}

static int64_t gaussian(const struct call *call, int x, int y)
{
    static const int weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    return weigh(call, weights, x, y) / 16;
}

static void sobel(struct call *call)
{
    static const int weights[2][3][3] = {{{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}},
                                         {{-1, -2, -1}, {0, 0, 0}, {1, 2, 1}}};
    for (int axis = 0; axis < 2; axis++) {
        struct value *gradient = call->args[1 + axis];
        for (int y = 0; gradient && y < gradient->height; y++)
            for (int x = 0; x < gradient->width; x++)
                set_pixel(gradient, x, y, weigh(call, weights[axis], x, y));
    }
}

static const struct op_case blurs[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U8)}},
};

static const struct op_case gradients[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(S16), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(S16), ABSENT}},
    {.args = {IMAGE_IN(U8), ABSENT, IMAGE_OUT(S16)}},
};

OPERATION(box, blurs, .kernel = VX_KERNEL_BOX_3x3, .pixel = box, WINDOW(1))
OPERATION(gaussian, blurs, .kernel = VX_KERNEL_GAUSSIAN_3x3, .pixel = gaussian, WINDOW(1))
OPERATION(sobel, gradients, .kernel = VX_KERNEL_SOBEL_3x3, .reference = sobel, WINDOW(1))
