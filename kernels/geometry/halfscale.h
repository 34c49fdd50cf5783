/* Halving, for halfscale_gaussian and the pyramids. */
#pragma once

#include "op/expand.h"

/* The even pixels of the even rows, after a Gaussian of radius 0, 1 or 2. Integers round down. */
struct operand scale_half(struct op_call *call, struct operand source, int radius,
                          enum border border);

/* The same as floats, which hold the means of integers exactly. */
struct operand scale_half_to_floats(struct op_call *call, struct operand source, int radius,
                                    enum border border);

static inline vx_uint32 half_of(vx_uint32 size)
{
    return size - size / 2;
}
