/* YUV4MPEG2: a line that gives the size and sampling, then planar frames, each after a line. */
#include <string.h>

#include "io/stored.h"

enum {
    MAX_LINE = 1024
};

static const char signature[] = "YUV4MPEG2 ";

/* The format has no word for the matrix. This one is short, for ffmpeg 5 reads only 96 bytes. */
#define MATRIX_KEY "XMATRIX="
#define RANGE_KEY  "XCOLORRANGE="

static const struct sampling {
    const char *tag;
    const char *deep_tag; /* what a depth of 9 to 16 bits follows */
    int channels, x_shift, y_shift;
} samplings[] = {
    {"420jpeg", "420p", 3, 1, 1},
    {"422", "422p", 3, 1, 0},
    {"444", "444p", 3, 0, 0},
    {"mono", "mono", 1, 0, 0},
    /* These differ from the first only in where they say that chroma is sited. */
    {"420", NULL, 3, 1, 1},
    {"420mpeg2", NULL, 3, 1, 1},
    {"420paldv", NULL, 3, 1, 1},
};

/* The rest of the word, or NULL if it starts otherwise. */
static const char *after(const char *word, const char *start)
{
    return start && starts_with(word, start) ? word + strlen(start) : NULL;
}

static const struct frame_format *format_of_tag(const char *tag, int *depth)
{
    for (const struct sampling *row = samplings; row < samplings + ARRAY_COUNT(samplings); row++) {
        const char *digits = after(tag, row->deep_tag);
        char *end = NULL;
        long bits = digits ? strtol(digits, &end, 10) : 0;
        bool is_deep = digits && !*end && bits > 8 && bits <= 16;
        *depth = is_deep ? (int)bits : 8;
        if (is_deep || strcmp(tag, row->tag) == 0)
            return stored_planar(row->channels, row->x_shift, row->y_shift, *depth);
    }
    return NULL;
}

static bool read_line(FILE *stream, char line[MAX_LINE], const char *start)
{
    return fgets(line, MAX_LINE, stream) && strchr(line, '\n') && after(line, start);
}

static void read_colour(struct colour_claim *stated, const char *word)
{
    const char *range = after(word, RANGE_KEY), *name = after(word, MATRIX_KEY);
    if (range && (strcmp(range, "FULL") == 0 || strcmp(range, "LIMITED") == 0)) {
        stated->has_range = true;
        stated->colour.is_restricted = range[0] == 'L';
    }
    for (enum colour_matrix matrix = 0; name && matrix < MATRIX_COUNT; matrix++) {
        if (strcmp(name, colour_matrix_name(matrix)) == 0) {
            stated->has_matrix = true;
            stated->colour.matrix = matrix;
        }
    }
}

/* ffmpeg and later releases put more words between these, or after them. */
static bool is_from_first_release(const char *line)
{
    int end = 0;
    (void)sscanf(line, "YUV4MPEG2 W%*[0-9] H%*[0-9] F25:1 Ip A1:1 C%*s " RANGE_KEY "FULL%n", &end);
    return end > 0 && line[end] == '\n';
}

static enum status read_header(struct frame_file *file)
{
    char line[MAX_LINE], *rest;
    if (!read_line(file->stream, line, signature))
        return file_damaged(file, "it does not start with a YUV4MPEG2 header");

    struct clip *clip = &file->clip;
    *clip = (struct clip){.stated.colour = {MATRIX_BT601, .is_restricted = true},
                          .is_from_first_release = is_from_first_release(line)};
    int64_t width = 0, height = 0;
    const char *tag = "420";
    for (char *word = strtok_r(line, " \n", &rest); word; word = strtok_r(NULL, " \n", &rest)) {
        if (word[0] == 'W')
            width = strtoll(word + 1, NULL, 10);
        else if (word[0] == 'H')
            height = strtoll(word + 1, NULL, 10);
        else if (word[0] == 'F')
            clip->rate = ratio_of_text(word + 1);
        else if (word[0] == 'A')
            clip->aspect = ratio_of_text(word + 1);
        else if (word[0] == 'C')
            tag = word + 1;
        else
            read_colour(&clip->stated, word);
    }

    int depth;
    const struct frame_format *format = format_of_tag(tag, &depth);
    if (!format) {
        return fail_input(file->request->place,
                          "'%s' is sampled as C%s; use 420, 422, 444 or mono, of 8 to 16 bits",
                          file->path, tag);
    }
    enum status status = file_check_size(file, width, height, 1);
    if (status != STATUS_OK)
        return status;
    clip->width = (int)width;
    clip->height = (int)height;
    clip->kind = frame_is_yuv(format) ? CLIP_YUV : CLIP_OTHER;
    struct frame_shape shape = {format, clip->width, clip->height, clip->stated.colour};
    return stored_allocate(file, shape, depth);
}

static enum status y4m_read(struct frame_file *file, struct frame *frame)
{
    char line[MAX_LINE];
    if (!read_line(file->stream, line, "FRAME"))
        return file_damaged(file, "a frame does not start with FRAME");
    enum status status = stored_read(file, frame);
    return status == STATUS_OK ? stored_check_colour(file, frame->shape.colour) : status;
}

static int64_t y4m_frames_left(const struct frame_file *file)
{
    return file_frames_left(file, strlen("FRAME\n") + stored_bytes(&file->stored.shape));
}

static enum status write_header(struct frame_file *file, struct frame_shape shape)
{
    const struct frame_format *image = shape.format;
    bool is_grey = strlen(image->channels) == 1;
    int depth = image->sample_bits == 16 ? 16 - frame_padding(image) : 8;
    const struct sampling *row = &samplings[is_grey ? 3 : 2 - image->x_shift - image->y_shift];
    if (!frame_is_yuv(image))
        shape.colour = (struct frame_colour){.matrix = MATRIX_BT601};
    shape.format = stored_planar(row->channels, row->x_shift, row->y_shift, depth);

    struct clip clip = clip_for_output(file->request->input, shape.width, shape.height);
    (void)fprintf(file->stream, "%sW%d H%d F%d:%d Ip A%d:%d C%s", signature, shape.width,
                  shape.height, clip.rate.over, clip.rate.under, clip.aspect.over,
                  clip.aspect.under, depth > 8 ? row->deep_tag : row->tag);
    if (depth > 8)
        (void)fprintf(file->stream, "%d", depth);
    (void)fprintf(file->stream, " " RANGE_KEY "%s",
                  shape.colour.is_restricted ? "LIMITED" : "FULL");
    if (!is_grey)
        (void)fprintf(file->stream, " " MATRIX_KEY "%s", colour_matrix_name(shape.colour.matrix));
    (void)putc('\n', file->stream);
    return stored_allocate(file, shape, depth);
}

/* The header waits for the first frame, since a clip that is read may yet change its colour. */
static enum status y4m_write(struct frame_file *file, const struct frame *frame)
{
    enum status status = file->index == 0 ? write_header(file, frame->shape) : STATUS_OK;
    if (status != STATUS_OK)
        return status;
    (void)fputs("FRAME\n", file->stream);
    return stored_write(file, frame);
}

const struct file_format y4m_format = {
    .name = "Y4M",
    .endings = ".y4m ",
    .images = INTEGER_IMAGES " P010",
    .pixels = PIXELS_YUV,
    .open = read_header,
    .read = y4m_read,
    .frames_left = y4m_frames_left,
    .write = y4m_write,
};
