#include "io/backlog.h"

/* What goes straight to a pipe or a device must arrive in order. */
bool backlog_suits(const struct frame_file *file)
{
    return aside_suits(file) && output_is_temporary(file->output);
}

static void encode(struct task *task)
{
    struct aside *entry = (struct aside *)task;
    entry->status = entry->file.format->write(&entry->file, &entry->frame);
    if (entry->status == STATUS_OK && fflush(entry->file.stream) != 0)
        entry->status = file_unwritable(&entry->file, "");
}

static enum status commit_oldest(struct backlog *backlog)
{
    struct aside *entry = &backlog->entries[backlog->first];
    backlog->first = (backlog->first + 1) % TASK_MAX_THREADS;
    backlog->count--;

    task_wait(&entry->task);
    faults_pass_on(&entry->faults, backlog->faults);
    enum status status = entry->status;
    if (status == STATUS_OK) {
        entry->file.stream = NULL;
        status = output_commit(&entry->file.output);
    }
    aside_free(entry);
    return status;
}

enum status backlog_add(struct backlog *backlog, struct frame_file *file, int index,
                        const struct frame *frame)
{
    backlog->faults = file->request->place.faults;
    enum status status = STATUS_OK;
    while (status == STATUS_OK && backlog->count >= task_limit(frame_bytes(&frame->shape)))
        status = commit_oldest(backlog);
    if (status != STATUS_OK)
        return status;

    struct aside *entry = &backlog->entries[(backlog->first + backlog->count) % TASK_MAX_THREADS];
    if (!aside_prepare(entry, file, index)) {
        aside_free(entry);
        return fail_memory(file->request->place);
    }
    frame_copy(&entry->frame, frame);
    entry->file.output = file->output;
    entry->file.stream = file->stream;
    file->output = NULL;
    file->stream = NULL;

    backlog->count++;
    output_set_writer(entry->file.output, &entry->task);
    task_start(&entry->task, encode);
    return STATUS_OK;
}

enum status backlog_settle(struct backlog *backlog)
{
    enum status status = STATUS_OK;
    while (backlog->count > 0)
        status = first_failure(status, commit_oldest(backlog));
    return status;
}
