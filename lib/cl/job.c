#include "cl/job.h"

#include <sched.h>

#include "base/arith.h"
#include "base/clock.h"
#include "cl/step.h"

enum {
    MAX_YIELDS = 100, /* tens of microseconds, if no other thread takes the processor */
};

/* A command of the current run, whose outcome is wanted. */
struct watch {
    cl_event event;
    struct step *step; /* NULL for an upload */
};

struct job {
    struct device *device;
    const struct plan *plan;
    struct step *steps;          /* one for each launch */
    struct buffer **temporaries; /* one for each buffer; NULL for those that the IR binds */
    cl_mem *memory;              /* one for each buffer, borrowed */

    unsigned runs;         /* in a row that succeeded */
    bool is_timed;         /* the current run */
    struct watch *watches; /* with room for every command */
    int watch_count;
};

static vx_status prepare_temporary(struct job *job, int index, struct diag *diag)
{
    job->temporaries[index] = buffer_create(job->plan->buffers.at[index].size);
    if (!job->temporaries[index])
        return diag_no_memory(diag);
    if (job->plan->buffers.at[index].contents) {
        void *bytes;
        if (buffer_map(job->temporaries[index], ACCESS_REPLACE, diag, &bytes) != VX_SUCCESS)
            return diag->status;
        memcpy(bytes, job->plan->buffers.at[index].contents, job->plan->buffers.at[index].size);
        buffer_unmap(job->temporaries[index], ACCESS_REPLACE);
    }
    return buffer_on_device(job->temporaries[index], job->device, true, diag, NULL,
                            &job->memory[index]);
}

static vx_status prepare(struct job *job, struct diag *diag, int *failed_launch)
{
    const struct plan *plan = job->plan;
    job->steps = calloc(plan->launches.count + 1, sizeof *job->steps);
    job->temporaries = calloc(plan->buffers.count + 1, sizeof *job->temporaries);
    job->memory = calloc(plan->buffers.count + 1, sizeof *job->memory);
    /* A buffer is uploaded or cleared at most once. */
    job->watches = calloc(plan->launches.count + plan->buffers.count + 1, sizeof *job->watches);
    if (!job->steps || !job->temporaries || !job->memory || !job->watches)
        return diag_no_memory(diag);

    vx_status status = VX_SUCCESS;
    for (int i = 0; i < plan->buffers.count && status == VX_SUCCESS; i++) {
        if (plan->buffers.at[i].is_temporary && plan->buffers.at[i].size > 0)
            status = prepare_temporary(job, i, diag);
    }
    if (status == VX_SUCCESS)
        status = steps_prepare(job->device, plan, diag, failed_launch, job->steps);
    return status;
}

vx_status job_create(struct device *device, const struct plan *plan, struct diag *diag,
                     int *failed_launch, struct job **out)
{
    struct job *job = calloc(1, sizeof *job);
    if (!job)
        return diag_no_memory(diag);
    job->device = device;
    job->plan = plan;

    vx_status status = prepare(job, diag, failed_launch);
    if (status != VX_SUCCESS)
        job_free(&job);
    *out = job;
    return status;
}

void job_free(struct job **pointer)
{
    struct job *job = *pointer;
    if (!job)
        return;
    for (int i = 0; job->steps && i < job->plan->launches.count; i++) {
        if (job->steps[i].kernel)
            clReleaseKernel(job->steps[i].kernel);
    }
    for (int i = 0; job->temporaries && i < job->plan->buffers.count; i++)
        buffer_free(&job->temporaries[i]);
    free(job->steps);
    free(job->temporaries);
    free(job->watches);
    free(job->memory);
    free(job);
    *pointer = NULL;
}

/* Where the next command is to leave its event, or NULL. On a GPU one costs more than a launch. */
static cl_event *watch(struct job *job, struct step *step)
{
    if (job->device->finish_reports_faults && !(job->is_timed && step))
        return NULL;
    struct watch *next = &job->watches[job->watch_count++];
    *next = (struct watch){.step = step};
    return &next->event;
}

static vx_status bind_buffers(struct job *job, const struct ir *ir, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < job->plan->buffers.count && status == VX_SUCCESS; i++) {
        const struct plan_buffer *buffer = &job->plan->buffers.at[i];
        if (!buffer->is_temporary && buffer->size > 0)
            status = buffer_on_device(ir->bindings.at[i].storage, job->device, buffer->is_written,
                                      diag, watch(job, NULL), &job->memory[i]);
    }
    return status;
}

static int current_copy(const struct job *job, int buffer)
{
    return job->runs % job->plan->buffers.at[buffer].copies;
}

static cl_int set_layout(const struct job *job, cl_kernel kernel, int position, int index,
                         struct plan_layout layout)
{
    const struct plan_buffer *buffer = &job->plan->buffers.at[index];
    layout.offset += buffer->size / buffer->copies * current_copy(job, index);
    return clSetKernelArg(kernel, position, sizeof layout, &layout);
}

static cl_int set_arg(const struct job *job, const struct ir *ir, cl_kernel kernel, int position,
                      const struct plan_arg *arg)
{
    switch (arg->kind) {
    case PLAN_ARG_BUFFER:
        return clSetKernelArg(kernel, position, sizeof(cl_mem), &job->memory[arg->index]);
    case PLAN_ARG_LAYOUT:
        return set_layout(job, kernel, position, arg[-1].index, arg->layout);
    case PLAN_ARG_WORD:
        return clSetKernelArg(kernel, position, sizeof(uint32_t), &ir->words.at[arg->index]);
    case PLAN_ARG_INT:
        return clSetKernelArg(kernel, position, sizeof arg->index, &arg->index);
    case PLAN_ARG_AREA:
        return clSetKernelArg(kernel, position, sizeof arg->area, &arg->area);
    case PLAN_ARG_CONTRACTION:
        return clSetKernelArg(kernel, position, sizeof(struct contraction),
                              &ir->contractions.at[arg->index]);
    }
    return CL_INVALID_ARG_VALUE;
}

/* A kernel keeps its arguments, and a network has too many for all to be set in every run. */
static bool may_change(const struct job *job, const struct plan_arg *arg)
{
    if (arg->kind == PLAN_ARG_BUFFER)
        return !job->temporaries[arg->index];
    if (arg->kind == PLAN_ARG_LAYOUT)
        return job->plan->buffers.at[arg[-1].index].copies > 1;
    return arg->kind == PLAN_ARG_WORD;
}

static vx_status enqueue(struct job *job, const struct ir *ir, int index, struct diag *diag)
{
    const struct plan_launch *launch = &job->plan->launches.at[index];
    struct step *step = &job->steps[index];
    step->time = 0;

    VEC_EACH(buffer, launch->clears) {
        if (current_copy(job, *buffer) > 0)
            continue;
        vx_status status =
            buffer_clear_on_device(job->temporaries[*buffer], diag, watch(job, step));
        if (status != VX_SUCCESS)
            return status;
    }

    cl_int error = CL_SUCCESS;
    for (int i = 0; i < launch->args.count && error == CL_SUCCESS; i++) {
        if (job->runs == 0 || may_change(job, &launch->args.at[i]))
            error = set_arg(job, ir, step->kernel, i, &launch->args.at[i]);
    }
    if (error != CL_SUCCESS)
        return device_check(job->device, error, "take a kernel's arguments", diag);

    error = clEnqueueNDRangeKernel(job->device->queue, step->kernel, 2, NULL, step->global,
                                   step->local, 0, NULL, watch(job, step));
    return device_check(job->device, error, "launch a kernel", diag);
}

static uint64_t duration(cl_event event)
{
    cl_ulong start = 0, end = 0;
    if (clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL) ||
        clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL))
        return 0;
    return end > start ? end - start : 0;
}

/* CL_COMPLETE, which is 0; more if the command has yet to end; or the error that ended it. */
static cl_int state_of(cl_event event)
{
    cl_int state = CL_COMPLETE;
    cl_int error =
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    return error != CL_SUCCESS ? error : state;
}

/*
 * Being woken on a processor that has gone idle is slow, so this gives way to a CPU device's
 * threads for a while before it sleeps. That pays only under the batch policy, where they do not
 * preempt us. Asking an event neither starts its command nor makes its writes visible.
 */
static cl_int await(const struct job *job)
{
    cl_event last = job->watch_count > 0 ? job->watches[job->watch_count - 1].event : NULL;
    if (last && job->device->shares_memory && sched_getscheduler(0) == SCHED_BATCH &&
        clFlush(job->device->queue) == CL_SUCCESS) {
        for (int i = 0; i < MAX_YIELDS; i++) {
            if (state_of(last) == CL_COMPLETE)
                return clWaitForEvents(1, &last);
            sched_yield();
        }
    }
    return clFinish(job->device->queue);
}

static vx_status finish(struct job *job, struct diag *diag, uint64_t *device_time)
{
    cl_int error = await(job);
    for (const struct watch *each = job->watches; each < job->watches + job->watch_count; each++) {
        if (!each->event)
            continue;
        if (job->is_timed && each->step) {
            uint64_t time = duration(each->event);
            each->step->time += time;
            *device_time += time;
        }
        if (error == CL_SUCCESS)
            error = min_of(state_of(each->event), CL_SUCCESS);
        clReleaseEvent(each->event);
    }
    job->watch_count = 0;
    return device_check(job->device, error, "run a kernel", diag);
}

vx_status job_run(struct job *job, const struct ir *ir, bool is_timed, struct diag *diag,
                  struct job_times *times)
{
    if (job->runs == 0 && device_require_files(job->device, FILES_TO_LOAD, diag) != VX_SUCCESS)
        return diag->status;
    job->is_timed = is_timed;

    buffers_begin_launches(job->device);
    uint64_t began = clock_now();
    vx_status status = bind_buffers(job, ir, diag);
    uint64_t bound = clock_now();
    for (int i = 0; i < job->plan->launches.count && status == VX_SUCCESS; i++)
        status = enqueue(job, ir, i, diag);
    uint64_t enqueued = clock_now();
    buffers_end_launches(job->device);

    /* Wait even after a failure: what was enqueued still uses the caller's buffers. */
    *times = (struct job_times){.upload = bound - began, .enqueue = enqueued - bound};
    vx_status finished = finish(job, diag, &times->device);
    times->wait = clock_now() - enqueued;
    status = status != VX_SUCCESS ? status : finished;
    job->runs = status == VX_SUCCESS ? job->runs + 1 : 0;
    return status;
}

uint64_t job_launch_time(const struct job *job, int launch)
{
    return job->steps[launch].time;
}
