/* What nodes of user kernels do on the host: every callback. Faults are logged against the node. */
#pragma once

#include "op/user.h"
#include "vx/node.h"

struct local_data {
    void *pointer;
    vx_size size;
};

/* host_node_check.c */

/*
 * Stops the node, validates it, and gives the outputs their inferred meta and valid regions. Then
 * has a device kernel generate its code.
 */
vx_status host_node_check(vx_node node);

/* Whether the validator said how any output's valid region follows from the inputs'. */
bool host_node_has_valid_rule(vx_node node);

/* Before a run: fails if the check no longer holds, and brings the valid regions up to date. */
vx_status host_node_refresh(vx_node node, int replica);

/* What a checked replica of a device kernel generated. */
const struct user_code *host_node_code(vx_node node, int replica);

/* Where that goes; NULL except during the node's generator. */
struct user_code *host_node_settable_code(vx_node node);

/* host_node.c */

/* Gives a checked node its local data, and initializes it. */
vx_status host_node_start(vx_node node);

/* Runs a started node, and notes its status and performance. */
vx_status host_node_run(vx_node node);

/* VX_NODE_STATE, for the replica that is being called, or else the first. Accepts any node. */
bool host_node_is_piping_up(vx_node node);

/* Undoes the check and the start, as far as they went. Accepts any node. */
void host_node_stop(vx_node node);

/* That of the replica that is being called, or else of the first. Accepts any node. */
struct local_data host_node_local_data(vx_node node);

/* NULL except during the initializer or deinitializer of a kernel that declared no size. */
struct local_data *host_node_settable_data(vx_node node);
