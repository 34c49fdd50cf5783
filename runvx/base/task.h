/* Work for other threads. Tasks are started and awaited by the main thread alone. */
#pragma once

#include <stddef.h>
#include <sys/queue.h>

enum {
    TASK_MAX_THREADS = 8
};

/* The first member of a struct that holds the task's arguments and results. Zeroed, it is idle. */
struct task {
    void (*run)(struct task *task);
    enum {
        TASK_IDLE,
        TASK_QUEUED,
        TASK_RUNNING,
    } state;
    TAILQ_ENTRY(task) link;
};

/* The processors that this process may use. */
int processor_count(void);

/* How many tasks are worth having under way, if each holds this much memory. At least one. */
int task_limit(size_t bytes);

void task_start(struct task *task, void (*run)(struct task *task));

/* Both leave the task idle. One that no thread has taken yet is run by the caller, or dropped. */
void task_wait(struct task *task);
void task_cancel(struct task *task);
