/* The mock driver's queues: when a command runs, and what a wait for it shows. Any thread may call.
 */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <stdatomic.h>
#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* Both are handles, and so begin as the loader needs. */

struct queue {
    const cl_icd_dispatch *dispatch;
    struct command *oldest, *newest; /* of those that nothing has waited for */
};

/* It is its own event. */
struct command {
    const cl_icd_dispatch *dispatch;
    enum {
        NOTHING,
        MOVE,
        FILL,
        NEGATE,
    } kind;
    unsigned char *to, filler;
    const unsigned char *from;
    size_t size;
    cl_ulong time;
    bool aborts;

    struct queue *queue;
    struct command *after, *next;
    int holds;
    bool has_run, is_flushed, is_awaited;
};

extern atomic_int most_in_flight; /* launches that had not been waited for */
extern atomic_bool has_aborted;

/* Runs it at once, unless it `is_lazy`. `after` may be NULL. The caller holds what it returns. */
struct command *command_enqueue(struct queue *queue, struct command work, struct command *after,
                                bool is_lazy);

/* Runs what it has to wait for, and nothing else. */
void command_await(struct command *command);

/* As clGetEventInfo() has it. */
cl_int command_state(const struct command *command);

/* The first is for a hold that the library was never given. */
void command_drop(struct command *command);
void command_release(struct command *command);

void queue_flush(struct queue *queue);
void queue_finish(struct queue *queue);

/* If a launch is in flight, waits until `count` have been at once. */
void await_launches(int count);

#pragma GCC visibility pop
