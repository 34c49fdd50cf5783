/* What the files of cl/ share. No OpenCL type leaves this folder. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <pthread.h>

#include "base/vec.h"
#include "cl/buffer.h"
#include "cl/device.h"

struct fence;

struct program {
    uint64_t key[2];
    cl_program handle;
    char *pocl_folder; /* NULL under any other driver */
};

struct device {
    const rvx_device_info_t *info;
    cl_platform_id platform;
    cl_device_id id;
    cl_context context;
    /* All are in order, and shared by every thread. The first takes the launches. */
    cl_command_queue queue, uploads, downloads;
    bool shares_memory;     /* with the host */
    bool has_batch_threads; /* see pocl_place_threads() */
    bool has_pairs;         /* see struct target */
    /* clFinish() fails after a failed command, as NVIDIA's does. OpenCL promises only the event. */
    bool finish_reports_faults;
    bool makes_ptx; /* its binaries are NVIDIA's assembly, as text */
    uint64_t max_buffer_size, local_memory;
    size_t max_group_size[2];
    char *identity;   /* whatever could make it compile the same source differently */
    char *pocl_cache; /* its folder; NULL under any other driver */

    /* Under the lock of fence.h. */
    struct fence *open_fence; /* that the next run may share; or NULL */
    int runs_in_flight;       /* submitted, and not yet waited for */
    uint64_t last_landing;    /* when the latest of those to be waited for ended */
    unsigned faults;

    pthread_mutex_t programs_lock;
    VEC(struct program) programs;
    _Atomic bool has_compiled;
};

/* Turns an OpenCL error into a status; `action` completes "DEVICE failed to ...". */
vx_status device_check(const struct device *device, cl_int error, const char *action,
                       struct diag *diag);

/* PoCL opens files to compile a kernel and to load it, and aborts the process if it cannot. */
enum spare_files {
    FILES_TO_LOAD = 2,
    FILES_TO_COMPILE = 16,
};

vx_status device_require_files(const struct device *device, enum spare_files count,
                               struct diag *diag);

/* `host` is memory for it to use in place, or NULL. */
vx_status device_allocate(struct device *device, size_t size, void *host, struct diag *diag,
                          cl_mem *out);

/*
 * The built program, from memory, the disk or the compiler. The device keeps it. `user_options` is
 * NULL for source that is all ours; other source that does not build is VX_ERROR_INVALID_NODE.
 */
vx_status program_get(struct device *device, const char *source, const char *user_options,
                      struct diag *diag, struct program *out);

/* Whether the device has the program, or can load it from the disk. */
bool program_load(struct device *device, const char *source, const char *user_options);

/*
 * These three need the lock of fence.h. This one brings the device's copy up to date, as a part of
 * the run that ends in this fence; if `will_write`, the host's copy then counts as stale.
 */
vx_status buffer_on_device(struct buffer *buffer, struct fence *run, bool will_write,
                           struct diag *diag, cl_mem *out);

/* A number that changes whenever the contents may have, and that no other buffer has had. */
uint64_t buffer_version(struct buffer *buffer);

/* Enqueues the zeroing of a buffer's copy on its device. `event` may be NULL. */
vx_status buffer_clear_on_device(struct buffer *buffer, struct diag *diag, cl_event *event);
