
#include "io/lookahead.h"
#include "io/picture_file.h"
#include "io/stream.h"

struct frame_source {
    struct frames_request request;
    struct frame_file file;
    int next;     /* the frame to read */
    bool started; /* some frame has been read, so a missing file ends a sequence */
    bool is_written_as_clip;
    bool has_several; /* pictures in one file */
    struct lookahead *lookahead;
};

enum status source_open(struct frame_source **source, const struct frames_request *request)
{
    struct frame_source *opened = calloc(1, sizeof *opened);
    *source = opened;
    if (!opened)
        return fail_memory(request->place);
    opened->request = *request;
    enum status status = file_prepare(&opened->file, &opened->request);
    if (status == STATUS_OK)
        opened->is_written_as_clip = source_is_clip(opened) || opened->file.format->has_pages;
    return status;
}

bool source_is_sequence(const struct frame_source *source)
{
    return file_is_sequence(&source->file);
}

bool source_is_clip(const struct frame_source *source)
{
    const struct frame_file *file = &source->file;
    return !file->format->is_still || file_is_sequence(file) || file_is_pipe(file) ||
           source->has_several || file_has_grown(file);
}

bool source_is_written_as_clip(const struct frame_source *source)
{
    return source->is_written_as_clip;
}

void source_expect(struct frame_source *source, const struct frame *frame)
{
    source->file.likely = frame;
}

bool source_is_video(const struct frame_source *source)
{
    return source->file.format == &video_format;
}

void source_seek(struct frame_source *source, int index)
{
    struct frame_file *file = &source->file;
    bool goes_back = (index < file->index || !source_is_clip(source)) && !file_is_pipe(file);
    source->next = index;
    if (source_is_sequence(source) || goes_back)
        file_close(file);
}

static enum status peek_file(struct frame_file *file, bool *has_frame)
{
    if (file->format->peek)
        return file->format->peek(file, has_frame);
    *has_frame = stream_peek(file->stream) != EOF;
    return ferror(file->stream) ? file_damaged(file, "") : STATUS_OK;
}

static enum status read_file(struct frame_file *file, struct frame *frame)
{
    picture_free(&file->unheld);
    file->kind = (struct sample_kind){0};
    enum status status = file->format->read(file, frame);
    file->index++;
    return first_failure(file_check_unchanged(file), status);
}

static enum status skip_pictures(struct frame_file *file, int index)
{
    enum status status = STATUS_OK;
    for (bool has_frame; status == STATUS_OK && file->index < index; file->index++) {
        status = peek_file(file, &has_frame);
        if (status != STATUS_OK || !has_frame)
            break;
        status = picture_file_skip(file);
    }
    return status;
}

static enum status skip_to(struct frame_file *file, int index)
{
    if (file->format->decode)
        return skip_pictures(file, index);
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

static enum status peek_sequence(struct frame_source *source, bool *has_frame)
{
    struct frame_file *file = &source->file;
    file_close(file);
    enum status status = file_name_frame(file, source->next);
    if (status != STATUS_OK || (source->started && output_is_missing(file->path)))
        return status;

    status = file_open(file);
    if (status == STATUS_BAD_INPUT && source->next == 0) {
        struct sequence files = file_sequence(file);
        sequence_advise_on_start(&files, source->request.place);
    }
    if (status == STATUS_OK)
        status = peek_file(file, has_frame);
    if (status == STATUS_OK && !*has_frame)
        return fail_with(source->request.place, file_unfit(file), "'%s' is empty", file->path);
    return status;
}

/* A picture that is alone in its file stands for whichever frame is chosen. */
static enum status open_only_file(struct frame_source *source)
{
    struct frame_file *file = &source->file;
    enum status status = file_open(file);
    if (status != STATUS_OK || !file->format->is_still || file_is_pipe(file))
        return status;
    status = picture_file_count(file, &source->has_several);
    if (!source->has_several)
        source->next = 0;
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
    enum status status = file->stream ? STATUS_OK : open_only_file(source);
    if (status == STATUS_OK && file->index < source->next)
        status = skip_to(file, source->next);
    if (status == STATUS_OK)
        status = peek_file(file, has_frame);
    return status == STATUS_OK && !*has_frame ? file_check_unchanged(file) : status;
}

int64_t source_frames_left(const struct frame_source *source)
{
    const struct frame_file *file = &source->file;
    return file->stream && file->format->frames_left ? file->format->frames_left(file) : -1;
}

/* Data after a numbered file's frame most likely means that it is of another size or format. */
static enum status expect_end(struct frame_file *file)
{
    bool has_more;
    enum status status = peek_file(file, &has_more);
    if (status != STATUS_OK || !has_more)
        return status;
    const struct frames_request *request = file->request;
    return fail_with(request->place, file_unfit(file), "'%s' holds more than one %dx%d %s frame",
                     file->path, request->shape.width, request->shape.height,
                     request->shape.format->name);
}

/* It starts with the second frame, since many runs have only one. */
static bool read_ahead(struct frame_source *source, struct frame *frame)
{
    return source->started && source_is_sequence(source) &&
           lookahead_read(&source->lookahead, &source->file, source->next, frame);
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
    if (!read_ahead(source, frame))
        return advance(source, read_file(&source->file, frame));
    source->next++;
    return STATUS_OK;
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

const struct picture *source_unheld(const struct frame_source *source)
{
    return source->file.unheld.samples ? &source->file.unheld : NULL;
}

struct sample_kind source_kind(const struct frame_source *source)
{
    return source->file.kind;
}

const struct clip *source_clip(const struct frame_source *source)
{
    return &source->file.clip;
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
