/* Box, erode and dilate. Each reference goes along the rows and then down, to be quick enough. */
#include <math.h>

#include "harness/operation.h"

enum {
    INPUT,
    SIZE,
    OUTPUT
};

typedef double line_function(const struct call *call, const double *levels, int size, int y);

static void filter(struct call *call, line_function *along, line_function *down)
{
    struct value *output = call->args[OUTPUT];
    int size = (int)integer_arg(call, SIZE), radius = size / 2;
    int width = output->width, tall = output->height + size - 1;
    double *row = scratch_alloc((width + size) * sizeof *row);
    double *columns = scratch_alloc((size_t)width * tall * sizeof *columns);
    for (int y = 0; y < tall; y++) {
        for (int x = 0; x < width + size - 1; x++)
            row[x] = bordered_level(call, call->args[INPUT], x - radius, y - radius);
        for (int x = 0; x < width; x++)
            columns[x * tall + y] = along(call, row + x, size, y);
    }
    for (int x = 0; x < width; x++)
        for (int y = 0; y < output->height; y++)
            set_pixel(output, x, y,
                      nearest_pixel(output, down(call, &columns[x * tall + y], size, y)));
    shrink_valid(call, output, radius, radius);
}

static double extreme(const struct call *call, const double *levels, int size, int y)
{
    (void)y;
    double sign = call->operation->kernel == RVX_KERNEL_ERODE ? 1 : -1, least = INFINITY;
    for (int i = 0; i < size; i++) {
        double each = sign * levels[i];
        if (isnan(each) || each < least || (each == least && signbit(each)))
            least = each;
    }
    return sign * least;
}

static void morphology(struct call *call)
{
    filter(call, extreme, extreme);
}

static double add(const struct call *call, double a, double b)
{
    return has_floats(call->args[INPUT]) ? (float)a + (float)b : a + b;
}

static double run_sum(const struct call *call, const double *levels, int size, int y)
{
    double sum = -0.0;
    for (int k = 0; k < 4 && size >= 4; k++)
        sum = add(call, sum, run_sum(call, &levels[k * (size / 4)], size / 4, y));
    for (int i = size - size % 4; i < size; i++)
        sum = add(call, sum, levels[i]);
    return sum;
}

static double mean_of_rows(const struct call *call, const double *rows, int size, int y)
{
    int pivot = size <= 7 ? -1 : size - 1 - y % size;
    double upwards = -0.0, downwards = -0.0;
    for (int i = pivot; i >= 0; i--)
        upwards = add(call, upwards, rows[i]);
    for (int i = pivot + 1; i < size; i++)
        downwards = add(call, downwards, rows[i]);
    return add(call, upwards, downwards) / (size * size);
}

static void box(struct call *call)
{
    filter(call, run_sum, mean_of_rows);
}

/*
 * A large window of random pixels always holds the same extremes, and a NaN. So only one pixel in
 * `range` stays as it is. The others become `offset`, or ordinary floats.
 */
static void thin_out(struct value *image, struct call *call)
{
    for (int c = 0; c < channel_count(image); c++)
        for (int y = 0; y < image->height; y++)
            for (int x = 0; x < image->width; x++) {
                int64_t ordinary = float_bits((float)rng_int(call->rng, 1, 999) / 7);
                if (rng_int(call->rng, 1, image->range) > 1)
                    set_sample(image, c, x, y, has_floats(image) ? ordinary : image->offset);
            }
}

#define SQUARE(pixels, size, ...) \
    .args = {IMAGE_IN(pixels, __VA_ARGS__), INT(size), IMAGE_OUT(pixels)}
#define ANY_LEVELS    .low = 0
#define ONE_IN(count) .fill = thin_out, .range = (count)

static const struct op_case boxes[] = {
    {SQUARE(U8, 15, ANY_LEVELS)},
    {SQUARE(U8, 101, ANY_LEVELS), .width = 2600, .height = 3},
    {SQUARE(U8, 5, ANY_LEVELS), BRIEF},
    {SQUARE(U8, 35, ANY_LEVELS), .width = 45, .height = 50},
    {SQUARE(F032, 9, REAL_LEVELS, ONE_IN(9)), BRIEF},
    {SQUARE(F032, 7, REAL_LEVELS, ONE_IN(9)), .border = VX_BORDER_CONSTANT, BRIEF},
    {SQUARE(F032, 71, .low = -300, .high = 300), .width = 40, .height = 150, BRIEF},
    {SQUARE(RGBX, 23, ANY_LEVELS), .width = 1300, .height = 2},
    {SQUARE(S16, 11, ANY_LEVELS), BRIEF},
    {SQUARE(U16, 1023, .low = 60000, .high = 65535), .width = 9, .height = 7, BRIEF},
};

static const struct op_case erosions[] = {
    {SQUARE(U8, 13, ONE_IN(80), .offset = 255)},
    {SQUARE(U8, 101, ONE_IN(2000), .offset = 255), .width = 300, .height = 210},
    {SQUARE(U8, 5, ANY_LEVELS), BRIEF},
    {SQUARE(F332, 11, REAL_LEVELS, ONE_IN(9)), .border = VX_BORDER_CONSTANT, BRIEF},
    {SQUARE(RGB, 25, ONE_IN(300), .offset = 255), .width = 50, .height = 40},
};

static const struct op_case dilations[] = {
    {SQUARE(U1, 17, ONE_IN(150)), BRIEF},
    {SQUARE(RGB4, 11, ANY_LEVELS), BRIEF},
    {SQUARE(S16, 7, ANY_LEVELS), BRIEF},
};

OPERATION(box, boxes, .kernel = RVX_KERNEL_BOX, .reference = box, PER_CHANNEL, WINDOW(0))
OPERATION(erode, erosions, .kernel = RVX_KERNEL_ERODE, .reference = morphology, PER_CHANNEL,
          WINDOW(0))
OPERATION(dilate, dilations, .kernel = RVX_KERNEL_DILATE, .reference = morphology, PER_CHANNEL,
          WINDOW(0))
