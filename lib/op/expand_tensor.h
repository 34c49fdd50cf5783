/*
 * How an operation reaches a tensor, in one of three ways. All of them take views and handles.
 *
 * Element by element, which fuses. A shape is cut into parts, and each part is a value:
 *
 *     struct tensor_cut cut = op_tensor_cut(call, op_shape(call, OUTPUT));
 *     for (int part = 0; part < cut.parts; part++) {
 *         struct operand v = op_tensor_read(call, INPUT, &cut, part);
 *         op_tensor_write(call, OUTPUT, &cut, part, OP_FORMULA(call, "-v", v));
 *     }
 *
 * As a packed plane, for a whole kernel, with the extents as op_int():
 *
 *     struct operand output = op_tensor_begin(call, OUTPUT);
 *     OP_LAUNCH(call, &cl_sort, shape, op_tensor_input(call, INPUT), output, op_int(call, count));
 *     op_tensor_end(call, OUTPUT, output);
 *
 * As a `struct strided` (ir/view.h), which an operation slices, permutes or repeats by editing its
 * fields, and then reads as a value or hands to op_tensor_move().
 *
 * kernels/tensor/element.cl converts elements for whole kernels, as the values here are converted.
 */
#pragma once

#include "op/expand.h"
#include "op/tensor.h"

/* Values */

/*
 * A shape's elements, in order, as `parts` grids of one size. A lone part may have arbitrary
 * samples after its last element.
 */
struct tensor_cut {
    struct tensor_shape shape;
    int parts, width, height;
    bool is_reordered; /* it is one part, whose dimensions come in `order` */
    struct order order;
};

/*
 * The cut in which an earlier node stored one of the call's tensors, so that the two fuse whatever
 * their shapes and whatever order it chose. Otherwise, shapes that could be an image are cut to
 * meet one, if W is at least 16: {W,H,3,1} into three channels of W by H, and {W,H,1,N} into one
 * part of W by H * N. Any other is one part, in rows of TENSOR_ROW.
 */
struct tensor_cut op_tensor_cut(struct op_call *call, const struct tensor_shape *shape);

/*
 * One part of a tensor, repeated along its dimensions of 1 to fill the cut's shape. The lane
 * follows from the element type: INT8 is s16v, and FLOAT16 is f32v.
 */
struct operand op_tensor_read(struct op_call *call, int param, const struct tensor_cut *cut,
                              int part);

/*
 * An integer tensor keeps the low bits of any integer lane. A float
 * tensor takes an f32v: FLOAT16 rounds to nearest even, and every NaN becomes the canonical one.
 */
void op_tensor_write(struct op_call *call, int param, const struct tensor_cut *cut, int part,
                     struct operand value);

/* The same for channel c of any {W,H,C,N}, as W by H * N. It fuses where that is a part. */
struct operand op_tensor_read_channel(struct op_call *call, int param, int channel);
void op_tensor_write_channel(struct op_call *call, int param, int channel, struct operand value);

/* Packed planes: one row of all the elements, on 16 bytes, with PLANE_MARGIN readable around it. */

struct operand op_tensor_input(struct op_call *call, int param);

/* The kernels in between write every element, and nothing else. */
struct operand op_tensor_begin(struct op_call *call, int param);
void op_tensor_end(struct op_call *call, int param, struct operand plane);

/* Strided elements */

/*
 * A tensor's elements, in its shape: where they came from if it was moved, and strides can say so.
 */
struct strided op_strided(struct op_call *call, int param);

/* The same, under any extents that keep their order, which strides can always say. */
struct strided op_strided_in_order(struct op_call *call, int param);

/* The same in the tensor's own memory. Reading this keeps the copy that a move made. */
struct strided op_strided_own(struct op_call *call, int param);

/*
 * Gives an output the elements of `from`, in order and bit for bit. This adds a copy, but readers
 * of a virtual output go to `from` where they can, and the copy is pruned if all of them do.
 */
void op_tensor_move(struct op_call *call, int param, struct strided from);

/* Memory for this run only, which is packed: in the last case, along the dimensions of `order`. */
struct strided op_strided_scratch(struct op_call *call, vx_enum type,
                                  const struct tensor_shape *shape);
struct strided op_strided_scratch_like(struct op_call *call, struct strided model);
struct strided op_scratch_in_order(struct op_call *call, struct strided model, struct order order);

/* Packed memory that one whole kernel fills, in the first run and when its input has changed. */
struct strided op_lasting_scratch(struct op_call *call, vx_enum type,
                                  const struct tensor_shape *shape);

/* As op_table(), for a list of `count` elements that may be read through any view. */
struct strided op_strided_table(struct op_call *call, vx_enum type, int count,
                                struct table_recipe recipe);

/*
 * Whether an earlier node has left the elements in scratch in an order of its own, as a convolution
 * does. The next such node will want that order too, so those in between keep it.
 */
bool op_has_chosen_order(const struct op_call *call, const struct strided *elements);

/* A plane of one row from the first element on, for a kernel that knows the strides. */
struct operand op_strided_plane(struct op_call *call, struct strided elements, bool is_written);

/* Copies bits: `to.dims` elements, of `to.type`. It is a launch unless it can forward them. */
void op_strided_copy(struct op_call *call, struct strided to, struct strided from);

/* Where an earlier node computes `from`, has it store them in `to` as well. False if it cannot. */
bool op_strided_forward(struct op_call *call, struct strided to, struct strided from);

/*
 * The elements in order, as a value with fewer than TENSOR_ROW samples to spare. Reading
 * fuses with what follows, as a gather unless they are in rows. Lanes are as above.
 */
struct operand op_strided_read(struct op_call *call, struct strided from, int width, int height);
void op_strided_write(struct op_call *call, struct strided to, struct operand value);

/* The cut, less its shape, in which their last writer stored the elements; or one of no parts. */
struct tensor_cut op_stored_cut(const struct op_call *call, struct strided elements);

/* Whether a copy of the elements would be quicker than reading them where they are. */
bool op_reads_slowly(const struct op_call *call, struct strided from);

/* As op_tensor_read(). */
struct operand op_strided_read_part(struct op_call *call, struct strided from,
                                    const struct tensor_cut *cut, int part);

/* The same elements, copied to scratch unless they are packed already. */
struct strided strided_packed(struct op_call *call, struct strided elements);
