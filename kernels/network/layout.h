/*
 * The tensors of a network lie in whatever order suited the step that made them, which for a
 * contraction is channels last. Each is a view, and later steps follow the order that they find.
 */
#pragma once

#include "reduce/axis.h"

/* Dimensions, from the one whose elements are closest together. */
struct order {
    int at[STRIDED_DIMS];
};

extern const struct order logical_order;

/* For a `model` that gives only a type and extents. */
#define NO_BUFFER (-1)

struct order order_in_memory(const struct strided *elements);

/* The same elements, with dimension order.at[i] as dimension i. */
struct strided in_order(struct strided elements, struct order order);

/* Memory for this run, with the type and extents of `model`, that is packed in this order. */
struct strided scratch_in_order(struct op_call *call, struct strided model, struct order order);

/* The same, unless `model` is memory that the results are wanted in, and is packed in this order.
 */
struct strided result_in_order(struct op_call *call, struct strided model, struct order order);

/* The same elements, copied unless they are packed in this order and begin on a cache line. */
struct strided packed_in_order(struct op_call *call, struct strided elements, struct order order);

/* As op_strided_copy(), where the two may lie in any order. */
void copy_elements(struct op_call *call, struct strided to, struct strided from);

/* Packed elements, in any order, along one of their dimensions. */
struct axis axis_along(struct op_call *call, struct strided packed, struct order order,
                       int dimension, bool is_written);

/* The results that axis_scratch() holds, as {inner, length, outer}. */
struct strided axis_elements(const struct op_call *call, const struct axis *axis);
