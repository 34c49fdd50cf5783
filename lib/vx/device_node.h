/* Nodes that run on the device. Both functions log their faults against the node. */
#pragma once

#include "vx/node.h"

/*
 * Checks the present arguments, and gives the outputs their inferred meta and valid regions. A
 * user's node must have passed host_node_check().
 */
vx_status device_node_check(vx_node node);

/* The same, and then adds the node and its stages to `ir`. */
vx_status device_node_lower(vx_node node, struct ir *ir, const struct target *target);

/* An argument as plain data, without the items that it may have. */
void device_node_describe(vx_node node, int param, int replica, struct op_arg *arg);
void device_describe_object(const struct object *object, bool is_transient, struct op_arg *arg);

/* For the calls above. With no `ir`, it only checks. */
vx_status computation_node_lower(vx_node node, int replica, struct ir *ir,
                                 const struct target *target);
