#include "harness/operation.h"

__extension__ typedef unsigned __int128 wide;

/* Whether a / b > c / d, by continued fractions. */
static bool is_greater(wide a, wide b, wide c, wide d)
{
    if (a / b != c / d)
        return a / b > c / d;
    return a % b != 0 && (c % d == 0 || is_greater(d, c % d, b, a % b));
}

static void otsu(struct call *call)
{
    const struct value *input = call->args[0];
    int64_t low = lowest(input->format), levels = highest(input->format) - low + 1;
    int64_t *counts = calloc(levels, sizeof *counts), count = 0, sum = 0;
    for (int y = 0; y < input->height; y++) {
        for (int x = 0; x < input->width; x++) {
            if (!is_inside(input->valid, x, y))
                continue;
            counts[pixel(input, x, y) - low]++;
            count++;
            sum += pixel(input, x, y) - low;
        }
    }
    int64_t best = 0, dark = 0, dark_sum = 0;
    wide best_square = 0, best_pairs = 1;
    for (int64_t level = 0; level < levels; level++) {
        dark += counts[level];
        dark_sum += counts[level] * level;
        wide pairs = (wide)dark * (count - dark);
        wide gap = (wide)(sum - dark_sum) * dark - (wide)dark_sum * (count - dark);
        if (pairs > 0 && is_greater(gap * gap, pairs, best_square, best_pairs))
            best = level, best_square = gap * gap, best_pairs = pairs;
    }
    free(counts);
    set_element(call->args[1], 0, (double)(best + low));
}

/* Three levels, evenly spaced and equally common, so that two splits are exactly as good. */
static void fill_with_tie(struct value *image, struct call *call)
{
    int64_t step = rng_int(call->rng, 1, highest(image->format) / 2);
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, 1 + x % 3 * step);
}

/* The upper split wins, by far less than a float can tell. */
static void fill_with_near_tie(struct value *image, struct call *call)
{
    (void)call;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            set_pixel(image, x, y, x % 3 * 30000L + (x == 2 && y == 0));
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U16), SCALAR_OUT(VX_TYPE_UINT16)}, .width = 67, .height = 19},
    {.args = {IMAGE_IN(U8), SCALAR_OUT(VX_TYPE_UINT8)}},
    {.args = {IMAGE_IN(U16), SCALAR_OUT(VX_TYPE_UINT16)}, BRIEF},
    {.args = {IMAGE_IN(S16, .low = -900, .high = 300), SCALAR_OUT(VX_TYPE_INT32)}, BRIEF},
    {.args = {IMAGE_IN(U8, .low = 77, .high = 77), SCALAR_OUT(VX_TYPE_INT32)}, BRIEF},
    {.args = {IMAGE_IN(U8, .fill = fill_with_tie), SCALAR_OUT(VX_TYPE_UINT8)}, 0, 33, 7, BRIEF},
    {.args = {IMAGE_IN(U16, .fill = fill_with_tie), SCALAR_OUT(VX_TYPE_UINT16)}, 0, 33, 7, BRIEF},
    {.args = {IMAGE_IN(U16, .fill = fill_with_near_tie), SCALAR_OUT(VX_TYPE_UINT16)},
     .width = 300,
     .height = 200,
     BRIEF},
};

OPERATION(otsu, cases, .kernel = RVX_KERNEL_OTSU, .reference = otsu, .is_slow = true)
