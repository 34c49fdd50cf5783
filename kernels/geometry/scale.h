/* Changes of size that other operations are built from. Each keeps the lane of its value. */
#pragma once

#include "op/expand.h"

/* What scale_image does to one channel, under the node's border. Call it once for each. */
struct operand scale_to(struct op_call *call, struct operand source, int width, int height,
                        vx_enum interpolation);

struct operand scale_nearest(struct op_call *call, struct operand source, int width, int height);
