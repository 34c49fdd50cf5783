#include <math.h>
#include <string.h>

#include "harness/value.h"

struct range {
    double low, high;
};

static struct range range_of(const struct value *value)
{
    if (value->low != 0 || value->high != 0)
        return (struct range){value->low, value->high};
    return (struct range){(double)lowest(value->format), (double)highest(value->format)};
}

static int64_t draw(struct rng *rng, struct range range)
{
    return rng_extreme(rng, (int64_t)range.low, (int64_t)range.high);
}

static double random_float(const struct value *value, struct range range, struct rng *rng)
{
    static const double specials[] = {NAN, INFINITY, -INFINITY, -0.0, 0, 0x1p-140, -0x3p-24, 65504};
    uint64_t pick = value->has_specials ? rng_next(rng) % 128 : UINT64_MAX;
    return pick < ARRAY_COUNT(specials) ? specials[pick] : rng_real(rng, range.low, range.high);
}

static int64_t draw_sample(const struct value *image, struct range range, struct rng *rng)
{
    bool are_numbers = has_floats(image) && range.high != UINT32_MAX;
    return are_numbers ? float_bits((float)random_float(image, range, rng)) : draw(rng, range);
}

/* Noise alone would hardly ever fill a window with one value, so odd frames have flat patches. */
static void randomize_image(struct value *image, struct range range, struct rng *rng, int frame)
{
    for (int channel = 0; channel < channel_count(image); channel++) {
        uint64_t seed = rng_next(rng);
        for (int y = 0; y < channel_height(image, channel); y++) {
            for (int x = 0; x < channel_width(image, channel); x++) {
                struct rng patch = {seed + x / 7 + ((uint64_t)(y / 5) << 32)};
                bool is_flat = frame % 2 && rng_next(&patch) % 2;
                set_sample(image, channel, x, y, draw_sample(image, range, is_flat ? &patch : rng));
            }
        }
    }
}

static void randomize_threshold(struct value *threshold, struct rng *rng)
{
    int64_t a = draw(rng, range_of(threshold)), b = draw(rng, range_of(threshold));
    set_element(threshold, THRESHOLD_LOWER, (double)(a < b ? a : b));
    set_element(threshold, THRESHOLD_UPPER, (double)(a < b ? b : a));

    int64_t top = highest(threshold->output_format), yes = rng_int(rng, 0, top);
    set_element(threshold, THRESHOLD_TRUE, (double)yes);
    set_element(threshold, THRESHOLD_FALSE, (double)((yes + rng_int(rng, 1, top)) % (top + 1)));
}

/* Mostly in or near the source, often on a whole or half pixel, and sometimes absurd. */
static float random_coordinate(struct rng *rng, int size)
{
    static const float absurd[] = {NAN, INFINITY, -INFINITY, 1e30F, -1e30F, 3e9F, -3e9F, 65536.5F};
    uint64_t pick = rng_next(rng) % 256;
    if (pick < ARRAY_COUNT(absurd))
        return absurd[pick];
    return pick < 64 ? (float)rng_int(rng, -4, 2 * size + 2) / 2
                     : (float)rng_real(rng, -2, size + 1);
}

static void randomize_remap(struct value *remap, struct rng *rng)
{
    vx_coordinates2df_t *points = remap->data;
    for (int i = 0; i < element_count(remap); i++) {
        points[i].x = random_coordinate(rng, remap->source_width);
        points[i].y = random_coordinate(rng, remap->source_height);
    }
}

static void randomize_elements(struct value *value, struct rng *rng)
{
    struct range range = range_of(value);
    for (int i = 0; i < element_count(value); i++)
        set_element(value, i,
                    is_float(value->format) ? random_float(value, range, rng)
                                            : (double)draw(rng, range));
}

void value_randomize(struct value *value, struct rng *rng, int frame)
{
    struct rng unchanging = {value->width};
    if (value->is_constant)
        rng = &unchanging;

    if (value->bytes) {
        memcpy(value->data, value->bytes, type_size(value->format));
    } else if (value->values) {
        for (int i = 0; i < element_count(value); i++)
            set_element(value, i, value->values[i]);
    } else if (value->type == VX_TYPE_IMAGE) {
        randomize_image(value, range_of(value), rng, frame);
    } else if (value->type == VX_TYPE_PYRAMID) {
        for (int i = 0; i < value->count; i++)
            randomize_image(&value->levels[i], range_of(value), rng, frame);
    } else if (value->type == VX_TYPE_THRESHOLD) {
        randomize_threshold(value, rng);
    } else if (value->type == VX_TYPE_REMAP) {
        randomize_remap(value, rng);
    } else if (value->type == VX_TYPE_ARRAY) {
        value->count = (int)rng_int(rng, 0, value->width);
        rng_fill(rng, value->data, value->count * type_size(value->format));
    } else if (value->type != VX_TYPE_MATRIX || !value->kind) {
        randomize_elements(value, rng);
    }
}
