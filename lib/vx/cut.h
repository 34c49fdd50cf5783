#pragma once

#include "vx/use.h"

/*
 * Divides graph->order into segments, and decides which arguments are transient. Segments keep
 * their old plans, which often serve again. False if out of memory.
 */
bool graph_cut(vx_graph graph, const use_list *uses);
