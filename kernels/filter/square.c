/* Each fold goes along the rows, and then down the columns of what that gave. */
#include "filter/square.h"

#include <string.h>

#include "base/arith.h"
#include "filter/rank_keys.h"

enum {
    /* Up to these sizes, a formula. The first decides the order in which floats are added. */
    MAX_FUSED_MEAN = 7,
    MAX_FUSED_EXTREME = 9,
    VECTOR = 32, /* the most samples that a kernel stores at once */
};

vx_status square_check(struct op_call *call, int size, int most, int output)
{
    int side = (int)op_baked_int(call, size);
    if (side < 1 || side > most || side % 2 == 0)
        return op_reject(call, size, VX_ERROR_INVALID_VALUE,
                         "is %d, expected an odd number from 1 to %d", side, most);
    op_shrink_valid(call, output, side / 2, side / 2);
    return op_require_one_format(call);
}

/* Whole kernels */

static struct operand fold_rows(struct op_call *call, enum fold fold, struct operand pixels,
                                int size, int32_t fill, enum lane lane)
{
    int rows = pixels.height + (op_border(call) == BORDER_CONSTANT);
    int widest = (FOLD_LINE - size) / VECTOR * VECTOR - VECTOR;
    int parts = divide_up(pixels.width, widest);
    struct launch_shape shape = {.groups = {parts * rows}};
    if (call->target->schedule == SCHEDULE_GPU)
        shape.group_size[0] = 256;

    struct operand runs = op_scratch(call, lane, round_up(pixels.width, VECTOR), rows);
    OP_LAUNCH(call, &cl_fold_rows, shape, op_constant(fold), op_constant(pixels.lane),
              op_constant(lane), op_plane(call, pixels), op_int(call, size), op_int(call, widest),
              op_int(call, op_border(call) == BORDER_MIRROR), op_int(call, fill), runs);
    return op_read_only(runs);
}

static struct launch_shape blocks_of(const struct op_call *call, struct operand pixels, int size)
{
    int blocks = divide_up(pixels.height, size);
    if (call->target->schedule == SCHEDULE_GPU)
        return launch_by_rows(pixels.width, blocks, 64);
    return (struct launch_shape){.items = {divide_up(pixels.width, FOLD_CHUNK), blocks}};
}

static void fold_large(struct op_call *call, enum fold fold, struct operand pixels, int size,
                       int32_t fill, struct operand output)
{
    struct operand runs = fold_rows(call, fold, pixels, size, fill, pixels.lane);
    OP_LAUNCH(call, &cl_fold_columns, blocks_of(call, pixels, size), op_constant(fold),
              op_constant(pixels.lane), op_constant(pixels.lane), runs, op_int(call, size),
              op_int(call, op_border(call) == BORDER_MIRROR), output);
}

static void large_integer_mean(struct op_call *call, struct operand pixels, int size,
                               struct operand output)
{
    int64_t bound = lane_range(pixels.lane).high + 1;
    enum lane of_run = bound * size <= UINT16_MAX ? LANE_U16 : LANE_S32;
    enum lane of_window = bound * size * size <= INT32_MAX ? LANE_S32 : LANE_S64;
    struct operand runs = fold_rows(call, FOLD_SUM, pixels, size, op_border_value(call), of_run);
    OP_LAUNCH(call, &cl_mean_columns, blocks_of(call, pixels, size), op_constant(FOLD_SUM),
              op_constant(pixels.lane), op_constant(of_run), op_constant(of_window), runs,
              op_int(call, size), op_int(call, op_border(call) == BORDER_MIRROR), output);
}

/* Formulas */

/* The sum of a row of floats that is wholly in a constant border. */
static int32_t border_sum(const struct op_call *call, int size)
{
    int32_t word = op_border_value(call);
    float fill, sum = -0.0F;
    memcpy(&fill, &word, sizeof fill);
    for (int i = 0; i < size; i++)
        sum += fill;
    memcpy(&word, &sum, sizeof word);
    return word;
}

static struct operand small_mean(struct op_call *call, struct operand pixels, int size)
{
    struct operand a = op_bordered(call, pixels), r = op_constant(size / 2);
    struct operand area = op_constant(size * size);
    if (pixels.lane != LANE_F32)
        return OP_FORMULA(call, "(sum(j = -r..r, i = -r..r, a[i, j]) + area // 2) // area", a, r,
                          area);
    a = OP_FORMULA(call, "sum(i = -r..r, a[i, 0])", a, r);
    a = op_window_with(call, a, 1, 1, op_border(call), border_sum(call, size));
    return OP_FORMULA(call, "sum(j = -r..r, a[0, j]) / area", a, r, area);
}

static struct operand small_extreme(struct op_call *call, enum fold fold, struct operand a,
                                    int size)
{
    struct operand r = op_constant(size / 2);
    if (fold == FOLD_MIN)
        return OP_FORMULA(call, "min(j = -r..r, _with_border_of(a, min(i = -r..r, a[i, 0]))[0, j])",
                          a, r);
    return OP_FORMULA(call, "max(j = -r..r, _with_border_of(a, max(i = -r..r, a[i, 0]))[0, j])", a,
                      r);
}

/* Choosing */

static void write_mean(struct op_call *call, struct operand pixels, int size, int output)
{
    if (size <= MAX_FUSED_MEAN)
        op_output(call, output, small_mean(call, pixels, size));
    else if (pixels.lane == LANE_F32)
        fold_large(call, FOLD_SUM, pixels, size, op_border_value(call), op_data(call, output));
    else
        large_integer_mean(call, pixels, size, op_data(call, output));
}

static void write_extreme(struct op_call *call, enum fold fold, struct operand pixels, int size,
                          int output)
{
    enum nan_rank nan = fold == FOLD_MIN ? NAN_IS_LEAST : NAN_IS_GREATEST;
    if (size <= MAX_FUSED_EXTREME) {
        struct operand keys =
            small_extreme(call, fold, rank_keys_bordered(call, pixels, nan), size);
        op_output(call, output, rank_pixels(call, keys, pixels.lane));
        return;
    }
    struct operand keys = rank_keys_plane(call, output);
    fold_large(call, fold, rank_keys(call, pixels, nan), size,
               rank_border_key(call, pixels.lane, nan), keys);
    rank_keys_finish(call, output, keys);
}

void square_fold(struct op_call *call, enum fold fold, int input, int size, int output)
{
    if (fold == FOLD_SUM)
        write_mean(call, op_input(call, input), size, output);
    else
        write_extreme(call, fold, op_input(call, input), size, output);
}
