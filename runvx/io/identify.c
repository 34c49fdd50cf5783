/* Chooses a file's format: by its name, and then, when it is read, by what it holds. */
#include <limits.h>
#include <string.h>

#include "base/path.h"
#include "io/file.h"
#include "io/known.h"

static const struct file_format *const named_formats[] = {
    &png_format, &apng_format, &jpeg_format,  &bmp_format,  &pbm_format,  &pgm_format,
    &ppm_format, &pnm_format,  &pam_format,   &tiff_format, &webp_format, &exr_format,
    &pfm_format, &y4m_format,  &video_format, &npy_format,
};

static const struct file_format *format_named(const char *name)
{
    for (size_t i = 0; i < ARRAY_COUNT(named_formats); i++) {
        if (known_has_ending(name, named_formats[i]->endings))
            return named_formats[i];
    }
    return &raw_format;
}

static const struct file_format *format_for(const struct frames_request *request)
{
    if (request->is_checksums)
        return &checksum_format;
    if (request->is_camera || path_is_url(request->pattern))
        return &video_format;
    return format_named(request->pattern);
}

enum status file_prepare(struct frame_file *file, const struct frames_request *request)
{
    *file = (struct frame_file){.request = request};
    const struct file_format *format = format_for(request);
    enum status status = file_name_frame(file, 0);
    if (status == STATUS_OK && format == &raw_format)
        status = known_refuse_ending(request->place, file->path, "an image");
    return status == STATUS_OK ? file_take_format(file, format) : status;
}

static bool is_written_from(const struct file_format *format, const struct frame_format *image)
{
    return !format->images || strstr(format->images, image->name);
}

static const char *lossless_endings(const struct file_format *format,
                                    const struct frame_format *image)
{
    return format->lossless_endings ? format->lossless_endings(image) : "";
}

bool file_takes_image(const struct frame_file *file)
{
    const struct frame_format *image = file->request->shape.format;
    return is_written_from(file->format, image) ||
           known_has_ending(file->path, lossless_endings(file->format, image));
}

/* Lists endings, each of which is followed by a space: at most `most` of them. */
static void list_endings(struct text *list, const char *endings, int most)
{
    for (int length; *endings && most-- > 0; endings += length + 1) {
        length = (int)strcspn(endings, " ");
        text_printf(list, "%s%.*s", list->length ? ", " : "", length, endings);
    }
}

enum status file_refuse_image(const struct frame_file *file)
{
    const struct frame_format *image = file->request->shape.format;
    struct text list = {0};
    for (size_t i = 0; i < ARRAY_COUNT(named_formats); i++) {
        const struct file_format *format = named_formats[i];
        bool is_alias = format == &apng_format || format == &pnm_format;
        if (is_written_from(format, image) && file_format_keeps(format, image) && !is_alias)
            list_endings(&list, format->endings, 1);
        list_endings(&list, lossless_endings(format, image), INT_MAX);
    }
    enum status status = fail_input(
        file->request->place, "'%s': %s%s cannot hold a %s image, only %s; use a %s or raw file",
        file->path, *lossless_endings(file->format, image) ? "that kind of " : "",
        file->format->name, image->name, file->format->images, text_string(&list));
    text_free(&list);
    return status;
}

/* raw_format if none of ours reads it. */
static const struct file_format *format_of(const struct known_format *known)
{
    char ending[16];
    (void)snprintf(ending, sizeof ending, "%.*s", (int)strcspn(known->endings, " "),
                   known->endings);
    return format_named(ending);
}

/* Whether a regular file starts with the very frame that it is about to be compared with. */
static bool holds_likely_frame(const struct frame_file *file)
{
    const struct frame *likely = file->likely;
    off_t start = ftello(file->stream);
    struct frame first;
    if (!likely || start < 0 || !frame_allocate(&first, &likely->shape))
        return false;
    bool is_same = raw_read_planes(file->stream, &first) == frame_bytes(&first.shape);
    for (int p = 0; p < frame_plane_count(first.shape.format); p++) {
        struct plane_shape plane = frame_plane(&first.shape, p);
        for (int y = 0; is_same && y < plane.height; y++)
            is_same = !memcmp(frame_row(&first, p, y), frame_row(likely, p, y), plane.row_bytes);
    }
    frame_free(&first);
    return fseeko(file->stream, start, SEEK_SET) == 0 && is_same;
}

/* Pixels can be any bytes, so a raw golden that is right stays raw whatever it looks like. */
static enum status follow_contents(struct frame_file *file)
{
    const struct known_format *known = known_ahead(file->stream);
    if (!known || (file->format == &raw_format && holds_likely_frame(file)))
        return STATUS_OK;

    struct place place = file->request->place;
    const struct file_format *format = format_of(known);
    if (known->kind == KNOWN_POINTER)
        return known_refuse_pointer(place, file->path, file->stream);
    if (format == &raw_format || (format == &video_format && !S_ISREG(file->opened.st_mode))) {
        return fail_input(place, "'%s' is %s, which an image cannot read %s; %s it first",
                          file->path, known->name,
                          format == &raw_format ? "as it is" : "from a pipe",
                          known->kind == KNOWN_PACKED ? "unpack" : "convert");
    }
    if (format == file->format || (format->decode && file->format->decode))
        return STATUS_OK; /* each picture is decoded as what it is */
    if (format == &video_format)
        file_close(file);
    return file_take_format(file, format);
}

enum status file_open(struct frame_file *file)
{
    struct place place = file->request->place;
    enum status status = file_take_format(file, format_for(file->request));
    if (status != STATUS_OK)
        return status;

    if (file->format == &video_format) {
        status = known_refuse_pointer(place, file->path, NULL);
    } else if ((status = file_open_stream(file)) == STATUS_OK) {
        status = file->format == &checksum_format
                     ? known_refuse_pointer(place, file->path, file->stream)
                     : follow_contents(file);
    }
    return status == STATUS_OK && file->format->open ? file->format->open(file) : status;
}
