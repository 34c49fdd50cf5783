#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/path.h"
#include "io/lookahead.h"

struct frame_source {
    struct frames_request request;
    struct frame_file file;
    int next;     /* the frame to read */
    bool started; /* some frame has been read, so a missing file ends a sequence */
    struct lookahead *lookahead;
};

enum status source_open(struct frame_source **source, const struct frames_request *request)
{
    struct frame_source *opened = calloc(1, sizeof *opened);
    *source = opened;
    if (!opened)
        return fail_memory(request->place);
    opened->request = *request;
    return file_prepare(&opened->file, &opened->request);
}

bool source_is_sequence(const struct frame_source *source)
{
    return file_is_sequence(&source->file);
}

bool source_is_clip(const struct frame_source *source)
{
    const struct frame_file *file = &source->file;
    return !file->format->is_still || file_is_sequence(file) || file_is_pipe(file);
}

bool source_is_video(const struct frame_source *source)
{
    return source->file.format == &video_format;
}

void source_seek(struct frame_source *source, int index)
{
    source->next = source_is_clip(source) ? index : 0;
    bool goes_back = source->next < source->file.index && !file_is_pipe(&source->file);
    if (source_is_sequence(source) || goes_back)
        file_close(&source->file);
}

static enum status open_file(struct frame_file *file)
{
    return file->format->open ? file->format->open(file) : file_open_stream(file);
}

static enum status peek_file(struct frame_file *file, bool *has_frame)
{
    if (file->format->peek)
        return file->format->peek(file, has_frame);
    *has_frame = ungetc(getc(file->stream), file->stream) != EOF;
    return ferror(file->stream) ? file_damaged(file, "") : STATUS_OK;
}

static enum status read_file(struct frame_file *file, struct frame *frame)
{
    enum status status = file->format->read(file, frame);
    file->index++;
    return first_failure(file_check_unchanged(file), status);
}

static enum status skip_to(struct frame_file *file, int index)
{
    if (file->format->jump && file->format->jump(file, index - file->index)) {
        file->index = index;
        return STATUS_OK;
    }

    struct frame unused;
    if (!frame_allocate(&unused, &file->request->shape))
        return fail_memory(file->request->place);
    enum status status = STATUS_OK;
    bool has_frame = true;
    while (status == STATUS_OK && has_frame && file->index < index) {
        status = peek_file(file, &has_frame);
        if (status == STATUS_OK && has_frame)
            status = read_file(file, &unused);
    }
    frame_free(&unused);
    return status;
}

/* ffmpeg numbers its pictures from 1. */
static void advise_on_numbering(const struct frame_source *source)
{
    const struct frames_request *request = &source->request;
    char *second = path_expand(request->pattern, 1, request->shape.width, request->shape.height);
    if (second && access(source->file.path, F_OK) != 0 && access(second, F_OK) == 0)
        note_at(request->place, "the option frames{1} starts with '%s'", second);
    free(second);
}

static enum status peek_sequence(struct frame_source *source, bool *has_frame)
{
    struct frame_file *file = &source->file;
    file_close(file);
    enum status status = file_name_frame(file, source->next);
    if (status != STATUS_OK ||
        (source->started && access(output_latest(file->path), F_OK) && errno == ENOENT))
        return status;

    status = open_file(file);
    if (status == STATUS_BAD_INPUT && source->next == 0)
        advise_on_numbering(source);
    if (status == STATUS_OK)
        status = peek_file(file, has_frame);
    if (status == STATUS_OK && !*has_frame)
        return fail_with(source->request.place, file_unfit(file), "'%s' is empty", file->path);
    return status;
}

enum status source_peek(struct frame_source *source, bool *has_frame)
{
    *has_frame = false;
    if (source_is_sequence(source))
        return peek_sequence(source, has_frame);

    struct frame_file *file = &source->file;
    if (source->next < file->index)
        return fail_input(source->request.place, "cannot go back to frame %d in a pipe",
                          source->next);
    enum status status = file->stream ? STATUS_OK : open_file(file);
    if (status == STATUS_OK && file->index < source->next)
        status = skip_to(file, source->next);
    if (status == STATUS_OK)
        status = peek_file(file, has_frame);
    return status == STATUS_OK && !*has_frame ? file_check_unchanged(file) : status;
}

/* Data after a numbered file's frame most likely means that it is of another size or format. */
static enum status expect_end(struct frame_file *file)
{
    bool has_more;
    enum status status = peek_file(file, &has_more);
    if (status != STATUS_OK || !has_more)
        return status;
    const struct frames_request *request = file->request;
    fault_report(request->place, request->is_golden ? SEVERITY_ERROR : SEVERITY_WARNING,
                 "'%s' holds more than one %dx%d %s frame", file->path, request->shape.width,
                 request->shape.height, request->shape.format->name);
    return request->is_golden ? STATUS_MISMATCH : STATUS_OK;
}

/* It starts with the second frame, since many runs have only one. */
static bool read_ahead(struct frame_source *source, struct frame *frame)
{
    bool is_read = source->started && source_is_sequence(source) &&
                   lookahead_read(&source->lookahead, &source->file, source->next, frame);
    source->file.index += is_read;
    return is_read;
}

/* `status` is that of taking a frame from the file. */
static enum status advance(struct frame_source *source, enum status status)
{
    source->next++;
    source->started = true;
    return status == STATUS_OK && source_is_sequence(source) ? expect_end(&source->file) : status;
}

enum status source_read(struct frame_source *source, struct frame *frame)
{
    return advance(source, read_ahead(source, frame) ? STATUS_OK : read_file(&source->file, frame));
}

enum status source_read_unless_equal(struct frame_source *source, struct frame *frame,
                                     const struct frame *actual, bool *is_equal)
{
    struct frame_file *file = &source->file;
    *is_equal = file->format == &raw_format && raw_skip_equal(file->stream, actual);
    if (!*is_equal)
        return source_read(source, frame);
    file->index++;
    return advance(source, file_check_unchanged(file));
}

enum status source_read_checksum(struct frame_source *source, struct checksum *checksum)
{
    enum status status = source_read(source, NULL);
    *checksum = source->file.checksum;
    return status;
}

const char *source_file(const struct frame_source *source)
{
    return source->file.path;
}

void source_close(struct frame_source **source)
{
    if (!*source)
        return;
    lookahead_free((*source)->lookahead);
    file_close(&(*source)->file);
    free((*source)->file.path);
    free(*source);
    *source = NULL;
}
