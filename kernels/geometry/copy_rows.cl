/* Moves whole pixels as they lie, on a CPU. Samples have at most 16 bits. */
#include "common/samples.cl"

DEFINE_SAMPLE(moved, CONSTANT_0);
#define PIXEL_SAMPLES CONSTANT_1
#define IS_REVERSED   CONSTANT_2
DEFINE_SAMPLE(filler, CONSTANT_3);

#define WHOLE_PIXELS (LANES / PIXEL_SAMPLES) /* in a vector */
#define REVERSED_INDEX(i, a, b, c) \
    ((WHOLE_PIXELS - 1 - (i) / PIXEL_SAMPLES % WHOLE_PIXELS) * PIXEL_SAMPLES + (i) % PIXEL_SAMPLES)

INLINE void fill_samples(global moved *to, int count, moved value)
{
    for (int i = 0; count >= LANES && i < count; i += LANES)
        LANES_AT(global, moved, to + min(i, count - LANES)) = REPEATED(moved, value);
    for (int i = 0; count < LANES && i < count; i++)
        to[i] = value;
}

/* `from` is the first pixel to be copied, which is the last of them in memory if reversed. */
INLINE void copy_pixels(global moved *to, global const moved *from, int count)
{
    int x = 0;
#if VECTOR_LANES && IS_REVERSED
    for (; x * PIXEL_SAMPLES + LANES <= count * PIXEL_SAMPLES; x += WHOLE_PIXELS) {
        moved_v run = LANES_AT(global, moved, from - (x + WHOLE_PIXELS - 1) * PIXEL_SAMPLES);
        LANES_AT(global, moved, to + x * PIXEL_SAMPLES) =
            __builtin_shufflevector(run, run, EACH_LANE(REVERSED_INDEX, , , ));
    }
#elif VECTOR_LANES
    int last = count * PIXEL_SAMPLES - LANES;
    if (last >= 0) {
        for (int i = 0; i < last; i += LANES)
            LANES_AT(global, moved, to + i) = LANES_AT(global, moved, from + i);
        LANES_AT(global, moved, to + last) = LANES_AT(global, moved, from + last);
        return;
    }
#endif
    for (; x < count; x++) {
        UNROLLED_FOR(int c = 0; c < PIXEL_SAMPLES; c++)
            to[x * PIXEL_SAMPLES + c] = from[(IS_REVERSED ? -x : x) * PIXEL_SAMPLES + c];
    }
}

/* A work-item has a band of rows. What is outside the source gets the first sample of `fill`. */
kernel void copy_rows(PLANE_ARG(source), int left, int top, int y_step, PLANE_ARG(fill), int rows,
                      PLANE_ARG(target))
{
    const struct plane source = PLANE(source), target = PLANE(target);
    const moved lowest = LOWEST(moved), highest = ~lowest;
    const float wanted = SCALAR(filler, fill);
    const moved value = isnan(wanted) ? 0 : rint(clamp(wanted, (float)lowest, (float)highest));
    int first = get_global_id(0) * rows, start = max(-left, 0);
    int end = IS_REVERSED ? target.width : min(source.width - left, target.width);
    for (int y = first; y < min(first + rows, target.height); y++) {
        global moved *row = ROW(moved, target, y);
        int from = top + y * y_step;
        if ((uint)from >= (uint)source.height) {
            fill_samples(row, target.width * PIXEL_SAMPLES, value);
            continue;
        }
        fill_samples(row, start * PIXEL_SAMPLES, value);
        copy_pixels(row + start * PIXEL_SAMPLES,
                    ROW(moved, source, from) + (left + start) * PIXEL_SAMPLES, end - start);
        fill_samples(row + end * PIXEL_SAMPLES, (target.width - end) * PIXEL_SAMPLES, value);
    }
}
