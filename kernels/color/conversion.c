/* Each output channel is a value of its own, so that one which nothing reads is never computed. */
#include "color/conversion.h"

#include <math.h>

#include "base/arith.h"
#include "color/equations.h"
#include "op/expand.h"

enum {
    INPUT
};

/* The fraction bits of weights between bytes. The first two keep a sum within 16 bits. */
enum {
    NARROW_BITS = 6,
    LUMA_BITS = 8,
    WIDE_BITS = 14,
};

/* One channel of the output, and what it is made of. */
struct mixture {
    struct op_call *call;
    const struct format *input, *output;
    int channel;
    bool is_full; /* the range of both images */
    struct color_weights weights;
    struct quantization from[3], to;
};

/* The sum of the 1 << shift codes of an input channel that each output sample covers. */
struct covered {
    struct operand sum;
    int shift;
};

static struct operand summed(struct op_call *call, struct operand samples, int columns, int rows)
{
    const char *addition = samples.lane == LANE_U8    ? "a, b: u16(a + b)"
                           : samples.lane == LANE_U16 ? "a, b: s32(a + b)"
                                                      : "a, b: a + b";
    /* Each op_decimate() might otherwise store a copy of its own. */
    if (samples.kind != OPERAND_LOAD || samples.lane != LANE_U8)
        samples = op_load(call, op_plane(call, samples));
    struct operand sum = op_decimate(call, samples, columns, rows, 0, 0);
    for (int i = 1; i < columns * rows; i++) {
        struct operand sample = op_decimate(call, samples, columns, rows, i % columns, i / columns);
        sum = op_formula(call, addition, OPERANDS(sum, sample));
    }
    return sum;
}

static struct covered covered(const struct mixture *mix, int channel)
{
    struct op_call *call = mix->call;
    channel = min_of(channel, mix->input->channel_count - 1);
    const struct format_channel *from = &mix->input->channels[channel];
    const struct format_channel *to = &mix->output->channels[mix->channel];
    int x_shift = to->x_shift - from->x_shift, y_shift = to->y_shift - from->y_shift;

    struct operand samples = op_read(call, &call->args[INPUT], channel);
    if (x_shift + y_shift > 0)
        return (struct covered){summed(call, samples, 1 << x_shift, 1 << y_shift),
                                x_shift + y_shift};
    samples = op_enlarge(call, samples, -x_shift, -y_shift);
    struct operand padding = op_constant(mix->input->padding_bits);
    if (mix->input->padding_bits)
        samples = OP_FORMULA(call, "samples >> padding", samples, padding);
    return (struct covered){samples, 0};
}

/* Between bytes */

static struct operand copied(const struct mixture *mix, int source)
{
    struct covered in = covered(mix, source);
    if (in.shift == 0)
        return in.sum;
    return op_formula(mix->call, "sum, bits: u8(sum >> bits)",
                      OPERANDS(in.sum, op_constant(in.shift)));
}

static struct operand in_fixed_point(const struct mixture *mix)
{
    bool from_rgb = format_is_rgb(mix->input), to_rgb = format_is_rgb(mix->output);
    bool is_luma = mix->is_full && from_rgb && !to_rgb && mix->channel == 0;
    int bits = is_luma ? LUMA_BITS : mix->is_full && to_rgb ? NARROW_BITS : WIDE_BITS;
    int weights[3], bias = (mix->to.zero << bits) + (1 << (bits - 1));
    for (int i = 0; i < 3; i++) {
        weights[i] = lround(ldexp(mix->weights.at[i] * mix->to.span / mix->from[i].span, bits));
        bias -= weights[i] * mix->from[i].zero;
    }
    if (is_luma) /* blue takes what rounding leaves, so that grey keeps its value */
        weights[2] = (1 << bits) - weights[0] - weights[1];

    /* No channel is denser than the first. */
    struct covered in[3];
    for (int i = 0; i < 3; i++) {
        in[i] = covered(mix, i);
        weights[i] *= 1 << (in[0].shift - in[i].shift);
    }
    /* In this order no partial sum from full-range YUV to RGB leaves 16 bits. */
    return op_formula(
        mix->call, "a, b, c, wa, wb, wc, bias, shift: u8(bias + b * wb + c * wc + a * wa >> shift)",
        OPERANDS(in[0].sum, in[1].sum, in[2].sum, op_constant(weights[0]), op_constant(weights[1]),
                 op_constant(weights[2]), op_constant(bias * (1 << in[0].shift)),
                 op_constant(bits + in[0].shift)));
}

/* Between other depths */

static struct operand rescaled(const struct mixture *mix, int source)
{
    struct covered in = covered(mix, source);
    int span = mix->from[source].span << in.shift, common = (int)common_divisor(span, mix->to.span);
    return op_formula(mix->call,
                      "sum, black, times, over, zero, top: "
                      "clamp(((sum - black) * times + over // 2) // over + zero, 0, top)",
                      OPERANDS(in.sum, op_constant(mix->from[source].zero << in.shift),
                               op_constant(mix->to.span / common), op_constant(span / common),
                               op_constant(mix->to.zero), op_constant(mix->to.top)));
}

/* Only a float result pays for a division, which makes its white exactly 1. */
static struct operand in_floats(const struct mixture *mix)
{
    struct op_call *call = mix->call;
    struct operand total = {0};
    for (int i = 0; i < 3; i++) {
        if (mix->weights.at[i] == 0)
            continue;
        struct covered in = covered(mix, i);
        int span = mix->from[i].span, divisor = mix->to.top ? 1 : span;
        struct operand signal =
            op_formula(call, "sum, zero, divisor: (sum - zero) / divisor",
                       OPERANDS(in.sum, op_constant(mix->from[i].zero << in.shift),
                                op_constant(divisor << in.shift)));
        double gain = mix->to.top ? (double)mix->to.span / span : 1;
        struct operand weight = op_float(call, (float)(mix->weights.at[i] * gain));
        total = total.kind ? OP_FORMULA(call, "total + weight * signal", total, weight, signal)
                           : OP_FORMULA(call, "weight * signal", weight, signal);
    }
    struct operand zero = op_constant(mix->to.zero), top = op_constant(mix->to.top);
    return OP_FORMULA(call, "_sample_of(_if(zero > 0, total + zero, total), top)", total, zero,
                      top);
}

/* Channels */

static struct operand filled(const struct mixture *mix, int code)
{
    const struct meta *image = &mix->call->args[INPUT].meta;
    const struct format_channel *place = &mix->output->channels[mix->channel];
    struct operand grid = op_x(image->width >> place->x_shift, image->height >> place->y_shift);
    return op_formula(mix->call, "sized_like, code: code", OPERANDS(grid, op_constant(code)));
}

static struct operand codes_of(const struct mixture *mix)
{
    int terms = 0, source = 0;
    for (int i = 0; i < 3; i++) {
        terms += mix->weights.at[i] != 0;
        source = mix->weights.at[i] != 0 ? i : source;
    }
    if (terms == 0) /* the chroma of grey, or alpha */
        return filled(mix, mix->channel == 3 ? mix->to.top : mix->to.zero);

    const struct quantization *from = &mix->from[source], *to = &mix->to;
    bool is_unmixed = terms == 1 && mix->weights.at[source] == 1;
    if (from->top == UINT8_MAX && to->top == UINT8_MAX)
        return is_unmixed && from->span == to->span ? copied(mix, source) : in_fixed_point(mix);
    return is_unmixed && from->top && to->top ? rescaled(mix, source) : in_floats(mix);
}

void expand_conversion(struct op_call *call, int output, const struct meta *from,
                       const struct meta *to)
{
    struct mixture mix = {
        .call = call,
        .input = format_find(from->format),
        .output = format_find(to->format),
        .is_full = from->image.range != VX_CHANNEL_RANGE_RESTRICTED &&
                   to->image.range != VX_CHANNEL_RANGE_RESTRICTED,
    };
    bool is_bytes =
        mix.input->sample_type == VX_TYPE_UINT8 && mix.output->sample_type == VX_TYPE_UINT8;
    int white = is_bytes ? 256 : 255;
    for (int i = 0; i < 3; i++)
        mix.from[i] = color_quantization(from, i, white);

    struct operand channels[FORMAT_MAX_CHANNELS];
    struct operand padding = op_constant(mix.output->padding_bits);
    for (int c = 0; c < mix.output->channel_count; c++) {
        mix.channel = c;
        mix.to = color_quantization(to, c, white);
        mix.weights = c < 3 ? color_weights(from, to, c) : (struct color_weights){0};
        struct operand codes = codes_of(&mix);
        if (mix.output->padding_bits)
            codes = OP_FORMULA(call, "codes << padding", codes, padding);
        channels[c] = op_convert(call, codes, op_lane(call, output));
    }
    op_write(call, &call->args[output], channels);
}

vx_status check_conversion(struct op_call *call, int output)
{
    vx_status status = require_color_image(call, INPUT);
    if (status == VX_SUCCESS)
        status = require_color_image(call, output);
    if (status != VX_SUCCESS)
        return status;

    /* Chroma that is a mean is only valid if all of its samples are. */
    const struct format_channel *from = &format_of(call, INPUT)->channels[1];
    const struct format_channel *to = &format_of(call, output)->channels[1];
    const struct format_channel averaged = {.x_shift = to->x_shift > from->x_shift,
                                            .y_shift = to->y_shift > from->y_shift};
    vx_rectangle_t *valid = &call->args[output].meta.image.valid;
    *valid = pixels_of_samples(samples_inside(*valid, &averaged), &averaged);
    return VX_SUCCESS;
}
