#include "ops/ranks.h"

#include <math.h>

static int by_level(const void *first, const void *second, void *image)
{
    double a = level_from_bits(image, *(const int64_t *)first),
           b = level_from_bits(image, *(const int64_t *)second);
    if (isnan(a) || isnan(b))
        return !!isnan(a) - !!isnan(b);
    return a == b ? !!signbit(b) - !!signbit(a) : (a > b) - (a < b);
}

/* Sorting would take most of the tests' time. */
static int64_t byte_of_rank(const int64_t *pixels, int count, int rank)
{
    int counts[256] = {0}, level = 0;
    for (int i = 0; i < count; i++)
        counts[pixels[i]]++;
    while (rank >= counts[level])
        rank -= counts[level++];
    return level;
}

int64_t pixel_of_rank(const struct value *image, int64_t *pixels, int count, int rank)
{
    if (image->format == U8 || image->format == U1)
        return byte_of_rank(pixels, count, rank);
    qsort_r(pixels, count, sizeof *pixels, by_level, (void *)image);
    bool nan_wins = rank == 0 && isnan(level_from_bits(image, pixels[count - 1]));
    return nearest_pixel(image, level_from_bits(image, pixels[nan_wins ? count - 1 : rank]));
}
