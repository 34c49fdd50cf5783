/* What kind of image a file holds, where the file says so. */
#include <string.h>

#include "io/picture_file.h"
#include "io/stored.h"

/* Deep colour that no image has. They are named as F332 is: by type, channels and bits. */
// clang-format off
static const struct frame_format deep_formats[] = {
    {"S316", VX_TYPE_INT16,   16, "RGB",  {"RGB"},  0, 0},
    {"U332", VX_TYPE_UINT32,  32, "RGB",  {"RGB"},  0, 0},
    {"S332", VX_TYPE_INT32,   32, "RGB",  {"RGB"},  0, 0},
    {"F364", VX_TYPE_FLOAT64, 64, "RGB",  {"RGB"},  0, 0},
    {"U416", VX_TYPE_UINT16,  16, "RGBA", {"RGBA"}, 0, 0},
    {"S416", VX_TYPE_INT16,   16, "RGBA", {"RGBA"}, 0, 0},
    {"U432", VX_TYPE_UINT32,  32, "RGBA", {"RGBA"}, 0, 0},
    {"S432", VX_TYPE_INT32,   32, "RGBA", {"RGBA"}, 0, 0},
    {"F432", VX_TYPE_FLOAT32, 32, "RGBA", {"RGBA"}, 0, 0},
    {"F464", VX_TYPE_FLOAT64, 64, "RGBA", {"RGBA"}, 0, 0},
};
// clang-format on

const struct frame_format *probe_format_holding(vx_enum type, size_t channels)
{
    if (channels == 2)
        channels = 4;
    if (type == VX_TYPE_INT8)
        type = VX_TYPE_INT16;
    if (type == VX_TYPE_FLOAT16 && channels > 1)
        type = VX_TYPE_FLOAT32;
    for (size_t i = 0; i < ARRAY_COUNT(deep_formats); i++) {
        if (deep_formats[i].sample_type == type && strlen(deep_formats[i].channels) == channels)
            return &deep_formats[i];
    }
    return frame_format_with(type, channels);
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
                        : probe_format_holding(stored->sample_type, strlen(stored->channels));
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
            probe_format_holding(type, picture.channels), picture.width, picture.height, {0}};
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
    /* Any raw file is whole frames of one byte. */
    struct frames_request request = {.place = place,
                                     .pattern = pattern,
                                     .shape = {frame_format_find(VX_DF_IMAGE_U8), 1, 1, {0}},
                                     .wants_stored = true};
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
