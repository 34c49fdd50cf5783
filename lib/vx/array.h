/* What graphs need of arrays. */
#pragma once

#include "vx/node.h"

/* After a node has run: fails, and logs, if an array lacks room for the blobs that it found. */
vx_status array_check_room(vx_node node);

/* Whether that has anything to check. */
bool array_may_lack_room(vx_node node);
