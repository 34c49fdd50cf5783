#include "io/file.h"

#include <VX/vx_ext_runvx.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "io/stream.h"

enum status file_take_format(struct frame_file *file, const struct file_format *format)
{
    file->format = format;
    if (format->pixels == PIXELS_AS_IS)
        return STATUS_OK;

    const struct frames_request *request = file->request;
    const struct frame_shape *shape = &request->shape;
    if ((shape->width & shape->format->x_shift) || (shape->height & shape->format->y_shift)) {
        return fail_input(request->place, "'%s': a %dx%d %s image lacks chroma; use an even size",
                          file->path, shape->width, shape->height, shape->format->name);
    }
    if (frame_padding(shape->format) && format != &y4m_format && format != &video_format) {
        return fail_input(request->place,
                          "'%s': %s cannot hold a P010 image; use a raw or Y4M file, or convert()",
                          file->path, format->name);
    }
    return file_check_golden(file, format);
}

struct sequence file_sequence(const struct frame_file *file)
{
    const struct frames_request *request = file->request;
    return (struct sequence){request->pattern, request->shape.width, request->shape.height,
                             request->is_level, request->level};
}

enum status file_name_frame(struct frame_file *file, int index)
{
    struct sequence files = file_sequence(file);
    free(file->path);
    file->path = sequence_file(&files, index);
    return file->path ? STATUS_OK : fail_memory(file->request->place);
}

bool file_is_sequence(const struct frame_file *file)
{
    struct sequence files = file_sequence(file);
    return sequence_is_numbered(&files);
}

bool file_is_pipe(const struct frame_file *file)
{
    return path_is_pipe(file->path) && (!file->path[1] || file->format != &raw_format);
}

static enum status fail_opening(const struct frame_file *file)
{
    return fail_file(file->request->place, file_unfit(file),
                     file->request->is_golden ? "open the golden" : "open", file->path);
}

enum status file_open_stream(struct frame_file *file)
{
    const char *latest = output_latest(file->path);
    file->stream = file_is_pipe(file) ? stdin : fopen(latest, "rbe");
    struct stat info;
    if (!file->stream || fstat(fileno(file->stream), &info) != 0)
        return fail_opening(file);
    if (S_ISDIR(info.st_mode)) {
        errno = EISDIR;
        return fail_opening(file);
    }

    if (S_ISREG(info.st_mode) && latest == file->path)
        file->opened = info;
    else if (S_ISREG(info.st_mode))
        file->own_size = info.st_size;
    if (S_ISFIFO(info.st_mode))
        stream_enlarge_pipe(fileno(file->stream));
    if (file->stream != stdin)
        file->buffer = stream_enlarge_buffer(file->stream);
    return STATUS_OK;
}

enum status file_check_unchanged(const struct frame_file *file)
{
    struct stat now;
    if (!S_ISREG(file->opened.st_mode) || fstat(fileno(file->stream), &now) != 0 ||
        stream_is_same_file(&file->opened, &now))
        return STATUS_OK;
    return fail_input(file->request->place, "'%s' was %s while it was being read", file->path,
                      now.st_size < file->opened.st_size ? "truncated" : "changed");
}

bool file_has_grown(const struct frame_file *file)
{
    struct stat now;
    return file->own_size > 0 && fstat(fileno(file->stream), &now) == 0 &&
           now.st_size != file->own_size;
}

int64_t file_frames_left(const struct frame_file *file, size_t frame_bytes)
{
    off_t size = S_ISREG(file->opened.st_mode) ? file->opened.st_size : file->own_size;
    return size > 0 ? (size - ftello(file->stream)) / (off_t)frame_bytes : -1;
}

void file_close(struct frame_file *file)
{
    if (file->pages)
        file->pages->free(file->pages);
    file->pages = NULL;
    picture_free(&file->ahead);
    picture_free(&file->unheld);
    if (file->ffmpeg.path)
        ffmpeg_stop(&file->ffmpeg);
    else if (file->stream && file->stream != stdin && !file->output)
        (void)fclose(file->stream);
    output_discard(&file->output);
    frame_free(&file->stored);
    file->clip = (struct clip){0};
    free(file->buffer);
    file->buffer = NULL;
    file->opened = (struct stat){0};
    file->own_size = 0;
    file->stream = NULL;
    file->index = 0;
}

bool file_format_keeps(const struct file_format *format, const struct frame_format *image)
{
    if (format->pixels == PIXELS_AS_IS || format->pixels == PIXELS_LOSSY)
        return format->pixels == PIXELS_AS_IS;
    return strlen(image->channels) == 1 || frame_is_yuv(image) == (format->pixels == PIXELS_YUV);
}

const char *file_format_advised(const struct frame_format *image)
{
    return frame_is_yuv(image) ? "Y4M" : picture_suits(image) ? "PNG" : "TIFF";
}

enum status file_check_golden(const struct frame_file *file, const struct file_format *format)
{
    const struct frames_request *request = file->request;
    const struct frame_format *image = request->shape.format;
    if (!request->is_golden || request->is_tolerant || file_format_keeps(format, image))
        return STATUS_OK;
    if (format == &video_format)
        return STATUS_OK; /* what the file holds decides */
    return fail_input(request->place,
                      "'%s' cannot be an exact golden: %s does not keep every value of a %s image; "
                      "use a raw or %s file, or give a tolerance such as err{-4;4}",
                      file->path, format->name, image->name, file_format_advised(image));
}

enum status file_check_lossy(const struct frame_file *file, const char *what)
{
    return file_check_golden(file, &(struct file_format){.name = what, .pixels = PIXELS_LOSSY});
}

enum status file_damaged(const struct frame_file *file, const char *reason)
{
    struct place place = file->request->place;
    if (ferror(file->stream))
        return fail_file(place, STATUS_BAD_INPUT, "read", file->path);
    return fail_input(place, "'%s' is damaged: %s", file->path,
                      feof(file->stream) ? "it ends too soon" : reason);
}

enum status file_unwritable(const struct frame_file *file, const char *reason)
{
    struct place place = file->request->place;
    if (ferror(file->stream))
        return fail_file(place, STATUS_SYSTEM, "write", file->path);
    return fail_input(place, "cannot write '%s': %s", file->path, reason);
}

enum status file_check_size(const struct frame_file *file, int64_t width, int64_t height,
                            int pixels_per_byte)
{
    const struct frames_request *request = file->request;
    if (width <= 0 || height <= 0 || width > RVX_MAX_SIDE || height > RVX_MAX_SIDE ||
        width * height > RVX_MAX_PIXELS) {
        return fail_input(request->place,
                          "'%s' is damaged or too large: it claims to be %" PRId64 "x%" PRId64,
                          file->path, width, height);
    }
    if (S_ISREG(file->opened.st_mode) && pixels_per_byte > 0 &&
        width * height / pixels_per_byte > file->opened.st_size) {
        return fail_input(request->place, "'%s' is damaged: it ends too soon to hold %dx%d pixels",
                          file->path, (int)width, (int)height);
    }

    const struct frame_shape *image = &request->shape;
    bool may_resize = !request->is_golden && !request->no_resize;
    if (may_resize || (width == image->width && height == image->height))
        return STATUS_OK;
    return fail_with(request->place, file_unfit(file), "'%s' is %dx%d, but the image is %dx%d",
                     file->path, (int)width, (int)height, image->width, image->height);
}
