/* YUV4MPEG2: a line that gives the size and sampling, then planar frames, each after a line. */
#include "io/formats/y4m.h"

#include <string.h>

#include "base/arith.h"

enum {
    MAX_LINE = 1024
};

static const char signature[] = "YUV4MPEG2 ";

static const struct sampling {
    const char *tag;
    struct frame_format format;
} samplings[] = {
    {"420jpeg", {"I420", VX_TYPE_UINT8, 8, "YUV", {"Y", "U", "V"}, 1, 1}},
    {"422", {"I422", VX_TYPE_UINT8, 8, "YUV", {"Y", "U", "V"}, 1, 0}},
    {"444", {"I444", VX_TYPE_UINT8, 8, "YUV", {"Y", "U", "V"}, 0, 0}},
    {"mono", {"U008", VX_TYPE_UINT8, 8, "L", {"L"}, 0, 0}},
    {"mono16", {"U016", VX_TYPE_UINT16, 16, "L", {"L"}, 0, 0}},
};

static const struct frame_format *format_of_tag(const char *tag)
{
    /* These differ from the first only in where they say that chroma is sited. */
    if (strcmp(tag, "420") == 0 || strcmp(tag, "420mpeg2") == 0 || strcmp(tag, "420paldv") == 0)
        return &samplings[0].format;
    for (size_t i = 0; i < ARRAY_COUNT(samplings); i++) {
        if (strcmp(tag, samplings[i].tag) == 0)
            return &samplings[i].format;
    }
    return NULL;
}

static const struct sampling *sampling_for(const struct frame_format *image)
{
    if (strlen(image->channels) == 1)
        return &samplings[image->sample_bits == 16 ? 4 : 3];
    return &samplings[2 - image->x_shift - image->y_shift];
}

/* Whether the two differ at most in the order of their samples. */
static bool same_samples(const struct frame_shape *a, const struct frame_shape *b)
{
    return a->width == b->width && a->height == b->height &&
           strcmp(a->format->channels, b->format->channels) == 0 &&
           a->format->sample_bits == b->format->sample_bits &&
           a->format->x_shift == b->format->x_shift && a->format->y_shift == b->format->y_shift;
}

/* Whether a frame of the file is, byte for byte, a raw frame of the image. */
static bool same_planes(const struct frame_shape *stored, const struct frame_shape *image)
{
    return same_samples(stored, image) &&
           frame_plane_count(stored->format) == frame_plane_count(image->format);
}

static void copy_channel(struct frame *to, const struct frame *from, int index)
{
    struct channel_shape out = frame_channel(&to->shape, index);
    struct channel_shape in = frame_channel(&from->shape, index);
    for (int y = 0; y < out.height; y++) {
        uint8_t *out_row = frame_row(to, out.plane, y) + out.first;
        const uint8_t *in_row = frame_row(from, in.plane, y) + in.first;
        if (out.step == 1 && in.step == 1) {
            memcpy(out_row, in_row, (size_t)out.width * to->shape.format->sample_bits / 8);
            continue;
        }
        for (size_t x = 0; x < (size_t)out.width; x++)
            out_row[x * out.step] = in_row[x * in.step];
    }
}

static void copy_samples(struct frame *to, const struct frame *from)
{
    for (int channel = 0; to->shape.format->channels[channel]; channel++)
        copy_channel(to, from, channel);
}

/* `stored` is a frame as the file has it: with the chroma of an odd size rounded up. */
static enum status allocate_stored(struct frame_file *file, struct frame_shape shape)
{
    struct frame_shape even = shape;
    even.width = round_up(shape.width, 1 << shape.format->x_shift);
    even.height = round_up(shape.height, 1 << shape.format->y_shift);
    if (!frame_allocate(&file->stored, &even))
        return fail_memory(file->request->place);
    file->stored.shape = shape;
    file->stored.strides[0] = frame_plane(&shape, 0).row_bytes;
    return STATUS_OK;
}

static size_t stored_bytes(const struct frame *stored, int index)
{
    int y_shift = frame_plane(&stored->shape, index).y_shift;
    return stored->strides[index] * divide_up(stored->shape.height, 1 << y_shift);
}

bool y4m_is_ahead(FILE *stream)
{
    char start[sizeof signature] = "";
    size_t length = fread(start, 1, sizeof start - 1, stream);
    while (length > 0)
        (void)ungetc((unsigned char)start[--length], stream);
    return strcmp(start, signature) == 0;
}

static bool read_line(FILE *stream, char line[MAX_LINE], const char *start)
{
    return fgets(line, MAX_LINE, stream) && strchr(line, '\n') &&
           strncmp(line, start, strlen(start)) == 0;
}

enum status y4m_read_header(struct frame_file *file)
{
    char line[MAX_LINE], *rest;
    if (!read_line(file->stream, line, signature))
        return file_damaged(file, "it does not start with a YUV4MPEG2 header");

    /* The format cannot name a colour matrix, and its makers assume BT.601. */
    struct frame_shape shape = {.colour = {MATRIX_BT601, .is_restricted = true}};
    int64_t width = 0, height = 0;
    const char *tag = "420";
    for (char *word = strtok_r(line, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) {
        if (word[0] == 'W')
            width = strtoll(word + 1, NULL, 10);
        else if (word[0] == 'H')
            height = strtoll(word + 1, NULL, 10);
        else if (word[0] == 'C')
            tag = word + 1;
        else if (strcmp(word, "XCOLORRANGE=FULL") == 0)
            shape.colour.is_restricted = false;
    }

    shape.format = format_of_tag(tag);
    if (!shape.format) {
        return fail_input(file->request->place,
                          "'%s' is sampled as C%s; use 8-bit 420, 422 or 444, mono or mono16",
                          file->path, tag);
    }
    shape.width = width;
    shape.height = height;
    enum status status = file_check_size(file, width, height, 1);
    return status == STATUS_OK ? allocate_stored(file, shape) : status;
}

static enum status y4m_open(struct frame_file *file)
{
    enum status status = file_open_stream(file);
    return status == STATUS_OK ? y4m_read_header(file) : status;
}

static enum status convert_stored(struct frame_file *file, struct frame *frame)
{
    const struct frames_request *request = file->request;
    const struct frame_format *image = frame->shape.format, *stored = file->stored.shape.format;
    bool is_finer = frame_is_yuv(stored) &&
                    (stored->x_shift < image->x_shift || stored->y_shift < image->y_shift);
    if (request->is_golden && frame_is_yuv(image) && stored != &sampling_for(image)->format &&
        (!request->is_tolerant || (request->is_probed && is_finer))) {
        return fail_with(request->place, STATUS_MISMATCH,
                         "the golden '%s' is sampled as %s, but the %s image as %s", file->path,
                         stored->name, image->name, sampling_for(image)->format.name);
    }

    struct picture picture;
    if (!picture_from_frame(&picture, &file->stored))
        return fail_memory(request->place);
    enum status status = picture_file_import(file, &picture, frame);
    picture_free(&picture);
    return status;
}

/* An exact golden is converted instead, which refuses one that has colour. */
static bool takes_luma(const struct frame_file *file)
{
    const struct frames_request *request = file->request;
    const struct frame_shape *stored = &file->stored.shape, *image = &request->shape;
    return stored->width == image->width && stored->height == image->height &&
           frame_is_yuv(stored->format) && image->format == frame_format_find(VX_DF_IMAGE_U8) &&
           (!request->is_golden || request->is_tolerant) && !request->is_probed;
}

static enum status read_stored(struct frame_file *file, struct frame *frame)
{
    struct frame *stored = &file->stored;
    for (int p = 0; p < frame_plane_count(stored->shape.format); p++) {
        if (fread(stored->planes[p], stored_bytes(stored, p), 1, file->stream) != 1)
            return file_damaged(file, "");
    }
    if (!same_samples(&stored->shape, &frame->shape) && !takes_luma(file))
        return convert_stored(file, frame);
    copy_samples(frame, stored);
    return STATUS_OK;
}

static enum status y4m_read(struct frame_file *file, struct frame *frame)
{
    char line[MAX_LINE];
    if (!read_line(file->stream, line, "FRAME"))
        return file_damaged(file, "a frame does not start with FRAME");
    if (!same_planes(&file->stored.shape, &frame->shape))
        return read_stored(file, frame);
    bool is_whole = raw_read_planes(file->stream, frame) == frame_bytes(&frame->shape);
    return is_whole ? STATUS_OK : file_damaged(file, "");
}

static enum status y4m_start(struct frame_file *file)
{
    struct frame_shape shape = file->request->shape;
    const struct sampling *sampling = sampling_for(shape.format);
    if (!frame_is_yuv(shape.format))
        shape.colour = (struct frame_colour){.matrix = MATRIX_BT601};
    shape.format = &sampling->format;
    (void)fprintf(file->stream, "%sW%d H%d F25:1 Ip A1:1 C%s XCOLORRANGE=%s\n", signature,
                  shape.width, shape.height, sampling->tag,
                  shape.colour.is_restricted ? "LIMITED" : "FULL");
    return allocate_stored(file, shape);
}

static enum status y4m_write(struct frame_file *file, const struct frame *frame)
{
    struct frame *stored = &file->stored;
    (void)fputs("FRAME\n", file->stream);
    if (same_planes(&stored->shape, &frame->shape))
        return raw_format.write(file, frame);

    if (same_samples(&stored->shape, &frame->shape)) {
        copy_samples(stored, frame);
    } else {
        struct picture picture;
        if (!picture_from_frame(&picture, frame))
            return fail_memory(file->request->place);
        picture_to_frame(stored, &picture);
        picture_free(&picture);
    }

    for (int p = 0; p < frame_plane_count(stored->shape.format); p++)
        (void)fwrite(stored->planes[p], stored_bytes(stored, p), 1, file->stream);
    return STATUS_OK;
}

const struct file_format y4m_format = {
    .name = "Y4M",
    .endings = ".y4m ",
    .pixels = PIXELS_YUV,
    .open = y4m_open,
    .read = y4m_read,
    .start = y4m_start,
    .write = y4m_write,
};
