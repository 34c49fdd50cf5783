/* What graphs need of arrays. */
#pragma once

#include "vx/node.h"

/* After a node has run: fails, and logs, if an array lacks room for the blobs that it found. */
vx_status array_check_room(vx_node node);

/* Whether that has anything to check. */
bool array_may_lack_room(vx_node node);

/* An array of blobs is mostly empty, so only what is asked for leaves the device. Any object. */
static inline bool array_is_read_in_parts(const struct object *object)
{
    return object->meta.type == VX_TYPE_ARRAY && object->meta.format == RVX_TYPE_BLOB;
}
