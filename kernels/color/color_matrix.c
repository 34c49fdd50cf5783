#include "color/color_matrix.h"

#include "base/format.h"

struct color {
    double at[3];
};

struct luma_weights {
    double red, green, blue;
};

/* A channel's code is zero + span * its real value. */
struct quantization {
    int zero, span;
};

static bool is_yuv(const struct meta *image)
{
    return format_find(image->format)->is_yuv;
}

static struct luma_weights luma_weights(const struct meta *image)
{
    vx_enum space = image->image.space;
    if (space == VX_COLOR_SPACE_BT601_525 || space == VX_COLOR_SPACE_BT601_625)
        return (struct luma_weights){0.299, 0.587, 0.114};
    if (space == RVX_COLOR_SPACE_BT2020)
        return (struct luma_weights){0.2627, 0.678, 0.0593};
    return (struct luma_weights){0.2126, 0.7152, 0.0722};
}

static struct quantization quantization(const struct meta *image, int channel)
{
    bool is_restricted = image->image.range == VX_CHANNEL_RANGE_RESTRICTED;
    if (is_yuv(image) && channel > 0)
        return (struct quantization){128, is_restricted ? 224 : 256};
    return is_restricted ? (struct quantization){16, 219} : (struct quantization){0, 256};
}

static struct color to_rgb(struct color yuv, struct luma_weights k)
{
    double red = yuv.at[0] + 2 * (1 - k.red) * yuv.at[2];
    double blue = yuv.at[0] + 2 * (1 - k.blue) * yuv.at[1];
    return (struct color){{red, (yuv.at[0] - k.red * red - k.blue * blue) / k.green, blue}};
}

static struct color to_yuv(struct color rgb, struct luma_weights k)
{
    double luma = k.red * rgb.at[0] + k.green * rgb.at[1] + k.blue * rgb.at[2];
    return (struct color){
        {luma, (rgb.at[2] - luma) / (2 * (1 - k.blue)), (rgb.at[0] - luma) / (2 * (1 - k.red))}};
}

struct color_row color_row(const struct meta *input, const struct meta *output, int channel)
{
    struct quantization to = quantization(output, channel);
    struct color_row row = {.zero = to.zero};
    for (int i = 0; i < 3; i++) {
        struct quantization from = quantization(input, i);
        struct color step = {0};
        step.at[i] = 1.0 / from.span;
        if (is_yuv(input))
            step = to_rgb(step, luma_weights(input));
        if (is_yuv(output))
            step = to_yuv(step, luma_weights(output));
        row.weights[i] = step.at[channel] * to.span;
        row.input_zeros[i] = from.zero;
    }
    return row;
}
