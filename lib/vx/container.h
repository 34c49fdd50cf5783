/* What pyramids, object arrays and delays share: items that they own. */
#pragma once

#include "vx/object_class.h"

/* Creates item `index`, as virtual as its container. Items are added in order. */
vx_status container_add(struct object *container, size_t index, const struct meta *meta,
                        struct diag *diag);

/* The body of a vxCreate...() for `count` objects shaped like `exemplar`, virtual if in a scope. */
void *container_new(vx_context context, scope_id scope, vx_enum type, vx_reference exemplar,
                    vx_size count);

/* The `settle` of such a container. */
vx_status container_settle(vx_context context, struct meta *meta, bool may_be_open,
                           struct diag *diag);

/* Holds what a container of this type would have in all against the limits. */
vx_status container_check_total(vx_enum type, uint64_t items, uint64_t bytes, struct diag *diag);

/* The same for the object array, if any, whose virtual items are to take the shape of `meta`. */
vx_status container_check_item(const struct object *item, const struct meta *meta,
                               struct diag *diag);

/* The body of a vxGet...(): a handle to an item, for the program to release. */
void *container_hand_out_item(void *handle, vx_enum type, vx_uint32 index);
