#include <math.h>

#include "harness/operation.h"

enum {
    INPUT,
    SIGMA,
    OUTPUT,
    SIZE
};

struct bell {
    int radius;
    bool is_fixed;
    double weights[512]; /* by distance */
};

static struct bell bell_of(const struct call *call)
{
    double sigma = element(call->args[SIGMA], 0), total = 0;
    bool has_bytes = call->args[INPUT]->format == U8;
    struct bell bell = {.radius = (int)lround(sigma * (has_bytes ? 3.5 : 4))};
    if (call->args[SIZE] && integer_arg(call, SIZE))
        bell.radius = (int)integer_arg(call, SIZE) / 2;
    bell.is_fixed = has_bytes && bell.radius <= 15;

    for (int d = -bell.radius; d <= bell.radius; d++)
        total += bell.weights[abs(d)] = exp(-d * d / (2 * sigma * sigma));
    for (int d = 0; d <= bell.radius; d++)
        bell.weights[d] = bell.weights[d] < exp(-64) ? 0 : bell.weights[d] / total;
    return bell;
}

/* Both take and give levels, of which a float holds every 128th. */
static float weigh_fixed(const struct bell *bell, const float *centre, ptrdiff_t step)
{
    int64_t sum = (bell->radius + 1) / 2, left_over = 65536;
    for (int d = 1; d <= bell->radius; d++) {
        int64_t weight = lround(bell->weights[d] * 65536);
        sum += lroundf(128 * (centre[-d * step] + centre[d * step])) * weight / 65536;
        left_over -= 2 * weight;
    }
    sum += lroundf(128 * *centre) * left_over / 65536;
    return (float)sum / 128;
}

static float weigh(const struct bell *bell, const float *centre, ptrdiff_t step)
{
    if (bell->is_fixed)
        return weigh_fixed(bell, centre, step);
    float sum = -0.0F;
    for (int d = bell->radius; d > 0; d--)
        sum += (float)bell->weights[d] * (centre[-d * step] + centre[d * step]);
    return sum + (float)bell->weights[0] * *centre;
}

static void gaussian(struct call *call)
{
    struct value *output = call->args[OUTPUT];
    const struct bell bell = bell_of(call);
    int radius = bell.radius, width = output->width, height = output->height;
    float *row = scratch_alloc((width + 2 * radius) * sizeof *row);
    float *rows = scratch_alloc((size_t)width * (height + 2 * radius) * sizeof *rows);
    for (int y = -radius; y < height + radius; y++) {
        bool is_filled = call->border == VX_BORDER_CONSTANT && (y < 0 || y >= height);
        for (int x = -radius; x < width + radius; x++)
            row[radius + x] = (float)bordered_level(call, call->args[INPUT], x, y);
        for (int x = 0; x < width; x++)
            rows[(radius + y) * width + x] = is_filled ? *row : weigh(&bell, &row[radius + x], 1);
    }
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double blurred = weigh(&bell, &rows[(radius + y) * width + x], width);
            set_pixel(output, x, y,
                      nearest_pixel(output, bell.is_fixed ? floor(blurred + 0.5) : blurred));
        }
    shrink_valid(call, output, radius, radius);
}

#define SIGMA_OF(number) FIXED(F32, number)

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), SIGMA_OF(0.7), IMAGE_OUT(U8), ABSENT}},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), SIGMA_OF(2), IMAGE_OUT(F032), INT(5)}, BRIEF},
    {.args = {IMAGE_IN(S16), SIGMA_OF(0.8), IMAGE_OUT(S16), INT(0)},
     .border = VX_BORDER_CONSTANT,
     BRIEF},
    {.args = {IMAGE_IN(U8), SIGMA_OF(9), IMAGE_OUT(U8), ABSENT}, BRIEF},
    {.args = {IMAGE_IN(RGB), SIGMA_OF(0.1), IMAGE_OUT(RGB), ABSENT}, BRIEF},
};

OPERATION(gaussian, cases, .kernel = RVX_KERNEL_GAUSSIAN, .reference = gaussian, PER_CHANNEL,
          WINDOW(0))
