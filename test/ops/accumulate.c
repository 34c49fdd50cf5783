#include <VX/vx_compatibility.h>

#include "harness/operation.h"

static int64_t weighted(const struct call *call, int x, int y)
{
    float alpha = (float)element(call->args[1], 0);
    float old = (1 - alpha) * (float)pixel(call->args[2], x, y);
    float fresh = alpha * (float)pixel(call->args[0], x, y);
    return (int64_t)(old + fresh);
}

static int64_t sum(const struct call *call, int x, int y)
{
    return saturate(S16, pixel(call->args[1], x, y) + pixel(call->args[0], x, y));
}

static int64_t sum_of_squares(const struct call *call, int x, int y)
{
    int64_t square = pixel(call->args[0], x, y) * pixel(call->args[0], x, y);
    return saturate(S16, pixel(call->args[2], x, y) + (square >> integer_arg(call, 1)));
}

static void in_256ths(struct value *alpha, struct call *call)
{
    bool is_extreme = rng_int(call->rng, 0, 3) == 0;
    set_element(alpha, 0,
                is_extreme ? (double)rng_int(call->rng, 0, 1)
                           : (double)rng_int(call->rng, 1, 255) / 256);
}

#define ALPHA     SCALAR_IN(VX_TYPE_FLOAT32, .high = 1)
#define IN_256THS SCALAR_IN(VX_TYPE_FLOAT32, .fill = in_256ths)

static const struct op_case averages[] = {
    {.args = {IMAGE_IN(U8), ALPHA, IMAGE_IN(U8), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), IN_256THS, IMAGE_IN(U8), IMAGE_OUT(U8)}},
};
static const struct op_case running_averages[] = {
    {.args = {IMAGE_IN(U8), ALPHA, IMAGE_IN_PLACE(U8)}},
};
static const struct op_case sums[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN_PLACE(S16)}},
};
static const struct op_case squares[] = {
    {.args = {IMAGE_IN(U8), SCALAR_IN(VX_TYPE_UINT32, .high = 15), IMAGE_IN_PLACE(S16)}},
};

OPERATION(weighted_average, averages, .kernel = VX_KERNEL_WEIGHTED_AVERAGE, .pixel = weighted)
OPERATION(accumulate_weighted, running_averages, .kernel = VX_KERNEL_ACCUMULATE_WEIGHTED,
          .pixel = weighted)
OPERATION(accumulate, sums, .kernel = VX_KERNEL_ACCUMULATE, .pixel = sum)
OPERATION(accumulate_square, squares, .kernel = VX_KERNEL_ACCUMULATE_SQUARE,
          .pixel = sum_of_squares)
