#include "ops/sampling.h"

#include <math.h>

static int64_t to_level(const struct value *image, int64_t number)
{
    return image->format == U1 ? 255 * number : number;
}

int64_t from_level(const struct value *image, int64_t level)
{
    return image->format == U1 ? level >= 128 : level;
}

static int64_t tap(struct source source, int x, int y)
{
    const struct call *call = source.call;
    if (call->border == VX_BORDER_CONSTANT && !is_inside(source.area, x, y))
        return call->border_constant;
    if (call->border == VX_BORDER_UNDEFINED && source.outside &&
        !is_inside(whole_image(source.image), x, y))
        return source.outside;
    return bordered(call, source.image, x, y);
}

/* All places far beyond an edge look alike. */
static float tame(float coordinate)
{
    return isnan(coordinate) ? -1e5F : fmaxf(-1e5F, fminf(coordinate, 1e5F));
}

static double quantize(float coordinate)
{
    return (floorf(256 * tame(coordinate) + 256.5F) - 256.0) / 256;
}

static float reflect(float coordinate, int size)
{
    if (isnan(coordinate) || size == 1)
        return 0;
    double period = 2.0 * (size - 1), phase = fmod(fminf(fabsf(coordinate), 0x1p24F), period);
    return (float)(phase > size - 1 ? period - phase : phase);
}

static float mix(float p, float q, float share)
{
    return share == 0 || p == q ? p : p + share * (q - p);
}

static int64_t blend_deep(struct source source, float x, float y)
{
    int left = (int)floorf(x), top = (int)floorf(y);
    float rows[2];
    for (int j = 0; j < 2; j++)
        rows[j] = mix((float)level_from_bits(source.image, tap(source, left, top + j)),
                      (float)level_from_bits(source.image, tap(source, left + 1, top + j)),
                      x - floorf(x));
    return nearest_pixel(source.image, mix(rows[0], rows[1], y - floorf(y)));
}

static int64_t blend_bytes(struct source source, double x, double y)
{
    int left = (int)floor(x), top = (int)floor(y);
    double s = x - left, t = y - top, blend = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++)
            blend += (i ? s : 1 - s) * (j ? t : 1 - t) *
                     (double)to_level(source.image, tap(source, left + i, top + j));
    return from_level(source.image, (int64_t)floor(blend + 0.5));
}

bool is_deep(const struct value *image)
{
    return image->format != U8 && image->format != U1;
}

int64_t sample_at(struct source source, vx_enum interpolation, float x, float y)
{
    if (source.call->border == RVX_BORDER_MIRROR) {
        x = reflect(x, source.image->width);
        y = reflect(y, source.image->height);
    }
    if (interpolation == VX_INTERPOLATION_NEAREST_NEIGHBOR) {
        int64_t found = tap(source, (int)floorf(tame(x) + 0.5F), (int)floorf(tame(y) + 0.5F));
        return nearest_pixel(source.image, level_from_bits(source.image, found));
    }
    return is_deep(source.image) ? blend_deep(source, tame(x), tame(y))
                                 : blend_bytes(source, quantize(x), quantize(y));
}

float scaled(float place, int from, int to)
{
    int common = (int)common_divisor(from, to);
    int numerator = from / common, denominator = to / common;
    return place * (float)numerator / (float)denominator;
}

/* Floats hold every such sum of integers. */
float binomial_level(const struct call *call, const struct value *image, int x, int y, int radius)
{
    static const float weights[3][5] = {{1}, {1, 2, 1}, {1, 4, 6, 4, 1}};
    float sum = -0.0F;
    for (int i = 0; i <= 2 * radius; i++) {
        float column = -0.0F;
        for (int j = 0; j <= 2 * radius; j++)
            column += weights[radius][j] *
                      (float)bordered_level(call, image, x + i - radius, y + j - radius);
        sum += weights[radius][i] * column;
    }
    return sum / (float)(1 << 4 * radius);
}

int64_t rounded_down(const struct value *image, float level)
{
    return has_floats(image) ? float_bits(level) : (int64_t)floorf(level);
}

static struct span valid_span(const struct call *call, struct span valid, int from, int to,
                              dependence needs)
{
    bool has_border = call->border != VX_BORDER_UNDEFINED;
    struct span found = {0, -1};
    for (int index = 0; index < to; index++) {
        struct span needed = needs(call, index, from, to);
        if ((needed.first < valid.first && !(has_border && valid.first == 0)) ||
            (needed.last > valid.last && !(has_border && valid.last == from - 1)))
            continue;
        found = (struct span){found.last < 0 ? index : found.first, index};
    }
    return found;
}

void find_valid(const struct call *call, const struct value *input, struct value *output,
                dependence needs)
{
    struct span columns = {input->valid.start_x, (int64_t)input->valid.end_x - 1};
    struct span rows = {input->valid.start_y, (int64_t)input->valid.end_y - 1};
    columns = valid_span(call, columns, input->width, output->width, needs);
    rows = valid_span(call, rows, input->height, output->height, needs);
    output->valid = (vx_rectangle_t){columns.first, rows.first, columns.last + 1, rows.last + 1};
}
