/*
 * Filters that pick a pixel by its rank compare integer keys, so that the order in which they meet
 * floats cannot show. -0 is below 0. An integer is its own key.
 */
#pragma once

#include "op/expand.h"

/* Where a NaN ranks. It wins an erosion and a dilation, and is last in a median. */
enum nan_rank {
    NAN_IS_LEAST,
    NAN_IS_GREATEST,
};

/* Floats give LANE_S32. */
struct operand rank_keys(struct op_call *call, struct operand pixels, enum nan_rank nan);

/* The key of op_border_value(), for pixels of this lane. */
int32_t rank_border_key(const struct op_call *call, enum lane lane, enum nan_rank nan);

/* For a formula: the keys, under the node's border. */
struct operand rank_keys_bordered(struct op_call *call, struct operand pixels, enum nan_rank nan);

struct operand rank_pixels(struct op_call *call, struct operand keys, enum lane lane);
