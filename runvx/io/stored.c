#include "io/stored.h"

#include <string.h>

#include "base/arith.h"
#include "io/picture_file.h"

// clang-format off
static const struct frame_format planar_formats[] = {
    {"U008", VX_TYPE_UINT8,   8, "L",   {"L"},           0, 0},
    {"U016", VX_TYPE_UINT16, 16, "L",   {"L"},           0, 0},
    {"I420", VX_TYPE_UINT8,   8, "YUV", {"Y", "U", "V"}, 1, 1},
    {"I422", VX_TYPE_UINT8,   8, "YUV", {"Y", "U", "V"}, 1, 0},
    {"I444", VX_TYPE_UINT8,   8, "YUV", {"Y", "U", "V"}, 0, 0},
    {"I420", VX_TYPE_UINT16, 16, "YUV", {"Y", "U", "V"}, 1, 1},
    {"I422", VX_TYPE_UINT16, 16, "YUV", {"Y", "U", "V"}, 1, 0},
    {"I444", VX_TYPE_UINT16, 16, "YUV", {"Y", "U", "V"}, 0, 0},
};
// clang-format on

const struct frame_format *stored_planar(int channels, int x_shift, int y_shift, int depth)
{
    for (size_t i = 0; depth >= 8 && i < ARRAY_COUNT(planar_formats); i++) {
        const struct frame_format *format = &planar_formats[i];
        if ((int)strlen(format->channels) == channels && format->x_shift == x_shift &&
            format->y_shift == y_shift && format->sample_bits >= depth)
            return format;
    }
    return NULL;
}

/* The 8-bit planar format that is sampled as a YUV image is. */
static const struct frame_format *stored_like(const struct frame_format *image)
{
    return stored_planar(3, image->x_shift, image->y_shift, 8);
}

static struct frame_shape rounded_up(struct frame_shape shape)
{
    shape.width = round_up(shape.width, 1 << shape.format->x_shift);
    shape.height = round_up(shape.height, 1 << shape.format->y_shift);
    return shape;
}

/* A plane of luma alone keeps its size. */
static struct plane_shape stored_plane(const struct frame_shape *shape, int index)
{
    struct frame_shape even = rounded_up(*shape);
    return frame_plane(index == 0 && frame_plane_count(shape->format) > 1 ? shape : &even, index);
}

static size_t plane_bytes(const struct frame_shape *shape, int index)
{
    struct plane_shape plane = stored_plane(shape, index);
    return plane.row_bytes * plane.height;
}

size_t stored_bytes(const struct frame_shape *shape)
{
    size_t total = 0;
    for (int p = 0; p < frame_plane_count(shape->format); p++)
        total += plane_bytes(shape, p);
    return total;
}

enum status stored_allocate(struct frame_file *file, struct frame_shape shape, int depth)
{
    struct frame_shape even = rounded_up(shape);
    frame_free(&file->stored);
    if (!frame_allocate(&file->stored, &even))
        return fail_memory(file->request->place);
    file->stored.shape = shape;
    file->stored.strides[0] = stored_plane(&shape, 0).row_bytes;
    file->stored_depth = depth;
    return STATUS_OK;
}

bool stored_fill(struct frame_file *file)
{
    struct frame *stored = &file->stored;
    for (int p = 0; p < frame_plane_count(stored->shape.format); p++) {
        if (fread(stored->planes[p], plane_bytes(&stored->shape, p), 1, file->stream) != 1)
            return false;
    }
    return true;
}

static bool same_size(const struct frame_shape *a, const struct frame_shape *b)
{
    return a->width == b->width && a->height == b->height;
}

/* S016 takes unsigned samples as two's complement. */
static bool same_depth(const struct frame_format *a, const struct frame_format *b)
{
    return a->sample_bits == b->sample_bits && frame_is_float(a) == frame_is_float(b);
}

/* Whether the two differ at most in the order of their samples. */
static bool same_samples(const struct frame_shape *a, const struct frame_shape *b)
{
    return same_size(a, b) && strcmp(a->format->channels, b->format->channels) == 0 &&
           same_depth(a->format, b->format) && a->format->x_shift == b->format->x_shift &&
           a->format->y_shift == b->format->y_shift;
}

/* Whether a frame of the file is, byte for byte, a raw frame of the image. */
static bool same_planes(const struct frame_shape *stored, const struct frame_shape *image)
{
    return same_samples(stored, image) &&
           frame_plane_count(stored->format) == frame_plane_count(image->format);
}

/* Called with a constant `size`, so that each sample is one move. */
static inline void copy_spaced(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step,
                               size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * to_step * size, from + i * from_step * size, size);
}

static void copy_channel(struct frame *to, const struct frame *from, int index)
{
    struct channel_shape out = frame_channel(&to->shape, index);
    struct channel_shape in = frame_channel(&from->shape, index);
    size_t size = to->shape.format->sample_bits / 8;
    for (int y = 0; y < out.height; y++) {
        uint8_t *out_row = frame_row(to, out.plane, y) + out.first * size;
        const uint8_t *in_row = frame_row(from, in.plane, y) + in.first * size;
        if (out.step == 1 && in.step == 1)
            memcpy(out_row, in_row, out.width * size);
        else if (size == 1)
            copy_spaced(out_row, out.step, in_row, in.step, out.width, 1);
        else if (size == 2)
            copy_spaced(out_row, out.step, in_row, in.step, out.width, 2);
        else
            copy_spaced(out_row, out.step, in_row, in.step, out.width, 4);
    }
}

static void copy_samples(struct frame *to, const struct frame *from)
{
    for (int channel = 0; to->shape.format->channels[channel]; channel++)
        copy_channel(to, from, channel);
}

/* Between P010, whose codes are at the top of their samples, and planes that have them below. */
static void shift_samples(struct frame *to, const struct frame *from)
{
    int up = frame_padding(to->shape.format), down = frame_padding(from->shape.format);
    for (int index = 0; to->shape.format->channels[index]; index++) {
        struct channel_shape out = frame_channel(&to->shape, index);
        struct channel_shape in = frame_channel(&from->shape, index);
        for (int y = 0; y < out.height; y++) {
            uint16_t *out_row = (uint16_t *)frame_row(to, out.plane, y) + out.first;
            const uint16_t *in_row = (uint16_t *)frame_row(from, in.plane, y) + in.first;
            for (size_t x = 0; x < (size_t)out.width; x++)
                out_row[x * out.step] = min_of(in_row[x * in.step] >> down, UINT16_MAX >> up) << up;
        }
    }
}

/* What the stored samples mean, once the script has had its say. */
static struct frame_colour meant_colour(const struct frame_file *file, struct frame_colour image)
{
    const struct frames_request *request = file->request;
    if (!frame_is_yuv(request->shape.format) || file->clip.kind != CLIP_YUV)
        return file->stored.shape.colour;
    if (!request->origin || request->is_golden)
        return file->stored.shape.colour;
    return colour_with(image, clip_bequest(&file->clip, request->origin->declared));
}

/* The image has another matrix or range, as when a second clip is read into a part of it. */
static bool needs_other_colour(const struct frame_file *file, const struct frame_shape *image)
{
    return frame_is_yuv(image->format) && frame_is_yuv(file->stored.shape.format) &&
           file->request->origin && !file->request->is_golden &&
           !colour_is_same(meant_colour(file, image->colour), image->colour);
}

/* Restricted range grows by shifting: its white is 235 at 8 bits, and 940 at 10. */
static int stored_max(const struct frame_file *file, const struct frame_shape *image)
{
    const struct frame_shape *stored = &file->stored.shape;
    bool is_shifted = frame_is_yuv(stored->format) && image->format->sample_bits < 16 &&
                      meant_colour(file, image->colour).is_restricted;
    return is_shifted ? 255 << (file->stored_depth - 8) : (1 << file->stored_depth) - 1;
}

static void unpack_deep_channel(struct picture *picture, const struct frame *stored, int index)
{
    struct channel_shape channel = frame_channel(&stored->shape, index);
    uint16_t *to = (uint16_t *)picture->samples + index;
    for (int y = 0; y < picture->height; y++) {
        const uint16_t *from = (uint16_t *)frame_row(stored, channel.plane, y >> channel.y_shift);
        for (size_t x = 0; x < (size_t)picture->width; x++, to += picture->channels)
            *to = min_of(from[channel.first + (x >> channel.x_shift) * channel.step], picture->max);
    }
}

static void unpack_float_channel(struct picture *picture, const struct frame *stored, int index)
{
    int plane = frame_channel(&stored->shape, index).plane;
    for (int y = 0; y < picture->height; y++) {
        copy_spaced(picture_row(picture, y) + index * sizeof(float), picture->channels,
                    frame_row(stored, plane, y), 1, picture->width, sizeof(float));
    }
}

static bool unpack(struct picture *picture, const struct frame_file *file,
                   const struct frame_shape *image)
{
    const struct frame *stored = &file->stored;
    if (file->stored_depth == 8)
        return picture_from_frame(picture, stored);
    bool is_float = frame_is_float(stored->shape.format);
    *picture = (struct picture){
        .width = stored->shape.width,
        .height = stored->shape.height,
        .channels = strlen(stored->shape.format->channels),
        .max = is_float ? 0 : stored_max(file, image),
        .type = is_float ? VX_TYPE_FLOAT32 : 0,
        .is_yuv = frame_is_yuv(stored->shape.format),
    };
    if (!picture_allocate(picture))
        return false;
    for (int channel = 0; channel < picture->channels; channel++)
        (is_float ? unpack_float_channel : unpack_deep_channel)(picture, stored, channel);
    return true;
}

static enum status check_sampling(const struct frame_file *file, const struct frame_format *image)
{
    const struct frames_request *request = file->request;
    const struct frame_format *stored = file->stored.shape.format;
    bool is_finer = frame_is_yuv(stored) &&
                    (stored->x_shift < image->x_shift || stored->y_shift < image->y_shift);
    if (!request->is_golden || !frame_is_yuv(image) || stored == stored_like(image) ||
        (request->is_tolerant && !(request->is_probed && is_finer)))
        return STATUS_OK;
    if (file->stored_depth > 8) {
        return fail_with(request->place, STATUS_MISMATCH,
                         "the golden '%s' has %d bits a sample, which a %s image cannot match",
                         file->path, file->stored_depth, image->name);
    }
    return fail_with(request->place, STATUS_MISMATCH,
                     "the golden '%s' is sampled as %s, but the %s image as %s", file->path,
                     stored->name, image->name, stored_like(image)->name);
}

/* Whether a picture can borrow the stored samples. Resizing it would free them. */
static bool is_picture_already(const struct frame_shape *stored, const struct frame_shape *image)
{
    return !frame_is_yuv(stored->format) && stored->format->sample_bits == 8 &&
           same_size(stored, image);
}

static enum status import_in_place(struct frame_file *file, struct frame *frame)
{
    const struct frame *stored = &file->stored;
    struct picture picture = {
        .width = stored->shape.width,
        .height = stored->shape.height,
        .channels = strlen(stored->shape.format->channels),
        .max = UINT8_MAX,
        .samples = stored->planes[0],
    };
    return picture_file_import(file, &picture, frame);
}

static enum status convert(struct frame_file *file, struct frame *frame)
{
    enum status status = check_sampling(file, frame->shape.format);
    if (status != STATUS_OK)
        return status;
    if (is_picture_already(&file->stored.shape, &frame->shape))
        return import_in_place(file, frame);

    struct picture picture;
    if (!unpack(&picture, file, &frame->shape))
        return fail_memory(file->request->place);
    picture.colour = meant_colour(file, frame->shape.colour);
    if (needs_other_colour(file, &frame->shape))
        picture_yuv_to_rgb(&picture);
    status = picture_file_import(file, &picture, frame);
    picture_free(&picture);
    return status;
}

/* Whether grey is just the Y plane. A golden is converted instead, so that its chroma is seen. */
static bool takes_luma(const struct frame_file *file)
{
    const struct frames_request *request = file->request;
    const struct frame_shape *stored = &file->stored.shape, *image = &request->shape;
    return same_size(stored, image) && frame_is_yuv(stored->format) &&
           strlen(image->format->channels) == 1 && same_depth(image->format, stored->format) &&
           !request->is_golden;
}

/* Nothing converts to P010 on the way in. */
static enum status take_padded(struct frame_file *file, struct frame *frame)
{
    const struct frame_shape *stored = &file->stored.shape, *image = &frame->shape;
    if (!same_samples(stored, image) || file->stored_depth + frame_padding(image->format) != 16)
        return fail_with(file->request->place, file_unfit(file),
                         "'%s' is %dx%d %s of %d bits, but this P010 image takes only %dx%d I420 "
                         "of 10 bits; use another format, and convert()",
                         file->path, stored->width, stored->height, stored->format->name,
                         file->stored_depth, image->width, image->height);
    if (needs_other_colour(file, image))
        return fail_input(file->request->place,
                          "'%s' has another matrix or range than the P010 image has taken; declare "
                          "them, or use another format",
                          file->path);
    if (!stored_fill(file))
        return file_damaged(file, "");
    shift_samples(frame, &file->stored);
    return STATUS_OK;
}

static enum status take_frame(struct frame_file *file, struct frame *frame)
{
    if (frame_padding(frame->shape.format))
        return take_padded(file, frame);
    const struct frame_shape *stored = &file->stored.shape;
    bool keeps_values = !needs_other_colour(file, &frame->shape);
    if (keeps_values && same_planes(stored, &frame->shape)) {
        bool is_whole = raw_read_planes(file->stream, frame) == frame_bytes(&frame->shape);
        return is_whole ? STATUS_OK : file_damaged(file, "");
    }
    if (!stored_fill(file))
        return file_damaged(file, "");
    if (!(keeps_values && same_samples(stored, &frame->shape)) && !takes_luma(file))
        return convert(file, frame);
    copy_samples(frame, &file->stored);
    return STATUS_OK;
}

enum status stored_read(struct frame_file *file, struct frame *frame)
{
    enum status status = take_frame(file, frame);
    bool is_yuv = frame_is_yuv(file->stored.shape.format);
    bool is_float = frame_is_float(file->stored.shape.format);
    file->kind = (struct sample_kind){
        .type = is_float ? VX_TYPE_FLOAT32 : 0,
        .max = is_float ? 0 : (1 << file->stored_depth) - 1,
        .has_colour = is_yuv || file->clip.stated.has_range,
        .is_yuv = is_yuv,
        .colour = file->stored.shape.colour,
    };
    return status;
}

enum status stored_write(struct frame_file *file, const struct frame *frame)
{
    struct frame *stored = &file->stored;
    bool keeps_values = !frame_is_yuv(frame->shape.format) ||
                        colour_is_same(stored->shape.colour, frame->shape.colour);
    if (keeps_values && same_planes(&stored->shape, &frame->shape))
        return raw_format.write(file, frame);

    if (frame_padding(frame->shape.format)) {
        if (!keeps_values)
            return file_unwritable(file, "its P010 image has changed its matrix or range");
        shift_samples(stored, frame);
    } else if (keeps_values && same_samples(&stored->shape, &frame->shape)) {
        copy_samples(stored, frame);
    } else {
        struct picture picture;
        if (!picture_from_frame(&picture, frame))
            return fail_memory(file->request->place);
        if (!keeps_values)
            picture_yuv_to_rgb(&picture);
        picture_to_frame(stored, &picture);
        picture_free(&picture);
    }

    for (int p = 0; p < frame_plane_count(stored->shape.format); p++)
        (void)fwrite(stored->planes[p], plane_bytes(&stored->shape, p), 1, file->stream);
    return STATUS_OK;
}

/* An image that nothing has given a colour may hold samples of any. */
enum status stored_check_colour(const struct frame_file *file, struct frame_colour image)
{
    const struct frames_request *request = file->request;
    const struct colour_origin *origin = request->origin;
    if (!request->is_golden || !origin || !frame_is_yuv(request->shape.format) ||
        file->clip.kind != CLIP_YUV)
        return STATUS_OK;

    struct colour_claim golden = file->clip.stated;
    golden.has_range &= origin->declared.has_range ||
                        (origin->inherited.has_range && !file->clip.is_from_first_release);
    golden.has_matrix &= origin->declared.has_matrix || origin->inherited.has_matrix;
    struct frame_colour stated = colour_with(image, golden);
    if (colour_is_same(stated, image))
        return STATUS_OK;
    bool is_range = stated.is_restricted != image.is_restricted;
    return fail_with(
        request->place, STATUS_MISMATCH, "the golden '%s' is in %s, but the image in %s",
        file->path,
        is_range ? colour_range_name(stated.is_restricted) : colour_matrix_name(stated.matrix),
        is_range ? colour_range_name(image.is_restricted) : colour_matrix_name(image.matrix));
}
