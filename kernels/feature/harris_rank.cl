/*
 * A merge sort by one work-group. Each work-item makes its own share of every pass's output.
 * A key has the complement of a positive strength's bits above the candidate's index, so that no
 * two are equal and the smallest is the best.
 */
#include "list/keypoint.cl"

/* How many of the first `count` keys of a merge of `a` and `b` come from `a`. */
INLINE uint split_merge(global const ulong *a, uint a_length, global const ulong *b, uint b_length,
                        uint count)
{
    uint low = count - min(count, b_length), high = min(count, a_length);
    while (low < high) {
        uint middle = (low + high) / 2;
        if (a[middle] < b[count - middle - 1])
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Makes keys [first, end) of the merges of each two sorted runs of `run` keys, a power of 2. */
INLINE void merge_runs(global ulong *to, global const ulong *from, uint count, uint run, uint first,
                       uint end)
{
    while (first < end) {
        uint start = first & -(2 * run);
        uint middle = min(start + run, count), stop = min(start + 2 * run, count);
        uint taken =
            split_merge(from + start, middle - start, from + middle, stop - middle, first - start);
        uint a = start + taken, b = middle + (first - start - taken);
        for (uint last = min(stop, end); first < last; first++) {
            ulong from_a = a < middle ? from[a] : ULONG_MAX,
                  from_b = b < stop ? from[b] : ULONG_MAX;
            to[first] = min(from_a, from_b);
            a += from_a < from_b;
            b += from_b < from_a;
        }
    }
}

INLINE global ulong *half_of(struct plane keys, int index)
{
    return ROW(ulong, keys, index * (keys.height / 2));
}

/* Passes go back and forth between the halves of `keys`, and end in the first. */
kernel void harris_rank(PLANE_ARG(candidates), PLANE_ARG(keys))
{
    const struct plane candidates = PLANE(candidates), keys = PLANE(keys);
    uint count = ARRAY_LENGTH(candidates), share = (count + GROUP_ITEMS - 1) / GROUP_ITEMS;
    uint first = min(GROUP_ITEM * share, count), end = min(first + share, count);
    int passes = count > 1 ? 32 - clz(count - 1) : 0;

    for (uint i = first; i < end; i++) {
        uint strength = as_uint(ARRAY_ITEMS(struct keypoint, candidates)[i].strength);
        half_of(keys, passes % 2)[i] = (ulong)~strength << 32 | i;
    }
    for (int pass = 0; pass < passes; pass++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        int from = (passes - pass) % 2;
        merge_runs(half_of(keys, !from), half_of(keys, from), count, 1u << pass, first, end);
    }
}
