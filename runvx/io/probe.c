/* What kind of image a file holds, where the file says so. */
#include <string.h>

#include "base/names.h"
#include "io/stored.h"

/* Deep colour, which no image has. They are named as F332 is: by type, channels and bits. */
// clang-format off
#define DEEP_COLOUR(letter, bits, type)                       \
    {#letter "3" #bits, type, bits, "RGB",  {"RGB"},  0, 0}, \
    {#letter "4" #bits, type, bits, "RGBA", {"RGBA"}, 0, 0}

static const struct frame_format deep_formats[] = {
    DEEP_COLOUR(U, 16, VX_TYPE_UINT16),  DEEP_COLOUR(S, 16, VX_TYPE_INT16),
    DEEP_COLOUR(U, 32, VX_TYPE_UINT32),  DEEP_COLOUR(S, 32, VX_TYPE_INT32),
    DEEP_COLOUR(F, 16, VX_TYPE_FLOAT16), DEEP_COLOUR(F, 32, VX_TYPE_FLOAT32),
    DEEP_COLOUR(F, 64, VX_TYPE_FLOAT64),
};
// clang-format on

/* Grey with alpha is held as RGBA. */
static const struct frame_format *format_holding(vx_enum type, size_t channels)
{
    static const char *const of_bytes[] = {"U008", "RGBA", "RGB2", "RGBA"};
    if (type == VX_TYPE_UINT8)
        return frame_format_find(format_code(of_bytes[channels - 1]));

    const struct frame_format *rgb = deep_formats;
    while (rgb->sample_type != (type == VX_TYPE_INT8 ? VX_TYPE_INT16 : type))
        rgb++;
    if (channels > 1)
        return channels == 3 ? rgb : rgb + 1;
    return frame_format_find(VX_DF_IMAGE(rgb->name[0], '0', rgb->name[2], rgb->name[3]));
}

/* Subsampled images have even sizes. */
static const struct frame_format *format_of_yuv(const struct frame_shape *stored)
{
    const struct frame_format *format = stored->format;
    bool is_odd = (stored->width & format->x_shift) || (stored->height & format->y_shift);
    if (format->sample_bits > 8)
        return is_odd ? stored_planar(3, 0, 0, format->sample_bits) : format;
    return frame_format_find(is_odd || !format->x_shift ? VX_DF_IMAGE_YUV4
                             : format->y_shift          ? VX_DF_IMAGE_IYUV
                                                        : VX_DF_IMAGE_YUYV);
}

static enum status probe_clip(struct frame_file *file, struct frame_shape *shape)
{
    bool has_frame;
    enum status status = file->format->peek ? file->format->peek(file, &has_frame) : STATUS_OK;
    const struct frame_format *stored = file->stored.shape.format;
    if (status != STATUS_OK || !stored)
        return status;
    *shape = file->stored.shape;
    shape->format = frame_is_yuv(stored)
                        ? format_of_yuv(shape)
                        : format_holding(stored->sample_type, strlen(stored->channels));
    return STATUS_OK;
}

static enum status probe_picture(struct frame_file *file, struct frame_shape *shape)
{
    struct picture picture = {0};
    enum status status = picture_file_decode(file, &picture);
    if (status == STATUS_OK) {
        vx_enum type = picture.type                ? picture.type
                       : picture_is_wide(&picture) ? VX_TYPE_UINT16
                                                   : VX_TYPE_UINT8;
        *shape = (struct frame_shape){
            format_holding(type, picture.channels), picture.width, picture.height, {0}};
    }
    picture_free(&picture);
    return status;
}

/* Looking into a pipe would use it up. What else is wrong with a file, reading it will tell. */
static bool can_be_probed(const struct frame_file *file, bool asks_ffmpeg)
{
    struct stat info;
    return !file_is_pipe(file) && (asks_ffmpeg || file->format != &video_format) &&
           (stat(file->path, &info) == 0 ? S_ISREG(info.st_mode) : file->format != &raw_format);
}

enum status frames_probe(struct place place, const char *pattern, bool asks_ffmpeg,
                         struct frame_shape *shape)
{
    /* For an image of 16 bits, ffmpeg sends a clip as it is stored. */
    struct frames_request request = {.place = place,
                                     .pattern = pattern,
                                     .shape = {frame_format_find(VX_DF_IMAGE_U16), 1, 1, {0}}};
    struct frame_file file;
    *shape = (struct frame_shape){0};
    enum status status = file_prepare(&file, &request);
    if (status == STATUS_OK && can_be_probed(&file, asks_ffmpeg)) {
        status = file_open(&file);
        if (status == STATUS_OK && file.format == &npy_format)
            status = npy_probe(&file, shape);
        else if (status == STATUS_OK)
            status = file.format->decode ? probe_picture(&file, shape) : probe_clip(&file, shape);
    }
    file_close(&file);
    free(file.path);
    return status;
}
