/* Each fold goes along the rows, and then down the columns of what that gave. */
#include "filter/square.h"

#include <string.h>

#include "base/arith.h"
#include "common/depths.h"
#include "filter/rank_keys.h"
#include "op/channels.h"

enum {
    /* Up to these sizes, a formula. The first decides the order in which floats are added. */
    MAX_FUSED_MEAN = 7,
    MAX_FUSED_EXTREME = 9,
    VECTOR = 32, /* the most samples that a kernel stores at once */
};

struct square {
    enum folding fold;
    int size;
    int channels;
    enum lane of_sample, of_run; /* a run is what `size` samples of a row fold to */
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

/* Whole kernels, which take the channels of a pixel as they lie */

static enum lane lane_of_run(enum folding fold, enum lane of_sample, int size)
{
    if (of_sample == LANE_F32)
        return fold == FOLD_SUM ? LANE_F32 : LANE_S32;
    if (fold != FOLD_SUM)
        return of_sample;
    return of_sample == LANE_U8 && size * UINT8_MAX <= UINT16_MAX ? LANE_U16 : LANE_S32;
}

/* The pixels of a row that one work-group folds: a line less the window, and a vector to spare. */
static int part_width(const struct square *square)
{
    int pixels = (FOLD_LINE_BYTES / lane_size(square->of_run) - VECTOR) / square->channels;
    return (pixels - square->size) / VECTOR * VECTOR;
}

static struct operand fill_of(struct op_call *call, const struct square *square, int channel)
{
    if (square->channels == 1)
        return op_int(call, op_border_value(call));
    int32_t word = 0;
    size_t size = lane_size(square->of_sample);
    if (op_border(call) == BORDER_CONSTANT)
        memcpy(&word, call->border.constant_value.reserved + channel * size, size);
    return op_int(call, word);
}

static struct operand fold_rows(struct op_call *call, const struct square *square,
                                struct operand pixels)
{
    int rows = pixels.height + (op_border(call) == BORDER_CONSTANT);
    struct launch_shape shape = {.groups = {divide_up(pixels.width, part_width(square)) * rows}};
    if (call->target->schedule == SCHEDULE_GPU)
        shape.group_size[0] = 256;

    struct operand runs =
        op_scratch(call, square->of_run, round_up(pixels.width, VECTOR) * square->channels, rows);
    OP_LAUNCH(call, &cl_fold_rows, shape, op_constant(square->fold), op_constant(square->of_sample),
              op_constant(square->of_run), pixels, op_int(call, square->size),
              op_int(call, square->channels), op_int(call, op_border(call) == BORDER_MIRROR),
              op_int(call, part_width(square)), fill_of(call, square, 0), fill_of(call, square, 1),
              fill_of(call, square, 2), fill_of(call, square, 3), runs);
    return op_read_only(runs);
}

static void fold_columns(struct op_call *call, const struct square *square, struct operand runs,
                         struct operand output)
{
    int size = square->size, width = output.width * square->channels;
    int blocks = divide_up(output.height, size);
    struct launch_shape shape = {.items = {divide_up(width, FOLD_CHUNK), blocks}};
    if (call->target->schedule == SCHEDULE_GPU)
        shape = launch_by_rows(width, blocks, 64);

    bool is_exact_sum = square->fold == FOLD_SUM && square->of_sample != LANE_F32;
    bool is_long =
        is_exact_sum && (lane_range(square->of_sample).high + 1) * size * size > INT32_MAX;
    OP_LAUNCH(call, is_exact_sum ? &cl_mean_columns : &cl_fold_columns, shape,
              op_constant(square->fold), op_constant(square->of_sample),
              op_constant(square->of_run), op_constant(is_long ? LANE_S64 : LANE_S32), runs,
              op_int(call, size), op_int(call, square->channels),
              op_int(call, op_border(call) == BORDER_MIRROR), output);
}

static void fold_in_kernels(struct op_call *call, const struct square *square, int input,
                            int output)
{
    if (op_format(call, input) != VX_DF_IMAGE_U1) {
        fold_columns(call, square, fold_rows(call, square, op_data(call, input)),
                     op_data(call, output));
        return;
    }
    struct operand bytes = op_plane(call, op_input(call, input));
    struct operand folded = op_scratch(call, LANE_U8, bytes.width, bytes.height);
    fold_columns(call, square, fold_rows(call, square, bytes), folded);
    op_output(call, output, op_load(call, folded));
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

static struct operand small_extreme(struct op_call *call, enum folding fold, struct operand pixels,
                                    int size)
{
    struct operand r = op_constant(size / 2);
    struct operand a =
        rank_keys_bordered(call, pixels, fold == FOLD_MIN ? NAN_IS_LEAST : NAN_IS_GREATEST);
    if (fold == FOLD_MIN)
        a = OP_FORMULA(call, "min(j = -r..r, _with_border_of(a, min(i = -r..r, a[i, 0]))[0, j])", a,
                       r);
    else
        a = OP_FORMULA(call, "max(j = -r..r, _with_border_of(a, max(i = -r..r, a[i, 0]))[0, j])", a,
                       r);
    return rank_pixels(call, a, pixels.lane);
}

void square_fold(struct op_call *call, enum folding fold, int input, int size, int output)
{
    enum lane lane = op_lane(call, input);
    const struct square square = {fold, size, format_of(call, input)->channel_count, lane,
                                  lane_of_run(fold, lane, size)};
    bool is_small = size <= (fold == FOLD_SUM ? MAX_FUSED_MEAN : MAX_FUSED_EXTREME);
    if (square.channels > 1 && (is_small || part_width(&square) < size))
        expand_each_channel(call, call->op->expand);
    else if (!is_small)
        fold_in_kernels(call, &square, input, output);
    else if (fold == FOLD_SUM)
        op_output(call, output, small_mean(call, op_input(call, input), size));
    else
        op_output(call, output, small_extreme(call, fold, op_input(call, input), size));
}
