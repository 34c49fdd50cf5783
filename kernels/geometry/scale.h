/* Changes of size that other operations are built from. Each keeps the lane of its value. */
#pragma once

#include "op/expand.h"

/* What scale_image does to one channel, under the node's border. */
struct operand scale_to(struct op_call *call, struct operand source, int width, int height,
                        vx_enum interpolation);

struct operand scale_nearest(struct op_call *call, struct operand source, int width, int height);

/* The even pixels of the even rows, after a Gaussian of radius 0, 1 or 2. */
struct operand scale_half(struct op_call *call, struct operand source, int radius,
                          vx_enum border_mode);

static inline vx_uint32 half_of(vx_uint32 size)
{
    return size - size / 2;
}
