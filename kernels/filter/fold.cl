/* What the kernels of square.c share. */
#include "common/samples.cl"
#include "filter/fold.h"

#define FOLDING    CONSTANT_0
#define PIXEL_LANE CONSTANT_1
#define RUN_LANE   CONSTANT_2

DEFINE_SAMPLE(run, RUN_LANE); /* what some samples of a row fold to */

/* Floats are ranked by the keys of rank_keys.h, and so are read as their bits. */
#define HAS_FLOATS (PIXEL_LANE == SAMPLE_LANE_F32)
#define HAS_KEYS   (HAS_FLOATS && RUN_LANE != SAMPLE_LANE_F32)
#define NAN_BITS   0x7fc00000
#define NAN_KEY    (FOLDING == FOLD_MIN ? INT_MIN : INT_MAX)

#if HAS_KEYS
DEFINE_SAMPLE(pixel, RUN_LANE);

/* Between the bits of a float and an integer that is in the same order, either way. */
INLINE run_v order_bits(run_v bits)
{
    return bits ^ (bits >> S32(31) & S32(INT_MAX));
}
#else
DEFINE_SAMPLE(pixel, PIXEL_LANE);
#endif

INLINE run_v folded(run_v a, run_v b)
{
    return FOLDING == FOLD_SUM ? a + b : FOLDING == FOLD_MIN ? MIN(a, b) : MAX(a, b);
}

INLINE int mirrored(int place, int size)
{
    uint period = max(2 * (size - 1), 1), phase = abs(place);
    phase = phase < period ? phase : phase % period;
    return min(phase, period - phase);
}

/*
 * Down the columns, a work-item has a block of `size` rows. On a CPU it is many lanes wide, so that
 * memory is read in long runs.
 */
#define CHUNK (SCHEDULE_GPU ? 1 : FOLD_CHUNK)

INLINE struct plane samples_of(struct plane pixels, int channels)
{
    pixels.width *= channels;
    return pixels;
}

struct block {
    int left, top, bottom;
    int steps; /* of LANES columns each */
};

INLINE struct block find_block(struct plane output, int size)
{
    int left = get_global_id(0) * CHUNK, top = get_global_id(1) * size;
    int steps = SCHEDULE_GPU ? 1 : (min(output.width - left, CHUNK) + LANES - 1) / LANES;
    struct block block = {left, top, min(top + size, output.height), steps};
    return block;
}

/* A row of what fold_rows() wrote. Under a constant border, its last stands for all outside. */
INLINE global const run_v *runs_of_row(struct plane runs, struct block block, int y, int height,
                                       bool is_mirror)
{
    if ((uint)y >= (uint)height)
        y = is_mirror              ? mirrored(y, height)
            : runs.height > height ? height
                                   : clamp(y, 0, height - 1);
    return (global const run_v *)(ROW(run, runs, y) + block.left);
}
