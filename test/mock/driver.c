/*
 * An OpenCL driver that fails on demand. It has one device, on which every kernel is a `not` from
 * its last buffer but one to its last. These variables steer it:
 *
 *   MOCK_FAIL=N    the Nth call fails, and prints its name
 *   MOCK_ABORT=N   the Nth command is accepted, prints its name, and ends in an error
 *   MOCK_DEVICE    words: cpu, nvidia, wordy, old, busy, no-compiler, big-endian, crude, none,
 *                  loose (division), flushing, embedded, int64 (with embedded),
 *                  lazy (a command runs only once something has to wait for it)
 *   MOCK_GATE      a named pipe, from which each build waits for a byte
 *   MOCK_CROWD=N   a wait for an event lasts until N launches have been in flight at once
 *   MOCK_COUNT     at exit it prints the figures of `counted`
 *   MOCK_TIMES     "K Y": by its clock, a launch takes K nanoseconds, and the yardstick's Y
 *   MOCK_KERNEL    words: greedy (for local memory), fussy (about its work-group), tiny (the same)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"

enum {
    LOCAL_MEMORY = 32 << 10,
    MAX_BUFFER = 64 << 20,
    MAX_GROUP = 256,
};

/* Stands for every other kind of handle. */
struct object {
    const cl_icd_dispatch *dispatch;
    unsigned char *bytes; /* of a buffer */
    size_t size;
    bool owns_bytes;
    struct object *from, *to; /* of a kernel */
    bool is_yardstick;        /* likewise */
};

static const cl_icd_dispatch dispatch;
static struct object lasting = {.dispatch = &dispatch}; /* whatever is never released */
static struct queue queues[8];
static int queue_count;

static struct {
    atomic_int launches, buffers, kernels, copies, markers, blocking_reads;
    atomic_int barriers; /* that make the launches wait for another queue */
} counted;

__attribute__((destructor)) static void print_counts(void)
{
    if (getenv("MOCK_COUNT"))
        fprintf(stderr,
                "in flight %d, buffers %d, copies %d, markers %d, barriers %d, launches %d, "
                "kernels %d, blocking reads %d\n",
                most_in_flight, counted.buffers, counted.copies, counted.markers, counted.barriers,
                counted.launches, counted.kernels, counted.blocking_reads);
}

static bool is_set(const char *variable, const char *word)
{
    const char *words = getenv(variable);
    return words && strstr(words, word);
}

static bool is_turn(const char *variable, atomic_long *count, const char *name)
{
    const char *turn = getenv(variable);
    if (!turn || ++*count != strtol(turn, NULL, 10))
        return false;
    fprintf(stderr, "mock: %s\n", name);
    return true;
}

static cl_int call(const char *name)
{
    static atomic_long calls;
    return is_turn("MOCK_FAIL", &calls, name) ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

static void *new_object(void)
{
    struct object *object = malloc(sizeof *object);
    if (!object)
        abort();
    *object = lasting;
    return object;
}

static cl_int release(void *handle)
{
    struct object *object = handle;
    if (object->owns_bytes)
        free(object->bytes);
    free(object);
    return CL_SUCCESS;
}

/* Returns `handle`, unless the call fails. */
static void *create(const char *name, cl_int *error, void *handle)
{
    cl_int result = call(name);
    if (error)
        *error = result;
    return result == CL_SUCCESS ? handle : NULL;
}

/* Only work that is left to itself can end in an error. */
static cl_int enqueue(const char *name, cl_command_queue handle, struct command work, bool blocks,
                      const cl_event *after, cl_event *event)
{
    static atomic_long commands;
    cl_int error = call(name);
    if (error != CL_SUCCESS)
        return error;
    work.aborts = !blocks && work.kind != NOTHING && is_turn("MOCK_ABORT", &commands, name);
    struct command *command = command_enqueue((void *)handle, work, after ? (void *)*after : NULL,
                                              is_set("MOCK_DEVICE", "lazy"));
    if (blocks)
        command_await(command);
    if (event)
        *event = (void *)command;
    else
        command_drop(command);
    counted.launches += work.kind == NEGATE;
    return CL_SUCCESS;
}

static unsigned char *bytes_of(cl_mem buffer)
{
    return ((struct object *)buffer)->bytes;
}

/* Where an answer is to go. */
struct reply {
    const char *name;
    size_t capacity;
    void *bytes;
    size_t *size;
};

static cl_int say(struct reply reply, const void *bytes, size_t size)
{
    cl_int error = reply.bytes && reply.capacity < size ? CL_INVALID_VALUE : call(reply.name);
    if (error == CL_SUCCESS && reply.bytes)
        memcpy(reply.bytes, bytes, size);
    if (error == CL_SUCCESS && reply.size)
        *reply.size = size;
    return error;
}

#define SAY(reply, type, ...) say(reply, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static cl_int say_text(struct reply reply, const char *text)
{
    return say(reply, text, strlen(text) + 1);
}

/* The signatures are OpenCL's. NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static cl_int platform_info(cl_platform_id platform, cl_uint what, size_t capacity, void *bytes,
                            size_t *size)
{
    const char *text = what == CL_PLATFORM_EXTENSIONS ? "cl_khr_icd"
                       : what == CL_PLATFORM_VERSION  ? "OpenCL 1.2 "
                                                      : "Mock";
    return say_text((struct reply){__func__, capacity, bytes, size}, text);
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                         cl_device_id *ids, cl_uint *count)
{
    if (is_set("MOCK_DEVICE", "none"))
        return CL_DEVICE_NOT_FOUND;
    if (ids)
        *ids = (void *)&lasting;
    if (count)
        *count = 1;
    return call(__func__);
}

static cl_device_fp_config floats(void)
{
    return CL_FP_INF_NAN | (is_set("MOCK_DEVICE", "flushing") ? 0 : CL_FP_DENORM) |
           (is_set("MOCK_DEVICE", "loose") ? 0 : CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) |
           (is_set("MOCK_DEVICE", "crude") ? CL_FP_ROUND_TO_ZERO : CL_FP_ROUND_TO_NEAREST);
}

static cl_int device_info(cl_device_id id, cl_uint what, size_t capacity, void *bytes, size_t *size)
{
    struct reply reply = {__func__, capacity, bytes, size};
    char name[1000];
    switch (what) {
    case CL_DEVICE_NAME:
    case CL_DRIVER_VERSION:
        snprintf(name, sizeof name, "Dud%*s", is_set("MOCK_DEVICE", "wordy") ? 900 : 0, "");
        return say_text(reply, name);
    case CL_DEVICE_VERSION:
        return say_text(reply, is_set("MOCK_DEVICE", "old") ? "OpenCL 1.1 " : "OpenCL 1.2 ");
    case CL_DEVICE_AVAILABLE:
        return SAY(reply, cl_bool, !is_set("MOCK_DEVICE", "busy"));
    case CL_DEVICE_COMPILER_AVAILABLE:
        return SAY(reply, cl_bool, !is_set("MOCK_DEVICE", "no-compiler"));
    case CL_DEVICE_ENDIAN_LITTLE:
        return SAY(reply, cl_bool, !is_set("MOCK_DEVICE", "big-endian"));
    case CL_DEVICE_TYPE:
        return SAY(reply, cl_device_type,
                   is_set("MOCK_DEVICE", "cpu") ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VENDOR_ID:
        return SAY(reply, cl_uint, is_set("MOCK_DEVICE", "nvidia") ? 0x10de : 1);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
        return SAY(reply, cl_uint, 1);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return SAY(reply, cl_ulong, MAX_BUFFER);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return SAY(reply, cl_ulong, LOCAL_MEMORY);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return SAY(reply, cl_device_fp_config, floats());
    case CL_DEVICE_PROFILE:
        return say_text(reply,
                        is_set("MOCK_DEVICE", "embedded") ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    case CL_DEVICE_EXTENSIONS:
        return say_text(reply, is_set("MOCK_DEVICE", "int64") ? "cl_khr_fp16 cles_khr_int64"
                                                              : "cl_khr_fp16");
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return SAY(reply, size_t, MAX_GROUP, 1, 1);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *ids,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *user, cl_int *error)
{
    return create(__func__, error, &lasting);
}

static cl_command_queue create_queue(cl_context context, cl_device_id id,
                                     cl_command_queue_properties properties, cl_int *error)
{
    queues[queue_count].dispatch = &dispatch;
    return create(__func__, error, &queues[queue_count++]);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *error)
{
    if (!create(__func__, error, &lasting))
        return NULL;
    struct object *buffer = new_object();
    counted.buffers++;
    buffer->size = size;
    buffer->owns_bytes = !host;
    buffer->bytes = host ? host : calloc(1, size);
    return (cl_mem)buffer;
}

static cl_int release_buffer(cl_mem buffer)
{
    return release(buffer);
}

static cl_program from_source(cl_context context, cl_uint count, const char **texts,
                              const size_t *lengths, cl_int *error)
{
    return create(__func__, error, &lasting);
}

static cl_program from_binary(cl_context context, cl_uint count, const cl_device_id *ids,
                              const size_t *sizes, const unsigned char **binaries, cl_int *states,
                              cl_int *error)
{
    if (*sizes != sizeof "binary" || memcmp(*binaries, "binary", *sizes) != 0)
        abort(); /* as drivers do */
    return create(__func__, error, &lasting);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *ids, const char *options,
                    void (*notify)(cl_program, void *), void *user)
{
    const char *name = getenv("MOCK_GATE");
    FILE *gate = name ? fopen(name, "r") : NULL;
    if (gate) {
        setbuf(gate, NULL);
        getc(gate);
        fclose(gate);
    }
    return call(__func__) == CL_SUCCESS ? CL_SUCCESS : CL_BUILD_PROGRAM_FAILURE;
}

static cl_int build_info(cl_program program, cl_device_id id, cl_uint what, size_t capacity,
                         void *bytes, size_t *size)
{
    return say_text((struct reply){__func__, capacity, bytes, size}, "the build log");
}

static cl_int program_info(cl_program program, cl_uint what, size_t capacity, void *bytes,
                           size_t *size)
{
    if (what == CL_PROGRAM_BINARY_SIZES)
        return SAY(((struct reply){__func__, capacity, bytes, size}), size_t, sizeof "binary");
    return say_text((struct reply){__func__, sizeof "binary", *(char **)bytes, NULL}, "binary");
}

static cl_int release_program(cl_program program)
{
    return CL_SUCCESS;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error)
{
    struct object *kernel = create(__func__, error, &lasting) ? new_object() : NULL;
    counted.kernels++;
    if (kernel)
        kernel->is_yardstick = strcmp(name, "yardstick") == 0;
    return (void *)kernel;
}

static cl_int kernel_info(cl_kernel kernel, cl_uint what, size_t capacity, void *bytes,
                          size_t *size)
{
    return CL_INVALID_VALUE;
}

static cl_int release_kernel(cl_kernel kernel)
{
    return release(kernel);
}

static size_t max_group(void)
{
    return is_set("MOCK_KERNEL", "tiny") ? 3 : MAX_GROUP;
}

static cl_int group_info(cl_kernel kernel, cl_device_id id, cl_uint what, size_t capacity,
                         void *bytes, size_t *size)
{
    struct reply reply = {__func__, capacity, bytes, size};
    size_t required = is_set("MOCK_KERNEL", "fussy") ? 7 : 0;
    if (what == CL_KERNEL_LOCAL_MEM_SIZE)
        return SAY(reply, cl_ulong, LOCAL_MEMORY + is_set("MOCK_KERNEL", "greedy"));
    if (what == CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
        return SAY(reply, size_t, required, required, required);
    return SAY(reply, size_t, max_group());
}

/* No other argument of a generated kernel has the size of a handle. */
static cl_int set_arg(cl_kernel handle, cl_uint position, size_t size, const void *value)
{
    struct object *kernel = (void *)handle;
    if (size == sizeof(cl_mem)) {
        kernel->from = kernel->to;
        kernel->to = *(struct object *const *)value;
    }
    return call(__func__);
}

static cl_int launch(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                     const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                     const cl_event *after, cl_event *event)
{
    const struct object *kernel = (void *)handle;
    if (local[0] > max_group() || local[1] != 1 || global[0] % local[0] != 0)
        return CL_INVALID_WORK_GROUP_SIZE;
    char *rest = getenv("MOCK_TIMES");
    cl_ulong time = 0;
    for (int i = 0; rest && i <= kernel->is_yardstick; i++)
        time = strtoul(rest, &rest, 10);
    struct command work = {.kind = kernel->is_yardstick ? NOTHING : NEGATE,
                           .time = time,
                           .to = kernel->to->bytes,
                           .from = kernel->from->bytes,
                           .size = kernel->to->size};
    return enqueue(__func__, queue, work, false, after, event);
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                          size_t size, void *host, cl_uint count, const cl_event *after,
                          cl_event *event)
{
    struct command work = {
        .kind = MOVE, .to = host, .from = bytes_of(buffer) + offset, .size = size};
    counted.blocking_reads += blocks;
    return enqueue(__func__, queue, work, blocks, after, event);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, const void *host, cl_uint count, const cl_event *after,
                           cl_event *event)
{
    struct command work = {
        .kind = MOVE, .to = bytes_of(buffer) + offset, .from = host, .size = size};
    return enqueue(__func__, queue, work, blocks, after, event);
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                          size_t to_offset, size_t size, cl_uint count, const cl_event *after,
                          cl_event *event)
{
    struct command work = {.kind = MOVE,
                           .to = bytes_of(to) + to_offset,
                           .from = bytes_of(from) + from_offset,
                           .size = size};
    counted.copies++;
    return enqueue(__func__, queue, work, false, after, event);
}

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t length,
                          size_t offset, size_t size, cl_uint count, const cl_event *after,
                          cl_event *event)
{
    struct command work = {.kind = FILL,
                           .to = bytes_of(buffer) + offset,
                           .filler = *(const char *)pattern,
                           .size = size};
    return enqueue(__func__, queue, work, false, after, event);
}

static cl_int marker(cl_command_queue queue, cl_uint count, const cl_event *after, cl_event *event)
{
    counted.markers++;
    return enqueue(__func__, queue, (struct command){.kind = NOTHING}, false, after, event);
}

static cl_int barrier(cl_command_queue queue, cl_uint count, const cl_event *after, cl_event *event)
{
    counted.barriers++;
    return enqueue(__func__, queue, (struct command){.kind = NOTHING}, false, after, event);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                        size_t offset, size_t size, cl_uint count, const cl_event *after,
                        cl_event *event, cl_int *error)
{
    return create(__func__, error, ((struct object *)buffer)->bytes + offset);
}

static cl_int unmap(cl_command_queue queue, cl_mem buffer, void *host, cl_uint count,
                    const cl_event *after, cl_event *event)
{
    return CL_SUCCESS;
}

static cl_int flush(cl_command_queue queue)
{
    queue_flush((void *)queue);
    return call(__func__);
}

/* OpenCL does not promise that a wait tells of any other command's failure. NVIDIA's does. */
static cl_int end_wait(const char *name)
{
    return has_aborted && is_set("MOCK_DEVICE", "nvidia") ? CL_INVALID_COMMAND_QUEUE : call(name);
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    const char *crowd = getenv("MOCK_CROWD");
    await_launches(crowd ? (int)strtol(crowd, NULL, 10) : 0);
    command_await((void *)*events);
    return end_wait(__func__);
}

static cl_int finish(cl_command_queue queue)
{
    queue_finish((void *)queue);
    return end_wait(__func__);
}

static cl_int event_info(cl_event event, cl_uint what, size_t capacity, void *bytes, size_t *size)
{
    cl_int state = command_state((void *)event);
    return SAY(((struct reply){__func__, capacity, bytes, size}), cl_int, state);
}

static cl_int event_times(cl_event event, cl_uint what, size_t capacity, void *bytes, size_t *size)
{
    if (!getenv("MOCK_TIMES"))
        return CL_PROFILING_INFO_NOT_AVAILABLE;
    *(cl_ulong *)bytes = what == CL_PROFILING_COMMAND_END ? ((struct command *)event)->time : 0;
    return CL_SUCCESS;
}

static cl_int release_event(cl_event event)
{
    command_release((void *)event);
    return CL_SUCCESS;
}

/* NOLINTEND(misc-unused-parameters) */

static const cl_icd_dispatch dispatch = {
    .clGetPlatformInfo = platform_info,
    .clGetDeviceIDs = device_ids,
    .clGetDeviceInfo = device_info,
    .clCreateContext = create_context,
    .clCreateCommandQueue = create_queue,
    .clCreateBuffer = create_buffer,
    .clReleaseMemObject = release_buffer,
    .clCreateProgramWithSource = from_source,
    .clCreateProgramWithBinary = from_binary,
    .clBuildProgram = build,
    .clGetProgramBuildInfo = build_info,
    .clGetProgramInfo = program_info,
    .clReleaseProgram = release_program,
    .clCreateKernel = create_kernel,
    .clGetKernelInfo = kernel_info,
    .clReleaseKernel = release_kernel,
    .clGetKernelWorkGroupInfo = group_info,
    .clSetKernelArg = set_arg,
    .clEnqueueNDRangeKernel = launch,
    .clEnqueueReadBuffer = read_buffer,
    .clEnqueueWriteBuffer = write_buffer,
    .clEnqueueCopyBuffer = copy_buffer,
    .clEnqueueMarkerWithWaitList = marker,
    .clEnqueueBarrierWithWaitList = barrier,
    .clGetEventProfilingInfo = event_times,
    .clEnqueueFillBuffer = fill_buffer,
    .clEnqueueMapBuffer = map_buffer,
    .clEnqueueUnmapMemObject = unmap,
    .clFlush = flush,
    .clWaitForEvents = wait_for_events,
    .clFinish = finish,
    .clGetEventInfo = event_info,
    .clReleaseEvent = release_event,
};

static cl_int platform_ids(cl_uint capacity, cl_platform_id *ids, cl_uint *count)
{
    if (ids && capacity > 0)
        *ids = (void *)&lasting;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

/* The one symbol that the loader needs. */
void *clGetExtensionFunctionAddress(const char *name)
{
    if (strcmp(name, "clGetPlatformInfo") == 0)
        return (void *)platform_info;
    return strcmp(name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)platform_ids : NULL;
}
