/*
 * Keeps each ranked candidate that is not too near a better one that was kept. One work-group takes
 * them a batch at a time, one for each work-item. Those of earlier batches are found through a
 * grid whose cells are too small to hold two; those of the same batch, in local memory.
 */
#include "list/finish.cl"
#include "list/keypoint.cl"

#define MAX_BATCH CONSTANT_0

enum verdict {
    DROPPED,
    UNDECIDED,
    KEPT
};

struct batch {
    int2 places[MAX_BATCH];
    int verdicts[MAX_BATCH];
};

struct grid {
    global int2 *cells; /* (0, 0), where no corner can be, if empty */
    int2 size;
    int side;
    int reach;  /* the most that near points differ along an axis */
    long limit; /* near points have a squared distance below this */
};

INLINE struct grid make_grid(struct plane cells, int width, int height, float distance)
{
    distance = distance > 0 ? fmin(distance, (float)(width + height)) : 0;
    /* Candidates are never neighbours, so a side of 2 always serves. */
    int side = max((int)(distance * 0.7f), 2);
    struct grid grid = {ROW(int2, cells, 0), ((int2)(width, height) + side - 1) / side, side,
                        (int)distance, (long)ceil(distance * distance)};
    return grid;
}

INLINE global int2 *cell_at(const struct grid *grid, int2 cell)
{
    return grid->cells + (long)cell.y * grid->size.x + cell.x;
}

INLINE bool is_near(const struct grid *grid, int2 a, int2 b)
{
    long dx = a.x - b.x, dy = a.y - b.y;
    return dx * dx + dy * dy < grid->limit;
}

INLINE bool is_crowded(const struct grid *grid, int2 place)
{
    int2 first = max(place - grid->reach, (int2)0) / grid->side;
    int2 last = min((place + grid->reach) / grid->side, grid->size - 1);
    bool has_neighbour = false;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            int2 other = *cell_at(grid, (int2)(x, y));
            has_neighbour |= (other.x != 0) & is_near(grid, place, other);
        }
    }
    return has_neighbour;
}

/* This work-item's verdict, given those so far on the better candidates of its batch. */
INLINE int judge(const struct grid *grid, local const struct batch *batch)
{
    int best_rival = DROPPED;
    for (int i = 0; i < GROUP_ITEM; i++) {
        if (is_near(grid, batch->places[GROUP_ITEM], batch->places[i]))
            best_rival = max(best_rival, batch->verdicts[i]);
    }
    return best_rival == DROPPED ? KEPT : best_rival == KEPT ? DROPPED : UNDECIDED;
}

INLINE int count_verdicts(local const struct batch *batch, int end, int verdict)
{
    int count = 0;
    for (int i = 0; i < end; i++)
        count += batch->verdicts[i] == verdict;
    return count;
}

/* Each round decides at least the best candidate that was undecided. */
INLINE void decide(const struct grid *grid, local struct batch *batch)
{
    do {
        int verdict = batch->verdicts[GROUP_ITEM];
        if (verdict == UNDECIDED)
            verdict = judge(grid, batch);
        GROUP_BARRIER();
        batch->verdicts[GROUP_ITEM] = verdict;
        GROUP_BARRIER();
    } while (count_verdicts(batch, GROUP_ITEMS, UNDECIDED) > 0);
}

/* Without `is_counted` it stops once `corners` is full, and `total` is a dummy. */
kernel void harris_pick(PLANE_ARG(candidates), PLANE_ARG(keys), PLANE_ARG(cells), int width,
                        int height, PLANE_ARG(min_distance), PLANE_ARG(corners), uint capacity,
                        PLANE_ARG(total), int is_counted)
{
    local struct batch batch;
    const struct plane candidates = PLANE(candidates), corners = PLANE(corners);
    const struct grid grid = make_grid(PLANE(cells), width, height, SCALAR(float, min_distance));
    for (long i = GROUP_ITEM; i < (long)grid.size.x * grid.size.y; i += GROUP_ITEMS)
        grid.cells[i] = 0;

    uint count = ARRAY_LENGTH(candidates), kept = 0;
    for (uint first = 0; first < count && (is_counted || kept < capacity); first += GROUP_ITEMS) {
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        uint rank = first + GROUP_ITEM, index = ROW(ulong, PLANE(keys), 0)[min(rank, count - 1)];
        global const struct keypoint *candidate = ARRAY_ITEMS(struct keypoint, candidates) + index;
        int2 place = (int2)(candidate->x, candidate->y);
        batch.places[GROUP_ITEM] = place;
        batch.verdicts[GROUP_ITEM] =
            rank >= count || is_crowded(&grid, place) ? DROPPED : UNDECIDED;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        decide(&grid, &batch);

        if (batch.verdicts[GROUP_ITEM] == KEPT) {
            *cell_at(&grid, place / grid.side) = place;
            uint slot = kept + count_verdicts(&batch, GROUP_ITEM, KEPT);
            if (slot < capacity)
                ARRAY_ITEMS(struct keypoint, corners)[slot] = *candidate;
        }
        kept += count_verdicts(&batch, GROUP_ITEMS, KEPT);
    }
    if (GROUP_ITEM == 0)
        finish_list(corners, capacity, PLANE(total), kept);
}
