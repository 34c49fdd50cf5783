#include "list/bits.cl"
#include "list/finish.cl"
#include "statistics/minmaxloc_pixels.cl"

/* A list being written; `count` goes on beyond its capacity. */
struct places {
    global int2 *items;
    uint count, capacity;
};

INLINE void search_row(struct places *places, struct plane image, int y, int left, int right,
                       sample_type wanted)
{
    for (int x = left; x < right; x += LANES) {
        uint bits =
            lanes_where(load_samples(ROW(sample_type, image, y) + x) == (sample_lanes)wanted);
        bits &= low_bits(right - x);
        for (; places->count < places->capacity && bits; bits &= bits - 1)
            places->items[places->count++] = (int2)(x + lowest_bit(bits), y);
        places->count += popcount(bits);
    }
}

#define EXTREME_ARGS(name)                                                 \
    PLANE_ARG(name##_value), PLANE_ARG(name##_array), int name##_capacity, \
        PLANE_ARG(name##_total), int name##_is_counted

/* Work-item 0 finds the minimum and 1 the maximum. Each reads only the rows that have it. */
kernel void minmax_search(PLANE_ARG(image), int left, int top, int right, int bottom,
                          PLANE_ARG(extremes), EXTREME_ARGS(low), EXTREME_ARGS(high))
{
    bool is_high = get_global_id(0);
    global const short *rows = ROW(short, PLANE(extremes), is_high);
    short best = is_high ? SAMPLE_MIN : SAMPLE_MAX;
    for (int y = top; y < bottom; y++)
        best = is_high ? max(best, rows[y]) : min(best, rows[y]);
    *ROW(sample_type, is_high ? PLANE(high_value) : PLANE(low_value), 0) = best;

    const struct plane array = is_high ? PLANE(high_array) : PLANE(low_array);
    struct places places = {ARRAY_ITEMS(int2, array), 0, is_high ? high_capacity : low_capacity};
    uint enough = (is_high ? high_is_counted : low_is_counted) ? UINT_MAX : places.capacity;
    for (int y = top; y < bottom && places.count < enough; y++) {
        if (rows[y] == best)
            search_row(&places, PLANE(image), y, left, right, best);
    }
    finish_list(array, places.capacity, is_high ? PLANE(high_total) : PLANE(low_total),
                places.count);
}
