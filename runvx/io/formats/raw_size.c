/* What the size of a raw file says about its frames. */
#include "io/formats/raw_size.h"

#include <inttypes.h>

#include "io/stored.h"

enum status raw_fail_partial(const struct frame_file *file, int64_t index, size_t got)
{
    if (ferror(file->stream))
        return file_damaged(file, "");
    const struct frame_shape *shape = &file->request->shape;
    return fail_with(
        file->request->place, file_unfit(file),
        "'%s' ends %zu bytes into its frame %" PRId64 "; a %dx%d %s frame is %zu bytes", file->path,
        got, index, shape->width, shape->height, shape->format->name, frame_bytes(shape));
}

/* The image has no room for the last row and column of chroma. */
static enum status read_rounded_up(struct frame_file *file, struct frame *frame)
{
    if (!stored_fill(file))
        return file_damaged(file, "");
    frame_copy(frame, &file->stored);
    return STATUS_OK;
}

static const struct file_format rounded_up_format = {
    .name = "a raw file",
    .read = read_rounded_up,
};

enum status raw_check_size(struct frame_file *file)
{
    const struct frame_shape *shape = &file->request->shape;
    off_t size = file->opened.st_size - ftello(file->stream);
    size_t bytes = frame_bytes(shape);
    if (!S_ISREG(file->opened.st_mode) || size < (off_t)bytes || size % bytes == 0)
        return STATUS_OK; /* with less than a frame, the first read fails */
    if (file->request->is_golden || size % stored_bytes(shape) != 0)
        return raw_fail_partial(file, (int64_t)(size / bytes), size % bytes);
    file->format = &rounded_up_format;
    return stored_allocate(file, *shape, 8);
}
