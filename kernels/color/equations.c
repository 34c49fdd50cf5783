#include "color/equations.h"

#include <math.h>

#include "base/format.h"

struct color {
    double at[3];
};

struct luma_weights {
    double red, green, blue;
};

static struct luma_weights luma_weights(const struct meta *image)
{
    vx_enum space = image->image.space;
    if (space == VX_COLOR_SPACE_BT601_525 || space == VX_COLOR_SPACE_BT601_625)
        return (struct luma_weights){0.299, 0.587, 0.114};
    if (space == RVX_COLOR_SPACE_BT2020)
        return (struct luma_weights){0.2627, 0.678, 0.0593};
    return (struct luma_weights){0.2126, 0.7152, 0.0722};
}

struct quantization color_quantization(const struct meta *image, int channel, int white)
{
    const struct format *format = format_find(image->format);
    if (format->sample_type == VX_TYPE_FLOAT32)
        return (struct quantization){.span = 1};

    int extra = format->sample_type == VX_TYPE_UINT8 ? 0 : 8 - format->padding_bits;
    int top = (256 << extra) - 1;
    bool is_chroma = format->is_yuv && channel > 0;
    struct quantization codes = {is_chroma ? 128 << extra : 0, extra ? top : white, top};
    if (image->image.range == VX_CHANNEL_RANGE_RESTRICTED) {
        codes.zero = (is_chroma ? 128 : 16) << extra;
        codes.span = (is_chroma ? 224 : 219) << extra;
    }
    return codes;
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

struct color_weights color_weights(const struct meta *input, const struct meta *output, int channel)
{
    const struct format *from = format_find(input->format), *to = format_find(output->format);
    struct color_weights weights = {0};
    for (int i = 0; i < 3 && i < from->channel_count; i++) {
        struct color step = {0};
        step.at[i] = 1;
        if (!format_is_rgb(from))
            step = to_rgb(step, luma_weights(input));
        if (!format_is_rgb(to))
            step = to_yuv(step, luma_weights(to->is_yuv ? output : input));

        /* Terms that cancel leave a trace, which would hide that a channel is only copied. */
        double weight = step.at[channel];
        weights.at[i] = fabs(weight - round(weight)) < 1e-12 ? round(weight) : weight;
    }
    return weights;
}
