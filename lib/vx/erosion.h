/*
 * Loops that no one graph shows: graphs that take turns and read each other's outputs, or one whose
 * images are swapped between runs. A window in such a loop would erode a valid region to nothing,
 * as feedback.h tells. So an image remembers which nodes have eroded its region, and a node that
 * meets its own erosion again reads the image as wholly valid. All other regions are as specified.
 */
#pragma once

#include "vx/node.h"

/* Whether the node is to read this argument as wholly valid, for a loop of either kind. */
bool erosion_closes_loop(vx_node node, int param, int replica);

/* Comes after a node's outputs have their valid regions. False if out of memory. */
bool erosion_record(vx_node node, int replica);

/* For a view that takes its valid region from `source`; or NULL, if the region starts afresh. */
void erosion_inherit(struct object *image, const struct object *source);

/* Equal for images that the same nodes have eroded. */
uint64_t erosion_hash(const struct object *image);
