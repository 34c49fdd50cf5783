/*
 * A plane of marks is cut into runs, one for each work-item, numbered in raster order. Their counts
 * are summed by groups of TIER_SIZE, and those again, so that any run finds how many marks come
 * before it in a few steps and with no barrier.
 */
#include "list/bits.cl"
#include "list/layout.h"

/* Pixels [left, right) of row y, which are in blocks [first, last] of 32. */
struct run {
    global const uint8 *blocks;
    int y, left, right, first, last;
};

INLINE struct run find_run(struct plane marks, int index, int left, int right)
{
    int length = SCHEDULE_GPU ? GPU_RUN_PIXELS : marks.width;
    int runs_per_row = (marks.width + length - 1) / length;
    int y = index / runs_per_row, x = index % runs_per_row * length;
    left = max(left, x);
    right = min(right, x + length);
    struct run run = {ROW(uint8, marks, y), y, left, right, left >> 5, (right - 1) >> 5};
    return run;
}

/* A bit for each mark of block i that is inside the run. */
INLINE uint marks_in_run(struct run run, int i)
{
    uint marks = nonzero_bytes(run.blocks[i]) & low_bits(run.right - 32 * i);
    return i == run.first ? marks & UINT_MAX << (run.left & 31) : marks;
}

INLINE global uint *upper_tier(struct plane sums, int runs)
{
    return ROW(uint, sums, 0) + (runs + TIER_SIZE - 1) / TIER_SIZE;
}
