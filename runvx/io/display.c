#include "io/display.h"

#include <math.h>
#include <string.h>

#include "base/arith.h"
#include "io/picture.h"

enum {
    CHANNELS = 3,
    WILD = 16, /* times the golden's range: beyond that, too little of the golden would show */
};

/* Colours, as 0xRRGGBB. */
enum {
    MAGENTA = 0xFF00FF,
    ORANGE = 0xFF8000,
    BLUE = 0x0060FF,
};

/* Only P010 says how deep its YUV is, and so which chroma is grey. */
static int shown_channels(const struct frame_format *format)
{
    bool is_unknown = frame_is_yuv(format) && format->sample_bits > 8 && !frame_padding(format);
    return strlen(format->channels) == 1 || is_unknown ? 1 : CHANNELS;
}

/* Scales */

/* The least and the greatest of 0 and the finite samples. */
static struct display_scale survey(const struct frame *image)
{
    const struct frame_format *format = image->shape.format;
    struct display_scale seen = {.has_labels = format->sample_type == VX_TYPE_INT32};
    for (int c = 0; c < shown_channels(format); c++) {
        struct channel_shape channel = frame_channel(&image->shape, c);
        for (int y = 0; y < channel.height; y++) {
            const uint8_t *row = frame_row(image, channel.plane, y);
            for (size_t x = 0; x < (size_t)channel.width; x++) {
                double sample = frame_sample(format, row, channel.first + x * channel.step);
                seen.has_labels &= sample >= 0 && sample <= seen.white + 1;
                if (!isfinite(sample))
                    seen.has_specials = true;
                else if (sample < seen.black || sample > seen.white)
                    *(sample < 0 ? &seen.black : &seen.white) = sample;
            }
        }
    }
    seen.has_labels &= seen.white > 0;
    return seen;
}

/* What a picture with that greatest sample has for white, so that it looks as it should. */
static double usual_white(const struct frame_format *format, double greatest)
{
    static const double of_floats[] = {1, UINT8_MAX, UINT16_MAX};
    if (greatest == 0)
        return 1;
    if (!frame_is_float(format))
        return exp2(ilogb(greatest) + 1) - 1;
    for (size_t i = 0; i < ARRAY_COUNT(of_floats); i++) {
        if (greatest > of_floats[i] / 4 && greatest <= of_floats[i])
            return of_floats[i];
    }
    return greatest;
}

static struct display_scale settled(struct display_scale scale, const struct frame_format *format)
{
    if (scale.black == 0)
        scale.white = usual_white(format, scale.white);
    return scale;
}

/* Deep video has the levels of 8 bits, shifted up. */
static bool has_fixed_scale(const struct frame_format *format, struct display_scale *scale)
{
    int bits = format->sample_bits;
    *scale = (struct display_scale){.white = bits == 1 ? 1 : bits == 8 ? 255 : 255 << 8};
    return bits <= 8 || frame_padding(format);
}

struct display_scale display_scale_of(const struct frame *image)
{
    struct display_scale scale;
    const struct frame_format *format = image->shape.format;
    return has_fixed_scale(format, &scale) ? scale : settled(survey(image), format);
}

/* Half of it, which cannot overflow. */
static double half_span(const struct display_scale *scale)
{
    return scale->white / 2 - scale->black / 2;
}

struct display_scale display_scale_of_pair(const struct frame *expected, const struct frame *actual)
{
    struct display_scale both;
    if (has_fixed_scale(actual->shape.format, &both))
        return both;

    struct display_scale golden = survey(expected), result = survey(actual);
    both = (struct display_scale){
        .black = fmin(golden.black, result.black),
        .white = fmax(golden.white, result.white),
        .has_specials = golden.has_specials || result.has_specials,
        .has_labels = golden.has_labels || (result.has_labels && half_span(&golden) == 0),
    };
    if (half_span(&golden) > 0 && half_span(&both) / WILD > half_span(&golden)) {
        both.black = golden.black;
        both.white = golden.white;
        both.clips = true;
    }
    return settled(both, actual->shape.format);
}

double display_share(const struct display_scale *scale, double sample)
{
    return fmin(fmax((sample / 2 - scale->black / 2) / half_span(scale), 0), 1);
}

void display_describe(struct text *text, const struct frame_format *format,
                      const struct display_scale *scale)
{
    int digits = frame_is_float(format) ? 7 : 10;
    if (format->sample_bits <= 8)
        return;
    if (frame_padding(format))
        text_printf(text, "Both are shown by their top 8 bits. A sample is 64 times its code.");
    else if (scale->has_labels)
        text_printf(text, "Both are shown as labels: each has a colour, and 0 is black.");
    else
        text_printf(text, "Both are shown from %.*g (black) to %.*g (white).%s", digits,
                    scale->black, digits, scale->white,
                    scale->clips ? " Some actual samples lie far outside that." : "");
    if (scale->has_specials)
        text_printf(text, " NaN is magenta, infinity orange, and minus infinity blue.");
}

/* Painting */

/* Labels that are near in number are far apart in colour, and none but 0 is dark. */
static uint32_t colour_of_label(double label)
{
    uint32_t mixed = (uint32_t)(int64_t)label * 0x9E3779B1U;
    return label == 0 ? 0 : ((mixed ^ mixed >> 15) & 0xFFFFFF) | 0x800000U >> 8 * (mixed % 3);
}

static uint32_t colour_of(const struct display_scale *scale, const double *samples, int count)
{
    if (scale->has_labels)
        return colour_of_label(samples[0]);
    uint32_t colour = 0;
    double special = 0;
    for (int c = 0; c < count; c++) {
        colour = colour << 8 | (uint32_t)(255 * display_share(scale, samples[c]) + 0.5);
        if (!isfinite(samples[c]) && !isnan(special))
            special = samples[c];
    }
    if (special != 0)
        return isnan(special) ? MAGENTA : special > 0 ? ORANGE : BLUE;
    return count == 1 ? colour * 0x010101 : colour;
}

static void paint_row(uint8_t *out, const struct frame *image, const struct channel_shape *channels,
                      int y, const struct display_scale *scale)
{
    const struct frame_format *format = image->shape.format;
    int count = shown_channels(format);
    const uint8_t *rows[CHANNELS];
    for (int c = 0; c < CHANNELS; c++)
        rows[c] = frame_row(image, channels[c].plane,
                            min_of(y >> channels[c].y_shift, channels[c].height - 1));

    for (int x = 0; x < image->shape.width; x++, out += CHANNELS) {
        double samples[CHANNELS];
        for (int c = 0; c < CHANNELS; c++) {
            const struct channel_shape *channel = &channels[c];
            size_t column = min_of(x >> channel->x_shift, channel->width - 1);
            size_t at = channel->first + column * channel->step;
            if (format->sample_bits == 8)
                out[c] = rows[c][at];
            else if (c < count)
                samples[c] = frame_sample(format, rows[c], at);
        }
        if (format->sample_bits == 8)
            continue;
        uint32_t colour = colour_of(scale, samples, count);
        for (int c = 0; c < CHANNELS; c++)
            out[c] = (uint8_t)(colour >> (16 - 8 * c));
    }
}

void display_paint(struct frame *canvas, const struct frame *image,
                   const struct display_scale *scale)
{
    const struct frame_shape *shape = &image->shape;
    struct channel_shape channels[CHANNELS];
    bool has_colour = shown_channels(shape->format) > 1 && shape->width >> shape->format->x_shift &&
                      shape->height >> shape->format->y_shift;
    for (int c = 0; c < CHANNELS; c++)
        channels[c] = frame_channel(shape, has_colour ? c : 0);
    for (int y = 0; y < shape->height; y++)
        paint_row(frame_row(canvas, 0, y), image, channels, y, scale);

    if (has_colour && frame_is_yuv(shape->format))
        picture_yuv_to_rgb(&(struct picture){.width = shape->width,
                                             .height = shape->height,
                                             .channels = CHANNELS,
                                             .max = UINT8_MAX,
                                             .is_yuv = true,
                                             .colour = shape->colour,
                                             .samples = canvas->planes[0]});
}
