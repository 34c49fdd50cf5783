#include "cl/job.h"

#include <string.h>
#include <xxhash.h>

#include "base/clock.h"
#include "cl/fence.h"
#include "cl/step.h"

struct job {
    struct device *device;
    const struct plan *plan;
    struct step *steps;          /* one for each launch */
    int *first_events;           /* where each one's begin in a timed run's fence, and an end */
    struct buffer **temporaries; /* one for each buffer; NULL for those that the IR binds */
    cl_mem *memory;              /* one for each buffer, borrowed */

    unsigned runs;        /* in a row that were enqueued, with no fault on the device in between */
    unsigned faults;      /* the device's, when the latest began */
    bool is_timed;        /* the latest run */
    struct fence *latest; /* or NULL */
};

static vx_status create_temporary(struct job *job, int index, struct diag *diag)
{
    const struct plan_buffer *planned = &job->plan->buffers.at[index];
    struct buffer *buffer = job->temporaries[index] = buffer_create(planned->size);
    if (!buffer)
        return diag_no_memory(diag);
    if (!planned->contents)
        return VX_SUCCESS;
    void *bytes;
    if (buffer_map(buffer, ACCESS_REPLACE, diag, &bytes) != VX_SUCCESS)
        return diag->status;
    memcpy(bytes, planned->contents, planned->size);
    buffer_unmap(buffer, ACCESS_REPLACE);
    return VX_SUCCESS;
}

/* Now, so that verification finds out if the device has no room for them. */
static vx_status place_temporaries(struct job *job, struct diag *diag)
{
    fences_lock();
    struct fence *fence = fence_for_run(job->device, job, false);
    vx_status status = fence ? VX_SUCCESS : diag_no_memory(diag);
    for (int i = 0; i < job->plan->buffers.count && status == VX_SUCCESS; i++) {
        if (job->temporaries[i])
            status = buffer_on_device(job->temporaries[i], fence, true, diag, &job->memory[i]);
    }
    device_check(job->device, fence_wait_unlocked(fence), "write a buffer", diag);
    fence_set(&fence, NULL);
    fences_unlock();
    return diag->status;
}

static vx_status prepare(struct job *job, struct diag *diag, int *failed_launch)
{
    const struct plan *plan = job->plan;
    job->steps = calloc(plan->launches.count + 1, sizeof *job->steps);
    job->first_events = calloc(plan->launches.count + 1, sizeof *job->first_events);
    job->temporaries = calloc(plan->buffers.count + 1, sizeof *job->temporaries);
    job->memory = calloc(plan->buffers.count + 1, sizeof *job->memory);
    if (!job->steps || !job->first_events || !job->temporaries || !job->memory)
        return diag_no_memory(diag);

    vx_status status = VX_SUCCESS;
    bool has_temporaries = false;
    for (int i = 0; i < plan->buffers.count && status == VX_SUCCESS; i++) {
        if (plan->buffers.at[i].is_temporary && plan->buffers.at[i].size > 0) {
            status = create_temporary(job, i, diag);
            has_temporaries = true;
        }
    }
    if (status == VX_SUCCESS && has_temporaries)
        status = place_temporaries(job, diag);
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
    fences_lock();
    fence_wait_unlocked(job->latest);
    fence_set(&job->latest, NULL);
    fences_unlock();
    for (int i = 0; job->steps && i < job->plan->launches.count; i++) {
        if (job->steps[i].kernel)
            clReleaseKernel(job->steps[i].kernel);
    }
    for (int i = 0; job->temporaries && i < job->plan->buffers.count; i++)
        buffer_free(&job->temporaries[i]);
    free(job->steps);
    free(job->temporaries);
    free(job->first_events);
    free(job->memory);
    free(job);
    *pointer = NULL;
}

/* Where a launch or a clear is to leave its event, or NULL. */
static cl_event *watch(const struct job *job)
{
    return job->is_timed ? fence_watch(job->latest) : fence_watch_faults(job->latest);
}

static vx_status bind_buffers(struct job *job, const struct ir *ir, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < job->plan->buffers.count && status == VX_SUCCESS; i++) {
        const struct plan_buffer *buffer = &job->plan->buffers.at[i];
        if (!buffer->is_temporary && buffer->size > 0)
            status = buffer_on_device(ir->bindings.at[i].storage, job->latest, buffer->is_written,
                                      diag, &job->memory[i]);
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

/* Whether a lasting launch would only repeat itself. */
static bool is_up_to_date(struct job *job, const struct ir *ir, int index)
{
    uint64_t hash = 0;
    VEC_EACH(arg, job->plan->launches.at[index].args) {
        uint64_t input = arg->kind == PLAN_ARG_WORD ? ir->words.at[arg->index] : 0;
        if (arg->kind == PLAN_ARG_BUFFER && !arg->is_written) {
            if (job->temporaries[arg->index])
                return false;
            input = buffer_version(ir->bindings.at[arg->index].storage);
        }
        hash = XXH3_64bits_withSeed(&input, sizeof input, hash);
    }
    bool is_same = job->runs > 0 && hash == job->steps[index].inputs;
    job->steps[index].inputs = hash;
    return is_same;
}

static vx_status enqueue(struct job *job, const struct ir *ir, int index, struct diag *diag)
{
    const struct plan_launch *launch = &job->plan->launches.at[index];
    const struct step *step = &job->steps[index];
    job->first_events[index] = job->latest->events.count;
    if (launch->is_lasting && is_up_to_date(job, ir, index))
        return VX_SUCCESS;

    VEC_EACH(buffer, launch->clears) {
        if (current_copy(job, *buffer) > 0)
            continue;
        vx_status status = buffer_clear_on_device(job->temporaries[*buffer], diag, watch(job));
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
                                   step->local, 0, NULL, watch(job));
    return device_check(job->device, error, "launch a kernel", diag);
}

/* Whether it fails or not, the commands that it has enqueued end in `job->latest`. */
static vx_status enqueue_run(struct job *job, const struct ir *ir, bool may_share,
                             struct diag *diag, struct job_times *times)
{
    if (job->faults != job->device->faults)
        job->runs = 0;
    job->faults = job->device->faults;
    if (job->runs == 0 && device_require_files(job->device, FILES_TO_LOAD, diag) != VX_SUCCESS)
        return diag->status;

    uint64_t began = clock_now();
    struct fence *fence = fence_for_run(job->device, job, may_share);
    if (!fence)
        return diag_no_memory(diag);
    fence_set(&job->latest, NULL);
    job->latest = fence;
    vx_status status = bind_buffers(job, ir, diag);
    uint64_t bound = clock_now();
    for (int i = 0; i < job->plan->launches.count && status == VX_SUCCESS; i++)
        status = enqueue(job, ir, i, diag);
    job->first_events[job->plan->launches.count] = fence->events.count;

    *times = (struct job_times){.upload = bound - began, .enqueue = clock_now() - bound};
    job->runs = status == VX_SUCCESS ? job->runs + 1 : 0;
    return status;
}

static vx_status await(struct fence *fence, struct diag *diag, struct job_times *times)
{
    uint64_t began = clock_now();
    cl_int error = fence_wait_unlocked(fence);
    times->wait = clock_now() - began;
    return error == CL_SUCCESS ? VX_SUCCESS
                               : device_check(fence->device, error, "run a kernel", diag);
}

static uint64_t time_launches(struct job *job)
{
    uint64_t total = 0;
    for (int i = 0; i < job->plan->launches.count; i++) {
        job->steps[i].time = 0;
        for (int event = job->first_events[i]; event < job->first_events[i + 1]; event++)
            job->steps[i].time += event_span(job->latest->events.at[event],
                                             CL_PROFILING_COMMAND_START, CL_PROFILING_COMMAND_END);
        total += job->steps[i].time;
    }
    return total;
}

vx_status job_run(struct job *job, const struct ir *ir, bool is_timed, struct diag *diag,
                  struct job_times *times)
{
    fences_lock();
    job->is_timed = is_timed;
    vx_status status = enqueue_run(job, ir, false, diag, times);
    /* Wait even after a failure: what was enqueued still uses the caller's buffers. */
    vx_status finished = await(job->latest, diag, times);
    status = status != VX_SUCCESS ? status : finished;
    if (status == VX_SUCCESS && is_timed)
        times->device = time_launches(job);
    fences_unlock();
    return status;
}

/* A run gets an end of its own where that is free, or where the host is likely to need one. */
static vx_status flush(struct fence *fence, struct diag *diag)
{
    struct device *device = fence->device;
    bool stays_open =
        device->finish_reports_faults && device->runs_in_flight > 0 && !fence->has_uploads;
    cl_int error = stays_open ? clFlush(device->queue) : fence_close(fence);
    return device_check(device, error, "launch a kernel", diag);
}

vx_status job_submit(struct job *job, const struct ir *ir, struct diag *diag, struct flight *flight)
{
    fences_lock();
    job->is_timed = false;
    vx_status status = enqueue_run(job, ir, true, diag, &flight->times);
    if (status == VX_SUCCESS)
        status = flush(job->latest, diag);
    if (status == VX_SUCCESS) {
        fence_set(&flight->fence, job->latest);
        job->device->runs_in_flight++;
    } else {
        fence_wait_unlocked(job->latest);
    }
    fences_unlock();
    return status;
}

void flight_set_apart(struct flight *flight)
{
    if (!flight->fence)
        return;
    fences_lock();
    fence_close(flight->fence); /* which keeps an error for the landing */
    flight->fence->may_be_followed = true;
    fences_unlock();
}

vx_status flight_land(struct flight *flight, struct diag *diag)
{
    fences_lock();
    struct fence *fence = flight->fence;
    struct device *device = fence->device;
    vx_status status = await(fence, diag, &flight->times);

    /* The runs that share a fence share their time equally. */
    if (device->last_landing > flight->began && device->last_landing < fence->passed_at)
        flight->began = device->last_landing;
    flight->ended = flight->began + (fence->passed_at - flight->began) / fence->runs--;
    device->last_landing = flight->ended;
    device->runs_in_flight--;
    fence_set(&flight->fence, NULL);
    fences_unlock();
    return status;
}

bool flight_is_over(const struct flight *flight)
{
    fences_lock();
    bool is_over = fence_is_reached(flight->fence);
    fences_unlock();
    return is_over;
}

uint64_t job_launch_time(const struct job *job, int launch)
{
    return job->steps[launch].time;
}
