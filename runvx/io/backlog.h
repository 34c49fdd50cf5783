/* Pictures that other threads encode while the run goes on. They are committed in their order. */
#pragma once

#include "io/aside.h"

/* A zeroed backlog is empty. */
struct backlog {
    struct aside entries[TASK_MAX_THREADS]; /* a ring */
    int first, count;
    struct faults *faults; /* the run's */
};

/* Whether it can take the file, whose output is open and still empty. */
bool backlog_suits(const struct frame_file *file);

/* Takes over the output of frame `index`, and copies it. A failure may be an earlier file's. */
enum status backlog_add(struct backlog *backlog, struct frame_file *file, int index,
                        const struct frame *frame);

/* Commits every file, and leaves nothing to free. */
enum status backlog_settle(struct backlog *backlog);
