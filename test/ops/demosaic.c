#include <math.h>

#include "harness/operation.h"

static double tap(const struct value *raw, int x, int y)
{
    return bordered_level(&(struct call){.border = RVX_BORDER_MIRROR}, raw, x, y);
}

/* 0, 1 or 2 for red, green or blue. */
static int colour_at(const struct call *call, int x, int y)
{
    int64_t order = integer_arg(call, 1);
    const char *letters = order == RVX_BAYER_RGGB   ? "RGGB"
                          : order == RVX_BAYER_GRBG ? "GRBG"
                          : order == RVX_BAYER_GBRG ? "GBRG"
                                                    : "BGGR";
    char letter = letters[(y & 1) * 2 + (x & 1)];
    return letter == 'R' ? 0 : letter == 'G' ? 1 : 2;
}

enum filter {
    GREEN,
    ACROSS,
    DOWN,
    OPPOSITE
};

/* The paper's filters, in eighths. Each is symmetric, so this is its lower right quarter. */
static const double malvar[4][3][3] = {
    [GREEN] = {{4, 2, -1}, {2, 0, 0}, {-1, 0, 0}},
    [ACROSS] = {{5, 4, -1}, {0, -1, 0}, {0.5, 0, 0}},
    [DOWN] = {{5, 0, 0.5}, {4, -1, 0}, {-1, 0, 0}},
    [OPPOSITE] = {{6, 0, -1.5}, {0, 2, 0}, {-1.5, 0, 0}},
};

static double by_malvar(const struct value *raw, enum filter filter, int x, int y)
{
    double sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += malvar[filter][abs(dy)][abs(dx)] * tap(raw, x + dx, y + dy);
    return sum / 8;
}

static double by_mean(const struct call *call, int colour, int x, int y)
{
    double sum = 0, count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            bool counts = colour_at(call, x + dx, y + dy) == colour;
            sum += counts * tap(call->args[0], x + dx, y + dy);
            count += counts;
        }
    return sum / count;
}

/* Floats, in the order that the manual states. */
static float in_order(const struct value *raw, enum filter filter, bool corrects, int x, int y)
{
    float t[5][5];
    for (int i = 0; i < 25; i++)
        t[i / 5][i % 5] = (float)tap(raw, x + i % 5 - 2, y + i / 5 - 2);
    float c = t[2][2], h = t[2][1] + t[2][3], v = t[1][2] + t[3][2];
    float d = (t[1][1] + t[1][3]) + (t[3][1] + t[3][3]);
    float across = 2 * c - (t[2][0] + t[2][4]), down = 2 * c - (t[0][2] + t[4][2]);
    const float means[] = {4 * (h + v), 8 * h, 8 * v, 4 * d};
    const float corrections[] = {2 * (across + down), 2 * (4 * c - d + across) - down,
                                 2 * (4 * c - d + down) - across, 3 * (across + down)};
    return (corrects ? means[filter] + corrections[filter] : means[filter]) / 16;
}

static bool corrects(const struct call *call)
{
    return !call->args[3] || integer_arg(call, 3) == RVX_INTERPOLATION_MALVAR;
}

static int64_t estimate(const struct call *call, int colour, int x, int y)
{
    const struct value *raw = call->args[0];
    if (colour_at(call, x, y) == colour)
        return nearest_pixel(raw, level(raw, x, y));
    enum filter filter = colour == 1                           ? GREEN
                         : colour_at(call, x + 1, y) == colour ? ACROSS
                         : colour_at(call, x, y + 1) == colour ? DOWN
                                                               : OPPOSITE;
    if (has_floats(raw))
        return float_bits(in_order(raw, filter, corrects(call), x, y));
    double exact = corrects(call) ? by_malvar(raw, filter, x, y) : by_mean(call, colour, x, y);
    return saturate(raw->format, (int64_t)floor(exact + 0.5));
}

static void demosaic(struct call *call)
{
    struct value *output = call->args[2];
    for (int c = 0; c < 3; c++)
        for (int y = 0; y < output->height; y++)
            for (int x = 0; x < output->width; x++)
                set_sample(output, c, x, y, estimate(call, c, x, y));

    vx_rectangle_t *valid = &output->valid;
    for (int step = corrects(call) ? 2 : 1; step > 0; step--) {
        valid->start_x += valid->start_x > 0 && valid->start_x < valid->end_x;
        valid->start_y += valid->start_y > 0 && valid->start_y < valid->end_y;
        valid->end_x -= (int)valid->end_x < output->width && valid->start_x < valid->end_x;
        valid->end_y -= (int)valid->end_y < output->height && valid->start_y < valid->end_y;
    }
}

/* The orders share a program, so each frame takes any. */
static void any_order(struct value *order, struct call *call)
{
    set_element(order, 0, RVX_BAYER_RGGB + rng_int(call->rng, 0, 3));
}

#define ORDER    SCALAR_IN(VX_TYPE_ENUM, .fill = any_order)
#define MALVAR   ENUM(RVX_INTERPOLATION_MALVAR)
#define BILINEAR ENUM(VX_INTERPOLATION_BILINEAR)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), ORDER, IMAGE_OUT(RGB), ABSENT}},
    {.args = {IMAGE_IN(U16), ORDER, IMAGE_OUT(RGB4), MALVAR}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), ORDER, IMAGE_OUT(F332), MALVAR}, BRIEF},
    {.args = {IMAGE_IN(U16), ORDER, IMAGE_OUT(RGB4), BILINEAR}, BRIEF},
};

OPERATION(demosaic, cases, .kernel = RVX_KERNEL_DEMOSAIC, .reference = demosaic, .min_width = 2,
          .min_height = 2)
