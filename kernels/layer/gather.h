#pragma once

#include "reduce/axis.h"

/* Fills `output` with the slices of `source` that all of `indices` name, as gather_layer does. */
void gather_slices(struct op_call *call, const struct axis *source, struct operand indices,
                   vx_enum index_type, struct operand output);
