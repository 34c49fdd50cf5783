/*
 * One work-group takes the best box that is left, again and again. Each work-item looks after every
 * GROUP_ITEMS-th candidate, and closes up its own as they go, so a turn costs only what is left.
 */
#include "boxes/list.cl"

#define MAX_PICKERS CONSTANT_0

INLINE float shared_length(float start, float end, float other_start, float other_end)
{
    float length =
        (other_end < end ? other_end : end) - (other_start > start ? other_start : start);
    return length > 0 ? length : 0;
}

INLINE bool is_suppressed(struct box box, struct box winner, float most_overlap)
{
    float shared = shared_length(box.left, box.right, winner.left, winner.right) *
                   shared_length(box.top, box.bottom, winner.top, winner.bottom);
    float both = (winner.right - winner.left) * (winner.bottom - winner.top) +
                 (box.right - box.left) * (box.bottom - box.top) - shared;
    return box.index == winner.index ||
           (box.label == winner.label && shared > 0 && float_divide(shared, both) > most_overlap);
}

/* A score of NaN stands for no box. */
INLINE bool outranks(struct box box, struct box other)
{
    return isnan(other.score) || box.score > other.score ||
           (box.score == other.score && box.index < other.index);
}

kernel void nms_pick(PLANE_ARG(output), PLANE_ARG(candidates), int count, int most,
                     float most_overlap)
{
    local struct box best[MAX_PICKERS];
    global struct box *own = ROW(struct box, PLANE(candidates), 0) + GROUP_ITEM;
    int left = (count - GROUP_ITEM + GROUP_ITEMS - 1) / GROUP_ITEMS, kept = 0;
    struct box winner = {0, 0, 0, 0, 0, UINT_MAX, UINT_MAX};
    for (; kept < most; kept++) {
        struct box own_best = {0, 0, 0, 0, NAN, 0, 0};
        int rest = 0;
        for (int i = 0; i < left; i++) {
            struct box box = own[i * GROUP_ITEMS];
            if (isnan(box.score) || is_suppressed(box, winner, most_overlap))
                continue;
            own[rest++ * GROUP_ITEMS] = box;
            if (outranks(box, own_best))
                own_best = box;
        }
        left = rest;
        best[GROUP_ITEM] = own_best;
        GROUP_BARRIER();
        for (int apart = GROUP_ITEMS / 2; apart > 0; apart /= 2) {
            if (GROUP_ITEM < apart && outranks(best[GROUP_ITEM + apart], best[GROUP_ITEM]))
                best[GROUP_ITEM] = best[GROUP_ITEM + apart];
            GROUP_BARRIER();
        }
        winner = best[0];
        GROUP_BARRIER();
        if (isnan(winner.score))
            break;
        if (GROUP_ITEM == 0)
            ARRAY_ITEMS(struct box, PLANE(output))[kept] = winner;
    }
    if (GROUP_ITEM == 0)
        ARRAY_LENGTH(PLANE(output)) = kept;
}
