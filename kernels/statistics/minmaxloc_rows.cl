#include "statistics/minmaxloc_pixels.cl"

#if VECTOR_LANES
#define ACROSS_LANES(order, x)                                                                    \
    ({                                                                                            \
        pixelv folded = x;                                                                        \
        folded = order(folded, __builtin_shufflevector(folded, folded, EACH_LANE(FLIP, 16, , ))); \
        folded = order(folded, __builtin_shufflevector(folded, folded, EACH_LANE(FLIP, 8, , )));  \
        folded = order(folded, __builtin_shufflevector(folded, folded, EACH_LANE(FLIP, 4, , )));  \
        folded = order(folded, __builtin_shufflevector(folded, folded, EACH_LANE(FLIP, 2, , )));  \
        order(folded, __builtin_shufflevector(folded, folded, EACH_LANE(FLIP, 1, , )))[0];        \
    })
#define FLIP(i, bit, b, c) ((i) ^ (bit))
#else
#define ACROSS_LANES(order, x) (x)
#endif

/* The least and the greatest of at least one pixel. */
INLINE short2 extremes_of(global const pixel *pixels, int count)
{
    /* The last vector may overlap the others; in a short row, its spare lanes repeat a pixel. */
    pixelv last = load_pixels(pixels + max(count - LANES, 0));
    if (count < LANES)
        last = SELECT(LANE_INDICES < S32(count), last, (pixelv)pixels[0]);

    pixelv least = last, greatest = last;
#pragma unroll 4
    for (long x = 0; x < count - LANES; x += LANES) {
        least = MIN(least, load_pixels(pixels + x));
        greatest = MAX(greatest, load_pixels(pixels + x));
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
        short2 found = extremes_of(ROW(pixel, PLANE(image), y) + left, right - left);
        ROW(short, PLANE(extremes), 0)[y] = found.x;
        ROW(short, PLANE(extremes), 1)[y] = found.y;
    }
}
