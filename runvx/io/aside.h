/* A file for a task to work on. It shares nothing that changes, and keeps its faults to itself. */
#pragma once

#include "base/task.h"
#include "io/file.h"

struct aside {
    struct task task;
    struct frames_request request;
    struct faults faults;
    struct frame_file file;
    struct frame frame;
    enum status status; /* the task's */
};

/* Whether the format takes so long to decode or encode that a task pays. */
bool aside_suits(const struct frame_file *file);

/*
 * Makes a zeroed or used aside a closed file like `model`, named for frame `index`, with a frame of
 * its own. False if out of memory.
 */
bool aside_prepare(struct aside *aside, const struct frame_file *model, int index);

/* Cancels the task, and leaves the aside zeroed. */
void aside_free(struct aside *aside);
