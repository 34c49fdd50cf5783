/* Running sums of integers. The fourth constant is the lane that holds a whole window's. */
#include "filter/fold.cl"

DEFINE_SAMPLE(window_sum, CONSTANT_3);

/* The estimate is the answer or one less. An area is odd, so there are no ties. */
INLINE pixel_v nearest_mean(window_sum_v sum, int area, float share)
{
    /* Raised, so that cutting towards zero rounds down for negative pixels too. */
    s32v estimate = to_s32(to_f32(sum) * F32(share) + F32(32768.25f)) - S32(32768);
    window_sum_v rest = sum - CONVERT(window_sum, estimate) * REPEATED(window_sum, area);
    return CONVERT(pixel,
                   SELECT(rest > REPEATED(window_sum, area / 2), estimate + S32(1), estimate));
}

kernel void mean_columns(PLANE_ARG(runs), int size, int channels, int is_mirror, PLANE_ARG(output))
{
    const struct plane runs = PLANE(runs), output = samples_of(PLANE(output), channels);
    const struct block block = find_block(output, size);
    if (block.left >= output.width || block.top >= output.height)
        return;

    int radius = size / 2, height = output.height;
    window_sum_v sums[CHUNK / LANES];
    for (int i = 0; i < block.steps; i++)
        sums[i] = REPEATED(window_sum, 0);
    for (int y = block.top - radius; y < block.top + radius; y++) {
        global const run_v *row = runs_of_row(runs, block, y, height, is_mirror);
        for (int i = 0; i < block.steps; i++)
            sums[i] += CONVERT(window_sum, row[i]);
    }

    float share = 1.0f / (size * size);
    for (int y = block.top; y < block.bottom; y++) {
        global const run_v *first = runs_of_row(runs, block, y - radius, height, is_mirror);
        global const run_v *last = runs_of_row(runs, block, y + radius, height, is_mirror);
        for (int i = 0; i < block.steps; i++) {
            window_sum_v sum = sums[i] + CONVERT(window_sum, last[i]);
            sums[i] = sum - CONVERT(window_sum, first[i]);
            STORE_WITHIN(pixel, output, block.left + i * LANES, y,
                         nearest_mean(sum, size * size, share));
        }
    }
}
