#include "list/finish.cl"
#include "list/keypoint.cl"
#include "list/layout.h"
#include "list/runs.cl"

INLINE uint sum_between(global const uint *counts, int first, int end)
{
    uint sum = 0;
    for (int i = first; i < end; i++)
        sum += counts[i];
    return sum;
}

INLINE uint marks_before(struct plane counts, struct plane sums, int run)
{
    int group = run / TIER_SIZE, upper_group = group / TIER_SIZE;
    return sum_between(upper_tier(sums, counts.width), 0, upper_group) +
           sum_between(ROW(uint, sums, 0), upper_group * TIER_SIZE, group) +
           sum_between(ROW(uint, counts, 0), group * TIER_SIZE, run);
}

INLINE void write_item(struct plane array, uint place, int item, struct plane strengths, int x,
                       int y)
{
    if (item == ITEM_COORDINATES) {
        ARRAY_ITEMS(int2, array)[place] = (int2)(x, y);
        return;
    }
    struct keypoint keypoint = {x, y, 0, 0, 0, 1, 0};
    keypoint.strength =
        item == ITEM_KEYPOINT_U8 ? ROW(uchar, strengths, y)[x] - 1 : ROW(float, strengths, y)[x];
    ARRAY_ITEMS(struct keypoint, array)[place] = keypoint;
}

kernel void list_write(PLANE_ARG(marks), int left, int right, PLANE_ARG(counts), PLANE_ARG(sums),
                       PLANE_ARG(strengths), int item, int capacity, PLANE_ARG(array),
                       PLANE_ARG(total))
{
    const struct plane counts = PLANE(counts), sums = PLANE(sums);
    const struct plane array = PLANE(array), total = PLANE(total);
    int index = get_global_id(0);
    if (index >= counts.width)
        return;

    if (index == 0)
        finish_list(array, capacity, total, marks_before(counts, sums, counts.width));

    uint count = ROW(uint, counts, 0)[index];
    if (count == 0 || capacity == 0)
        return;
    uint place = marks_before(counts, sums, index), end = min(place + count, (uint)capacity);
    struct run run = find_run(PLANE(marks), index, left, right);
    for (int i = run.first; place < end; i++) {
        for (uint marks = marks_in_run(run, i); marks && place < end; marks &= marks - 1) {
            int x = 32 * i + lowest_bit(marks);
            write_item(array, place++, item, PLANE(strengths), x, run.y);
        }
    }
}
