#include "geometry/resize_sums.cl"

#define IS_ACROSS CONSTANT_3
#define CHANNELS  CONSTANT_4 /* which only matter going across */

/* One pass, with a work-item for each of the result's `width` x `height` samples. */
kernel void resize_samples(PLANE_ARG(source), PLANE_ARG(target), PLANE_ARG(table), int width,
                           int height)
{
    const struct plane source = PLANE(source);
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    struct weighing taps = taps_at(PLANE(table), IS_ACROSS ? x / CHANNELS : y);
    global const source_sample *tap =
        IS_ACROSS ? ROW(source_sample, source, y) + taps.first * CHANNELS + x % CHANNELS
                  : ROW(source_sample, source, taps.first) + x;
    int step = IS_ACROSS ? CHANNELS : source.stride / (int)sizeof *tap;
    weight sum = EMPTY_SUM;
    for (int k = 0; k < taps.count; k++, tap += step)
        sum += taps.weights[k] * (weight)*tap;
    store_sums(ROW(target_sample, PLANE(target), y) + x, finished((sums)sum), 1);
}
