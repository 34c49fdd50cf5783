#include "cl/opencl.h"

#include <string.h>
#include <xxhash.h>

#include "cl/cache.h"

static const char *build_options(const struct device *device)
{
    /* Some drivers print a count of warnings to stderr, which is not ours to write on. */
    return device->info->rounds_correctly
               ? "-cl-std=CL1.2 -w -cl-fp32-correctly-rounded-divide-sqrt"
               : "-cl-std=CL1.2 -w";
}

static void make_key(const struct device *device, const char *source, uint64_t key[2])
{
    const char *options = build_options(device);
    uint64_t seed = XXH3_64bits(device->identity, strlen(device->identity));
    seed = XXH3_64bits_withSeed(options, strlen(options), seed);
    XXH128_hash_t hash = XXH3_128bits_withSeed(source, strlen(source), seed);
    key[0] = hash.high64;
    key[1] = hash.low64;
}

static cl_int build(const struct device *device, cl_program program)
{
    return clBuildProgram(program, 1, &device->id, build_options(device), NULL, NULL);
}

static cl_program load(const struct device *device, const uint64_t key[2])
{
    size_t size;
    unsigned char *binary = cache_load(key, &size);
    if (!binary)
        return NULL;
    cl_program program = clCreateProgramWithBinary(device->context, 1, &device->id, &size,
                                                   (const unsigned char **)&binary, NULL, NULL);
    if (program && build(device, program) != CL_SUCCESS) {
        clReleaseProgram(program);
        program = NULL;
    }
    free(binary);
    return program;
}

static void store(cl_program program, const uint64_t key[2])
{
    size_t size = 0;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL) || size == 0)
        return;
    unsigned char *binary = malloc(size);
    if (binary && !clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))
        cache_store(key, binary, size);
    free(binary);
}

static vx_status report_build_log(const struct device *device, cl_program program, cl_int error,
                                  struct diag *diag)
{
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(1, size + 1);
    if (!log)
        return diag_no_memory(diag);
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    diag_report(diag, VX_ERROR_NO_RESOURCES, "%s failed to build a kernel (OpenCL error %d):\n%s",
                device->info->name, error, log);
    free(log);
    return VX_ERROR_NO_RESOURCES;
}

static vx_status compile(const struct device *device, const char *source, struct diag *diag,
                         struct program *program)
{
    cl_int error;
    program->handle = clCreateProgramWithSource(device->context, 1, &source, NULL, &error);
    if (error != CL_SUCCESS)
        return device_check(device, error, "create a program", diag);

    error = build(device, program->handle);
    if (error != CL_SUCCESS) {
        vx_status status = report_build_log(device, program->handle, error, diag);
        clReleaseProgram(program->handle);
        return status;
    }
    store(program->handle, program->key);
    return VX_SUCCESS;
}

static vx_status find_or_build(struct device *device, const char *source, struct diag *diag,
                               struct program *program)
{
    VEC_EACH(known, device->programs) {
        if (memcmp(known->key, program->key, sizeof program->key) == 0) {
            program->handle = known->handle;
            return VX_SUCCESS;
        }
    }

    program->handle = load(device, program->key);
    vx_status status = program->handle ? VX_SUCCESS : compile(device, source, diag, program);
    if (status == VX_SUCCESS && !VEC_PUSH(device->programs, *program)) {
        clReleaseProgram(program->handle);
        return diag_no_memory(diag);
    }
    return status;
}

vx_status program_get(struct device *device, const char *source, struct diag *diag, cl_program *out)
{
    struct program program = {0};
    make_key(device, source, program.key);

    pthread_mutex_lock(&device->programs_lock);
    vx_status status = find_or_build(device, source, diag, &program);
    pthread_mutex_unlock(&device->programs_lock);
    *out = program.handle;
    return status;
}
