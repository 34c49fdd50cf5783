/* For images and tensors alike, whose parameters 2 to 4 are the scale and the two policies. */
#pragma once

#include "op/expand.h"

vx_status check_product_scale(struct op_call *call);

/* a * b * scale, rounded, as a value that is right once it is wrapped or saturated to 16 bits. */
struct operand expand_product(struct op_call *call, struct operand a, struct operand b,
                              float scale);
