/*
 * A point in one of a device's queues, which the host or another queue can wait for. One lock
 * guards all fences and buffers, and everything here but taking it needs it held.
 */
#pragma once

#include "cl/opencl.h"

/* The launches of a run end in one. Where events are costly, several runs of a job share it. */
struct fence {
    struct device *device;
    int holds;
    VEC(cl_event) events; /* of the commands before it whose outcome is wanted */
    cl_event end;         /* the one of those that ends last; NULL until something needs it */
    uint64_t flushed_at;  /* on the host's clock, as `end` was enqueued; 0 if it was not flushed */

    const void *job;
    int runs; /* that have yet to be waited for */
    bool has_uploads;
    bool may_be_followed; /* during a wait, which therefore must not be for the whole queue */

    bool has_passed; /* as far as the host has seen */
    uint64_t passed_at;
    cl_int error;
};

void fences_lock(void);
void fences_unlock(void);

/* Both are held once by the caller, or NULL if out of memory. */
struct fence *fence_create(struct device *device);
struct fence *fence_for_run(struct device *device, const void *job, bool may_share);

/* Lets go of `*holder`, and holds `fence` there instead. Either may be NULL. */
void fence_set(struct fence **holder, struct fence *fence);

/* Where the next command is to leave its event. */
cl_event *fence_watch(struct fence *fence);

/* The same, but NULL on a device that reports faults without: an event costs more than a launch. */
cl_event *fence_watch_faults(struct fence *fence);

/* Gives a fence among the launches its `end`, so that no more runs join it, and flushes them. */
cl_int fence_close(struct fence *fence);

/* Whether the host has yet to see it pass. Accepts NULL. */
static inline bool fence_is_ahead(const struct fence *fence)
{
    return fence && !fence->has_passed;
}

/* Asks the device whether a wait would return at once. */
bool fence_is_reached(struct fence *fence);

/* Returns the first error of its commands. Accepts NULL. The second lets other threads work. */
cl_int fence_wait(struct fence *fence);
cl_int fence_wait_unlocked(struct fence *fence);

/* The nanoseconds between two of the times that a device has noted for a command, or 0. */
uint64_t event_span(cl_event event, cl_profiling_info from, cl_profiling_info to);
