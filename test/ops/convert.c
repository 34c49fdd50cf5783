/* convert and grey. Both images have the default attributes; color_space.c tries others. */
#include <math.h>

#include "harness/operation.h"

struct conversion {
    const struct value *input;
    struct value *output;
    vx_enum space;
    bool is_restricted;
};

static bool is_rgb(const struct value *image)
{
    return image->format == RGB || image->format == RGBX || image->format == RGB4 ||
           image->format == F332;
}

static bool is_yuv(const struct value *image)
{
    return channel_count(image) == 3 && !is_rgb(image);
}

/* 0 for floats. */
static int bits_of(const struct value *image)
{
    bool is_deep = image->format == U16 || image->format == RGB4;
    return has_floats(image) ? 0 : image->format == P010 ? 10 : is_deep ? 16 : 8;
}

static bool is_between_bytes(const struct conversion *c)
{
    return bits_of(c->input) == 8 && bits_of(c->output) == 8;
}

static int zero_of(const struct conversion *c, const struct value *image, int channel)
{
    if (!is_yuv(image))
        return 0;
    return (channel > 0 ? 128 : c->is_restricted ? 16 : 0) * (image->format == P010 ? 4 : 1);
}

static int span_of(const struct conversion *c, const struct value *image, int channel)
{
    if (is_yuv(image) && c->is_restricted)
        return (channel > 0 ? 224 : 219) * (image->format == P010 ? 4 : 1);
    return has_floats(image) ? 1 : is_between_bytes(c) ? 256 : (1 << bits_of(image)) - 1;
}

/* From the recommendations of the ITU. */
static double weight_of(const struct conversion *c, int from, int to)
{
    bool is_709 = c->space == VX_COLOR_SPACE_BT709, is_2020 = c->space == RVX_COLOR_SPACE_BT2020;
    double r = is_709 ? 0.2126 : is_2020 ? 0.2627 : 0.299;
    double b = is_709 ? 0.0722 : is_2020 ? 0.0593 : 0.114;
    double g = 1 - r - b, u = 2 - 2 * b, v = 2 - 2 * r;
    const double to_yuv[3][3] = {{r, g, b}, {-r / u, -g / u, 0.5}, {0.5, -g / v, -b / v}};
    const double to_rgb[3][3] = {{1, 0, v}, {1, -b * u / g, -r * v / g}, {1, u, 0}};
    if (from >= channel_count(c->input))
        return 0;
    if (is_rgb(c->input) == is_rgb(c->output))
        return from == to;
    return (is_rgb(c->input) ? to_yuv : to_rgb)[to][from];
}

/* The mean of an input channel under sample (x, y) of an output channel, less its zero. */
static float signal(const struct conversion *c, int from, int to, int x, int y)
{
    const struct value *in = c->input;
    int wide = in->width / channel_width(in, from), high = in->height / channel_height(in, from);
    int columns = in->width / channel_width(c->output, to);
    int rows = in->height / channel_height(c->output, to);
    float sum = -0.0F;
    for (int row = y * rows; row < (y + 1) * rows; row++)
        for (int column = x * columns; column < (x + 1) * columns; column++) {
            int64_t stored = sample(in, from, column / wide, row / high);
            sum += (float)level_from_bits(in, in->format == P010 ? stored / 64 : stored);
        }
    return sum / (float)(columns * rows) - (float)zero_of(c, in, from);
}

static double in_fixed_point(const struct conversion *c, int to, int x, int y)
{
    bool is_luma = !c->is_restricted && is_rgb(c->input) && !is_rgb(c->output) && to == 0;
    double steps = is_luma ? 256 : !c->is_restricted && is_rgb(c->output) ? 64 : 16384;
    double sum = 0, left = 1;
    for (int from = 0; from < 3; from++) {
        double exact =
            weight_of(c, from, to) * span_of(c, c->output, to) / span_of(c, c->input, from);
        double weight = is_luma && from == 2 ? left : round(exact * steps) / steps;
        left -= weight;
        sum += weight == 0 ? 0 : weight * signal(c, from, to, x, y);
    }
    bool is_copy = is_yuv(c->input) && is_yuv(c->output);
    return floor(sum + (is_copy ? 0 : 0.5)) + zero_of(c, c->output, to);
}

static double code_of(const struct conversion *c, int to, int x, int y)
{
    if (is_between_bytes(c))
        return in_fixed_point(c, to, x, y);
    int zero = zero_of(c, c->output, to), span = span_of(c, c->output, to), terms = 0;
    float sum = -0.0F;
    double exact = 0;
    for (int from = 0; from < 3; from++) {
        double weight = weight_of(c, from, to), from_span = span_of(c, c->input, from);
        if (weight == 0)
            continue;
        terms++;
        float level = signal(c, from, to, x, y);
        sum += has_floats(c->output) ? (float)weight * (level / (float)from_span)
                                     : (float)(weight * span / from_span) * level;
        exact = (double)level * span / from_span;
    }
    if (has_floats(c->output))
        return sum;
    return terms == 1 && !has_floats(c->input) ? floor(exact + 0.5) + zero : sum + (float)zero;
}

static void run(const struct conversion *c)
{
    struct value *out = c->output;
    for (int to = 0; to < channel_count(out); to++)
        for (int y = 0; y < channel_height(out, to); y++)
            for (int x = 0; x < channel_width(out, to); x++) {
                double code = to == 3 ? 255 : code_of(c, to, x, y);
                set_sample(out, to, x, y,
                           out->format == P010 ? 64 * llrint(fmin(fmax(code, 0), 1023))
                           : bits_of(out) == 8 ? nearest_pixel(&(struct value){.format = U8}, code)
                           : bits_of(out) == 0
                               ? float_bits((float)code)
                               : nearest_pixel(&(struct value){.format = U16}, code));
            }
}

static void keep_pairs(vx_uint32 *start, vx_uint32 *end)
{
    *end -= *end % 2;
    *start = *start < *end ? *start + *start % 2 : *end;
}

static void convert(struct call *call)
{
    run(&(struct conversion){call->args[0], call->args[2],
                             call->args[3] ? (vx_enum)integer_arg(call, 3) : VX_COLOR_SPACE_BT709,
                             call->args[4] && integer_arg(call, 4) == VX_CHANNEL_RANGE_RESTRICTED});

    /* Chroma that is a mean is only valid if all of its pixels are. */
    const struct value *input = call->args[0];
    struct value *output = call->args[2];
    int last = channel_count(output) - 1, source = channel_count(input) - 1;
    vx_rectangle_t *valid = &output->valid;
    if (channel_width(output, last) < channel_width(input, source))
        keep_pairs(&valid->start_x, &valid->end_x);
    if (channel_height(output, last) < channel_height(input, source))
        keep_pairs(&valid->start_y, &valid->end_y);
}

static void grey(struct call *call)
{
    struct value *input = call->args[0], *output = call->args[1];
    vx_enum space = call->args[2] ? (vx_enum)integer_arg(call, 2) : VX_COLOR_SPACE_BT601_625;
    if (is_rgb(input))
        run(&(struct conversion){input, output, space, false});
    for (int y = 0; y < input->height && !is_rgb(input); y++)
        for (int x = 0; x < input->width; x++)
            set_pixel(output, x, y, pixel(input, x, y));
}

#define TO(format) FIXED(VX_TYPE_DF_IMAGE, format), IMAGE_OUT(format)
#define BT601      ENUM(VX_COLOR_SPACE_BT601_525)
#define BT709      ENUM(VX_COLOR_SPACE_BT709)
#define BT2020     ENUM(RVX_COLOR_SPACE_BT2020)
#define FULL       ENUM(VX_CHANNEL_RANGE_FULL)
#define RESTRICTED ENUM(VX_CHANNEL_RANGE_RESTRICTED)
#define NEAR_UNITY .low = -0.25, .high = 1.25, SPECIALS

/* Each kind of arithmetic, with each change of chroma density. */
static const struct op_case conversions[] = {
    {.args = {IMAGE_IN(NV12), TO(RGB), BT601, RESTRICTED}, BRIEF},
    {.args = {IMAGE_IN(U8), TO(NV12), ABSENT, RESTRICTED}, BRIEF},
    {.args = {IMAGE_IN(P010), TO(RGB4), BT2020, RESTRICTED}, BRIEF},
    {.args = {IMAGE_IN(F332, NEAR_UNITY), TO(P010), BT709, FULL}, BRIEF},
    {.args = {IMAGE_IN(RGB4), TO(NV21), BT601, RESTRICTED}, BRIEF},
    {.args = {IMAGE_IN(YUYV), TO(P010), ABSENT, ABSENT}, BRIEF},
    {.args = {IMAGE_IN(P010), TO(IYUV), ABSENT, RESTRICTED}, BRIEF},
    {.args = {IMAGE_IN(U16), TO(RGBX), ABSENT, ABSENT}, BRIEF},
    {.args = {IMAGE_IN(RGB), TO(F032), BT2020, ABSENT}, BRIEF},
};

static const struct op_case greys[] = {
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(U8), ABSENT}, BRIEF},
    {.args = {IMAGE_IN(RGB4), IMAGE_OUT(U16), BT709}, BRIEF},
    {.args = {IMAGE_IN(UYVY), IMAGE_OUT(U8), ABSENT}, BRIEF},
};

OPERATION(convert, conversions, .kernel = RVX_KERNEL_CONVERT, .reference = convert)
OPERATION(grey, greys, .kernel = RVX_KERNEL_GREY, .reference = grey)
