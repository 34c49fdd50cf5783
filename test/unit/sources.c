/* Every .cl file compiles on the device under both schedules, whether or not a test runs it. */

#include <string.h>

#include "cl/opencl.h"
#include "functions.h"
#include "support/files.h"

extern const char cl_source_pocl_builtins[];

/* In an order that compiles, which the folder does not give. */
static const char *const prelude[] = {
    "base",    "rounding", "lanes_scalar", "lanes_vector", "lanes",       "formula",  "interleave",
    "samples", "strips",   "tiles",        "columns",      "pairs",       "border",   "dealt",
    "fetch",   "reduce",   "contraction",  "dense_strips", "dense_tiles", "depthwise"};

TEST(no_prelude_file_is_left_out)
{
    assert_int_equal(count_files(source_path("lib/emit/prelude/*.cl")), ARRAY_COUNT(prelude));
}

/* All files go into one program, since starting the compiler is most of the cost. */
static const char *all_sources(const struct device *device, const char *schedule)
{
    struct text source = {0};
    text_printf(&source, "#define DEVICE_CPU %d\n%s", !device->info->is_gpu, schedule);
    text_printf(&source,
                "#define BORDER_REPLICATE 0\n#define BORDER_CONSTANT 1\n#define BORDER_MIRROR 2\n");
    for (int i = 0; i < 5; i++)
        text_printf(&source, "#define CONSTANT_%d 1\n", i);
    text_printf(
        &source,
        "#define CONTRACT_MAX 3\n#define CONTRACTION CONTRACT_MAX\n#define FACTOR f32\n#define FACTOR_IS_FLOAT 1\n#define PANEL_COLUMNS 16\n#define HAS_ALIGNED_INPUT 1\n");
    for (size_t i = 0; i < ARRAY_COUNT(prelude); i++)
        text_printf(
            &source, "%s",
            read_file(source_path(scratch_printf("lib/emit/prelude/%s.cl", prelude[i])), NULL));
    text_printf(&source, "#undef local\n"); /* a strip's is private, but not a whole kernel's */
    for (const char *const *text = cl_sources; *text; text++)
        text_printf(&source, "%s", *text);

    char *string = text_take(&source);
    defer(free, string);
    return string;
}

TEST(every_file_compiles_and_no_two_clash)
{
    struct diag diag = {0};
    struct device *device = NULL;
    if (device_open(NULL, &diag, &device) != VX_SUCCESS)
        FAIL("%s", text_string(&diag.message));

    static const char *const definitions[] = {
        "#define SCHEDULE_GPU 0\n",
        "#define SCHEDULE_GPU 1\n#define TILE_WIDTH 8\n#define TILE_HEIGHT 8\n#define PAIRS\n",
    };
    for (size_t i = 0; i < ARRAY_COUNT(definitions); i++) {
        const char *texts[] = {device->pocl_cache ? cl_source_pocl_builtins : "",
                               all_sources(device, definitions[i])};
        cl_program program = clCreateProgramWithSource(device->context, 2, texts, NULL, NULL);
        cl_int error = clCompileProgram(program, 1, &device->id, "-cl-std=CL1.2 -w -D_OPENCL_H_", 0,
                                        NULL, NULL, NULL, NULL);
        char *log = scratch_alloc(1 << 16);
        clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 1 << 16, log, NULL);
        clReleaseProgram(program);
        if (error != CL_SUCCESS)
            FAIL("%s", log);
    }
}

TEST(a_failed_build_shows_the_drivers_log_with_the_real_file)
{
    struct diag diag = {0};
    struct device *device = NULL;
    struct program program;
    if (device_open(NULL, &diag, &device) != VX_SUCCESS)
        FAIL("%s", text_string(&diag.message));
    const char *source = "#line 7 \"kernels/broken.cl\"\nkernel void broken() { no_such_name; }\n";
    assert_int_equal(program_get(device, source, NULL, &diag, &program), VX_ERROR_NO_RESOURCES);

    const char *message = scratch_printf("%s", text_string(&diag.message));
    diag_free(&diag);
    assert_contains(message, "failed to build a kernel");
    if (!strstr(device->info->platform, "NVIDIA")) /* whose compiler ignores #line */
        assert_contains(message, "kernels/broken.cl:7");
    assert_contains(message, "no_such_name");
}
