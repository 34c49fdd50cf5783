/*
 * Van Herk's, and Gil and Werman's, method. The windows of a block all hold one row, the pivot. So
 * each is a fold from there upwards, which waits in the output, with a fold from there downwards.
 */
#include "filter/fold.cl"

/* Changes no fold that has the pivot in it. */
INLINE run_v neutral(run_v pivot)
{
    return FOLDING == FOLD_SUM ? REPEATED(run, -0.0f) : pivot;
}

/* Only floats are summed here, and they give their mean. */
INLINE run_v pixels_of_fold(run_v all, int size)
{
#if HAS_KEYS
    return SELECT(all == S32(NAN_KEY), S32(NAN_BITS), order_bits(all));
#elif HAS_FLOATS
    run_v mean = DIVIDE_F32(all, F32(size * size));
    return SELECT(mean == mean, mean, F32(as_float(NAN_BITS)));
#else
    return all;
#endif
}

kernel void fold_columns(PLANE_ARG(runs), int size, int channels, int is_mirror, PLANE_ARG(output))
{
    const struct plane runs = PLANE(runs), output = samples_of(PLANE(output), channels);
    const struct block block = find_block(output, size);
    if (block.left >= output.width || block.top >= output.height)
        return;

    int radius = size / 2, height = output.height;
    global const run_v *pivot = runs_of_row(runs, block, block.top + radius, height, is_mirror);
    run_v so_far[CHUNK / LANES];
    for (int i = 0; i < block.steps; i++)
        so_far[i] = neutral(pivot[i]);
    for (int y = block.top + size - 1; y >= block.top; y--) {
        global const run_v *first = runs_of_row(runs, block, y - radius, height, is_mirror);
        for (int i = 0; i < block.steps; i++) {
            so_far[i] = folded(so_far[i], first[i]);
            if (y < height)
                STORE_WITHIN(run, output, block.left + i * LANES, y, so_far[i]);
        }
    }

    for (int i = 0; i < block.steps; i++)
        so_far[i] = neutral(pivot[i]);
    for (int y = block.top; y < block.bottom; y++) {
        global const run_v *upwards = (global const run_v *)(ROW(run, output, y) + block.left);
        global const run_v *next = runs_of_row(runs, block, y + radius + 1, height, is_mirror);
        for (int i = 0; i < block.steps; i++) {
            STORE_WITHIN(run, output, block.left + i * LANES, y,
                         pixels_of_fold(folded(upwards[i], so_far[i]), size));
            so_far[i] = folded(so_far[i], next[i]);
        }
    }
}
