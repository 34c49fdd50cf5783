/* Only correctly rounded operations on doubles are used, so every host gets the same weights. */
#include "geometry/resize_weights.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/arith.h"

/* The source pixels from `first` to just before `end`. */
struct span {
    int first, end;
};

/* sin(pi x) / (pi x), by the sine's Taylor series round the nearest whole x. */
static double sinc(double x)
{
    double whole = round(x), angle = M_PI * (x - whole), series = 1;
    for (int n = 22; n > 0; n -= 2)
        series = 1 - series * angle * angle / (n * (n + 1));
    return x == 0 ? 1 : ((int)whole % 2 ? -angle : angle) * series / (M_PI * x);
}

/* Keys's cubic, whose slope at 1 is `a`. */
static double cubic(double x, double a)
{
    if (x < 1)
        return ((a + 2) * x - (a + 3)) * x * x + 1;
    return x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
}

static int lobes(enum resize_filter filter)
{
    return filter == FILTER_TRIANGLE ? 1 : filter == FILTER_LANCZOS ? 3 : 2;
}

static double ratio(struct resize_axis axis)
{
    return (double)axis.from / axis.to;
}

static double widening(struct resize_axis axis)
{
    return is_pillows(axis.filter) ? fmax(ratio(axis), 1) : 1;
}

static double centre(struct resize_axis axis, int index)
{
    return (index + 0.5) * ratio(axis);
}

/* It may reach beyond the image. */
static struct span span_of(struct resize_axis axis, int index)
{
    if (axis.filter == FILTER_OVERLAP)
        return (struct span){(int)((int64_t)index * axis.from / axis.to),
                             (int)divide_up((index + 1LL) * axis.from, axis.to)};
    if (axis.filter == FILTER_TWO_TAPS) {
        /* Where this falls just short of a whole number, OpenCV too takes the pixel before. */
        int first = (int)(index * (1 / ((double)axis.to / axis.from)));
        return (struct span){first, first + 2};
    }
    double reach = lobes(axis.filter) * widening(axis);
    return (struct span){(int)floor(centre(axis, index) - reach + 0.5),
                         (int)floor(centre(axis, index) + reach + 0.5)};
}

static double tap_weight(struct resize_axis axis, int index, int pixel)
{
    double x = fabs((pixel - centre(axis, index) + 0.5) * (1 / widening(axis)));
    switch (axis.filter) {
    case FILTER_TRIANGLE:
        return fmax(1 - x, 0);
    case FILTER_CUBIC:
        return cubic(x, -0.5);
    case FILTER_LANCZOS:
        return x < 3 ? sinc(x) * sinc(x / 3) : 0;
    case FILTER_FOUR_TAPS:
        return cubic(x, -0.75);
    case FILTER_OVERLAP:
        return (double)(min_of((pixel + 1LL) * axis.to, (index + 1LL) * axis.from) -
                        max_of((int64_t)pixel * axis.to, (int64_t)index * axis.from));
    default: {
        int first = span_of(axis, index).first;
        double beyond = fmax((float)(index + 1 - (first + 1) * ((double)axis.to / axis.from)), 0);
        return pixel == first ? 1 - fmod(beyond, 1) : fmod(beyond, 1);
    }
    }
}

/* Pillow drops the taps that are beyond an edge, and OpenCV gives them to the pixel there. */
static double pixel_weight(struct resize_axis axis, int index, struct span taps, int pixel)
{
    if (is_pillows(axis.filter))
        return tap_weight(axis, index, pixel);
    int end = pixel == axis.from - 1 ? taps.end : pixel + 1;
    double sum = 0;
    for (int tap = pixel == 0 ? taps.first : pixel; tap < end; tap++)
        sum += tap_weight(axis, index, tap);
    return sum;
}

/* Rounding to 40 bits makes zeros of the floats that differ from 0 only by an error. */
static int32_t weight_word(double weight, bool is_fixed)
{
    if (is_fixed)
        return (int32_t)(weight * 0x1p22 + copysign(0.5, weight));
    float real = (float)(round(weight * 0x1p40) * 0x1p-40) + 0.0F;
    int32_t word;
    memcpy(&word, &real, sizeof word);
    return word;
}

static void fill_row(void *row, int width, int index, const double *numbers)
{
    struct resize_axis axis = {(enum resize_filter)numbers[0], (int)numbers[1], (int)numbers[2]};
    struct span taps = span_of(axis, index);
    int first = (int)max_of(taps.first, 0), end = (int)min_of(taps.end, axis.from), count = 0;
    double total = 0;
    for (int pixel = first; pixel < end; pixel++)
        total += pixel_weight(axis, index, taps, pixel);

    /* Zeros at either end are left out. */
    int32_t *words = row, *weights = words + 2;
    for (int pixel = first; pixel < end; pixel++) {
        int32_t word = weight_word(pixel_weight(axis, index, taps, pixel) / total, numbers[3] != 0);
        if (word == 0)
            continue;
        first = count ? first : pixel;
        count = pixel - first + 1;
        assert(2 + count <= width);
        weights[count - 1] = word;
    }
    words[0] = first;
    words[1] = count;
}

int resize_taps(struct resize_axis axis)
{
    double length = axis.filter == FILTER_TWO_TAPS  ? 1
                    : axis.filter == FILTER_OVERLAP ? ratio(axis)
                                                    : 2 * lobes(axis.filter) * widening(axis);
    return (int)fmin(ceil(length) + 1, axis.from);
}

struct footprint resize_footprint(struct resize_axis axis)
{
    int64_t from = axis.from, to = axis.to;
    if (from == to)
        return scaling_footprint(from, to, VX_INTERPOLATION_NEAREST_NEIGHBOR, 0);
    struct footprint needs = scaling_footprint(from, to, VX_INTERPOLATION_AREA, 0);
    if (axis.filter == FILTER_TWO_TAPS) {
        needs.first--;
    } else if (axis.filter != FILTER_OVERLAP) {
        int64_t reach = 2 * (is_pillows(axis.filter) ? max_of(from, to) : to) * lobes(axis.filter);
        needs.first = from - reach + to;
        needs.last = from + reach - to;
    }
    return needs;
}

struct operand resize_weights(struct op_call *call, struct resize_axis axis, bool is_fixed)
{
    struct table_recipe recipe = {fill_row, {axis.filter, axis.from, axis.to, is_fixed}};
    return op_table(call, LANE_S32, 2 + resize_taps(axis), axis.to, recipe);
}
