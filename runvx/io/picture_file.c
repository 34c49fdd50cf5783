/* What the picture formats share: the way from a file's picture to a frame, and back. */
#include <ctype.h>

#include "io/file.h"

enum status picture_file_allocate(const struct frame_file *file, struct picture *picture,
                                  int64_t width, int64_t height, int pixels_per_byte)
{
    enum status status = file_check_size(file, width, height, pixels_per_byte);
    if (status != STATUS_OK)
        return status;
    picture->width = width;
    picture->height = height;
    return picture_allocate(picture) ? STATUS_OK : fail_memory(file->request->place);
}

/* Pictures are often saved under the wrong ending, so their first byte decides. */
static const struct file_format *format_ahead(FILE *stream)
{
    switch (ungetc(getc(stream), stream)) {
    case 0x89:
        return &png_format;
    case 0xff:
        return &jpeg_format;
    case 'B':
        return &bmp_format;
    case 'P':
        return &pnm_format;
    default:
        return NULL;
    }
}

/*
 * A file is one picture, but a golden in PNM, whose pictures can follow one another, must not leave
 * any unseen. A pipe may bring any number.
 */
enum status picture_file_peek(struct frame_file *file, bool *has_frame)
{
    bool is_pnm = file->format->decode == pnm_format.decode;
    if (!file_is_pipe(file) && !(file->request->is_golden && is_pnm && file->index > 0)) {
        *has_frame = file->index == 0;
        return STATUS_OK;
    }
    int c;
    do {
        c = getc(file->stream);
    } while (isspace(c));
    *has_frame = ungetc(c, file->stream) != EOF && (file_is_pipe(file) || c == 'P');
    return ferror(file->stream) ? file_damaged(file, "") : STATUS_OK;
}

enum status picture_file_decode(struct frame_file *file, struct picture *picture)
{
    const struct file_format *format = format_ahead(file->stream);
    if (!format)
        return file_damaged(file, "it is not a PNG, JPEG, BMP or PNM picture");
    enum status status = format->decode(file, picture);
    return status == STATUS_OK && format->pixels == PIXELS_LOSSY ? file_check_golden(file, format)
                                                                 : status;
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

enum status picture_file_import(struct frame_file *file, struct picture *picture,
                                struct frame *frame)
{
    enum status status = fit_size(file, picture);
    if (status != STATUS_OK)
        return status;

    const struct frames_request *request = file->request;
    const struct frame_format *format = frame->shape.format;
    bool must_fit = request->is_golden && (!request->is_tolerant || request->is_probed);
    const char *loss = must_fit ? picture_loss(picture, format) : NULL;
    if (loss) {
        return fail_with(request->place, STATUS_MISMATCH,
                         "the golden '%s' has %s, which a %s image cannot match", file->path, loss,
                         format->name);
    }
    picture_to_frame(frame, picture);
    return STATUS_OK;
}

enum status picture_file_write(struct frame_file *file, const struct frame *frame)
{
    struct picture picture;
    if (!picture_from_frame(&picture, frame))
        return fail_memory(file->request->place);
    if (picture.is_yuv)
        picture_yuv_to_rgb(&picture);
    enum status status = file->format->encode(file, &picture);
    picture_free(&picture);
    return status;
}
