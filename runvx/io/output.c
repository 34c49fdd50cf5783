#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/queue.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/status_line.h"
#include "base/task.h"
#include "io/location.h"
#include "io/stream.h"

struct output {
    struct place place;
    char *path;                  /* as it was given */
    char *target;                /* its location */
    struct temporary *temporary; /* NULL if it is written directly */
    struct batch *batch;         /* NULL if its commit puts it in place */
    FILE *stream;
    void *buffer;
    struct task *writer; /* may be NULL */
    LIST_ENTRY(output) link;
};

static LIST_HEAD(, output) open_outputs;
static struct batch *current_batch;
static int reserved_stdout = -1;

bool output_is_stdout(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static int open_descriptor(struct output *output)
{
    if (output_is_stdout(output->path)) {
        output_reserve(output->path);
        return fcntl(reserved_stdout, F_DUPFD_CLOEXEC, 0);
    }

    output->target = location_of(output->path);
    if (!output->target)
        return -1;
    struct stat old;
    bool exists = stat(output->target, &old) == 0;
    if (location_is_descriptor(output->target) || (exists && !S_ISREG(old.st_mode)))
        return open(output->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (output->batch && output->batch->folder)
        return temporary_create(&output->temporary, output->batch->folder);
    if (exists && access(output->target, W_OK) != 0)
        return -1;

    int descriptor = temporary_create(&output->temporary, output->target);
    if (descriptor >= 0 && exists)
        (void)fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

static enum status fail_writing(const struct output *output)
{
    return fail_file(output->place, STATUS_BAD_INPUT, "write", output->path);
}

enum status output_open(struct output **output, struct place place, const char *path)
{
    struct output *opened = calloc(1, sizeof *opened);
    *output = opened;
    if (!opened)
        return fail_memory(place);
    *opened = (struct output){.place = place, .path = strdup(path), .batch = current_batch};
    LIST_INSERT_HEAD(&open_outputs, opened, link);

    int descriptor = opened->path ? open_descriptor(opened) : -1;
    opened->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (opened->stream) {
        if (!opened->temporary && isatty(descriptor))
            status_line_close();
        opened->buffer = stream_enlarge_buffer(opened->stream);
        stream_enlarge_pipe(descriptor);
        return STATUS_OK;
    }

    enum status status = fail_file(place, STATUS_BAD_INPUT, "write", path);
    if (descriptor >= 0)
        close(descriptor);
    output_discard(output);
    return status == STATUS_SYSTEM ? STATUS_SYSTEM : STATUS_BAD_INPUT;
}

FILE *output_stream(const struct output *output)
{
    return output->stream;
}

enum status output_flush(struct output *output)
{
    bool failed = fflush(output->stream) != 0 || ferror(output->stream);
    return failed ? fail_writing(output) : STATUS_OK;
}

bool output_is_temporary(const struct output *output)
{
    return output->temporary;
}

void output_set_writer(struct output *output, struct task *writer)
{
    output->writer = writer;
}

static enum status put_in_place(struct output *output)
{
    FILE *stream = output->stream;
    output->stream = NULL;
    if (fclose(stream) != 0)
        return fail_writing(output);
    if (!output->temporary)
        return STATUS_OK;
    bool is_placed = output->batch ? batch_add(output->batch, output->target, &output->temporary)
                                   : temporary_rename(&output->temporary, output->target);
    return is_placed ? STATUS_OK : fail_writing(output);
}

enum status output_commit(struct output **output)
{
    if (!*output)
        return STATUS_OK;
    enum status status = output_flush(*output);
    if (status == STATUS_OK)
        status = put_in_place(*output);
    output_discard(output);
    return status;
}

void output_discard(struct output **output)
{
    struct output *closing = *output;
    if (!closing)
        return;
    if (closing->stream)
        (void)fclose(closing->stream);
    temporary_remove(&closing->temporary);
    LIST_REMOVE(closing, link);

    free(closing->buffer);
    free(closing->target);
    free(closing->path);
    free(closing);
    *output = NULL;
}

struct batch *output_use_batch(struct batch *batch)
{
    struct batch *outer = current_batch;
    current_batch = batch;
    return outer;
}

static const char *find_written(const char *target)
{
    for (const struct output *output = LIST_FIRST(&open_outputs); output;
         output = LIST_NEXT(output, link)) {
        if (!output->temporary || output->batch != current_batch ||
            strcmp(output->target, target) != 0)
            continue;
        if (output->writer)
            task_wait(output->writer);
        return temporary_path(output->temporary);
    }
    return current_batch ? batch_find(current_batch, target) : NULL;
}

const char *output_latest(const char *path)
{
    bool may_be_written =
        !LIST_EMPTY(&open_outputs) || (current_batch && current_batch->files.count > 0);
    char *target = may_be_written ? location_of(path) : NULL;
    const char *written = target ? find_written(target) : NULL;
    free(target);
    return written ? written : path;
}

bool output_is_missing(const char *path)
{
    return access(output_latest(path), F_OK) != 0 && errno == ENOENT;
}

void output_reserve(const char *path)
{
    if (!output_is_stdout(path) || reserved_stdout >= 0)
        return;
    reserved_stdout = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

enum status output_make_folders(struct place place, const char *path, size_t length)
{
    char *folder = strndup(path, length);
    if (!folder)
        return fail_memory(place);
    enum status status = STATUS_OK;
    for (size_t end = 1; status == STATUS_OK && end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        folder[end] = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            status = fail_file(place, STATUS_BAD_INPUT, "create", folder);
        folder[end] = path[end];
    }
    free(folder);
    return status;
}

enum status output_make_parents(struct place place, const char *path)
{
    return output_make_folders(place, path, location_folder_length(path));
}
