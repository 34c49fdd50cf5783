/* The order in which a graph's nodes run. */
#pragma once

#include "vx/use.h"

/*
 * Fills the supplies, and graph->order: the order of creation, except that the writers of a node's
 * inputs come before it. Two writers, a virtual object with none, and a cycle are faults of a
 * node; they are logged, and every node is ordered all the same. False if out of memory.
 */
bool graph_order(vx_graph graph, const use_list *uses);
