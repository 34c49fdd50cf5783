/*
 * The tensors of a network lie in whatever order suited the step that made them, which for a
 * contraction is channels last. Each is a view, and later steps follow the order that they find.
 */
#pragma once

#include "reduce/axis.h"

/* For a `model` that gives only a type and extents. */
#define NO_BUFFER (-1)

/* `model` itself, if it is memory that is packed in this order; or else scratch like it. */
struct strided result_in_order(struct op_call *call, struct strided model, struct order order);

/* The same elements, copied unless they are packed in this order and begin on a cache line. */
struct strided packed_in_order(struct op_call *call, struct strided elements, struct order order);

/* The same elements under other extents, copied if strides cannot say that. */
struct strided reshaped(struct op_call *call, struct strided elements, const int *dims);

/* Packed elements, in any order, along one of their dimensions. */
struct axis axis_along(struct op_call *call, struct strided packed, struct order order,
                       int dimension, bool is_written);

/* The results that axis_scratch() holds, as {inner, length, outer}. */
struct strided axis_elements(const struct op_call *call, const struct axis *axis);
