/*
 * A loop through delays would pass a valid region round and round, and a window in it would take
 * a pixel off each side in every frame, until statistics and edges were of nothing. So the image
 * that closes such a loop counts as wholly valid.
 */
#pragma once

#include "vx/graph.h"
#include "vx/use.h"

/* Sets `is_feedback` in the arguments of an ordered graph. False if out of memory. */
bool graph_find_feedback(vx_graph graph, const use_list *uses);
