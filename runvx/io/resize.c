/* Bicubic resizing: Keys's kernel with a = -3/4, pixel centres aligned, edges replicated. */
#include <stdlib.h>

#include "base/arith.h"
#include "io/numbers.h"

enum {
    TAPS = 4,
    WEIGHT_BITS = 11,
    ONE = 1 << WEIGHT_BITS
};

/* The source pixels that make one target pixel, along one axis. */
struct taps {
    int index[TAPS];
    int weight[TAPS];
};

/* `distance` and the result are in units of 1/ONE. */
static int cubic(int64_t distance)
{
    int64_t d = distance, one = ONE;
    int64_t times_four = d <= one ? (5 * d - 9 * one) * d * d + 4 * one * one * one
                                  : -3 * (d - one) * (d - 2 * one) * (d - 2 * one);
    return (times_four + 2 * one * one) >> (2 * WEIGHT_BITS + 2);
}

static struct taps taps_at(int target, int target_size, int source_size)
{
    /* Where the target's centre falls, plus one pixel to keep it positive. */
    int64_t position = (2 * (int64_t)target + 1) * source_size * (ONE / 2) / target_size + ONE / 2;
    int64_t first = position / ONE - 2, fraction = position % ONE;

    struct taps taps;
    int total = 0;
    for (int i = 0; i < TAPS; i++) {
        taps.index[i] = min_of(max_of(first + i, 0), source_size - 1);
        taps.weight[i] = cubic(llabs((i - 1) * ONE - fraction));
        total += taps.weight[i];
    }
    taps.weight[1] += ONE - total; /* a flat area must stay flat */
    return taps;
}

static void blend_rows(int32_t *blended, const struct picture *from, struct taps rows)
{
    size_t count = picture_row_samples(from);
    for (size_t at = 0; at < count; at++) {
        int32_t sum = 0;
        for (int i = 0; i < TAPS; i++)
            sum += rows.weight[i] * picture_get(from, rows.index[i] * count + at);
        blended[at] = sum;
    }
}

static void blend_columns(struct picture *to, int y, const int32_t *blended,
                          const struct taps *columns)
{
    size_t at = y * picture_row_samples(to), channels = to->channels;
    for (const struct taps *taps = columns; taps < columns + to->width; taps++) {
        for (size_t channel = 0; channel < channels; channel++) {
            int64_t sum = ONE * ONE / 2;
            for (int i = 0; i < TAPS; i++)
                sum += (int64_t)taps->weight[i] * blended[taps->index[i] * channels + channel];
            picture_set(to, at++, min_of(max_of(sum, 0) >> 2 * WEIGHT_BITS, to->max));
        }
    }
}

/* A sample of no weight stays out, lest a NaN or an infinity in it spread. */
static void blend_numbers(struct picture *to, int y, const struct picture *from, struct taps rows,
                          const struct taps *columns)
{
    size_t count = picture_row_samples(to), channels = to->channels;
    for (size_t at = 0; at < count; at++) {
        const struct taps *taps = &columns[at / channels];
        double sum = 0;
        for (int i = 0; i < TAPS * TAPS; i++) {
            int weight = rows.weight[i / TAPS] * taps->weight[i % TAPS];
            size_t pixel = (size_t)rows.index[i / TAPS] * from->width + taps->index[i % TAPS];
            if (weight != 0)
                sum += weight * picture_number(from, pixel * channels + at % channels);
        }
        picture_set_number(to, y * count + at, sum / (ONE * ONE));
    }
}

bool picture_resize(struct picture *picture, int width, int height)
{
    struct picture resized = *picture;
    resized.width = width;
    resized.height = height;
    struct taps *columns = calloc(width, sizeof *columns);
    int32_t *blended = calloc(picture_row_samples(picture), sizeof *blended);
    bool ok = columns && blended && picture_allocate(&resized);
    if (ok) {
        for (int x = 0; x < width; x++)
            columns[x] = taps_at(x, width, picture->width);
        for (int y = 0; y < height; y++) {
            struct taps rows = taps_at(y, height, picture->height);
            if (picture->type) {
                blend_numbers(&resized, y, picture, rows, columns);
            } else {
                blend_rows(blended, picture, rows);
                blend_columns(&resized, y, blended, columns);
            }
        }
        picture_free(picture);
        *picture = resized;
    }
    free(blended);
    free(columns);
    return ok;
}
