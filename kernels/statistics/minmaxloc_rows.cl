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

/* Row 0 of `extremes` gets each row's least pixel, and row 1 its greatest. */
kernel void minmax_rows(PLANE_ARG(image), int left, int top, int right, int bottom,
                        PLANE_ARG(extremes))
{
    int band = (bottom - top + get_global_size(0) - 1) / get_global_size(0);
    int first = top + get_global_id(0) * band;
    for (int y = first; y < min(first + band, bottom); y++) {
        short2 found = extremes_of(ROW(sample_type, PLANE(image), y) + left, right - left);
        ROW(short, PLANE(extremes), 0)[y] = found.x;
        ROW(short, PLANE(extremes), 1)[y] = found.y;
    }
}
