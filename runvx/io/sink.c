#include "base/path.h"
#include "io/backlog.h"
#include "io/known.h"

struct frame_sink {
    struct frames_request request;
    struct frame_file file;
    int written;
};

static const char *output_name(const struct frame_file *file)
{
    return file_is_pipe(file) ? "-" : file->path;
}

enum status sink_open(struct frame_sink **sink, const struct frames_request *request)
{
    struct frame_sink *opened = calloc(1, sizeof *opened);
    *sink = opened;
    if (!opened)
        return fail_memory(request->place);
    opened->request = *request;
    struct frame_file *file = &opened->file;
    enum status status = file_prepare(file, &opened->request);
    if (status != STATUS_OK)
        return status;

    if (path_is_url(file->path))
        return fail_input(request->place, "cannot write to the URL '%s'; name a file", file->path);
    const struct known_format *known = request->is_checksums ? known_by_ending(file->path) : NULL;
    if (known &&
        (known->kind == KNOWN_PICTURE || known->kind == KNOWN_VIDEO || known->kind == KNOWN_NUMPY))
        return fail_input(request->place,
                          "'%s' is named as %s; checksums need another ending, such as .md5",
                          file->path, known->name);
    if (!file_takes_image(file))
        return file_refuse_image(file);
    output_reserve(output_name(file));
    return STATUS_OK;
}

static enum status start_file(struct frame_file *file, int index)
{
    enum status status = file_name_frame(file, index);
    if (status == STATUS_OK)
        status = output_open(&file->output, file->request->place, output_name(file));
    if (status != STATUS_OK)
        return status;
    file->stream = output_stream(file->output);
    return file->format->start ? file->format->start(file) : STATUS_OK;
}

static enum status write_frame(struct frame_file *file, int index, const struct frame *frame)
{
    enum status status = file->output ? STATUS_OK : start_file(file, index);
    if (status != STATUS_OK)
        return status;
    if (file->request->backlog && backlog_suits(file))
        return backlog_add(file->request->backlog, file, index, frame);

    status = file->format->write(file, frame);
    file->index++;
    return status == STATUS_OK ? output_flush(file->output) : status;
}

enum status sink_write(struct frame_sink *sink, int index, const struct frame *frame)
{
    struct frame_file *file = &sink->file;
    bool is_replaced = file->format->is_still && !file->format->has_pages &&
                       !file_is_sequence(file) && !file_is_pipe(file);
    if (is_replaced && sink->written > 0 && file->format->holds_one) {
        return fail_input(sink->request.place,
                          "'%s' takes only one frame; %%d in its name keeps each", file->path);
    }
    enum status status = write_frame(file, index, frame);
    if (status != STATUS_OK) {
        file_close(file);
        return status;
    }

    if (++sink->written == 2 && is_replaced && !sink->request.is_level) {
        warn_at(sink->request.place, "'%s' keeps only the last frame; %%d in its name keeps each",
                file->path);
    }
    return is_replaced || file_is_sequence(file) ? sink_finish(sink) : STATUS_OK;
}

enum status sink_finish(struct frame_sink *sink)
{
    struct frame_file *file = &sink->file;
    if (!file->output)
        return STATUS_OK;
    enum status status = file->format->finish ? file->format->finish(file) : STATUS_OK;
    if (status == STATUS_OK) {
        file->stream = NULL;
        status = output_commit(&file->output);
    }
    file_close(file);
    return status;
}

void sink_close(struct frame_sink **sink)
{
    if (!*sink)
        return;
    file_close(&(*sink)->file);
    free((*sink)->file.path);
    free(*sink);
    *sink = NULL;
}

enum status sink_write_one(const struct frames_request *request, int index,
                           const struct frame *frame)
{
    struct frame_sink *sink = NULL;
    enum status status = sink_open(&sink, request);
    if (status == STATUS_OK)
        status = sink_write(sink, index, frame);
    if (status == STATUS_OK)
        status = sink_finish(sink);
    sink_close(&sink);
    return status;
}
