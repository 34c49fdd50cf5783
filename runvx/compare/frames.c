#include "compare/frames.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/arith.h"

/* The comparison of one plane: columns `left` to `right` of each row that it is given. */
struct scan {
    const struct frame_format *format;
    struct frame_tolerance tolerance;
    int plane;
    struct plane_shape shape;
    int left, right;
    struct frame_difference *difference;
};

static struct frame_tolerance tolerance_for(const struct frame_format *format,
                                            struct frame_tolerance asked)
{
    if (!asked.has_range || format->sample_bits == 1)
        return (struct frame_tolerance){0};
    if (!frame_is_float(format)) {
        asked.min = trunc(asked.min);
        asked.max = trunc(asked.max);
    }
    return asked;
}

static bool within(const struct frame_tolerance *tolerance, double expected, double actual)
{
    if (isnan(expected) || isnan(actual))
        return isnan(expected) && isnan(actual);
    if (!tolerance->has_range)
        return expected == actual && !signbit(expected) == !signbit(actual);
    double error = expected == actual ? 0 : actual - expected; /* infinities do not subtract */
    return error >= tolerance->min && error <= tolerance->max;
}

/* Without a branch, so that it vectorises: lossy goldens take this path for every row. */
static bool bytes_within(const uint8_t *expected, const uint8_t *actual, size_t count,
                         const struct frame_tolerance *tolerance)
{
    enum {
        BLOCK = 32
    };
    int16_t low = INT16_MAX, high = INT16_MIN;
    size_t i = 0;
    for (; i + BLOCK <= count; i += BLOCK) {
        for (int j = 0; j < BLOCK; j++) {
            int16_t error = actual[i + j] - expected[i + j];
            low = error < low ? error : low;
            high = error > high ? error : high;
        }
    }
    for (; i < count; i++) {
        low = min_of(low, actual[i] - expected[i]);
        high = max_of(high, actual[i] - expected[i]);
    }
    return low >= tolerance->min && high <= tolerance->max;
}

/* True only if the row passes; false means that it needs a closer look. */
static bool row_plainly_passes(const struct scan *scan, const uint8_t *expected,
                               const uint8_t *actual)
{
    size_t pixel_bits = (size_t)scan->shape.pixel_samples * scan->format->sample_bits;
    size_t start = scan->left * pixel_bits / 8;
    size_t count = divide_up(scan->right * pixel_bits, 8) - start;
    if (scan->tolerance.has_range && scan->format->sample_bits == 8)
        return bytes_within(expected + start, actual + start, count, &scan->tolerance);
    return within(&scan->tolerance, 0, 0) && memcmp(expected + start, actual + start, count) == 0;
}

static void note_failure(const struct scan *scan, size_t index, int y, double expected,
                         double actual)
{
    struct frame_difference *difference = scan->difference;
    if (difference->failures++ == 0) {
        const char *letters = scan->format->planes[scan->plane];
        difference->first = (struct sample_difference){
            .x = (int)(index / scan->shape.pixel_samples) << scan->shape.x_shift,
            .y = y << scan->shape.y_shift,
            .plane = scan->plane,
            .channel = letters[index % strlen(letters)],
            .expected = expected,
            .actual = actual,
        };
    }
    double error = expected == actual ? 0 : fabs(actual - expected);
    difference->largest = fmax(difference->largest, isnan(error) ? INFINITY : error);
}

static void compare_row(const struct scan *scan, int y, const uint8_t *expected_row,
                        const uint8_t *actual_row)
{
    int samples = scan->shape.pixel_samples;
    for (size_t x = scan->left; x < (size_t)scan->right; x++) {
        uint64_t failures = scan->difference->failures;
        for (size_t i = x * samples; i < (x + 1) * samples; i++) {
            double expected = frame_sample(scan->format, expected_row, i);
            double actual = frame_sample(scan->format, actual_row, i);
            if (!within(&scan->tolerance, expected, actual))
                note_failure(scan, i, y, expected, actual);
        }
        scan->difference->failed_pixels[scan->plane] += scan->difference->failures > failures;
    }
}

struct frame_difference frames_compare(const struct frame *expected, const struct frame *actual,
                                       vx_rectangle_t area, const struct frame_tolerance *tolerance)
{
    struct frame_difference difference = {0};
    if (area.start_x >= area.end_x || area.start_y >= area.end_y)
        return difference;

    const struct frame_format *format = actual->shape.format;
    for (int p = 0; p < frame_plane_count(format); p++) {
        /* A chroma sample counts if any pixel that shares it does. */
        struct plane_shape plane = frame_plane(&actual->shape, p);
        struct scan scan = {
            .format = format,
            .tolerance = tolerance_for(format, *tolerance),
            .plane = p,
            .shape = plane,
            .left = area.start_x >> plane.x_shift,
            .right = min_of(divide_up(area.end_x, 1 << plane.x_shift), plane.width),
            .difference = &difference,
        };
        int bottom = min_of(divide_up(area.end_y, 1 << plane.y_shift), plane.height);
        for (int y = area.start_y >> plane.y_shift; y < bottom; y++) {
            const uint8_t *expected_row = frame_row(expected, p, y);
            const uint8_t *actual_row = frame_row(actual, p, y);
            if (!row_plainly_passes(&scan, expected_row, actual_row))
                compare_row(&scan, y, expected_row, actual_row);
            difference.samples += (uint64_t)(scan.right - scan.left) * plane.pixel_samples;
        }
    }
    return difference;
}

void frames_describe(struct text *text, const struct frame_difference *difference,
                     const struct frame_format *format)
{
    const struct sample_difference *first = &difference->first;
    int digits = format->sample_bits == 64 ? 17 : frame_is_float(format) ? 9 : 10;

    text_printf(text, "first at x=%d, y=%d", first->x, first->y);
    if (frame_plane_count(format) > 1)
        text_printf(text, ", plane %d", first->plane);
    if (strlen(format->channels) > 1)
        text_printf(text, ", channel %c", first->channel);
    text_printf(text, ": expected %.*g, actual %.*g; ", digits, first->expected, digits,
                first->actual);
    text_printf(text, "%" PRIu64 " of %" PRIu64 " samples differ%s, largest error %.*g",
                difference->failures, difference->samples, difference->failures == 1 ? "s" : "",
                digits, difference->largest);
}
