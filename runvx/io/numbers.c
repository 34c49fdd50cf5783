#include "io/numbers.h"

#include <math.h>
#include <string.h>

#include "gdf/value.h"

static bool is_signed(vx_enum type)
{
    return type == VX_TYPE_INT8 || type == VX_TYPE_INT16 || type == VX_TYPE_INT32;
}

/* Of an integer type. */
static double largest_of(vx_enum type)
{
    return type == VX_TYPE_BOOL ? 1 : UINT32_MAX >> (32 - 8 * value_size(type) + is_signed(type));
}

static double nearest(vx_enum type, double value)
{
    if (type == VX_TYPE_FLOAT16)
        return half_to_real(real_to_half(value));
    if (value_is_real(type))
        return type == VX_TYPE_FLOAT32 ? (float)value : value;
    double largest = largest_of(type);
    return fmin(fmax(nearbyint(value), is_signed(type) ? -largest - 1 : 0), largest);
}

static void store(vx_enum type, uint8_t *row, size_t index, double value)
{
    if (type == VX_TYPE_BOOL) {
        row_set_bit(row, index, value != 0);
        return;
    }
    struct value sample;
    if (type == VX_TYPE_FLOAT16)
        sample.as.u16 = real_to_half(value);
    else if (type == VX_TYPE_FLOAT32)
        sample.as.f32 = (float)value;
    else if (type == VX_TYPE_FLOAT64)
        sample.as.f64 = value;
    else
        sample.as.i64 = (int64_t)nearest(type, value); /* its low bytes come first */
    memcpy(row + index * value_size(type), &sample.as, value_size(type));
}

double picture_number(const struct picture *picture, size_t index)
{
    if (!picture->type)
        return picture_get(picture, index);
    if (picture->type == VX_TYPE_FLOAT32)
        return ((const float *)picture->samples)[index];
    return value_number_at(picture->type, picture->samples, index);
}

void picture_set_number(struct picture *picture, size_t index, double value)
{
    store(picture->type, picture->samples, index, value);
}

double picture_opaque(const struct picture *picture)
{
    return !picture->type                 ? picture->max
           : value_is_real(picture->type) ? 1
                                          : largest_of(picture->type);
}

static bool is_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

struct pixel {
    double at[4]; /* red, green, blue and alpha */
};

static struct pixel pixel_at(const struct picture *picture, size_t index)
{
    size_t at = index * picture->channels;
    double first = picture_number(picture, at);
    bool is_grey = picture->channels < 3 || picture->is_yuv;
    return (struct pixel){{
        first,
        is_grey ? first : picture_number(picture, at + 1),
        is_grey ? first : picture_number(picture, at + 2),
        picture->channels % 2 ? picture_opaque(picture)
                              : picture_number(picture, at + picture->channels - 1),
    }};
}

static bool is_grey(struct pixel pixel)
{
    return is_same(pixel.at[0], pixel.at[1]) && is_same(pixel.at[0], pixel.at[2]);
}

/* A picture of integers has its grey rounded, as in picture.c. */
static double grey_of(const struct picture *picture, struct pixel pixel)
{
    if (is_grey(pixel))
        return pixel.at[0];
    double grey =
        (GREY_RED * pixel.at[0] + GREY_GREEN * pixel.at[1] + GREY_BLUE * pixel.at[2]) / GREY_ONE;
    return value_is_real(picture->type) ? grey : floor(grey + 0.5);
}

bool numbers_apply(const struct picture *picture, const struct frame_format *format)
{
    bool is_deep_colour = format->sample_bits == 16 && strlen(format->channels) > 1;
    return picture->type || (!frame_is_yuv(format) && (is_deep_colour || !picture_suits(format)));
}

void numbers_to_frame(struct frame *frame, const struct picture *picture)
{
    const struct frame_format *format = frame->shape.format;
    size_t channels = strlen(format->channels);
    for (int y = 0; y < picture->height; y++) {
        uint8_t *row = frame_row(frame, 0, y);
        for (size_t x = 0; x < (size_t)picture->width; x++) {
            struct pixel pixel = pixel_at(picture, (size_t)y * picture->width + x);
            if (channels == 1)
                pixel.at[0] = grey_of(picture, pixel);
            if (picture->channels % 2 && format->sample_type == VX_TYPE_UINT8)
                pixel.at[3] = UINT8_MAX;
            for (size_t i = 0; i < channels; i++)
                store(format->sample_type, row, x * channels + i, pixel.at[i]);
        }
    }
}

void numbers_to_bytes(struct picture *picture)
{
    for (size_t i = 0; i < picture_row_samples(picture) * picture->height; i++)
        store(VX_TYPE_UINT8, picture->samples, i, picture_number(picture, i));
    picture->type = 0;
    picture->max = UINT8_MAX;
}

bool numbers_to_floats(struct picture *picture)
{
    struct picture floats = *picture;
    floats.type = VX_TYPE_FLOAT32;
    if (!picture_allocate(&floats))
        return false;
    for (size_t i = 0; i < picture_row_samples(picture) * picture->height; i++)
        ((float *)floats.samples)[i] = (float)picture_number(picture, i);
    picture_free(picture);
    *picture = floats;
    return true;
}

/* Of a YUV picture, pixel_at gives the luma alone. */
static bool has_chroma(const struct picture *picture, size_t index)
{
    if (!picture->is_yuv)
        return false;
    int neutral = picture_neutral_chroma(picture);
    return picture_get(picture, 3 * index + 1) != neutral ||
           picture_get(picture, 3 * index + 2) != neutral;
}

const char *numbers_loss(const struct picture *picture, const struct frame_format *format)
{
    int channels = strlen(format->channels);
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        struct pixel pixel = pixel_at(picture, i);
        if (channels == 1 && (!is_grey(pixel) || has_chroma(picture, i)))
            return "colour";
        if (channels < 4 && pixel.at[3] != picture_opaque(picture))
            return "transparency";
        for (int c = 0; c < (channels == 4 && picture->channels % 2 ? 3 : channels); c++) {
            if (!is_same(nearest(format->sample_type, pixel.at[c]), pixel.at[c]))
                return "values of a wider type";
        }
    }
    return NULL;
}

bool picture_exceeds(const struct picture *picture, const struct frame_format *format,
                     double *value)
{
    vx_enum type = format->sample_type;
    if (!numbers_apply(picture, format) || type == picture->type || type == VX_TYPE_BOOL)
        return false;
    size_t channels = picture->channels;
    bool drops_alpha = channels % 2 == 0 && strlen(format->channels) < 4;
    for (size_t i = 0; i < picture_row_samples(picture) * picture->height; i++) {
        *value = picture_number(picture, i);
        double held = nearest(type, *value);
        bool is_held = value_is_real(type) ? !isinf(held) || isinf(*value) : held == *value;
        if (!is_held && !(drops_alpha && i % channels == channels - 1))
            return true;
    }
    return false;
}
