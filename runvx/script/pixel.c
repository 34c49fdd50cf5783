#include "script/pixel.h"

#include <string.h>

#include "base/names.h"
#include "gdf/value.h"
#include "io/frame.h"
#include "script/objects.h"
#include "transfer/files.h"

struct channels {
    int count;
    vx_enum type;
};

/* Signed samples may be given as their bits. With no format, a pixel is as RGBA's. */
static struct channels channels_of(vx_df_image code)
{
    const struct frame_format *format = frame_format_find(code);
    if (!format)
        return (struct channels){4, VX_TYPE_UINT8};
    vx_enum type = format->sample_type;
    return (struct channels){(int)strlen(format->channels), type == VX_TYPE_INT16   ? VX_TYPE_UINT16
                                                            : type == VX_TYPE_INT32 ? VX_TYPE_UINT32
                                                                                    : type};
}

static enum status parse_channel(struct word word, vx_enum type, int index, vx_pixel_value_t *pixel)
{
    struct value value;
    enum status status = parse_decimal_value(word, type, &value);
    memcpy(pixel->reserved + index * value_size(type), &value.as, value_size(type));
    return status;
}

static enum status parse_channel_list(struct word word, struct channels channels,
                                      vx_pixel_value_t *pixel)
{
    struct words items = {0};
    enum status status = parse_list(word, channels.count > 1 ? 3 : 1, channels.count, &items);
    for (int i = 0; status == STATUS_OK && i < items.count; i++)
        status = parse_channel(items.at[i], channels.type, i, pixel);
    words_free(&items);
    return status;
}

static enum status parse_packed(struct word word, vx_df_image format, vx_pixel_value_t *pixel)
{
    int64_t number;
    enum status status = parse_integer(word, "the pixel value", INT32_MIN, UINT32_MAX, &number);
    if (status != STATUS_OK)
        return status;
    if (format == VX_DF_IMAGE_U1) {
        pixel->U1 = number != 0;
        return STATUS_OK;
    }

    struct channels channels = channels_of(format);
    int64_t limit = INT64_C(1) << 8 * channels.count * value_size(channels.type);
    pixel->U32 = (vx_uint32)(number & (limit - 1));
    if (number >= limit || number < -limit / 2)
        warn_at(word.place, "%s does not fit a %s pixel, and wraps to %u", word.text,
                name_of((vx_enum)format).text, pixel->U32);
    return STATUS_OK;
}

enum status parse_pixel(struct word word, vx_df_image format, vx_pixel_value_t *pixel)
{
    memset(pixel, 0, sizeof *pixel);
    struct channels channels = channels_of(format);
    if (word_is_list(word, ""))
        return parse_channel_list(word, channels, pixel);

    /* One number packs all channels if they are integers that fit 32 bits; else each gets it. */
    vx_enum type = channels.type;
    if (!value_is_real(type) && channels.count * value_size(type) <= sizeof pixel->U32)
        return parse_packed(word, format, pixel);
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < channels.count; i++)
        status = parse_channel(word, type, i, pixel);
    return status;
}

static enum status fill_image(vx_image image, struct word word)
{
    vx_pixel_value_t pixel = {.reserved = {0}};
    enum status status = strcmp(word.text, "{0}") == 0 /* suits any number of channels */
                             ? STATUS_OK
                             : parse_pixel(word, shape_of((vx_reference)image).format, &pixel);
    return status == STATUS_OK
               ? check_vx(word.place, vxSetImagePixelValues(image, &pixel), "fill the image")
               : status;
}

static enum status open_init(struct transfer *transfer)
{
    const struct transfer_request *request = &transfer->request;
    enum status status = transfer_no_options(transfer);
    if (status == STATUS_OK && type_of(request->object) == VX_TYPE_IMAGE)
        return fill_image((vx_image)request->object, request->argument);
    for (int i = 0; status == STATUS_OK && i < transfer_file_count(transfer); i++) {
        vx_image level = vxGetPyramidLevel((vx_pyramid)request->object, i);
        status = fill_image(level, request->argument);
        vxReleaseImage(&level);
    }
    return status;
}

const struct transfer_ops pixel_init = {.open = open_init};
