#pragma once

#include "reduce/axis.h"

/* The INT32 indices of the `count` most extreme elements along the axis, best first, in scratch. */
struct axis rank_axis(struct op_call *call, enum extreme extreme, const struct axis *source,
                      int count);
