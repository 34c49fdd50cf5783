/*
 * How an operation says what it computes: as formulas of values, which are grids of samples.
 * Whether a value ever reaches memory, and in what lanes it is computed, is the compiler's
 * business.
 *
 * What a formula says badly is a function in a .cl file. Its access pattern follows from the
 * operands that it is given:
 *
 *     point      a value                        u8v f(u8v pixel)
 *     window     op_window()                    u8v f(const u8v taps[9])
 *     gather     op_plane() with op_x(), op_y() u8v f(struct plane source, s32v x, s32v y)
 *     reduction  op_reduce()
 *     whole      OP_LAUNCH()                    kernel void k(PLANE_ARG(source), int count)
 *
 * Elements, words and constants arrive as plain int, uint or float. lib/emit/prelude has what
 * the functions are written with. Nothing here fails: the IR remembers running out of memory.
 */
#pragma once

#include "functions.h"
#include "op/op.h"

/* Images. A U1 image reads as 0 or 255, and must be written as 0 or 255. */

struct operand op_input(struct op_call *call, int param);
void op_output(struct op_call *call, int param, struct operand value);

/* The same for any image or pyramid level. Each channel has its own, subsampled, size. */
struct operand op_read(struct op_call *call, const struct op_arg *image, int channel);
void op_write(struct op_call *call, const struct op_arg *image, const struct operand *channels);

/* The lane of an image's samples. */
enum lane op_lane(const struct op_call *call, int param);

/* Where the channel that is being expanded lies in its image; all zeros if that has only one. */
struct format_channel op_channel_place(const struct op_call *call, int param);

/* Values. The operands of one function that have a size must all have the same. */

#define OPERANDS(...) ((const struct operand[]){__VA_ARGS__, {.kind = OPERAND_NONE}})

/*
 * An expression of gdf(5), or `let` lines and a `return`, in which each operand has the name of its
 * variable. Sizes and channels are not known to it. A plane is a table. Its lane is that of the
 * conversion round it, or else the narrowest that holds it, and a float has only the canonical NaN.
 * An integer that overflows 64 bits keeps its low ones. The names that lib/expr hides from scripts
 * are open to it.
 */
#define OP_FORMULA(call, text, ...) op_formula(call, #__VA_ARGS__ ": " text, OPERANDS(__VA_ARGS__))
struct operand op_formula(struct op_call *call, const char *text, const struct operand *operands);

/* The node's border. UNDEFINED acts as REPLICATE. */
enum border op_border(const struct op_call *call);

/* For a formula: a value whose neighbours are under the node's border, rather than REPLICATE. */
struct operand op_bordered(struct op_call *call, struct operand value);

/*
 * For a formula: a value, bordered or not, that is read with .at() and .sample() and has .width and
 * .height. It need not have the result's size, which op_x() and op_y() can give.
 */
struct operand op_source(struct operand value);

/* For _sample_of() in a formula: the highest sample of an image of up to 16 bits; 0 for floats. */
struct operand op_top(const struct op_call *call, int param);

/* For _fit() in a formula: what a policy does to a result that overflows an output image. */
struct operand op_overflow(const struct op_call *call, int policy, int output);

#define OP_MAP(call, function, ...) op_map(call, function, OPERANDS(__VA_ARGS__))
struct operand op_map(struct op_call *call, const struct cl_function *function,
                      const struct operand *operands);

/* The same for a function whose result is not known to the build. */
struct operand op_map_to(struct op_call *call, const struct cl_function *function, enum lane lane,
                         const struct operand *operands);

/* Between integers, keeping the low bits, or to a float. Free if the value has that type. */
struct operand op_convert(struct op_call *call, struct operand value, enum lane lane);

/* The taps round each pixel, under the node's border. Sides are odd, and at most 31. */
struct operand op_window(struct op_call *call, struct operand value, int width, int height);

/* The same under a border of the operation's own; `fill` only counts for BORDER_CONSTANT. */
struct operand op_window_with(struct op_call *call, struct operand value, int width, int height,
                              enum border border, int32_t fill);

/*
 * Every x_step-th sample of every y_step-th row, from (x_first, y_first); sizes round down.
 * `x_step` is at most 4.
 */
struct operand op_decimate(struct op_call *call, struct operand value, int x_step, int y_step,
                           int x_first, int y_first);

/* Repeats each sample over 1 << x_shift columns and 1 << y_shift rows; shifts are 0 or 1. */
struct operand op_enlarge(struct op_call *call, struct operand value, int x_shift, int y_shift);

struct operand op_x(int width, int height);
struct operand op_y(int width, int height);

/* Numbers. Only a constant is part of the source, so only changing one compiles anything. */

struct operand op_constant(int value);
struct operand op_int(struct op_call *call, int32_t value);
struct operand op_float(struct op_call *call, float value);

/* Read on the device, so it may come from an earlier node. Integers narrower than 32 bits widen. */
struct operand op_scalar(struct op_call *call, int param);
struct operand op_element(struct operand plane, int index);

/* The node's border constant, as a sample of its first image; 0 unless the border is CONSTANT. */
int32_t op_border_value(const struct op_call *call);

/* Memory, which functions and kernels see as a `struct plane`. */

/* A value, stored plainly if it is not already, one sample after another. Read-only. */
struct operand op_plane(struct op_call *call, struct operand value);

/*
 * The plane, of under 2 GiB, in which each pixel has one sample of a value, where its `sampling`
 * says. Read-only; of kind OPERAND_NONE if there is no such plane.
 */
struct operand op_pixels_of(const struct op_call *call, struct operand value);

/*
 * An argument's own storage, writable unless it is an input: an image's first plane, a remap's
 * (x, y) pairs, or any other object's elements, as one row. One channel of several gets scratch.
 */
struct operand op_data(struct op_call *call, int param);

/* The same for any plane of an image. */
struct operand op_image_plane(struct op_call *call, int param, int index);

/* A read-only plane that is the same in every run, and is worked out when the graph is compiled. */
struct operand op_table(struct op_call *call, enum lane lane, int width, int height,
                        struct table_recipe recipe);

/* Writable memory for this run only. Its contents are undefined unless it is the zeroed kind. */
struct operand op_scratch(struct op_call *call, enum lane lane, int width, int height);
struct operand op_zeroed_scratch(struct op_call *call, enum lane lane, int count);

/* Scratch that is packed like a U1 image, in rows of whole 64 bytes. */
struct operand op_bit_scratch(struct op_call *call, int width, int height);

/* Scratch that is complete, for those that only read it. */
static inline struct operand op_read_only(struct operand plane)
{
    plane.is_written = false;
    return plane;
}

/* Between a plane and a value of its size. */
struct operand op_load(struct op_call *call, struct operand plane);
void op_store(struct op_call *call, struct operand plane, struct operand value);

/* Combines the samples inside `area`, which may be empty, and returns the plane of the result. */
struct operand op_reduce(struct op_call *call, enum reduction reduction, struct operand value,
                         vx_rectangle_t area);

/* A value of the input's lane, which is f32v or s32v. Planes are as ir/contraction.h says. */
struct operand op_contract(struct op_call *call, const struct contraction *contraction,
                           struct operand input, struct operand weights, int width, int height);

/*
 * Runs a whole kernel on planes, words and constants; it reads a scalar with SCALAR(). It must work
 * with a smaller work-group than it asked for. Whole kernels have .cl files to themselves, since
 * drivers build every kernel in a file. Constants are not arguments, but the macros CONSTANT_0,
 * CONSTANT_1 and so on.
 */
#define OP_LAUNCH(call, kernel, shape, ...) op_launch(call, kernel, shape, OPERANDS(__VA_ARGS__))
void op_launch(struct op_call *call, const struct cl_function *kernel, struct launch_shape shape,
               const struct operand *operands);

/* A work-item for each (x, y), in work-groups of `size` that lie along a row if a GPU allows it. */
struct launch_shape launch_by_rows(int width, int height, int size);

#define ONE_WORK_ITEM ((struct launch_shape){.items = {1}})
