#include "cl/census.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cl/pocl_cache.h"
#include "cl/pocl_start.h"

#define NVIDIA_DRIVER "libnvidia-opencl.so.1"

enum {
    MAX_PLATFORMS = 16,
    VENDOR_NVIDIA = 0x10de,
    FIRST_NVIDIA_WITH_PAIRS = 9, /* Hopper, which compares two 16-bit numbers at once */
    USUAL_FLOATS = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN, /* an embedded profile may lack them */
};

static struct census census;
static struct text missing; /* see device_missing() */
static bool has_seen_nvidia;

/* The answers about one device. The first question that fails is remembered. */
struct inquiry {
    cl_platform_id platform;
    cl_device_id id;
    cl_int error;
    struct text identity;
};

static void ask(struct inquiry *inquiry, cl_device_info question, void *answer, size_t size)
{
    if (inquiry->error == CL_SUCCESS)
        inquiry->error = clGetDeviceInfo(inquiry->id, question, size, answer, NULL);
}

static cl_int get_text(const struct inquiry *inquiry, cl_uint question, size_t size, char *text,
                       size_t *needed)
{
    if (question == CL_PLATFORM_NAME || question == CL_PLATFORM_VERSION)
        return clGetPlatformInfo(inquiry->platform, question, size, text, needed);
    return clGetDeviceInfo(inquiry->id, question, size, text, needed);
}

/* A driver refuses a buffer that is too small. `start` gets what fits, and the identity all. */
static void ask_text(struct inquiry *inquiry, cl_uint question, char *start, size_t capacity)
{
    size_t size = 0;
    if (inquiry->error == CL_SUCCESS)
        inquiry->error = get_text(inquiry, question, 0, NULL, &size);
    if (inquiry->error != CL_SUCCESS)
        return;
    char *text = calloc(1, size + 1);
    inquiry->error = text ? get_text(inquiry, question, size, text, NULL) : CL_OUT_OF_HOST_MEMORY;
    if (inquiry->error == CL_SUCCESS) {
        text_printf(&inquiry->identity, "%s\n", text);
        (void)snprintf(start, capacity, "%s", text);
    }
    free(text);
}

/* They are optional in the embedded profile alone. */
static bool has_64_bit_integers(const struct inquiry *device)
{
    char profile[sizeof "EMBEDDED_PROFILE"] = "";
    struct inquiry inquiry = {.platform = device->platform, .id = device->id};
    ask_text(&inquiry, CL_DEVICE_PROFILE, profile, sizeof profile);
    bool is_embedded = strcmp(profile, "EMBEDDED_PROFILE") == 0;
    if (is_embedded)
        ask_text(&inquiry, CL_DEVICE_EXTENSIONS, NULL, 0);
    bool has_them = !is_embedded || strstr(text_string(&inquiry.identity), "cles_khr_int64");
    text_free(&inquiry.identity);
    return has_them;
}

/* Returns why the device cannot run our kernels, or NULL. */
static const char *introduce(struct inquiry *inquiry, rvx_device_info_t *info)
{
    char version[sizeof "OpenCL 1.2"] = "";
    cl_bool is_available = CL_TRUE, has_compiler = CL_TRUE, is_little_endian = CL_TRUE;
    cl_device_fp_config floats = USUAL_FLOATS;
    ask_text(inquiry, CL_PLATFORM_VERSION, NULL, 0);
    ask_text(inquiry, CL_DEVICE_NAME, info->name, sizeof info->name);
    ask_text(inquiry, CL_DEVICE_VERSION, version, sizeof version);
    ask_text(inquiry, CL_DRIVER_VERSION, info->driver, sizeof info->driver);
    ask(inquiry, CL_DEVICE_AVAILABLE, &is_available, sizeof is_available);
    ask(inquiry, CL_DEVICE_COMPILER_AVAILABLE, &has_compiler, sizeof has_compiler);
    ask(inquiry, CL_DEVICE_ENDIAN_LITTLE, &is_little_endian, sizeof is_little_endian);
    ask(inquiry, CL_DEVICE_SINGLE_FP_CONFIG, &floats, sizeof floats);
    info->keeps_denormals = (floats & CL_FP_DENORM) != 0;
    info->rounds_correctly = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;

    if (strcmp(version, "OpenCL 1.0") == 0 || strcmp(version, "OpenCL 1.1") == 0)
        return "it does not have OpenCL 1.2";
    if (!is_available)
        return "its driver says that it is not available";
    if (!has_compiler)
        return "its driver has no compiler";
    if (!has_64_bit_integers(inquiry))
        return "it is an embedded-profile device without 64-bit integers";
    if ((floats & USUAL_FLOATS) != USUAL_FLOATS)
        return "its floats do not round to nearest, or lack NaN";
    return is_little_endian ? NULL : "it is big-endian";
}

static void describe(struct inquiry *inquiry, struct device *device, rvx_device_info_t *info)
{
    cl_device_type type = 0;
    cl_uint vendor = 0, generation = 0;
    size_t max_items[16] = {0};

    ask(inquiry, CL_DEVICE_TYPE, &type, sizeof type);
    ask(inquiry, CL_DEVICE_VENDOR_ID, &vendor, sizeof vendor);
    ask(inquiry, CL_DEVICE_MAX_COMPUTE_UNITS, &info->compute_units, sizeof(cl_uint));
    ask(inquiry, CL_DEVICE_GLOBAL_MEM_SIZE, &info->memory, sizeof(cl_ulong));
    ask(inquiry, CL_DEVICE_MAX_MEM_ALLOC_SIZE, &device->max_buffer_size, sizeof(cl_ulong));
    ask(inquiry, CL_DEVICE_LOCAL_MEM_SIZE, &device->local_memory, sizeof(cl_ulong));
    ask(inquiry, CL_DEVICE_MAX_WORK_ITEM_SIZES, max_items, sizeof max_items);
    if (vendor == VENDOR_NVIDIA) /* another's driver for such a GPU may not know the question */
        clGetDeviceInfo(inquiry->id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, sizeof generation,
                        &generation, NULL);

    info->is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    device->shares_memory = type & CL_DEVICE_TYPE_CPU;
    device->finish_reports_faults = device->makes_ptx = vendor == VENDOR_NVIDIA;
    device->has_pairs = vendor != VENDOR_NVIDIA || generation >= FIRST_NVIDIA_WITH_PAIRS;
    memcpy(device->max_group_size, max_items, sizeof device->max_group_size);
    has_seen_nvidia |= vendor == VENDOR_NVIDIA;
}

static void add_device(cl_platform_id platform, cl_device_id id)
{
    rvx_device_info_t *info = &census.infos[census.count];
    struct device *device = &census.devices[census.count];
    *info = (rvx_device_info_t){.index = census.count, .name = "a device"};
    *device = (struct device){.info = info, .platform = platform, .id = id};

    struct inquiry inquiry = {.platform = platform, .id = id};
    ask_text(&inquiry, CL_PLATFORM_NAME, info->platform, sizeof info->platform);
    const char *flaw = introduce(&inquiry, info);
    describe(&inquiry, device, info);
    if (!flaw && (inquiry.error != CL_SUCCESS || inquiry.identity.failed))
        flaw = "its driver fails to describe it";

    if (flaw) {
        text_printf(&missing, "\n%s is left out, because %s", info->name, flaw);
        text_free(&inquiry.identity);
    } else {
        device->identity = text_take(&inquiry.identity);
        device->pocl_cache = pocl_cache_find(info->platform);
        census.count++;
    }
}

static void add_platform(cl_platform_id platform)
{
    cl_device_id ids[MAX_DEVICES];
    cl_uint count = 0;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count) == CL_SUCCESS) {
        for (cl_uint i = 0; i < count && i < MAX_DEVICES && census.count < MAX_DEVICES; i++)
            add_device(platform, ids[i]);
        return;
    }
    char name[sizeof census.infos->platform] = "";
    struct inquiry inquiry = {.platform = platform};
    ask_text(&inquiry, CL_PLATFORM_NAME, name, sizeof name);
    text_free(&inquiry.identity);
    text_printf(&missing, "\nthe driver '%s' is installed, but offers no device", name);
    char *cache = pocl_cache_find(name);
    if (cache)
        text_printf(&missing,
                    "; it needs to write to its cache, '%s', which POCL_CACHE_DIR can move", cache);
    free(cache);
}

static void take_census(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS; i++)
        add_platform(platforms[i]);
}

static void start_drivers(void)
{
    census.runnable = pocl_start(take_census);
}

struct census *census_get(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_drivers);
    return &census;
}

/* Containers are commonly given NVIDIA's libraries, but not the file that registers them. */
static void look_for_nvidia(void)
{
    void *driver = has_seen_nvidia ? NULL : dlopen(NVIDIA_DRIVER, RTLD_LAZY);
    if (!driver)
        return;
    dlclose(driver);

    const char *folder = getenv("OCL_ICD_VENDORS");
    folder = folder && *folder ? folder : "/etc/OpenCL/vendors";
    struct text file = {0};
    text_printf(&file, "%s%snvidia.icd", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    if (access(text_string(&file), F_OK) == 0)
        text_printf(&missing, "\nNVIDIA's driver finds no GPU; see what nvidia-smi says");
    else if (errno == ENOENT) /* and not a variable that names a single driver */
        text_printf(&missing,
                    "\nNVIDIA's driver is installed, but has no .icd file; write the line %s to %s",
                    NVIDIA_DRIVER, text_string(&file));
    text_free(&file);
}

const char *device_missing(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    census_get();
    pthread_once(&once, look_for_nvidia);
    const char *lines = text_string(&missing);
    return *lines ? lines + 1 : lines;
}
