#include <math.h>
#include <sys/param.h>

#include "harness/operation.h"

enum {
    INPUT,
    MASK,
    WIN_SIZE,
    OUTPUT
};

static bool is_masked(const struct call *call, int x, int y)
{
    const struct value *mask = call->args[MASK];
    if (!mask)
        return false;
    int column = MAX(0, MIN(x, mask->width - 1)), row = MAX(0, MIN(y, mask->height - 1));
    bool is_constant = call->border == VX_BORDER_CONSTANT && (column != x || row != y);
    return !is_constant && pixel(mask, column, row) != 0;
}

static bool is_above(double a, double b)
{
    return a > b || (isnan(a) && !isnan(b));
}

static int64_t suppress(const struct call *call, int x, int y)
{
    int radius = (int)integer_arg(call, WIN_SIZE) / 2;
    double own = bordered_level(call, call->args[INPUT], x, y);
    for (int dy = -radius; dy <= radius && !is_masked(call, x, y); dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            double other = bordered_level(call, call->args[INPUT], x + dx, y + dy);
            bool is_after = dy > 0 || (dy == 0 && dx > 0);
            if (!is_masked(call, x + dx, y + dy) &&
                (is_after ? !is_above(own, other) : is_above(other, own)))
                return call->args[INPUT]->format == S16 ? INT16_MIN : 0;
        }
    }
    return isnan(own) ? 0x7fc00000 : pixel(call->args[INPUT], x, y);
}

static void shrink(struct call *call)
{
    int radius = (int)integer_arg(call, WIN_SIZE) / 2;
    shrink_valid(call, call->args[OUTPUT], radius, radius);
}

static void hold_a_window(struct call *call)
{
    for (int i = INPUT; i <= OUTPUT; i++) {
        if (call->args[i] && i != WIN_SIZE) {
            call->args[i]->width = MAX(call->args[i]->width, integer_arg(call, WIN_SIZE));
            call->args[i]->height = MAX(call->args[i]->height, integer_arg(call, WIN_SIZE));
        }
    }
}

/* Zeros of both signs, denormals, infinities and NaNs: as negatives, they make the zeros peaks. */
static void add_special_floats(struct value *image, struct call *call)
{
    static const uint32_t special[] = {0,          0x80000000, 1,          0x80000001,
                                       0x7f800000, 0xff800000, 0x7fc00001, 0xffc00000};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint64_t pick = rng_next(call->rng) % 32;
            if (pick < ARRAY_COUNT(special))
                set_pixel(image, x, y, special[x % 16 < 8 ? pick : pick % 2]);
            else if (x % 16 >= 8)
                set_pixel(image, x, y, pixel(image, x, y) | 0x80000000);
        }
    }
}

#define SIZE(side) FIXED(VX_TYPE_INT32, side)
#define FLOATS     IMAGE_IN(F032, .fill = add_special_floats)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), ABSENT, SIZE(3), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(S16), IMAGE_IN(U8, .high = 2), SIZE(5), IMAGE_OUT(S16)}},
    {.args = {FLOATS, IMAGE_IN(U1), SIZE(3), IMAGE_OUT(F032)}},
    {.args = {FLOATS, ABSENT, SIZE(3), IMAGE_OUT(F032)}},
    {.args = {IMAGE_IN(S16, .low = -300, .high = 9), IMAGE_IN(U1), SIZE(13), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), ABSENT, SIZE(1), IMAGE_OUT(U8)}},
};

OPERATION(non_max_suppression, cases, .kernel = VX_KERNEL_NON_MAX_SUPPRESSION, .pixel = suppress,
          .reference = shrink, .shape = hold_a_window, .undefined_border = VX_BORDER_REPLICATE)
