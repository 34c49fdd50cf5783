/* A kernel: a built-in operation, an expression, a network, or a user's host or device code. */
#pragma once

#include <VX/vx_compatibility.h>
#include <VX/vx_ext_runvx.h>

#include "op/op.h"
#include "vx/reference.h"

enum {
    KERNEL_MAX_PARAMS = 64
};

struct user_kernel {
    vx_kernel_f run; /* exactly one of these two is set */
    rvx_generate_f generate;
    vx_kernel_validate_f validate;
    vx_kernel_input_validate_f validate_input; /* these two stand in for `validate` in old code */
    vx_kernel_output_validate_f validate_output;
    vx_kernel_initialize_f initialize;
    vx_kernel_deinitialize_f deinitialize;
    vx_size local_data_size;
    vx_uint32 output_pipeup, input_pipeup; /* calls before the steady state: each depth, less 1 */
    const struct module *module;           /* the one that published it, or NULL; only compared */

    struct op_param params[KERNEL_MAX_PARAMS];
    char labels[KERNEL_MAX_PARAMS][sizeof "parameter 00"];
    struct op op; /* of a final kernel that generates: its parameters, as expansion reads them */
};

struct _vx_kernel {
    struct _vx_reference reference;
    vx_enum id;
    vx_char name[VX_MAX_KERNEL_NAME];
    const char *short_name; /* what follows the last dot of `name` */
    const struct op_param *params;
    int param_count;
    atomic_bool is_final;
    atomic_int node_count;

    /* Exactly one is set. The kernel owns the last three. */
    const struct op *op;
    struct user_kernel *user;
    struct computation *computation; /* of one expression; it may have any number of parameters */
    struct network_kernel *network;
};

static inline bool kernel_is_host(vx_kernel kernel)
{
    return kernel->user && kernel->user->run;
}

/* A kernel with no parameters yet, held once by the caller. NULL if out of memory. */
vx_kernel kernel_create(vx_context context, vx_enum id, const char *name);
