/*
 * How an operation reaches a tensor, in one of three ways. All of them take views and handles.
 *
 * Element by element, which fuses. A shape is cut into parts, and each part is a value:
 *
 *     const struct tensor_shape *shape = op_shape(call, OUTPUT);
 *     for (int part = 0; part < tensor_parts(shape); part++) {
 *         struct operand x = op_tensor_read(call, INPUT, shape, part);
 *         op_tensor_write(call, OUTPUT, part, OP_MAP(call, &cl_negate, x));
 *     }
 *
 * As a packed plane, for a whole kernel, with the extents as op_int():
 *
 *     struct operand output = op_tensor_begin(call, OUTPUT);
 *     OP_LAUNCH(call, &cl_sort, shape, op_tensor_input(call, INPUT), output, op_int(call, count));
 *     op_tensor_end(call, OUTPUT, output);
 *
 * As a `struct strided`, which an operation slices, permutes or repeats by editing its fields, and
 * then copies or reads as a value.
 *
 * kernels/tensor/element.cl converts elements, for whole kernels as for the values here.
 */
#pragma once

#include "op/expand.h"
#include "op/tensor.h"

/* Values */

/*
 * The cut depends on the shape alone, so that neighbouring nodes agree on it. Shapes that could be
 * an image are cut to meet one, if W is at least 16: {W,H,3,1} into three channels of W by H, and
 * {W,H,1,N} into one part of W by H * N. Any other is one part, with the elements in order in rows
 * of TENSOR_ROW, and arbitrary samples after the last.
 */
int tensor_parts(const struct tensor_shape *shape);

/*
 * One part of a tensor, repeated along its dimensions of 1 to fill `shape`. The lane follows from
 * the element type: INT8 is s16v, FLOAT16 is f32v, and INT64 is s32v, saturated.
 */
struct operand op_tensor_read(struct op_call *call, int param, const struct tensor_shape *shape,
                              int part);

/*
 * An integer tensor keeps the low bits of any integer lane, and INT64 extends an s32v. A float
 * tensor takes an f32v: FLOAT16 rounds to nearest even, and every NaN becomes the canonical one.
 */
void op_tensor_write(struct op_call *call, int param, int part, struct operand value);

/* The same for channel c of any {W,H,C,N}, as W by H * N. It fuses where that is a part. */
struct operand op_tensor_read_channel(struct op_call *call, int param, int channel);
void op_tensor_write_channel(struct op_call *call, int param, int channel, struct operand value);

/* Packed planes: one row of all the elements, on 16 bytes, with PLANE_MARGIN readable around it. */

struct operand op_tensor_input(struct op_call *call, int param);

/* The kernels in between write every element, and nothing else. */
struct operand op_tensor_begin(struct op_call *call, int param);
void op_tensor_end(struct op_call *call, int param, struct operand plane);

/* Strided elements */

/* Element (i0, i1, ...) is number first + i0 * strides[0] + i1 * strides[1] + ... of a buffer. */
struct strided {
    int buffer; /* the IR's */
    vx_enum type;
    int first;
    int dims[TENSOR_MAX_DIMS];
    int strides[TENSOR_MAX_DIMS]; /* 0 repeats an element; none is negative */
};

struct strided op_strided(struct op_call *call, int param);

/* Packed memory for this run only. */
struct strided op_strided_scratch(struct op_call *call, vx_enum type,
                                  const struct tensor_shape *shape);
struct strided op_strided_scratch_like(struct op_call *call, struct strided model);

/* A plane of one row from the first element on, for a kernel that knows the strides. */
struct operand op_strided_plane(struct op_call *call, struct strided elements, bool is_written);

/* One launch, which copies bits: `to.dims` elements, of `to.type`. */
void op_strided_copy(struct op_call *call, struct strided to, struct strided from);

/*
 * The elements in order, as a value with fewer than TENSOR_ROW samples to spare. Reading
 * fuses with what follows, as a gather unless they are packed. Lanes are as above.
 */
struct operand op_strided_read(struct op_call *call, struct strided from, int width, int height);
void op_strided_write(struct op_call *call, struct strided to, struct operand value);

/* As op_tensor_read(). */
struct operand op_strided_read_part(struct op_call *call, struct strided from,
                                    const struct tensor_shape *shape, int part);

/* Drops dimensions of 1 and merges neighbours, as far as both allow. Both get the dims of `a`. */
void strided_simplify(struct strided *a, struct strided *b);

void strided_swap(struct strided *elements, int a, int b);

/* Whether the elements follow one another in memory. */
bool strided_is_packed(struct strided elements);

/* The same elements, copied to scratch unless they are packed already. */
struct strided strided_packed(struct op_call *call, struct strided elements);

/* Packed elements in another shape. */
struct strided strided_reshaped(struct strided packed, const struct tensor_shape *shape);

int strided_count(const struct strided *elements);
