#include "list/bits.cl"
#include "list/finish.cl"
#include "statistics/minmaxloc_pixels.cl"

/* Appends the places of a value in one row to a list, while it has room. Returns its length. */
INLINE uint search_row(global int2 *places, uint count, uint capacity, struct plane image, int y,
                       struct area area, sample_type wanted)
{
    for (int x = area.left; x < area.right && count < capacity; x += LANES) {
        uint bits =
            lanes_where(load_samples(ROW(sample_type, image, y) + x) == (sample_lanes)wanted);
        for (bits &= low_bits(area.right - x); bits && count < capacity; bits &= bits - 1)
            places[count++] = (int2)(x + lowest_bit(bits), y);
    }
    return count;
}

/* `side` is 0 for the minimum and 1 for the maximum. Only rows that have it are read again. */
OUT_OF_LINE void report_extreme(struct plane image, struct area area,
                                global const struct row_extremes *rows, int side,
                                struct plane value, struct plane array, uint capacity,
                                struct plane total)
{
    int best = side ? SAMPLE_MIN : SAMPLE_MAX;
    for (int y = area.top; y < area.bottom; y++)
        best = side ? max(best, rows[y].values[1]) : min(best, rows[y].values[0]);
    *ROW(sample_type, value, 0) = best;

    uint listed = 0, counted = 0;
    for (int y = area.top; y < area.bottom; y++) {
        if (rows[y].values[side] != best)
            continue;
        listed = search_row(ARRAY_ITEMS(int2, array), listed, capacity, image, y, area, best);
        counted += rows[y].counts[side];
    }
    finish_list(array, capacity, total, max(listed, counted));
}

#define EXTREME_ARGS(name) \
    PLANE_ARG(name##_value), PLANE_ARG(name##_array), int name##_capacity, PLANE_ARG(name##_total)
#define EXTREME(name) PLANE(name##_value), PLANE(name##_array), name##_capacity, PLANE(name##_total)

kernel void minmax_search(PLANE_ARG(image), int left, int top, int right, int bottom,
                          PLANE_ARG(extremes), EXTREME_ARGS(low), EXTREME_ARGS(high))
{
    struct area area = {left, top, right, bottom};
    global const struct row_extremes *rows = ROW(struct row_extremes, PLANE(extremes), 0);
    if (get_global_id(0) == 0)
        report_extreme(PLANE(image), area, rows, 0, EXTREME(low));
    else
        report_extreme(PLANE(image), area, rows, 1, EXTREME(high));
}
