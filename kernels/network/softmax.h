#pragma once

#include "network/layout.h"

/* Of FLOAT32 elements in {1, length, rows}, along their length. */
struct strided softmax_rows(struct op_call *call, struct strided rows, bool is_logarithm);

struct strided softmax_along(struct op_call *call, struct strided input, int dimension);
