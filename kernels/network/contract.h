/* Convolutions, poolings and matrix products. Each result has the type and extents of `model`. */
#pragma once

#include "network/layout.h"
#include "op/network.h"

/* Over the `axes` fastest dimensions of `input`. A pooling has no weights, and is given `input`. */
struct strided contract_windows(struct op_call *call, const struct step_window *window, int axes,
                                struct strided input, struct strided weights, struct strided model);

struct strided contract_rows(struct op_call *call, struct strided input, struct strided weights,
                             struct strided model);
