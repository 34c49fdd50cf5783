/* Users' code for the device, which is checked and expanded like an operation. */
#pragma once

#include "op/op.h"

enum {
    USER_MAX_WINDOW_SIDE = 9
};

struct user_code {
    const struct cl_function *function; /* from compile/user_source.h */
    bool is_whole;
    struct launch_shape shape;       /* of a whole kernel */
    int window_width, window_height; /* of a function; 0 for a point */
};

/* Rejects the arguments that the calling convention cannot pass. Outputs must be complete. */
vx_status user_code_check(struct op_call *call, const struct user_code *code);

/* As op_expand(). */
vx_status user_code_expand(struct op_call *call, const struct user_code *code);
