#include <math.h>

#include "harness/operation.h"

static int64_t magnitude(const struct call *call, int x, int y)
{
    float across = (float)level(call->args[0], x, y), down = (float)level(call->args[1], x, y);
    if (has_floats(call->args[0]))
        return float_bits(sqrtf(across * across + down * down));
    int64_t gx = pixel(call->args[0], x, y), gy = pixel(call->args[1], x, y);
    return saturate(S16, (int64_t)(sqrt((double)(gx * gx + gy * gy)) + 0.5));
}

/* With gx = n * n and gy = n, the root is a hair under n * n + 1/2: the hardest to round. */
static void near_halves(struct value *gy, struct call *call)
{
    for (int y = 0; y < gy->height; y++)
        for (int x = 0; x < gy->width; x++)
            set_pixel(call->args[0], x, y,
                      pixel(gy, x, y) * pixel(gy, x, y) + rng_int(call->rng, -1, 1));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16, .low = -181, .high = 181, .fill = near_halves),
              IMAGE_OUT(S16)}},
    /* Roots just under 2048, up to which a float's own rounding is trusted, and just over. */
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16, .low = 32, .high = 45, .fill = near_halves),
              IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(S16, .low = 46, .high = 63, .fill = near_halves),
              IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16, .low = INT16_MIN, .high = INT16_MIN + 1),
              IMAGE_IN(S16, .low = INT16_MIN, .high = INT16_MIN + 1), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(S16, .low = -1020, .high = 1020), IMAGE_IN(S16, .low = -1020, .high = 1020),
              IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), IMAGE_IN(F332, REAL_LEVELS), IMAGE_OUT(F332)}, BRIEF},
};

OPERATION(magnitude, cases, .kernel = VX_KERNEL_MAGNITUDE, .pixel = magnitude, PER_CHANNEL)
