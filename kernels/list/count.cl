#include "list/runs.cl"

INLINE uint count_marks(struct run run)
{
    if (run.left >= run.right)
        return 0;
    uint count = popcount(marks_in_run(run, run.first));
    for (int i = run.first + 1; i < run.last; i++)
        count += popcount(nonzero_bytes(run.blocks[i]));
    return run.last > run.first ? count + popcount(marks_in_run(run, run.last)) : count;
}

kernel void list_count(PLANE_ARG(marks), int left, int top, int right, int bottom,
                       PLANE_ARG(counts), PLANE_ARG(sums))
{
    const struct plane counts = PLANE(counts), sums = PLANE(sums);
    int index = get_global_id(0);
    if (index >= counts.width)
        return;

    struct run run = find_run(PLANE(marks), index, left, right);
    uint count = run.y >= top && run.y < bottom ? count_marks(run) : 0;
    ROW(uint, counts, 0)[index] = count;
    if (count > 0) {
        atomic_add(ROW(uint, sums, 0) + index / TIER_SIZE, count);
        atomic_add(upper_tier(sums, counts.width) + index / (TIER_SIZE * TIER_SIZE), count);
    }
}
