/* Each output channel is a value of its own, so that one which nothing reads is never computed. */
#include <math.h>

#include "base/arith.h"
#include "color/color_matrix.h"
#include "color/subsampling.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT
};

/* The fraction bits of weights. The first two keep a sum within 16 bits. */
enum {
    NARROW_BITS = 6,
    LUMA_BITS = 8,
    WIDE_BITS = 14,
};

struct fixed_row {
    int weights[3];
    int bias;
};

static struct fixed_row to_fixed(const struct color_row *row, int bits)
{
    struct fixed_row fixed = {.bias = (row->zero << bits) + (1 << (bits - 1))};
    for (int i = 0; i < 3; i++) {
        fixed.weights[i] = lround(ldexp(row->weights[i], bits));
        fixed.bias -= fixed.weights[i] * row->input_zeros[i];
    }
    return fixed;
}

/* How many times denser a channel of the input is than one of the output, as powers of two. */
struct density {
    int x, y;
};

static struct density density(const struct op_call *call, int input, int output)
{
    const struct format_channel *from = &format_of(call, INPUT)->channels[input];
    const struct format_channel *to = &format_of(call, OUTPUT)->channels[output];
    return (struct density){to->x_shift - from->x_shift, to->y_shift - from->y_shift};
}

/* For a channel that is no denser than the output's. */
static struct operand repeated(struct op_call *call, int input, int output)
{
    struct density ratio = density(call, input, output);
    return op_enlarge(call, op_read(call, &call->args[INPUT], input), -ratio.x, -ratio.y);
}

/* The sum of the 1 << *shift samples of an input channel that each output sample covers. */
static struct operand summed(struct op_call *call, int input, int output, int *shift)
{
    struct density ratio = density(call, input, output);
    *shift = max_of(ratio.x + ratio.y, 0);
    if (*shift == 0)
        return repeated(call, input, output);

    struct operand samples = op_read(call, &call->args[INPUT], input), sum = {0};
    if (samples.kind != OPERAND_LOAD)
        samples = op_load(call, op_plane(call, samples));
    int columns = 1 << ratio.x, rows = 1 << ratio.y;
    for (int i = 0; i < columns * rows; i++) {
        struct operand sample = op_decimate(call, samples, columns, rows, i % columns, i / columns);
        sum = i == 0 ? sample : OP_FORMULA(call, "u16(sum + sample)", sum, sample);
    }
    return sum;
}

static struct operand copied(struct op_call *call, int channel)
{
    struct density ratio = density(call, channel, channel);
    if (ratio.x + ratio.y <= 0)
        return repeated(call, channel, channel);
    int shift;
    struct operand sum = summed(call, channel, channel, &shift);
    struct operand bits = op_constant(shift);
    return OP_FORMULA(call, "u8(sum >> bits)", sum, bits);
}

/* Each input channel is the sum of one, two or four samples. */
static struct operand mixed(struct op_call *call, struct fixed_row row, int bits, int channel)
{
    struct operand in[3], weights[3];
    int shifts[3];
    for (int i = 0; i < 3; i++)
        in[i] = summed(call, i, channel, &shifts[i]);
    /* No channel is denser than the first. */
    for (int i = 0; i < 3; i++)
        weights[i] = op_constant(row.weights[i] * (1 << (shifts[0] - shifts[i])));

    /* In this order no partial sum from full-range YUV to RGB leaves 16 bits. */
    return op_formula(
        call, "a, b, c, wa, wb, wc, bias, shift: u8(bias + b * wb + c * wc + a * wa >> shift)",
        OPERANDS(in[0], in[1], in[2], weights[0], weights[1], weights[2],
                 op_constant(row.bias * (1 << shifts[0])), op_constant(bits + shifts[0])));
}

static bool is_copy(struct fixed_row row, int channel)
{
    for (int i = 0; i < 3; i++) {
        if (row.weights[i] != (i == channel) << WIDE_BITS)
            return false;
    }
    return true;
}

static struct operand converted(struct op_call *call, int channel)
{
    const struct meta *input = &call->args[INPUT].meta, *output = &call->args[OUTPUT].meta;
    struct color_row row = color_row(input, output, channel);
    struct fixed_row wide = to_fixed(&row, WIDE_BITS);
    if (is_copy(wide, channel))
        return copied(call, channel);

    bool is_full = input->image.range != VX_CHANNEL_RANGE_RESTRICTED &&
                   output->image.range != VX_CHANNEL_RANGE_RESTRICTED;
    if (is_full && !format_of(call, OUTPUT)->is_yuv)
        return mixed(call, to_fixed(&row, NARROW_BITS), NARROW_BITS, channel);
    if (is_full && !format_of(call, INPUT)->is_yuv && channel == 0) {
        /* Blue takes what rounding leaves, so that grey keeps its value. */
        struct fixed_row luma = to_fixed(&row, LUMA_BITS);
        luma.weights[2] = (1 << LUMA_BITS) - luma.weights[0] - luma.weights[1];
        return mixed(call, luma, LUMA_BITS, channel);
    }
    return mixed(call, wide, WIDE_BITS, channel);
}

static void expand(struct op_call *call)
{
    struct operand channels[FORMAT_MAX_CHANNELS];
    for (int c = 0; c < 3; c++)
        channels[c] = converted(call, c);
    if (format_of(call, OUTPUT)->channel_count == 4)
        channels[3] = op_formula(call, "sized_like: 255", OPERANDS(channels[0]));
    op_write(call, &call->args[OUTPUT], channels);
}

static vx_status check(struct op_call *call)
{
    vx_status status = require_color_image(call, INPUT);
    if (status == VX_SUCCESS)
        status = require_color_image(call, OUTPUT);
    if (status != VX_SUCCESS)
        return status;

    /* Chroma that is a mean is only valid if all of its samples are. */
    struct density ratio = density(call, 1, 1);
    const struct format_channel averaged = {.x_shift = ratio.x > 0, .y_shift = ratio.y > 0};
    vx_rectangle_t *valid = &call->args[OUTPUT].meta.image.valid;
    *valid = pixels_of_samples(samples_inside(*valid, &averaged), &averaged);
    return VX_SUCCESS;
}

const struct op op_color_convert = {
    .id = VX_KERNEL_COLOR_CONVERT,
    .name = "org.khronos.openvx.color_convert",
    .arithmetic =
        "Any colour format to any other, by the specification's equations for each image's range "
        "and each YUV image's colour space (BT.709 unless it is BT.601 or BT.2020), with no change "
        "of primaries. Each channel is a weighted sum, rounded half up and saturated. Between "
        "full-range images, weights are rounded to 1/64 from YUV to RGB, and to 1/256 from RGB to "
        "Y, with blue making their sum 1 (54, 183 and 19 for BT.709); all others are rounded to "
        "1/16384. Sparser chroma comes from the exact mean of the pixels it covers, rounded down "
        "if it is only copied; denser chroma is repeated. Alpha is 255. Subsampled sides must be "
        "even.",
    .params = {{IMAGE_IN("input", COLOR_FORMATS)}, {IMAGE_OUT("output", COLOR_FORMATS)}},
    .check = check,
    .expand = expand,
};

vx_node vxColorConvertNode(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_color_convert, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuColorConvert(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_color_convert, BY_OBJECT(input), BY_OBJECT(output));
}
