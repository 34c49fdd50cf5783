#include "io/frame.h"

#include <VX/vx_ext_runvx.h>
#include <pthread.h>
#include <string.h>

#include "base/arith.h"
#include "base/names.h"
#include "gdf/value.h"
#include "io/stream.h"

enum {
    MAX_FORMATS = 64
};

/* Formats are told apart by their addresses, so the library is asked only once. */
static struct frame_format formats[MAX_FORMATS];

static void ask_library(void)
{
    rvx_format_info_t info;
    for (size_t i = 0; i < MAX_FORMATS && rvxDescribeFormat(i, &info) == VX_SUCCESS; i++) {
        struct frame_format *format = &formats[i];
        *format = (struct frame_format){.sample_type = info.sample_type,
                                        .sample_bits = (int)info.sample_bits,
                                        .x_shift = (int)info.x_shift,
                                        .y_shift = (int)info.y_shift};
        memcpy(format->name, name_of((vx_enum)info.code).text, sizeof format->name);
        memcpy(format->channels, info.channels, sizeof format->channels);
        memcpy(format->planes, info.planes, sizeof format->planes);
    }
}

const struct frame_format *frame_format_at(size_t index)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_library);
    return index < MAX_FORMATS && *formats[index].name ? &formats[index] : NULL;
}

const struct frame_format *frame_format_find(vx_df_image code)
{
    const struct frame_format *format;
    for (size_t i = 0; (format = frame_format_at(i)); i++) {
        if (format_code(format->name) == code)
            break;
    }
    return format;
}

const struct frame_format *frame_format_with(vx_enum sample_type, size_t channels)
{
    const struct frame_format *format;
    for (size_t i = 0; (format = frame_format_at(i)); i++) {
        if (format->sample_type == sample_type && strlen(format->channels) == channels &&
            !frame_is_yuv(format))
            break;
    }
    return format;
}

int frame_plane_count(const struct frame_format *format)
{
    return *format->planes[2] ? 3 : *format->planes[1] ? 2 : 1;
}

bool frame_is_yuv(const struct frame_format *format)
{
    return format->channels[0] == 'Y';
}

bool frame_is_float(const struct frame_format *format)
{
    return value_is_real(format->sample_type);
}

int frame_padding(const struct frame_format *format)
{
    return format_code(format->name) == RVX_DF_IMAGE_P010 ? 6 : 0;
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
        return row_get_bit(row, index);
    if (format->sample_bits == 8)
        return row[index];
    return value_number_at(format->sample_type, row, index);
}
