/*
 * The shapes of tensors, how they are stored, and what an operation's `check` asks of them.
 *
 * A tensor's buffer holds its elements packed, dimension 0 fastest, from byte PLANE_MARGIN on. It
 * is under 2 GiB, so every index and byte offset fits an int. A view has the strides of its whole.
 */
#pragma once

#include "op/op.h"

#define TENSOR_IN(label, ...)  OBJECT_IN(label, VX_TYPE_TENSOR, __VA_ARGS__)
#define TENSOR_OUT(label, ...) OBJECT_OUT(label, VX_TYPE_TENSOR, __VA_ARGS__)

/* Lists of element types, for a parameter's `formats`. */
#define TENSOR_FLOATS VX_TYPE_FLOAT32, VX_TYPE_FLOAT16
#define TENSOR_INTEGERS \
    VX_TYPE_UINT8, VX_TYPE_INT8, VX_TYPE_UINT16, VX_TYPE_INT16, VX_TYPE_UINT32, VX_TYPE_INT32
#define TENSOR_TYPES TENSOR_FLOATS, TENSOR_INTEGERS, VX_TYPE_INT64

enum {
    /* Element-wise work goes in rows of this many if no others suit, and overruns the last. */
    TENSOR_ROW = 4096,
};

/* 0 for a type that tensors cannot hold. */
int tensor_element_size(vx_enum type);

static inline bool tensor_is_float(vx_enum type)
{
    return type == VX_TYPE_FLOAT32 || type == VX_TYPE_FLOAT16;
}

/* The number of elements: 0 while the shape is open, and at most 2^32 however large it is. */
int64_t tensor_count(const struct tensor_shape *shape);

/* With the margins, and room for the rest of the last row. */
int64_t tensor_buffer_size(int64_t count, int element_size);

/* "{640,480,3}" */
struct shape_text {
    char text[24 * TENSOR_MAX_DIMS];
};
struct shape_text tensor_shape_text(const struct tensor_shape *shape);

/* The extents of a view, as a shape of TENSOR_MAX_DIMS. */
struct tensor_shape tensor_shape_of(const struct strided *elements);

/* Fills in what `shape` leaves open, and says whether it is then `wanted`, trailing ones aside. */
bool tensor_shape_complete(struct tensor_shape *shape, const struct tensor_shape *wanted);

static inline const struct tensor_shape *op_shape(const struct op_call *call, int param)
{
    return &call->args[param].meta.tensor.shape;
}

static inline int op_fixed_point(const struct op_call *call, int param)
{
    return call->args[param].meta.tensor.fixed_point;
}

/* For `check`: each completes an open output, or rejects an argument that differs. */

vx_status op_require_shape(struct op_call *call, int param, const struct tensor_shape *shape);

/* The element type and fixed point position of the tensor `model`. */
vx_status op_require_elements_of(struct op_call *call, int param, int model);

/* The shape of two inputs together: in each dimension they must agree, or one must be 1. */
vx_status op_require_broadcast(struct op_call *call, int param, int first, int second);
