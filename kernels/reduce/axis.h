/* What every operation along an axis works on, and the steps that end one. */
#pragma once

#include "op/expand_tensor.h"

/* Packed elements, seen as outer x length x inner, with `inner` the fastest. */
struct axis {
    struct operand plane;
    vx_enum type;
    int outer, length, inner;
};

/* As a kernel's `flip`: see key.cl. */
enum extreme {
    LEAST = -1,
    GREATEST = 0,
};

/* An input tensor, along one of its dimensions. */
struct axis axis_of_input(struct op_call *call, int param, int dimension);

/* Writable memory for this run only, shaped like `model` but for its length. */
struct axis axis_scratch(struct op_call *call, const struct axis *model, vx_enum type, int length);

struct launch_shape axis_item_each(const struct axis *axis);

/* Writes the elements of `source` that `indices` name into a plane of their type. */
void axis_pick(struct op_call *call, const struct axis *source, const struct axis *indices,
               struct operand output);

/*
 * Writes total * 2^shift / divisor to an output tensor or image. `shift` is at most 31, and
 * divisor * 2^-shift at most 2^62.
 */
void axis_finish(struct op_call *call, const struct axis *totals, int shift, int divisor,
                 int param);

/* For `check`. Each completes an open output, or rejects one that does not suit. */

/* An open output gets `usual`. Any other must be of whole numbers, and hold `length` - 1. */
vx_status axis_require_indices(struct op_call *call, int param, vx_enum usual, vx_size length);

/* Like op_require_shape(), but dimensions of 1 may be added or left out anywhere. */
vx_status axis_require_extents(struct op_call *call, int param, const struct tensor_shape *shape);

/* The dimension that ONNX means: it counts from the slowest, or back from -1 for the fastest. */
int axis_from_onnx(int64_t axis, const struct tensor_shape *shape);

/* Rejects `param` if `axis`, which is its value or one of them, means no dimension. */
vx_status axis_require_onnx(struct op_call *call, int param, int64_t axis,
                            const struct tensor_shape *shape);
