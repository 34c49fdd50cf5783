/* What a node of a user kernel keeps, from its check until it is stopped. */
#pragma once

#include "vx/host_node.h"
#include "vx/meta_format.h"

struct replica {
    struct valid_rule rules[KERNEL_MAX_PARAMS];
    struct user_code code;
    struct local_data local;
    void *allocation;  /* the local data, if the library made it */
    unsigned reshapes; /* of its arguments, when the validator had seen them */
    bool is_initialized;
    vx_reference initial[KERNEL_MAX_PARAMS]; /* held, for the deinitializer */

    atomic_uint pipeup_calls;                 /* that have been made */
    struct object *spares[KERNEL_MAX_PARAMS]; /* held: for an output, an item for each such call */
};

struct host_state {
    int current;
    bool may_set_local_data, may_set_code;
    vx_df_image rgbx_answer; /* for rgbx_answer_with(), while its callbacks run */
    int count;
    struct replica replicas[];
};

/* One replica's arguments, as the kernel's callbacks take them. */
void replica_gather(vx_node node, int replica, vx_reference references[KERNEL_MAX_PARAMS]);

/* Takes the step for each replica in turn, as the current one, until it fails. */
vx_status replicas_each(vx_node node, vx_status (*step)(vx_node, int));
