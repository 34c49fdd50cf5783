/* The steps of a network that work along one dimension. Results have the extents of `model`. */
#pragma once

#include "network/layout.h"

struct strided gather_along(struct op_call *call, struct strided input, int dimension,
                            struct strided indices, struct strided model);

struct strided resample_along(struct op_call *call, struct strided input, int dimension,
                              struct strided indices, struct strided weights, struct strided model);

/* The rest take {inner, length, outer}. `operation` is an RVX_REDUCE_*. */

struct strided reduce_along(struct op_call *call, struct strided input, vx_enum operation);
struct strided rank_along(struct op_call *call, struct strided input, vx_enum operation, int count);
struct strided scan_along(struct op_call *call, struct strided input);
