#include "io/picture_file.h"

#include <string.h>

#include "io/known.h"
#include "io/numbers.h"
#include "io/stream.h"

enum status picture_file_allocate_turned(const struct frame_file *file, struct picture *picture,
                                         int64_t width, int64_t height, int pixels_per_byte,
                                         int orientation)
{
    enum status status = orientation_transposes(orientation)
                             ? file_check_size(file, height, width, pixels_per_byte)
                             : file_check_size(file, width, height, pixels_per_byte);
    if (status != STATUS_OK)
        return status;
    picture->width = width;
    picture->height = height;
    return picture_allocate(picture) ? STATUS_OK : fail_memory(file->request->place);
}

enum status picture_file_allocate(const struct frame_file *file, struct picture *picture,
                                  int64_t width, int64_t height, int pixels_per_byte)
{
    return picture_file_allocate_turned(file, picture, width, height, pixels_per_byte, 1);
}

/* Pictures are often saved under the wrong ending, so their first two bytes decide. */
static const struct file_format *format_ahead(FILE *stream)
{
    static const struct {
        uint8_t first;
        const char *seconds;
        const struct file_format *format;
    } starts[] = {
        {0x89, "P", &png_format},      {0xff, "\xd8", &jpeg_format}, {'B', "M", &bmp_format},
        {'P', "1234567", &pnm_format}, {'I', "I", &tiff_format},     {'M', "M", &tiff_format},
        {'P', "Ff", &pfm_format},      {'R', "I", &webp_format},     {'v', "/", &exr_format},
    };
    int first = getc(stream), second = stream_peek(stream);
    (void)ungetc(first, stream);
    for (size_t i = 0; second > 0 && i < ARRAY_COUNT(starts); i++) {
        if (first == starts[i].first && strchr(starts[i].seconds, second))
            return starts[i].format;
    }
    return NULL;
}

static bool is_picture_ahead(FILE *stream)
{
    const struct known_format *known = known_ahead(stream);
    return known && known->kind == KNOWN_PICTURE;
}

static bool starts_as_own(const struct frame_file *file)
{
    const struct file_format *format = format_ahead(file->stream);
    return format && format->decode == file->format->decode;
}

/*
 * Looks for a picture after the last one. Files gather padding and remarks at their end, which are
 * passed over. What follows at once and starts as the file does is one, even if it is cut short.
 */
static enum status find_further(struct frame_file *file, bool *has_more)
{
    struct pages *pages = file->pages;
    bool catches_up = pages && !pages->has_more && pages->catch_up && file_has_grown(file);
    enum status status = catches_up ? pages->catch_up(file) : STATUS_OK;
    *has_more = status == STATUS_OK && pages && pages->has_more;
    if (*has_more || catches_up)
        return status;

    FILE *stream = file->stream;
    if (file_has_grown(file))
        clearerr(stream);
    if (stream_skip_padding(stream) != EOF)
        *has_more = file_is_pipe(file) || starts_as_own(file) || is_picture_ahead(stream);
    while (!*has_more && getc(stream) != EOF)
        *has_more = format_ahead(stream) && is_picture_ahead(stream);
    return ferror(stream) ? file_damaged(file, "") : STATUS_OK;
}

enum status picture_file_peek(struct frame_file *file, bool *has_frame)
{
    *has_frame = file->ahead.samples || (file->index == 0 && !file_is_pipe(file));
    return *has_frame ? STATUS_OK : find_further(file, has_frame);
}

enum status picture_file_count(struct frame_file *file, bool *has_several)
{
    struct picture first = {0};
    enum status status = picture_file_decode(file, &first);
    file->ahead = first;
    return status == STATUS_OK ? find_further(file, has_several) : status;
}

enum status picture_file_decode(struct frame_file *file, struct picture *picture)
{
    if (file->ahead.samples) {
        *picture = file->ahead;
        file->ahead.samples = NULL;
        return STATUS_OK;
    }
    if (file->pages && file->pages->has_more)
        return file->pages->next(file, picture);
    if (file->pages)
        file->pages->free(file->pages);
    file->pages = NULL;

    const struct file_format *format = format_ahead(file->stream);
    if (!format)
        return file_damaged(file, "it does not start as any kind of picture does");
    enum status status = format->decode(file, picture);
    return status == STATUS_OK && format->pixels == PIXELS_LOSSY ? file_check_golden(file, format)
                                                                 : status;
}

enum status picture_file_skip(struct frame_file *file)
{
    if (!file->ahead.samples && file->pages && file->pages->has_more)
        return file->pages->next(file, NULL);
    struct picture unused = {0};
    enum status status = picture_file_decode(file, &unused);
    picture_free(&unused);
    return status;
}

enum status picture_file_read(struct frame_file *file, struct frame *frame)
{
    struct picture picture = {0};
    enum status status = picture_file_decode(file, &picture);
    if (status == STATUS_OK)
        status = picture_file_import(file, &picture, frame);
    picture_free(&picture);
    return status;
}

static enum status fit_size(struct frame_file *file, struct picture *picture)
{
    const struct frames_request *request = file->request;
    int width = request->shape.width, height = request->shape.height;
    if (picture->width == width && picture->height == height)
        return STATUS_OK;
    if (!file->warned) {
        warn_at(request->place, "'%s' is %dx%d and is resized to %dx%d", file->path, picture->width,
                picture->height, width, height);
    }
    file->warned = true;
    return picture_resize(picture, width, height) ? STATUS_OK : fail_memory(request->place);
}

/* A tolerance may excuse what the image cannot hold, so the comparison gets the picture too. */
static enum status check_golden(struct frame_file *file, const struct picture *picture,
                                const struct frame_format *format)
{
    const struct frames_request *request = file->request;
    const char *loss = picture_loss(picture, format);
    if (!loss)
        return STATUS_OK;
    if (request->is_tolerant && !request->is_probed)
        return picture_copy(&file->unheld, picture) ? STATUS_OK : fail_memory(request->place);
    return fail_with(request->place, STATUS_MISMATCH,
                     "the golden '%s' has %s, which a %s image cannot match", file->path, loss,
                     format->name);
}

static enum status check_input(const struct frame_file *file, const struct picture *picture,
                               const struct frame_format *format)
{
    double value;
    if (!picture_exceeds(picture, format, &value))
        return STATUS_OK;
    return fail_input(file->request->place,
                      "'%s' has the value %.10g, which a %s image cannot hold; use a wider format",
                      file->path, value, format->name);
}

enum status picture_file_import(struct frame_file *file, struct picture *picture,
                                struct frame *frame)
{
    const struct frame_format *format = frame->shape.format;
    file->kind = (struct sample_kind){.type = picture->type, .max = picture->max};
    enum status status = file->request->is_golden ? check_golden(file, picture, format)
                                                  : check_input(file, picture, format);
    if (status == STATUS_OK)
        status = fit_size(file, picture);
    if (status == STATUS_OK)
        picture_to_frame(frame, picture);
    return status;
}

enum status picture_file_write(struct frame_file *file, const struct frame *frame)
{
    struct picture picture;
    if (!picture_from_frame(&picture, frame))
        return fail_memory(file->request->place);
    if (picture.is_yuv)
        picture_yuv_to_rgb(&picture);
    if (file->format->has_sign && frame->shape.format->sample_type == VX_TYPE_INT16)
        picture.type = VX_TYPE_INT16;
    bool is_ready = !file->format->has_floats || picture.type || numbers_to_floats(&picture);
    enum status status =
        is_ready ? file->format->encode(file, &picture) : fail_memory(file->request->place);
    picture_free(&picture);
    return status;
}
