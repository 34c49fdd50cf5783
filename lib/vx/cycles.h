/* Finds the cycles of a directed graph, in time that is linear in its size. */
#pragma once

#include "base/vec.h"

struct link {
    int from, to;
};

typedef VEC(struct link) link_list;

/*
 * Labels the vertices 0 to `count` - 1: two have the same label if each leads to the other.
 * The caller frees the labels. NULL if out of memory.
 */
int *label_cycles(const link_list *links, int count);
