/* Finds, among many boxes, those that meet a given one, without looking at them all. */
#pragma once

#include "vx/object.h"

/* The caller fills `box` and `item`. An array of these is the whole tree. */
struct box_entry {
    struct box box;
    const void *item;
    struct box bounds; /* of the entries under it, and its own */
};

/* Reorders the entries. No box may be empty. */
void box_tree_build(struct box_entry *entries, int count);

/* Calls `visit` with each item whose box meets `box`. False as soon as a call is. */
bool box_tree_search(const struct box_entry *entries, int count, const struct box *box,
                     bool (*visit)(const void *item, const void *context), const void *context);
