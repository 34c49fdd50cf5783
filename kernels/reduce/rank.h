#pragma once

#include "reduce/axis.h"

/* The INT32 indices of the `count` most extreme elements along the axis, best first, in scratch. */
struct axis rank_axis(struct op_call *call, enum extreme extreme, const struct axis *source,
                      int count);

/*
 * The `check` and the `expand` of an operation that gives those of its parameter 0, in `values`,
 * and their indices in the parameter after it, which are of the `usual` type if it is open.
 */
vx_status rank_check_outputs(struct op_call *call, int dimension, int64_t count, int values,
                             vx_enum usual);
void rank_to_outputs(struct op_call *call, int dimension, enum extreme extreme, int count,
                     int values);
