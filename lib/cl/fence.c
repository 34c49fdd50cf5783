#include "cl/fence.h"

#include <sched.h>

#include "base/arith.h"
#include "base/clock.h"

enum {
    MAX_YIELDS = 100, /* tens of microseconds, if no other thread takes the processor */
    MAX_SHARING_RUNS = 8,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void fences_lock(void)
{
    pthread_mutex_lock(&lock);
}

void fences_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

struct fence *fence_create(struct device *device)
{
    struct fence *fence = malloc(sizeof *fence);
    if (fence)
        *fence = (struct fence){.device = device, .holds = 1};
    return fence;
}

struct fence *fence_for_run(struct device *device, const void *job, bool may_share)
{
    struct fence *open = device->open_fence;
    if (open && may_share && open->job == job && open->runs < MAX_SHARING_RUNS) {
        open->holds++;
        open->runs++;
        return open;
    }
    if (open)
        fence_close(open);

    struct fence *fence = fence_create(device);
    if (fence) {
        fence->job = job;
        fence->runs = 1;
    }
    device->open_fence = fence;
    return fence;
}

static void admit_no_more(struct fence *fence)
{
    if (fence->device->open_fence == fence)
        fence->device->open_fence = NULL;
}

void fence_set(struct fence **holder, struct fence *fence)
{
    struct fence *old = *holder;
    *holder = fence;
    if (fence)
        fence->holds++;
    if (!old || --old->holds > 0)
        return;
    VEC_EACH(event, old->events) {
        if (*event)
            clReleaseEvent(*event);
    }
    VEC_FREE(old->events);
    free(old);
}

static void note_error(struct fence *fence, cl_int error)
{
    if (fence->error == CL_SUCCESS)
        fence->error = error;
}

cl_event *fence_watch(struct fence *fence)
{
    if (VEC_PUSH(fence->events, NULL))
        return &fence->events.at[fence->events.count - 1];
    note_error(fence, CL_OUT_OF_HOST_MEMORY);
    return NULL;
}

cl_event *fence_watch_faults(struct fence *fence)
{
    return fence->device->finish_reports_faults ? NULL : fence_watch(fence);
}

/* The event of the last command, if every command has one. */
static cl_event last_event(const struct fence *fence)
{
    bool is_complete = !fence->device->finish_reports_faults && fence->error == CL_SUCCESS;
    return is_complete && fence->events.count > 0 ? fence->events.at[fence->events.count - 1]
                                                  : NULL;
}

cl_int fence_close(struct fence *fence)
{
    admit_no_more(fence);
    if (fence->end || fence->error != CL_SUCCESS)
        return fence->error;

    cl_command_queue queue = fence->device->queue;
    fence->end = last_event(fence);
    cl_event *marker = fence->end ? NULL : fence_watch(fence);
    if (marker) {
        note_error(fence, clEnqueueMarkerWithWaitList(queue, 0, NULL, marker));
        fence->end = *marker;
    }
    fence->flushed_at = clock_now();
    note_error(fence, clFlush(queue));
    return fence->error;
}

/* CL_COMPLETE, which is 0; more if the command has yet to end; or the error that ended it. */
static cl_int state_of(cl_event event)
{
    cl_int state = CL_COMPLETE;
    cl_int error =
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return error != CL_SUCCESS ? error : state;
}

bool fence_is_reached(struct fence *fence)
{
    return fence->has_passed || fence_close(fence) != CL_SUCCESS ||
           state_of(fence->end) <= CL_COMPLETE;
}

uint64_t event_span(cl_event event, cl_profiling_info from, cl_profiling_info to)
{
    cl_ulong start = 0, end = 0;
    if (clGetEventProfilingInfo(event, from, sizeof start, &start, NULL) ||
        clGetEventProfilingInfo(event, to, sizeof end, &end, NULL))
        return 0;
    return end > start ? end - start : 0;
}

/*
 * Being woken on a processor that has gone idle is slow, so this gives way to a CPU device's
 * threads for a while before it sleeps. That pays only if they have the batch policy, given or
 * inherited, and so do not preempt us. Asking an event neither starts its command nor makes its
 * writes visible.
 */
static cl_int await_all(const struct device *device, cl_event last)
{
    bool is_batch = device->has_batch_threads || sched_getscheduler(0) == SCHED_BATCH;
    if (last && device->shares_memory && is_batch && clFlush(device->queue) == CL_SUCCESS) {
        for (int i = 0; i < MAX_YIELDS; i++) {
            if (state_of(last) == CL_COMPLETE)
                return clWaitForEvents(1, &last);
            sched_yield();
        }
    }
    return clFinish(device->queue);
}

static cl_int await(struct fence *fence, bool unlocks)
{
    if (!fence_is_ahead(fence))
        return fence ? fence->error : CL_SUCCESS;
    admit_no_more(fence);
    cl_event end = fence->end, last = last_event(fence);
    bool is_alone =
        fence->job && !fence->may_be_followed && fence->device->runs_in_flight <= fence->runs;
    bool awaits_all = !end || (is_alone && state_of(end) > CL_COMPLETE);

    if (unlocks)
        fences_unlock();
    cl_int error = awaits_all ? await_all(fence->device, last) : clWaitForEvents(1, &end);
    uint64_t now = clock_now();
    if (unlocks)
        fences_lock();

    note_error(fence, error);
    VEC_EACH(event, fence->events) {
        if (*event && fence->error == CL_SUCCESS)
            fence->error = min_of(state_of(*event), CL_SUCCESS);
    }
    /* A host that had other things to do may have come late, so the device says when it was. */
    uint64_t span = !awaits_all && fence->flushed_at
                        ? event_span(end, CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_END)
                        : 0;
    fence->passed_at = span > 0 && fence->flushed_at + span < now ? fence->flushed_at + span : now;
    fence->has_passed = true;
    fence->device->faults += fence->error != CL_SUCCESS;
    return fence->error;
}

cl_int fence_wait(struct fence *fence)
{
    return await(fence, false);
}

cl_int fence_wait_unlocked(struct fence *fence)
{
    return await(fence, true);
}
