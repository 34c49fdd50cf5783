#include "harness/operation.h"

static int64_t sum_at(const struct value *sums, int x, int y)
{
    return x < 0 || y < 0 ? 0 : pixel(sums, x, y);
}

static void integral(struct call *call)
{
    struct value *sums = call->args[1];
    vx_rectangle_t valid = call->args[0]->valid;
    for (int y = 0; y < sums->height; y++) {
        for (int x = 0; x < sums->width; x++) {
            int64_t before =
                sum_at(sums, x - 1, y) + sum_at(sums, x, y - 1) - sum_at(sums, x - 1, y - 1);
            set_pixel(sums, x, y,
                      before + (is_inside(valid, x, y) ? pixel(call->args[0], x, y) : 0));
        }
    }
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U32)}},
    {.args = {IMAGE_IN(U8), IMAGE_OUT(U32)}, .width = 35, .height = 35}, /* three tiles each way */
    /* Several bands, each summed in several parts. */
    {.args = {IMAGE_IN(U8, .low = 200, .high = 255), IMAGE_OUT(U32)}, .width = 2071, .height = 75},
};

OPERATION(integral_image, cases, .kernel = VX_KERNEL_INTEGRAL_IMAGE, .reference = integral)
