#include "cl/device.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cl/census.h"
#include "cl/pocl_start.h"

enum {
    SMALL_GRID_PER_UNIT = 4096,  /* pixels: half of one work-group's tiles */
    SMALL_GRID_ON_CPU = 1 << 17, /* light work on it takes as long as a launch or two */
};

/* Whoever wants a device that is not there may need to know why. */
static vx_status report_absence(struct diag *diag, vx_status status, const char *message)
{
    const char *missing = device_missing();
    return diag_error(diag, status, "%s%s%s", message, *missing ? "\n" : "", missing);
}

vx_status device_list(struct diag *diag, const rvx_device_info_t **devices, int *count)
{
    const struct census *all = census_get();
    *devices = all->infos;
    *count = all->count;
    if (all->count == 0)
        return report_absence(diag, VX_ERROR_NO_RESOURCES,
                              "no OpenCL device found; install your GPU's OpenCL driver, or "
                              "pocl-opencl-icd to run on the CPU");
    return VX_SUCCESS;
}

static bool matches(const rvx_device_info_t *info, const char *selector)
{
    char *end;
    unsigned long index = strtoul(selector, &end, 10);
    if (*end == '\0' && index < MAX_DEVICES) /* a larger number is a model, such as 4090 */
        return index == info->index;
    if (strcasecmp(selector, "gpu") == 0)
        return info->is_gpu;
    if (strcasecmp(selector, "cpu") == 0)
        return !info->is_gpu;
    return strcasestr(info->name, selector) || strcasestr(info->platform, selector);
}

static struct device *find(const char *selector)
{
    struct census *all = census_get();
    for (int i = 0; i < all->count; i++) {
        if (matches(&all->infos[i], selector))
            return &all->devices[i];
    }
    return NULL;
}

static vx_status reject_selector(const char *selector, struct diag *diag)
{
    const struct census *all = census_get();
    struct text message = {0};
    text_printf(&message, "no OpenCL device matches '%s'; choose ", selector);
    for (int i = 0; i < all->count; i++)
        text_printf(&message, "%s%d (%s)", text_list_separator(i, all->count), i,
                    all->infos[i].name);
    vx_status status = report_absence(diag, VX_ERROR_INVALID_VALUE, text_string(&message));
    text_free(&message);
    return status;
}

static vx_status start(struct device *device, struct diag *diag)
{
    cl_int error = CL_SUCCESS;
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)device->platform, 0};
    if (!device->context)
        device->context = clCreateContext(properties, 1, &device->id, NULL, NULL, &error);
    if (error == CL_SUCCESS && !device->uploads)
        device->uploads = clCreateCommandQueue(device->context, device->id, 0, &error);
    if (error == CL_SUCCESS && !device->downloads)
        device->downloads = clCreateCommandQueue(device->context, device->id, 0, &error);
    if (error == CL_SUCCESS)
        device->queue =
            clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &error);
    if (error == CL_SUCCESS)
        pthread_mutex_init(&device->programs_lock, NULL);
    if (error == CL_SUCCESS && device->pocl_cache && device->shares_memory)
        device->has_batch_threads =
            pocl_place_threads((int)device->info->compute_units, census_get()->runnable);
    return device_check(device, error, "start", diag);
}

vx_status device_open(const char *selector, struct diag *diag, struct device **out)
{
    const rvx_device_info_t *infos;
    int count;
    vx_status status = device_list(diag, &infos, &count);
    if (status != VX_SUCCESS)
        return status;

    if (!selector)
        selector = getenv("RUNVX_DEVICE");
    bool is_chosen = selector && *selector;
    struct device *device = find(is_chosen ? selector : "gpu");
    if (!device && is_chosen)
        return reject_selector(selector, diag);
    if (!device)
        device = &census_get()->devices[0];

    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!device->queue)
        status = start(device, diag);
    pthread_mutex_unlock(&lock);
    if (status == VX_SUCCESS)
        *out = device;
    return status;
}

const rvx_device_info_t *device_info(const struct device *device)
{
    return device->info;
}

vx_status device_target(const struct device *device, struct diag *diag, struct target *out)
{
    const char *schedule = getenv("RUNVX_SCHEDULE");
    int units = device->info->compute_units ? (int)device->info->compute_units : 1;
    bool is_gpu = device->info->is_gpu;
    int64_t small_grid = is_gpu ? (int64_t)units * SMALL_GRID_PER_UNIT : SMALL_GRID_ON_CPU;
    if (schedule && *schedule) {
        small_grid = strcasecmp(schedule, "columns") == 0 ? INT64_MAX : 0;
        is_gpu = small_grid > 0 || strcasecmp(schedule, "gpu") == 0;
        if (!is_gpu && strcasecmp(schedule, "cpu") != 0)
            return diag_error(diag, VX_ERROR_INVALID_VALUE,
                              "RUNVX_SCHEDULE is '%s', expected cpu, gpu or columns", schedule);
    }

    *out = (struct target){
        .schedule = is_gpu ? SCHEDULE_GPU : SCHEDULE_CPU,
        .small_grid = small_grid,
        .has_columns = is_gpu && device->max_group_size[0] >= STRIP_COLUMNS,
        .is_cpu = !device->info->is_gpu,
        .has_pairs = device->has_pairs,
        .rounds_loosely = !device->info->rounds_correctly,
        .flushes_denormals = !device->info->keeps_denormals,
        .compute_units = units,
        .fuse = true,
    };
    return VX_SUCCESS;
}

/* The errors that are not simply our own bugs. */
static const char *cause_of(cl_int error)
{
    switch (error) {
    case CL_DEVICE_NOT_AVAILABLE:
        return " (it is not available; another process may have it to itself)";
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
        return " (it ran out of resources, or a kernel crashed)";
    default:
        return "";
    }
}

vx_status device_check(const struct device *device, cl_int error, const char *action,
                       struct diag *diag)
{
    if (error == CL_SUCCESS)
        return VX_SUCCESS;
    if (error == CL_OUT_OF_HOST_MEMORY || error == CL_MEM_OBJECT_ALLOCATION_FAILURE)
        return diag_error(diag, VX_ERROR_NO_MEMORY, "%s failed to %s: out of memory",
                          device->info->name, action);
    return diag_error(diag, VX_ERROR_NO_RESOURCES, "%s failed to %s: OpenCL error %d%s",
                      device->info->name, action, error, cause_of(error));
}

vx_status device_require_files(const struct device *device, enum spare_files count,
                               struct diag *diag)
{
    int files[FILES_TO_COMPILE], opened = 0, cause = 0;
    while (device->pocl_cache && opened < (int)count && !cause) {
        files[opened] = open("/", O_PATH | O_CLOEXEC);
        cause = files[opened] < 0 ? errno : 0;
        opened += !cause;
    }
    while (opened > 0)
        close(files[--opened]);
    if (cause != EMFILE && cause != ENFILE)
        return VX_SUCCESS;
    return diag_error(diag, VX_ERROR_NO_RESOURCES, "%s cannot %s a kernel: %s", device->info->name,
                      count == FILES_TO_LOAD ? "load" : "compile", strerror(cause));
}

vx_status device_allocate(struct device *device, size_t size, void *host, struct diag *diag,
                          cl_mem *out)
{
    if (size > device->max_buffer_size)
        return diag_error(diag, VX_ERROR_NO_MEMORY,
                          "%s cannot hold a buffer of %zu bytes; its limit is %" PRIu64,
                          device->info->name, size, device->max_buffer_size);
    cl_int error;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0);
    *out = clCreateBuffer(device->context, flags, size, host, &error);
    return device_check(device, error, "allocate a buffer", diag);
}
