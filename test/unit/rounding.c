/* Division and square root for a device whose own are loose, against the host's, which IEEE 754
 * defines. */
#include <math.h>
#include <string.h>

#include "cl/opencl.h"
#include "support/openvx.h"
#include "support/random.h"

extern const char cl_source_prelude_base[], cl_source_prelude_rounding[];

enum {
    COUNT = 1 << 18
};

union number {
    uint32_t bits;
    float real;
};

/* Each pair becomes its quotient, and the root of its first. */
static void work_on_device(union number (*pairs)[2], bool is_cpu)
{
    const char *source = scratch_printf(
        "#define LOOSE_ROUNDING\n#define DEVICE_CPU %d\n%s%s"
        "kernel void work(global float2 *pairs) {\n"
        "    float2 p = pairs[get_global_id(0)];\n"
        "    pairs[get_global_id(0)] = (float2)(float_divide(p.x, p.y), float_root(p.x));\n"
        "}\n",
        is_cpu, cl_source_prelude_base, cl_source_prelude_rounding);
    struct diag diag = {0};
    struct device *device = NULL;
    struct program program = {0};
    if (device_open(NULL, &diag, &device) || program_get(device, source, NULL, &diag, &program))
        FAIL("%s", text_string(&diag.message));

    size_t count = COUNT, size = COUNT * sizeof *pairs;
    cl_kernel kernel = clCreateKernel(program.handle, "work", NULL);
    cl_mem memory = clCreateBuffer(device->context, CL_MEM_COPY_HOST_PTR, size, pairs, NULL);
    assert_int_equal(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory), CL_SUCCESS);
    assert_int_equal(
        clEnqueueNDRangeKernel(device->queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL),
        CL_SUCCESS);
    assert_int_equal(
        clEnqueueReadBuffer(device->queue, memory, CL_TRUE, 0, size, pairs, 0, NULL, NULL),
        CL_SUCCESS);
    clReleaseMemObject(memory);
    clReleaseKernel(kernel);
}

/* Zeros, denormals, infinities and NaNs are common, and so are short numbers, which give ties. */
static uint32_t random_bits(struct rng *rng)
{
    uint32_t fraction = rng_extreme(rng, 0, 0x7fffff);
    if (rng_int(rng, 0, 1))
        fraction &= UINT32_MAX << rng_int(rng, 0, 23);
    return (uint32_t)rng_int(rng, 0, 1) << 31 | (uint32_t)rng_extreme(rng, 0, 255) << 23 | fraction;
}

static bool is_same(union number actual, float expected)
{
    return isnan(expected) ? isnan(actual.real)
                           : actual.bits == (union number){.real = expected}.bits;
}

static void check_rounding(bool is_cpu)
{
    union number(*given)[2] = scratch_alloc(COUNT * sizeof *given);
    union number(*results)[2] = scratch_alloc(COUNT * sizeof *results);
    struct rng rng = {1};
    for (int i = 0; i < 2 * COUNT; i++)
        given[i / 2][i % 2].bits = random_bits(&rng);
    work_on_device(memcpy(results, given, COUNT * sizeof *given), is_cpu);

    for (int i = 0; i < COUNT; i++) {
        float a = given[i][0].real, b = given[i][1].real;
        if (!is_same(results[i][0], a / b))
            FAIL("%a / %a gave %a", a, b, results[i][0].real);
        if (!is_same(results[i][1], sqrtf(a)))
            FAIL("the root of %a gave %a", a, results[i][1].real);
    }
}

TEST(every_result_in_integers_is_correctly_rounded)
{
    check_rounding(false);
}

TEST(every_result_in_doubles_is_correctly_rounded)
{
    check_rounding(true);
}
