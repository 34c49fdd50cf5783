/* A k-d tree in place: the middle entry is the root, and the entries on each side are a subtree. */
#include "vx/box_tree.h"

#include "base/arith.h"

static int compare_starts(const void *first, const void *second, void *axis)
{
    const struct box_entry *a = first, *b = second;
    vx_size p = a->box.start[*(int *)axis], q = b->box.start[*(int *)axis];
    return (p > q) - (p < q);
}

/* Gives the bounds of the entries, and the axis on which most of them fit side by side. */
static int measure(const struct box_entry *entries, int count, struct box *bounds)
{
    int best = 0;
    double most = 0;
    *bounds = entries[0].box;
    for (int axis = 0; axis < TENSOR_MAX_DIMS; axis++) {
        double lengths = 0;
        for (int i = 0; i < count; i++) {
            const struct box *box = &entries[i].box;
            bounds->start[axis] = min_of(bounds->start[axis], box->start[axis]);
            bounds->end[axis] = max_of(bounds->end[axis], box->end[axis]);
            lengths += box->end[axis] - box->start[axis];
        }
        double room = (bounds->end[axis] - bounds->start[axis]) / lengths;
        if (room > most) {
            best = axis;
            most = room;
        }
    }
    return best;
}

void box_tree_build(struct box_entry *entries, int count)
{
    if (count == 0)
        return;
    struct box bounds;
    int axis = measure(entries, count, &bounds), middle = count / 2;
    qsort_r(entries, count, sizeof *entries, compare_starts, &axis);
    entries[middle].bounds = bounds;
    box_tree_build(entries, middle);
    box_tree_build(entries + middle + 1, count - middle - 1);
}

bool box_tree_search(const struct box_entry *entries, int count, const struct box *box,
                     bool (*visit)(const void *item, const void *context), const void *context)
{
    int middle = count / 2;
    if (count == 0 || !box_meets(&entries[middle].bounds, box))
        return true;
    if (box_meets(&entries[middle].box, box) && !visit(entries[middle].item, context))
        return false;
    return box_tree_search(entries, middle, box, visit, context) &&
           box_tree_search(entries + middle + 1, count - middle - 1, box, visit, context);
}
