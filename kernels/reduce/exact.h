/* Integer totals that fit their output, though they or a step on the way pass 64 bits. */
#pragma once

#include "reduce/axis.h"

/* Both write total * 2^shift / divisor to an output tensor, as axis_finish() does. */
void exact_sum(struct op_call *call, const struct axis *source, int shift, int divisor, int param);
void exact_squares(struct op_call *call, const struct axis *source, int shift, int param);

/* For an INT64 output of whole numbers, whose lowest value is beyond a saturated product. */
void exact_product(struct op_call *call, const struct axis *source, int param);
