#include "io/frame.h"

#include <string.h>

#include "base/arith.h"
#include "base/names.h"
#include "base/vec.h"
#include "gdf/value.h"
#include "io/stream.h"

// clang-format off
static const struct frame_format formats[] = {
    {"U001", VX_TYPE_BOOL,     1, "L",    {"L"},           0, 0},
    {"U008", VX_TYPE_UINT8,    8, "L",    {"L"},           0, 0},
    {"U016", VX_TYPE_UINT16,  16, "L",    {"L"},           0, 0},
    {"S016", VX_TYPE_INT16,   16, "L",    {"L"},           0, 0},
    {"U032", VX_TYPE_UINT32,  32, "L",    {"L"},           0, 0},
    {"S032", VX_TYPE_INT32,   32, "L",    {"L"},           0, 0},
    {"F016", VX_TYPE_FLOAT16, 16, "L",    {"L"},           0, 0},
    {"F032", VX_TYPE_FLOAT32, 32, "L",    {"L"},           0, 0},
    {"F064", VX_TYPE_FLOAT64, 64, "L",    {"L"},           0, 0},
    {"F332", VX_TYPE_FLOAT32, 32, "RGB",  {"RGB"},         0, 0},
    {"RGB2", VX_TYPE_UINT8,    8, "RGB",  {"RGB"},         0, 0},
    {"RGBA", VX_TYPE_UINT8,    8, "RGBA", {"RGBA"},        0, 0},
    {"YUYV", VX_TYPE_UINT8,    8, "YUV",  {"YUYV"},        1, 0},
    {"UYVY", VX_TYPE_UINT8,    8, "YUV",  {"UYVY"},        1, 0},
    {"NV12", VX_TYPE_UINT8,    8, "YUV",  {"Y", "UV"},     1, 1},
    {"NV21", VX_TYPE_UINT8,    8, "YUV",  {"Y", "VU"},     1, 1},
    {"IYUV", VX_TYPE_UINT8,    8, "YUV",  {"Y", "U", "V"}, 1, 1},
    {"YUV4", VX_TYPE_UINT8,    8, "YUV",  {"Y", "U", "V"}, 0, 0},
};
// clang-format on

const struct frame_format *frame_format_find(vx_df_image code)
{
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        if (format_code(formats[i].name) == code)
            return &formats[i];
    }
    return NULL;
}

int frame_plane_count(const struct frame_format *format)
{
    return format->planes[2] ? 3 : format->planes[1] ? 2 : 1;
}

bool frame_is_yuv(const struct frame_format *format)
{
    return format->channels[0] == 'Y';
}

bool frame_is_float(const struct frame_format *format)
{
    return format->name[0] == 'F';
}

struct plane_shape frame_plane(const struct frame_shape *shape, int plane)
{
    const struct frame_format *format = shape->format;
    struct plane_shape result = {.pixel_samples = strlen(format->planes[plane])};
    if (plane > 0) {
        result.x_shift = format->x_shift;
        result.y_shift = format->y_shift;
    } else if (frame_plane_count(format) == 1) {
        result.pixel_samples >>= format->x_shift; /* YUYV spells two pixels */
    }
    result.width = shape->width >> result.x_shift;
    result.height = shape->height >> result.y_shift;
    result.row_bytes =
        divide_up((int64_t)result.width * result.pixel_samples * format->sample_bits, 8);
    return result;
}

struct channel_shape frame_channel(const struct frame_shape *shape, int channel)
{
    const struct frame_format *format = shape->format;
    char letter = format->channels[channel];
    struct channel_shape result = {0};
    while (!strchr(format->planes[result.plane], letter))
        result.plane++;

    const char *samples = format->planes[result.plane];
    const char *first = strchr(samples, letter), *second = strchr(first + 1, letter);
    result.first = first - samples;
    result.step = second ? (int)(second - first) : (int)strlen(samples);
    if (channel > 0) {
        result.x_shift = format->x_shift;
        result.y_shift = format->y_shift;
    }
    result.width = shape->width >> result.x_shift;
    result.height = shape->height >> result.y_shift;
    return result;
}

size_t frame_bytes(const struct frame_shape *shape)
{
    size_t total = 0;
    for (int p = 0; p < frame_plane_count(shape->format); p++) {
        struct plane_shape plane = frame_plane(shape, p);
        size_t bytes;
        if (__builtin_mul_overflow(plane.row_bytes, plane.height, &bytes) ||
            __builtin_add_overflow(total, bytes, &total))
            return SIZE_MAX;
    }
    return total;
}

bool frame_allocate(struct frame *frame, const struct frame_shape *shape)
{
    size_t bytes = frame_bytes(shape);
    uint8_t *next = bytes < SIZE_MAX / 2 ? calloc(bytes + STREAM_ALIGNMENT, 1) : NULL;
    *frame = (struct frame){.shape = *shape, .storage = next};
    if (!next)
        return false;

    next = stream_align(next);
    for (int p = 0; p < frame_plane_count(shape->format); p++) {
        struct plane_shape plane = frame_plane(shape, p);
        frame->planes[p] = next;
        frame->strides[p] = plane.row_bytes;
        next += plane.row_bytes * plane.height;
    }
    return true;
}

void frame_free(struct frame *frame)
{
    free(frame->storage);
    *frame = (struct frame){0};
}

void frame_copy(struct frame *to, const struct frame *from)
{
    for (int p = 0; p < frame_plane_count(from->shape.format); p++) {
        struct plane_shape plane = frame_plane(&from->shape, p);
        for (int y = 0; y < plane.height; y++)
            memcpy(frame_row(to, p, y), frame_row(from, p, y), plane.row_bytes);
    }
}

double frame_sample(const struct frame_format *format, const uint8_t *row, size_t index)
{
    if (format->sample_bits == 1)
        return row[index / 8] >> index % 8 & 1;
    if (format->sample_bits == 8)
        return row[index];

    struct value sample;
    size_t size = format->sample_bits / 8;
    sample.type = format->sample_type;
    memcpy(&sample.as, row + index * size, size);
    return (double)value_number(&sample);
}
