/* Pictures to and from frames. */
#include "io/picture.h"

#include <stdlib.h>
#include <string.h>

#include "io/numbers.h"

struct rgba {
    int r, g, b, a;
};

bool picture_allocate(struct picture *picture)
{
    picture->samples = calloc(picture->height, picture_row_bytes(picture));
    return picture->samples;
}

void picture_free(struct picture *picture)
{
    free(picture->samples);
    picture->samples = NULL;
}

bool picture_copy(struct picture *to, const struct picture *from)
{
    *to = *from;
    if (picture_allocate(to))
        memcpy(to->samples, from->samples, from->height * picture_row_bytes(from));
    return to->samples;
}

void picture_cmyk_to_rgb(struct picture *picture, bool is_inverted)
{
    uint32_t max = picture->max;
    size_t channels = picture->channels--, to = 0;
    for (size_t at = 0; at < channels * picture->width * picture->height; at += channels) {
        uint32_t light[4];
        for (int i = 0; i < 4; i++) {
            uint32_t value = picture_get(picture, at + i);
            light[i] = is_inverted ? value : max - value;
        }
        for (int i = 0; i < 3; i++)
            picture_set(picture, to++, (light[i] * light[3] + max / 2) / max);
        if (channels == 5)
            picture_set(picture, to++, picture_get(picture, at + 4));
    }
}

void picture_drop_alpha(struct picture *picture)
{
    size_t before = picture_pixel_bytes(picture);
    picture->channels--;
    size_t after = picture_pixel_bytes(picture);
    uint8_t *bytes = picture->samples;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        memmove(bytes + i * after, bytes + i * before, after);
}

bool picture_suits(const struct frame_format *format)
{
    return format->sample_bits <= 16 && !frame_is_float(format);
}

/* Whether a row of the picture is a row of the image, byte for byte. */
static bool same_layout(const struct picture *picture, const struct frame_format *format)
{
    bool same_depth = format->sample_bits == 16 ? picture_is_wide(picture)
                                                : format->sample_bits == 8 && picture->max == 255;
    if (picture->type || !picture_suits(format))
        same_depth = picture->type == format->sample_type;
    return same_depth && !picture->is_yuv && !frame_is_yuv(format) &&
           picture->channels == (int)strlen(format->channels);
}

static void unpack_channel(struct picture *picture, const struct frame *frame, int index)
{
    struct channel_shape channel = frame_channel(&frame->shape, index);
    bool is_bits = frame->shape.format->sample_bits == 1;
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *from = frame_row(frame, channel.plane, y >> channel.y_shift) + channel.first;
        uint8_t *to = picture_row(picture, y) + index;
        for (size_t x = 0; x < (size_t)picture->width; x++) {
            to[x * picture->channels] =
                is_bits ? 255 * row_get_bit(from, x) : from[(x >> channel.x_shift) * channel.step];
        }
    }
}

bool picture_from_frame(struct picture *picture, const struct frame *frame)
{
    const struct frame_format *format = frame->shape.format;
    *picture = (struct picture){
        .width = frame->shape.width,
        .height = frame->shape.height,
        .channels = strlen(format->channels),
        .max = format->sample_bits == 16 ? UINT16_MAX : UINT8_MAX,
        .type = picture_suits(format) ? 0 : format->sample_type,
        .is_yuv = frame_is_yuv(format),
        .colour = frame->shape.colour,
    };
    if (!picture_allocate(picture))
        return false;

    if (same_layout(picture, format)) {
        for (int y = 0; y < picture->height; y++)
            memcpy(picture_row(picture, y), frame_row(frame, 0, y), picture_row_bytes(picture));
    } else {
        for (int channel = 0; channel < picture->channels; channel++)
            unpack_channel(picture, frame, channel);
    }
    return true;
}

static inline struct rgba pixel_at(const struct picture *picture, size_t pixel)
{
    size_t at = pixel * picture->channels;
    int first = picture_get(picture, at);
    bool is_grey = picture->channels < 3, has_alpha = picture->channels % 2 == 0;
    return (struct rgba){
        first,
        is_grey ? first : picture_get(picture, at + 1),
        is_grey ? first : picture_get(picture, at + 2),
        has_alpha ? picture_get(picture, at + picture->channels - 1) : picture->max,
    };
}

static inline int to_byte(const struct picture *picture, int value)
{
    return picture->max == 255 ? value : (value * 255 + picture->max / 2) / picture->max;
}

static inline int grey_of(struct rgba pixel)
{
    unsigned sum = GREY_RED * pixel.r + GREY_GREEN * pixel.g + GREY_BLUE * pixel.b;
    return (sum + GREY_ONE / 2) / GREY_ONE;
}

static void pack_grey_row(uint8_t *row, int bits, const struct picture *picture, size_t start)
{
    for (size_t x = 0; x < (size_t)picture->width; x++) {
        struct rgba pixel = pixel_at(picture, start + x);
        uint16_t grey = picture->is_yuv ? pixel.r : grey_of(pixel);
        if (bits == 1)
            row_set_bit(row, x, grey != 0);
        else if (bits == 8)
            row[x] = to_byte(picture, grey);
        else
            memcpy(row + x * sizeof grey, &grey, sizeof grey);
    }
}

static void pack_colour_row(uint8_t *row, int channels, const struct picture *picture, size_t start)
{
    for (int x = 0; x < picture->width; x++, row += channels) {
        struct rgba pixel = pixel_at(picture, start + x);
        row[0] = to_byte(picture, pixel.r);
        row[1] = to_byte(picture, pixel.g);
        row[2] = to_byte(picture, pixel.b);
        if (channels == 4)
            row[3] = to_byte(picture, pixel.a);
    }
}

/* A grey picture is luma as it stands. Deep planes take samples as they are stored. */
static int yuv_sample(const struct picture *picture, int x, int y, int channel, bool is_deep)
{
    if (channel > 0 && !picture->is_yuv)
        return is_deep ? picture_neutral_chroma(picture) : 128;
    int value =
        picture_get(picture, ((size_t)y * picture->width + x) * picture->channels + channel);
    return is_deep ? value : to_byte(picture, value);
}

/* A subsampled channel takes the rounded mean of the pixels that share it. */
static void pack_yuv_channel(struct frame *frame, const struct picture *picture, int index)
{
    struct channel_shape channel = frame_channel(&frame->shape, index);
    int shift = channel.x_shift + channel.y_shift;
    bool is_deep = frame->shape.format->sample_bits > 8;
    for (int y = 0; y < channel.height; y++) {
        uint8_t *row = frame_row(frame, channel.plane, y) + channel.first;
        for (int x = 0; x < channel.width; x++) {
            int sum = (1 << shift) / 2;
            for (int i = 0; i < 1 << shift; i++) {
                sum += yuv_sample(picture, (x << channel.x_shift) + i % 2,
                                  (y << channel.y_shift) + i / 2, index, is_deep);
            }
            if (is_deep)
                ((uint16_t *)row)[x] = sum >> shift;
            else
                row[(size_t)x * channel.step] = sum >> shift;
        }
    }
}

void picture_to_frame(struct frame *frame, struct picture *picture)
{
    const struct frame_format *format = frame->shape.format;
    int channels = strlen(format->channels);
    if (frame_is_yuv(format)) {
        if (picture->type)
            numbers_to_bytes(picture);
        if (!picture->is_yuv && picture->channels >= 3)
            picture_rgb_to_yuv(picture, frame->shape.colour, format->sample_bits > 8);
        for (int channel = 0; channel < channels; channel++)
            pack_yuv_channel(frame, picture, channel);
        return;
    }

    if (picture->is_yuv && channels > 1)
        picture_yuv_to_rgb(picture);
    if (!same_layout(picture, format) && numbers_apply(picture, format)) {
        numbers_to_frame(frame, picture);
        return;
    }
    for (int y = 0; y < picture->height; y++) {
        uint8_t *row = frame_row(frame, 0, y);
        size_t start = (size_t)y * picture->width;
        if (same_layout(picture, format))
            memcpy(row, picture_row(picture, y), picture_row_bytes(picture));
        else if (channels == 1)
            pack_grey_row(row, format->sample_bits, picture, start);
        else
            pack_colour_row(row, channels, picture, start);
    }
}

static bool fits_depth(const struct picture *picture, int value, int bits)
{
    if (bits == 1)
        return value == 0 || value == picture->max;
    return bits == 16 || picture->max <= 255 || value * 255 % picture->max == 0;
}

const char *picture_loss(const struct picture *picture, const struct frame_format *format)
{
    if (same_layout(picture, format))
        return NULL;
    if (numbers_apply(picture, format))
        return numbers_loss(picture, format);

    int channels = strlen(format->channels), bits = format->sample_bits;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        struct rgba pixel = pixel_at(picture, i);
        int neutral = picture->is_yuv ? picture_neutral_chroma(picture) : pixel.r;
        if (channels == 1 && (pixel.g != neutral || pixel.b != neutral))
            return "colour";
        if (channels < 4 && pixel.a != picture->max)
            return "transparency";
        if (!fits_depth(picture, pixel.r, bits) || !fits_depth(picture, pixel.g, bits) ||
            !fits_depth(picture, pixel.b, bits) || !fits_depth(picture, pixel.a, bits))
            return bits == 1 ? "shades of grey" : "more than 8 bits a sample";
    }
    return NULL;
}
