/*
 * As in a Fenwick tree, entry n (from 1) has the bounds of the run of entries that ends with it,
 * whose length is the lowest bit of n. A search skips a run whose bounds it misses. What was added
 * between two searches is sorted first, so that a run holds neighbours.
 */
#include "script/region_set.h"

#include "base/arith.h"

struct bounds {
    uintptr_t first_root, last_root;
    struct region region;
};

struct region_entry {
    struct region region;
    struct bounds run;
};

static int run_length(int number)
{
    return number & -number;
}

static int compare_entries(const void *first, const void *second)
{
    const struct region *a = first, *b = second;
    if (a->root != b->root)
        return (uintptr_t)a->root < (uintptr_t)b->root ? -1 : 1;
    for (int axis = AXIS_COUNT - 1; axis >= 0; axis--) {
        if (a->axes[axis].start != b->axes[axis].start)
            return a->axes[axis].start < b->axes[axis].start ? -1 : 1;
    }
    return 0;
}

static void widen(struct bounds *bounds, const struct bounds *other)
{
    bounds->first_root = min_of(bounds->first_root, other->first_root);
    bounds->last_root = max_of(bounds->last_root, other->last_root);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        struct extent a = bounds->region.axes[axis], b = other->region.axes[axis];
        bounds->region.axes[axis] =
            (struct extent){min_of(a.start, b.start), a.end && b.end ? max_of(a.end, b.end) : 0};
    }
}

static void index_new_entries(struct region_set *set)
{
    struct region_entry *entries = set->entries.at;
    qsort(entries + set->indexed, set->entries.count - set->indexed, sizeof *entries,
          compare_entries);
    while (set->indexed < set->entries.count) {
        struct region_entry *entry = &entries[set->indexed++];
        uintptr_t root = (uintptr_t)entry->region.root;
        entry->run = (struct bounds){root, root, entry->region};
        for (int back = 1; back < run_length(set->indexed); back *= 2)
            widen(&entry->run, &entry[-back].run);
    }
}

bool region_set_add(struct region_set *set, const struct region *region)
{
    return VEC_PUSH(set->entries, (struct region_entry){.region = *region});
}

bool region_set_overlaps(struct region_set *set, const struct region *region)
{
    if (set->indexed < set->entries.count)
        index_new_entries(set);
    uintptr_t root = (uintptr_t)region->root;
    for (int number = set->entries.count; number > 0;) {
        const struct region_entry *entry = &set->entries.at[number - 1];
        if (entry->region.root == region->root && regions_overlap(&entry->region, region))
            return true;
        bool may_hold = root >= entry->run.first_root && root <= entry->run.last_root &&
                        regions_overlap(&entry->run.region, region);
        number -= may_hold ? 1 : run_length(number);
    }
    return false;
}

void region_set_free(struct region_set *set)
{
    VEC_FREE(set->entries);
    set->indexed = 0;
}
