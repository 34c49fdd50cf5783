#include <math.h>

#include "harness/operation.h"

/* BT.709, as the specification's equations give it. */
static const double to_yuv[3][3] = {
    {0.2126, 0.7152, 0.0722},
    {-0.2126 / 1.8556, -0.7152 / 1.8556, 0.5},
    {0.5, -0.7152 / 1.5748, -0.0722 / 1.5748},
};
static const double to_rgb[3][3] = {
    {1, 0, 1.5748},
    {1, -0.0722 * 1.8556 / 0.7152, -0.2126 * 1.5748 / 0.7152},
    {1, 1.8556, 0},
};

static bool is_rgb(const struct value *image)
{
    return image->format == RGB || image->format == RGBX;
}

/* The mean of an input channel over the pixels that sample (x, y) of an output channel covers. */
static double mean_under(const struct call *call, int from, int to, int x, int y)
{
    const struct value *input = call->args[0], *output = call->args[1];
    int columns = output->width / channel_width(output, to);
    int rows = output->height / channel_height(output, to);
    int64_t sum = 0;
    for (int row = y * rows; row < (y + 1) * rows; row++)
        for (int column = x * columns; column < (x + 1) * columns; column++)
            sum += sample(input, from, column / (input->width / channel_width(input, from)),
                          row / (input->height / channel_height(input, from)));
    return (double)sum / (columns * rows);
}

static double converted(const struct call *call, int channel, int x, int y)
{
    if (channel == 3)
        return 255;
    bool from_rgb = is_rgb(call->args[0]);
    if (from_rgb == is_rgb(call->args[1]))
        return mean_under(call, channel, channel, x, y);

    double in[3];
    for (int i = 0; i < 3; i++)
        in[i] = mean_under(call, i, channel, x, y) - (!from_rgb && i > 0 ? 128 : 0);
    if (from_rgb && channel == 0)
        return (54 * in[0] + 183 * in[1] + 19 * in[2]) / 256 + 0.5;

    double sum = from_rgb ? 128.5 : 0.5, steps = from_rgb ? 16384 : 64;
    for (int i = 0; i < 3; i++)
        sum += in[i] * round((from_rgb ? to_yuv : to_rgb)[channel][i] * steps) / steps;
    return sum;
}

static void color_convert(struct call *call)
{
    struct value *output = call->args[1];
    for (int c = 0; c < channel_count(output); c++)
        for (int y = 0; y < channel_height(output, c); y++)
            for (int x = 0; x < channel_width(output, c); x++)
                set_sample(output, c, x, y, saturate(U8, (int64_t)floor(converted(call, c, x, y))));
}

#define CONVERT(from, to) .args = {IMAGE_IN(from), IMAGE_OUT(to)}

/* Every format on each side, and every change of chroma density. */
static const struct op_case cases[] = {
    {CONVERT(RGB, IYUV)},  {CONVERT(RGBX, NV12)}, {CONVERT(RGB, YUV4)},  {CONVERT(RGB, RGBX)},
    {CONVERT(NV12, RGB)},  {CONVERT(UYVY, RGBX)}, {CONVERT(YUYV, NV21)}, {CONVERT(NV21, YUV4)},
    {CONVERT(IYUV, UYVY)}, {CONVERT(YUV4, YUYV)},
};

OPERATION(color_convert, cases, .kernel = VX_KERNEL_COLOR_CONVERT, .reference = color_convert)
