/* What element-wise operations on two tensors share. The inputs are parameters 0 and 1. */
#pragma once

#include "op/expand_tensor.h"

/* The types whose products fit a float or 32 bits. */
#define PRODUCT_TYPES TENSOR_FLOATS, VX_TYPE_UINT8, VX_TYPE_INT8, VX_TYPE_INT16

/* All three have one element type, and the inputs broadcast to the output. */
vx_status check_tensor_binary(struct op_call *call, int output);

typedef struct operand tensor_combiner(struct op_call *call, struct operand a, struct operand b);
void expand_tensor_binary(struct op_call *call, int output, tensor_combiner *combine);

/* For kernels/common/formulas.gdf: the bits of an integer type, less one for a sign. */
struct operand tensor_digits(vx_enum type);

struct operand tensor_saturate(struct op_call *call, struct operand value, vx_enum type);
