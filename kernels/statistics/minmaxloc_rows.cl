#include "list/bits.cl"
#include "statistics/minmaxloc_pixels.cl"

/* The MIN or MAX of all the lanes of a variable, which is spoiled. */
#if VECTOR_LANES
#define PARTNER(i, apart, b, c) ((i) ^ (apart))
#define PAIR_LANES(order, x, apart) \
    ((x) = order(x, __builtin_shufflevector(x, x, EACH_LANE(PARTNER, apart, , ))))
#define ACROSS_LANES(order, x)                                                   \
    (PAIR_LANES(order, x, 16), PAIR_LANES(order, x, 8), PAIR_LANES(order, x, 4), \
     PAIR_LANES(order, x, 2), PAIR_LANES(order, x, 1))[0]
#else
#define ACROSS_LANES(order, x) (x)
#endif

/* The least and the greatest of at least one pixel. */
INLINE short2 extremes_of(global const sample_type *pixels, int count)
{
    /* The last vector may overlap the others; in a short row, its spare lanes repeat a pixel. */
    sample_lanes last = load_samples(pixels + max(count - LANES, 0));
    if (count < LANES)
        last = SELECT(LANE_INDICES < S32(count), last, (sample_lanes)pixels[0]);

    sample_lanes least = last, greatest = last;
#pragma unroll 4
    for (long x = 0; x < count - LANES; x += LANES) {
        least = MIN(least, load_samples(pixels + x));
        greatest = MAX(greatest, load_samples(pixels + x));
    }
    return (short2)(ACROSS_LANES(MIN, least), ACROSS_LANES(MAX, greatest));
}

INLINE int count_equal(global const sample_type *pixels, int count, sample_type wanted)
{
    int found = 0;
    long x = 0;
#pragma unroll 4
    for (; x < count - LANES; x += LANES)
        found += popcount(lanes_where(load_samples(pixels + x) == (sample_lanes)wanted));
    uint last = lanes_where(load_samples(pixels + x) == (sample_lanes)wanted);
    return found + popcount(last & low_bits(count - x));
}

/* What an earlier row beats is no extreme of the image, and so is not counted. */
OUT_OF_LINE void survey_rows(struct plane image, struct area area, bool is_counted,
                             global struct row_extremes *rows)
{
    short least = SHRT_MAX, greatest = SHRT_MIN;
    for (int y = area.top, width = area.right - area.left; y < area.bottom; y++) {
        global const sample_type *pixels = ROW(sample_type, image, y) + area.left;
        short2 found = extremes_of(pixels, width);
        least = min(least, found.x);
        greatest = max(greatest, found.y);
        struct row_extremes row = {{found.x, found.y}};
        if (is_counted && found.x == least)
            row.counts[0] = count_equal(pixels, width, least);
        if (is_counted && found.y == greatest)
            row.counts[1] = count_equal(pixels, width, greatest);
        rows[y] = row;
    }
}

kernel void minmax_rows(PLANE_ARG(image), int left, int top, int right, int bottom, int is_counted,
                        PLANE_ARG(extremes))
{
    int band = (bottom - top + get_global_size(0) - 1) / get_global_size(0);
    int first = top + get_global_id(0) * band;
    struct area area = {left, first, right, min(first + band, bottom)};
    survey_rows(PLANE(image), area, is_counted, ROW(struct row_extremes, PLANE(extremes), 0));
}
