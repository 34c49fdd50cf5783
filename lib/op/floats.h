/* The nodes that a device with unusual floats cannot run to the same bytes as every other. */
#pragma once

#include "op/user.h"

/* Refuses such a node, on the call's target. `code` is NULL for a built-in operation. */
vx_status floats_check(struct op_call *call, const struct user_code *code);

/* For `expand`, where floats that may be tiny come of other arguments: "PARAM is WHAT, and...". */
vx_status floats_need_denormals(struct op_call *call, int param, const char *what);

/* For the node of an expression that has a float in it. */
vx_status floats_check_formula(struct op_call *call);
