#include "cl/job.h"

#include "base/arith.h"
#include "base/clock.h"
#include "cl/opencl.h"

struct step {
    cl_kernel kernel;
    size_t global[2], local[2];
    cl_event event; /* only during a run */
    uint64_t time;
};

struct job {
    struct device *device;
    const struct plan *plan;
    struct step *steps; /* one for each launch */
    cl_mem *memory; /* one for each buffer: owned if it is a temporary, else borrowed for a run */
};

static void fit_shape(struct step *step, const struct launch_shape *shape, size_t max_total,
                      const size_t max_size[2])
{
    size_t *local = step->local;
    for (int d = 0; d < 2; d++) {
        local[d] = max_of(shape->group_size[d], 1);
        while (local[d] > max_size[d])
            local[d] /= 2;
    }
    while (local[0] * local[1] > max_total)
        local[local[1] > 1] /= 2;

    for (int d = 0; d < 2; d++) {
        local[d] = max_of(local[d], 1); /* whatever limits a driver reports */
        if (shape->groups[0] > 0)
            step->global[d] = max_of(shape->groups[d], 1) * local[d];
        else
            step->global[d] = round_up(max_of(shape->items[d], 1), local[d]);
    }
}

/* A user's kernel that does not fit its node is the user's fault, and not the device's. */
static vx_status check_user_kernel(const struct plan_launch *launch, cl_kernel kernel, cl_int error,
                                   struct diag *diag)
{
    if (error == CL_INVALID_KERNEL_NAME)
        return diag_error(diag, VX_ERROR_INVALID_NODE, "the source has no kernel named '%s'",
                          launch->kernel);
    cl_uint count = launch->args.count;
    if (kernel)
        clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    if (count != (cl_uint)launch->args.count)
        return diag_error(diag, VX_ERROR_INVALID_NODE,
                          "kernel '%s' must take exactly %d PLANE_ARG(), one for each plane of "
                          "the node's arguments",
                          launch->kernel, launch->args.count / 2);
    return VX_SUCCESS;
}

static vx_status prepare_step(struct device *device, const struct plan_launch *launch,
                              struct diag *diag, struct step *step)
{
    cl_program program;
    vx_status status = program_get(device, launch->source, launch->user_options, diag, &program);
    if (status != VX_SUCCESS)
        return status;

    cl_int error;
    size_t max_total = 1;
    step->kernel = clCreateKernel(program, launch->kernel, &error);
    if (launch->user_options && check_user_kernel(launch, step->kernel, error, diag) != VX_SUCCESS)
        return diag->status;
    if (error == CL_SUCCESS)
        error = clGetKernelWorkGroupInfo(step->kernel, device->id, CL_KERNEL_WORK_GROUP_SIZE,
                                         sizeof max_total, &max_total, NULL);
    fit_shape(step, &launch->shape, max_total, device->max_group_size);
    return device_check(device, error, "create a kernel", diag);
}

static vx_status prepare(struct job *job, struct diag *diag, int *failed_launch)
{
    const struct plan *plan = job->plan;
    job->steps = calloc(plan->launches.count + 1, sizeof *job->steps);
    job->memory = calloc(plan->buffers.count + 1, sizeof *job->memory);
    if (!job->steps || !job->memory)
        return diag_no_memory(diag);

    vx_status status = VX_SUCCESS;
    for (int i = 0; i < plan->buffers.count && status == VX_SUCCESS; i++) {
        const struct plan_buffer *buffer = &plan->buffers.at[i];
        if (buffer->is_temporary && buffer->size > 0)
            status = device_allocate(job->device, buffer->size, NULL, diag, &job->memory[i]);
    }
    for (int i = 0; i < plan->launches.count && status == VX_SUCCESS; i++) {
        status = prepare_step(job->device, &plan->launches.at[i], diag, &job->steps[i]);
        if (status != VX_SUCCESS)
            *failed_launch = i;
    }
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
    for (int i = 0; job->memory && i < job->plan->buffers.count; i++) {
        if (job->memory[i] && job->plan->buffers.at[i].is_temporary)
            clReleaseMemObject(job->memory[i]);
    }
    free(job->steps);
    free(job->memory);
    free(job);
    *pointer = NULL;
}

static vx_status bind_buffers(struct job *job, const struct ir *ir, struct diag *diag)
{
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < job->plan->buffers.count && status == VX_SUCCESS; i++) {
        const struct plan_buffer *buffer = &job->plan->buffers.at[i];
        if (!buffer->is_temporary && buffer->size > 0)
            status = buffer_on_device(ir->bindings.at[i].storage, job->device, buffer->is_written,
                                      diag, &job->memory[i]);
    }
    return status;
}

static cl_int set_arg(const struct job *job, const struct ir *ir, cl_kernel kernel, int position,
                      const struct plan_arg *arg)
{
    switch (arg->kind) {
    case PLAN_ARG_BUFFER:
        return clSetKernelArg(kernel, position, sizeof(cl_mem), &job->memory[arg->index]);
    case PLAN_ARG_LAYOUT:
        return clSetKernelArg(kernel, position, sizeof arg->layout, &arg->layout);
    case PLAN_ARG_WORD:
        return clSetKernelArg(kernel, position, sizeof(uint32_t), &ir->words.at[arg->index]);
    case PLAN_ARG_INT:
        return clSetKernelArg(kernel, position, sizeof arg->index, &arg->index);
    case PLAN_ARG_AREA:
        return clSetKernelArg(kernel, position, sizeof arg->area, &arg->area);
    }
    return CL_INVALID_ARG_VALUE;
}

static vx_status enqueue(struct job *job, const struct ir *ir, int index, struct diag *diag)
{
    const struct plan_launch *launch = &job->plan->launches.at[index];
    struct step *step = &job->steps[index];

    VEC_EACH(buffer, launch->clears) {
        size_t size = job->plan->buffers.at[*buffer].size;
        vx_status status = device_clear(job->device, job->memory[*buffer], size, diag);
        if (status != VX_SUCCESS)
            return status;
    }

    cl_int error = CL_SUCCESS;
    for (int i = 0; i < launch->args.count && error == CL_SUCCESS; i++)
        error = set_arg(job, ir, step->kernel, i, &launch->args.at[i]);
    if (error != CL_SUCCESS)
        return device_check(job->device, error, "take a kernel's arguments", diag);

    error = clEnqueueNDRangeKernel(job->device->queue, step->kernel, 2, NULL, step->global,
                                   step->local, 0, NULL, &step->event);
    return device_check(job->device, error, "launch a kernel", diag);
}

/* Notes how long a finished launch took, and returns its error if it had one. */
static cl_int retire(struct step *step)
{
    cl_int state = CL_COMPLETE;
    cl_ulong start = 0, end = 0;
    if (step->event) {
        clGetEventInfo(step->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
        clGetEventProfilingInfo(step->event, CL_PROFILING_COMMAND_START, sizeof start, &start,
                                NULL);
        clGetEventProfilingInfo(step->event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
        clReleaseEvent(step->event);
        step->event = NULL;
    }
    step->time = end > start ? end - start : 0;
    return state < 0 ? state : CL_SUCCESS;
}

static vx_status finish(struct job *job, struct diag *diag, uint64_t *device_time)
{
    cl_int error = clFinish(job->device->queue);
    for (int i = 0; i < job->plan->launches.count; i++) {
        cl_int launch_error = retire(&job->steps[i]);
        if (error == CL_SUCCESS)
            error = launch_error;
        *device_time += job->steps[i].time;
    }
    return device_check(job->device, error, "run a kernel", diag);
}

vx_status job_run(struct job *job, const struct ir *ir, struct diag *diag, struct job_times *times)
{
    uint64_t began = clock_now();
    vx_status status = bind_buffers(job, ir, diag);
    uint64_t bound = clock_now();
    for (int i = 0; i < job->plan->launches.count && status == VX_SUCCESS; i++)
        status = enqueue(job, ir, i, diag);
    uint64_t enqueued = clock_now();

    /* Wait even after a failure: what was enqueued still uses the caller's buffers. */
    *times = (struct job_times){.upload = bound - began, .enqueue = enqueued - bound};
    vx_status finished = finish(job, diag, &times->device);
    times->wait = clock_now() - enqueued;
    return status != VX_SUCCESS ? status : finished;
}

uint64_t job_launch_time(const struct job *job, int launch)
{
    return job->steps[launch].time;
}
