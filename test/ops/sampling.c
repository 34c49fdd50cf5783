#include "ops/sampling.h"

#include <math.h>

int64_t to_level(const struct value *image, int64_t number)
{
    return image->format == U1 ? 255 * number : number;
}

int64_t from_level(const struct value *image, int64_t level)
{
    return image->format == U1 ? level >= 128 : level;
}

static int64_t level_at(struct source source, int x, int y)
{
    if (source.call->border == VX_BORDER_CONSTANT && !is_inside(source.area, x, y))
        return to_level(source.image, source.call->border_constant);
    return to_level(source.image, bordered(source.call, source.image, x, y));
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

int64_t sample_at(struct source source, vx_enum interpolation, float x, float y)
{
    if (interpolation == VX_INTERPOLATION_NEAREST_NEIGHBOR)
        return from_level(source.image, level_at(source, (int)floorf(tame(x) + 0.5F),
                                                 (int)floorf(tame(y) + 0.5F)));

    int left = (int)floor(quantize(x)), top = (int)floor(quantize(y));
    double s = quantize(x) - left, t = quantize(y) - top, blend = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++)
            blend +=
                (i ? s : 1 - s) * (j ? t : 1 - t) * (double)level_at(source, left + i, top + j);
    return from_level(source.image, (int64_t)floor(blend + 0.5));
}

float scaled(float place, int from, int to)
{
    int common = (int)common_divisor(from, to);
    int numerator = from / common, denominator = to / common;
    return place * (float)numerator / (float)denominator;
}

int64_t binomial_mean(const struct call *call, const struct value *image, int x, int y, int radius)
{
    static const int weights[3][5] = {{1}, {1, 2, 1}, {1, 4, 6, 4, 1}};
    double sum = 0, total = 0;
    for (int j = 0; j <= 2 * radius; j++) {
        for (int i = 0; i <= 2 * radius; i++) {
            int weight = weights[radius][i] * weights[radius][j];
            sum += weight * (double)bordered(call, image, x + i - radius, y + j - radius);
            total += weight;
        }
    }
    return (int64_t)floor(sum / total);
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
