/* Regions of any objects, among which one that overlaps another is found without trying all. */
#pragma once

#include "base/vec.h"
#include "script/region.h"

/* A zeroed set is empty. */
struct region_set {
    VEC(struct region_entry) entries;
    int indexed;
};

/* False if out of memory. */
bool region_set_add(struct region_set *set, const struct region *region);
bool region_set_overlaps(struct region_set *set, const struct region *region);
void region_set_free(struct region_set *set);
