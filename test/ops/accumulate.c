#include <VX/vx_compatibility.h>
#include <math.h>

#include "harness/operation.h"

static int64_t weighted(const struct call *call, int x, int y)
{
    float alpha = (float)element(call->args[1], 0);
    float old = (1 - alpha) * (float)level(call->args[2], x, y);
    float fresh = alpha * (float)level(call->args[0], x, y);
    return nearest_pixel(call->args[2],
                         has_floats(call->args[2]) ? old + fresh : floorf(old + fresh));
}

static int64_t sum(const struct call *call, int x, int y)
{
    return nearest_pixel(call->args[1],
                         (float)level(call->args[1], x, y) + (float)level(call->args[0], x, y));
}

static int64_t sum_of_squares(const struct call *call, int x, int y)
{
    float input = (float)level(call->args[0], x, y), divisor = (float)(1 << integer_arg(call, 1));
    if (has_floats(call->args[2]))
        return float_bits((float)level(call->args[2], x, y) + input * input / divisor);
    int64_t square = pixel(call->args[0], x, y) * pixel(call->args[0], x, y);
    return saturate(call->args[2]->format,
                    pixel(call->args[2], x, y) + (square >> integer_arg(call, 1)));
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
    {.args = {IMAGE_IN(S16), ALPHA, IMAGE_IN(S16), IMAGE_OUT(S16)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), IN_256THS, IMAGE_IN(F032, REAL_LEVELS), IMAGE_OUT(F032)},
     BRIEF},
};
static const struct op_case running_averages[] = {
    {.args = {IMAGE_IN(U8), ALPHA, IMAGE_IN_PLACE(U8)}},
    {.args = {IMAGE_IN(RGB), IN_256THS, IMAGE_IN_PLACE(RGB)}, BRIEF},
};
static const struct op_case sums[] = {
    {.args = {IMAGE_IN(U8), IMAGE_IN_PLACE(S16)}},
    {.args = {IMAGE_IN(RGB), IMAGE_IN_PLACE(F332, REAL_LEVELS)}, BRIEF},
};
static const struct op_case squares[] = {
    {.args = {IMAGE_IN(U8), SCALAR_IN(VX_TYPE_UINT32, .high = 15), IMAGE_IN_PLACE(S16)}},
    {.args = {IMAGE_IN(U16), SCALAR_IN(VX_TYPE_UINT32, .high = 15), IMAGE_IN_PLACE(U16)}, BRIEF},
    {.args = {IMAGE_IN(U16), SCALAR_IN(VX_TYPE_UINT32, .high = 15),
              IMAGE_IN_PLACE(F032, REAL_LEVELS)},
     BRIEF},
};

OPERATION(weighted_average, averages, .kernel = VX_KERNEL_WEIGHTED_AVERAGE, .pixel = weighted,
          PER_CHANNEL)
OPERATION(accumulate_weighted, running_averages, .kernel = VX_KERNEL_ACCUMULATE_WEIGHTED,
          .pixel = weighted, PER_CHANNEL)
OPERATION(accumulate, sums, .kernel = VX_KERNEL_ACCUMULATE, .pixel = sum, PER_CHANNEL)
OPERATION(accumulate_square, squares, .kernel = VX_KERNEL_ACCUMULATE_SQUARE,
          .pixel = sum_of_squares, PER_CHANNEL)
