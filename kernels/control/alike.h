/* Arguments that must be alike, item by item, whatever their type. */
#pragma once

#include "op/op.h"

/* The same call on item `index` of each argument from `first` on. */
struct op_call alike_item_call(const struct op_call *call, int first, vx_size index);

/*
 * For `check`: the arguments after `first` must have its meta. The last is an output, which gets
 * what it left open, and the valid regions that the inputs share.
 */
vx_status alike_check(struct op_call *call, int first);
