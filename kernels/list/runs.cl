/*
 * A plane of marks is cut into runs, one for each work-item, numbered in raster order. Their counts
 * are summed by groups of TIER_SIZE, and those again, so that any run finds how many marks come
 * before it in a few steps and with no barrier.
 */
#define TIER_SIZE 64

/* Pixels [left, right) of row y, which are in words [first, last] of it. */
struct run {
    global const ulong *words;
    int y, left, right, first, last;
};

INLINE struct run find_run(struct plane marks, int index, int left, int right)
{
    int length = SCHEDULE_GPU ? 64 : marks.width;
    int runs_per_row = (marks.width + length - 1) / length;
    int y = index / runs_per_row, x = index % runs_per_row * length;
    left = max(left, x);
    right = min(right, x + length);
    struct run run = {ROW(ulong, marks, y), y, left, right, left >> 3, (right - 1) >> 3};
    return run;
}

/* The top bit of each byte that is not 0. */
INLINE ulong marked_bytes(ulong word)
{
    const ulong low_bits = 0x7f7f7f7f7f7f7f7f;
    return (((word & low_bits) + low_bits) | word) & ~low_bits;
}

/* The same for word i, less what is outside the run. */
INLINE ulong marks_in_run(struct run run, int i)
{
    ulong marks = marked_bytes(run.words[i]);
    if (i == run.first)
        marks &= ULONG_MAX << 8 * (run.left & 7);
    if (i == run.last)
        marks &= ULONG_MAX >> 8 * (-run.right & 7);
    return marks;
}

INLINE global uint *upper_tier(struct plane sums, int runs)
{
    return ROW(uint, sums, 0) + (runs + TIER_SIZE - 1) / TIER_SIZE;
}
