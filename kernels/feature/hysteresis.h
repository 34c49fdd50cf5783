/* Following edges from their strong pixels, for any distance. */
#pragma once

#include "op/expand.h"

/*
 * The `peaks` inside `region` that a chain of such peaks, in 8 directions, joins to one that is
 * also `strong`. All three values are 0 or 255.
 */
struct operand expand_hysteresis(struct op_call *call, struct operand peaks, struct operand strong,
                                 vx_rectangle_t region);
