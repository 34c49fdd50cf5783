#include "cl/opencl.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_PLATFORMS = 16,
    MAX_DEVICES = 64,
    VENDOR_NVIDIA = 0x10de,
};

static struct {
    pthread_mutex_t lock;
    pthread_once_t listed;
    int count;
    rvx_device_info_t infos[MAX_DEVICES];
    struct device devices[MAX_DEVICES];
} all = {.lock = PTHREAD_MUTEX_INITIALIZER, .listed = PTHREAD_ONCE_INIT};

/* NVIDIA's GPUs compare 16-bit pairs from Hopper on. Other drivers do not know the question. */
static bool has_pairs(cl_device_id id)
{
    cl_uint generation = 0;
    return clGetDeviceInfo(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof generation,
                           &generation, NULL) != CL_SUCCESS ||
           generation >= 9;
}

static void describe(cl_platform_id platform, struct device *device, rvx_device_info_t *info)
{
    cl_device_id id = device->id;
    cl_device_type type = 0;
    cl_uint vendor = 0;
    cl_device_fp_config floats = 0;
    cl_ulong max_buffer_size = 0;
    size_t max_items[16] = {1, 1};

    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof info->platform, info->platform, NULL);
    clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof info->name, info->name, NULL);
    clGetDeviceInfo(id, CL_DRIVER_VERSION, sizeof info->driver, info->driver, NULL);
    clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(id, CL_DEVICE_VENDOR_ID, sizeof vendor, &vendor, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), &info->compute_units, NULL);
    clGetDeviceInfo(id, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &info->memory, NULL);
    clGetDeviceInfo(id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), &max_buffer_size, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof max_items, max_items, NULL);

    info->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    info->keeps_denormals = (floats & CL_FP_DENORM) != 0;
    info->rounds_correctly = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    device->info = info;
    device->shares_memory = type & CL_DEVICE_TYPE_CPU;
    device->finish_reports_faults = vendor == VENDOR_NVIDIA;
    device->has_pairs = has_pairs(id);
    device->max_buffer_size = max_buffer_size;
    memcpy(device->max_group_size, max_items, sizeof device->max_group_size);
}

static void list_devices(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        return;

    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint count = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count))
            continue;
        for (cl_uint d = 0; d < count && all.count < MAX_DEVICES; d++, all.count++) {
            all.infos[all.count].index = all.count;
            all.devices[all.count].id = ids[d];
            describe(platforms[p], &all.devices[all.count], &all.infos[all.count]);
        }
    }
}

vx_status device_list(struct diag *diag, const rvx_device_info_t **devices, int *count)
{
    pthread_once(&all.listed, list_devices);
    *devices = all.infos;
    *count = all.count;
    if (all.count == 0)
        return diag_error(diag, VX_ERROR_NO_RESOURCES,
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
    for (int i = 0; i < all.count; i++) {
        if (matches(&all.infos[i], selector))
            return &all.devices[i];
    }
    return NULL;
}

static vx_status reject_selector(const char *selector, struct diag *diag)
{
    struct text choices = {0};
    for (int i = 0; i < all.count; i++)
        text_printf(&choices, "%s%d (%s)", text_list_separator(i, all.count), i, all.infos[i].name);
    diag_report(diag, VX_ERROR_INVALID_VALUE, "no OpenCL device matches '%s'; choose %s", selector,
                text_string(&choices));
    text_free(&choices);
    return VX_ERROR_INVALID_VALUE;
}

static char *identify(const struct device *device)
{
    cl_platform_id platform = NULL;
    char platform_version[512] = "", device_version[512] = "";
    clGetDeviceInfo(device->id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version, platform_version,
                      NULL);
    clGetDeviceInfo(device->id, CL_DEVICE_VERSION, sizeof device_version, device_version, NULL);

    struct text identity = {0};
    text_printf(&identity, "%s\n%s\n%s\n%s\n%s\n", device->info->platform, platform_version,
                device->info->name, device_version, device->info->driver);
    return text_take(&identity);
}

static vx_status start(struct device *device, struct diag *diag)
{
    cl_int error = CL_SUCCESS;
    if (!device->identity && !(device->identity = identify(device)))
        return diag_no_memory(diag);
    if (!device->context)
        device->context = clCreateContext(NULL, 1, &device->id, NULL, NULL, &error);
    if (error == CL_SUCCESS)
        device->queue =
            clCreateCommandQueue(device->context, device->id, CL_QUEUE_PROFILING_ENABLE, &error);
    if (error == CL_SUCCESS)
        pthread_mutex_init(&device->programs_lock, NULL);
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
        device = &all.devices[0];

    pthread_mutex_lock(&all.lock);
    if (!device->queue)
        status = start(device, diag);
    pthread_mutex_unlock(&all.lock);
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
    if (!schedule || !*schedule)
        schedule = device->info->is_gpu ? "gpu" : "cpu";
    bool is_gpu = strcasecmp(schedule, "gpu") == 0;
    if (!is_gpu && strcasecmp(schedule, "cpu") != 0)
        return diag_error(diag, VX_ERROR_INVALID_VALUE,
                          "RUNVX_SCHEDULE is '%s', expected cpu or gpu", schedule);

    *out = (struct target){
        .schedule = is_gpu ? SCHEDULE_GPU : SCHEDULE_CPU,
        .has_pairs = device->has_pairs,
        .compute_units = device->info->compute_units ? (int)device->info->compute_units : 1,
        .fuse = true,
    };
    return VX_SUCCESS;
}

vx_status device_check(const struct device *device, cl_int error, const char *action,
                       struct diag *diag)
{
    if (error == CL_SUCCESS)
        return VX_SUCCESS;
    if (error == CL_OUT_OF_HOST_MEMORY || error == CL_MEM_OBJECT_ALLOCATION_FAILURE)
        return diag_error(diag, VX_ERROR_NO_MEMORY, "%s failed to %s: out of memory",
                          device->info->name, action);
    return diag_error(diag, VX_ERROR_NO_RESOURCES, "%s failed to %s: OpenCL error %d",
                      device->info->name, action, error);
}

vx_status device_allocate(struct device *device, size_t size, void *host, struct diag *diag,
                          cl_mem *out)
{
    if (size > device->max_buffer_size)
        return diag_error(diag, VX_ERROR_NO_MEMORY,
                          "%s cannot hold a buffer of %zu bytes; its limit is %zu",
                          device->info->name, size, device->max_buffer_size);
    cl_int error;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (host ? CL_MEM_USE_HOST_PTR : 0);
    *out = clCreateBuffer(device->context, flags, size, host, &error);
    return device_check(device, error, "allocate a buffer", diag);
}
