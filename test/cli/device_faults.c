/* Drivers that are missing, unfit or failing, and caches that cannot be used. */
#include <string.h>
#include <unistd.h>

#include "cli/mock.h"

#define NO_ICD \
    "NVIDIA's driver is installed, but has no .icd file; write the line libnvidia-opencl.so.1 to "

/* Large enough to be pinned. The golden holds only if every copy and the launch took place. */
static void write_negation(void)
{
    enum {
        SIZE = 512 * 512
    };
    char *bytes = scratch_alloc(SIZE);
    write_file("in", memset(bytes, 0x0f, SIZE), SIZE);
    write_file("golden", memset(bytes, 0xf0, SIZE), SIZE);
    write_text("t.gdf", "data a = image:512,512,U008:read,in\n"
                        "data b = image:512,512,U008:compare,golden\nnode not a b\n");
}

/* Any library will do, since it is only looked for. */
static void install_nvidia(void)
{
    assert_int_equal(symlink(build_path("mock/libmock.so"), temp_path("libnvidia-opencl.so.1")), 0);
    scratch_setenv("LD_LIBRARY_PATH", temp_folder());
}

TEST(with_no_driver_it_says_what_to_install)
{
    use_mock();
    write_negation();
    assert_int_equal(unlink(temp_path("vendors/mock.icd")), 0);
    assert_fails(RUNVX("t.gdf"), 4, "install your GPU's OpenCL driver, or pocl-opencl-icd");
    assert_fails(RUNVX("devices"), 4, "no OpenCL device found");
    assert_contains(OUTPUT_OF(4, "test"), "no OpenCL device found");

    install_nvidia();
    assert_fails(RUNVX("t.gdf"), 4, scratch_printf(NO_ICD "%s\n", temp_path("vendors/nvidia.icd")));
    write_text("vendors/nvidia.icd", "libnothing.so");
    assert_fails(RUNVX("t.gdf"), 4, "NVIDIA's driver finds no GPU");
}

TEST(an_unregistered_nvidia_driver_is_named_to_whoever_looks_for_a_gpu)
{
    use_mock();
    write_negation();
    install_nvidia();
    scratch_setenv("MOCK_DEVICE", "cpu");
    assert_fails(RUNVX("devices"), 0, NO_ICD);
    assert_fails(RUNVX("--device", "gpu", "t.gdf"), 2, NO_ICD);
    assert_fails(RUNVX("-affinity:GPU", "t.gdf"), 0, NO_ICD);
    assert_string_equal(RUNVX("t.gdf").err, "");
    scratch_setenv("MOCK_DEVICE", "nvidia");
    assert_string_equal(RUNVX("devices").err, "");
}

TEST(a_device_that_cannot_serve_is_left_out_with_the_reason)
{
    static const char *const rows[][2] = {
        {"old", "Dud is left out, because it does not have OpenCL 1.2"},
        {"busy", "Dud is left out, because its driver says that it is not available"},
        {"no-compiler", "Dud is left out, because its driver has no compiler"},
        {"big-endian", "Dud is left out, because it is big-endian"},
        {"crude", "Dud is left out, because its floats do not round to nearest, or lack NaN"},
        {"embedded", "because it is an embedded-profile device without 64-bit integers"},
        {"none", "the driver 'Mock' is installed, but offers no device"},
    };
    use_mock();
    write_negation();
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        scratch_setenv("MOCK_DEVICE", rows[i][0]);
        assert_fails(RUNVX("t.gdf"), 4, rows[i][1]);
    }
}

TEST(an_embedded_device_with_64_bit_integers_serves)
{
    use_mock();
    write_negation();
    scratch_setenv("MOCK_DEVICE", "embedded int64 loose flushing");
    assert_exit(RUNVX("t.gdf"), 0);
}

TEST(a_loose_device_divides_in_integers)
{
    use_mock();
    write_negation();
    assert_null(strstr(OUTPUT_OF(0, "explain", "--source", "t.gdf"), "#define LOOSE_ROUNDING"));
    scratch_setenv("MOCK_DEVICE", "loose");
    assert_contains(OUTPUT_OF(0, "explain", "--source", "t.gdf"), "#define LOOSE_ROUNDING");
    assert_contains(OUTPUT_OF(0, "devices"), "does them in integers");
}

TEST(a_flushing_device_refuses_arithmetic_on_floats)
{
#define FLOATS "tensor:1,{4},FLOAT32,0"
    use_mock();
    scratch_setenv("MOCK_DEVICE", "flushing");
    assert_fails(RUNVX("node", "tensor_add", FLOATS, FLOATS, "!SATURATE", FLOATS), 4,
                 "is FLOAT32, and the device flushes denormals to zero, so its results could "
                 "differ from other devices'; choose another device");
    assert_fails(RUNVX("node", "org.runvx.reduce", "tensor:1,{4},INT16,8", "!REDUCE_PROD",
                       "scalar:INT32,0", "tensor:1,{1},INT16,8"),
                 4, "is multiplied in floats, and the device flushes");
    assert_exit(RUNVX("node", "copy", FLOATS, FLOATS), 0);
#define WARP(image) RUNVX("node", "warp_affine", image, "matrix:FLOAT32,2,3", "!BILINEAR", image)
    assert_fails(WARP("image:8,8,F032"), 4, "is blended in floats, and the device flushes");
    assert_exit(WARP("image:8,8,RGB2"), 0);
    assert_contains(OUTPUT_OF(0, "devices"), "refuses arithmetic on floats");
}

TEST(a_long_name_is_cut_and_not_lost)
{
    use_mock();
    scratch_setenv("MOCK_DEVICE", "wordy");
    assert_contains(OUTPUT_OF(0, "devices"), scratch_printf("gpu  Dud%252s\n", ""));
}

TEST(a_limit_is_kept_to_or_named)
{
    use_mock();
    write_negation();
    scratch_setenv("MOCK_KERNEL", "tiny");
    assert_exit(RUNVX("t.gdf"), 0);
    scratch_setenv("MOCK_KERNEL", "greedy");
    assert_fails(RUNVX("t.gdf"), 4, "needs 32769 bytes of local memory, and Dud has 32768");
    scratch_setenv("MOCK_KERNEL", "fussy");
    assert_fails(RUNVX("t.gdf"), 2, "requires work-groups of 7x7x7, and gets ");
    scratch_setenv("MOCK_KERNEL", NULL);
    assert_fails(RUNVX("node", "not", "image:9000,9000,U008", "image:9000,9000,U008"), 4,
                 "bytes; its limit is 67108864");
}

/*
 * Fails each call or command in turn. The golden holds, so any other run than a pass or a device's
 * fault has believed wrong data. Returns all that the failed runs said.
 */
static const char *fail_each(const char *variable, bool starts_cold)
{
    const char *said = "";
    for (int turn = 1;; turn++) {
        scratch_setenv(variable, scratch_printf("%d", turn));
        if (starts_cold)
            scratch_setenv("RUNVX_CACHE_DIR", temp_path(scratch_printf("cache-%d", turn)));
        struct outcome outcome = RUNVX("t.gdf");
        if (!strstr(outcome.err, "mock: ")) {
            assert_exit(outcome, 0);
            return said;
        }
        if (outcome.status == 0)
            continue;
        assert_fails(outcome, 4, "error: ");
        assert_null(strstr(outcome.out, "MATCHED"));
        said = scratch_printf("%s%s", said, outcome.err);
    }
}

TEST(any_call_may_fail)
{
    static const char *const messages[] = {
        "fails to describe it",      "Dud failed to start", "create a program",
        "):\nthe build log",         "create a kernel",     "describe a kernel",
        "allocate a buffer",         "write a buffer",      "clear a buffer",
        "take a kernel's arguments", "launch a kernel",     "mock: finish",
        "mock: event_info",          "read a buffer",
    };
    use_mock();
    write_negation();
    scratch_setenv("MOCK_DEVICE", "lazy");
    const char *said = fail_each("MOCK_FAIL", true);
    for (size_t i = 0; i < ARRAY_COUNT(messages); i++)
        assert_contains(said, messages[i]);
}

TEST(a_cached_program_that_is_refused_is_built_again)
{
    use_mock();
    write_negation();
    scratch_setenv("MOCK_DEVICE", "cpu");
    assert_exit(RUNVX("t.gdf"), 0);
    const char *said = fail_each("MOCK_FAIL", false);
    assert_contains(said, "launch a kernel");
    assert_null(strstr(said, "mock: from_binary"));
    assert_null(strstr(said, "mock: build"));
}

TEST(any_command_may_fail_after_it_was_accepted)
{
    static const char *const devices[] = {"", "nvidia"};
    use_mock();
    write_negation();
    for (size_t i = 0; i < ARRAY_COUNT(devices); i++) {
        scratch_setenv("MOCK_DEVICE", devices[i]);
        const char *said = fail_each("MOCK_ABORT", false);
        assert_contains(said, "mock: write_buffer");
        assert_contains(said, "mock: fill_buffer");
        assert_contains(said, "mock: launch");
    }
}

/* Under this policy a run polls a CPU device. The mock crashes if that is all that it does. */
TEST(a_polled_command_is_flushed_and_waited_for)
{
    use_mock();
    write_negation();
    scratch_setenv("MOCK_DEVICE", "cpu");
    assert_exit(run_shell_script("chrt --batch 0 \"$@\" t.gdf"), 0);
}

TEST(a_failed_device_records_no_golden)
{
    use_mock();
    write_negation();
    write_text("golden", "old");
    scratch_setenv("MOCK_ABORT", "3");
    assert_fails(RUNVX("--update", "t.gdf"), 4, "or a kernel crashed");
    assert_file_text("golden", "old");
}

/* The mock crashes on a binary that is not its own. */
TEST(a_shared_or_damaged_cache_changes_nothing)
{
    use_mock();
    write_negation();
    assert_exit(run_shell_script("\"$@\" t.gdf & \"$@\" t.gdf && wait $! || exit\n"
                                 "sed -i s/binary/BINARY/ cache/*.bin && \"$@\" t.gdf &&\n"
                                 "grep binary cache/*.bin"),
                0);
}

TEST(a_run_needs_no_cache_that_it_can_write_to)
{
    write_text("t.gdf", NOT);
    write_text("file", "");
    scratch_setenv("XDG_CACHE_HOME", temp_path("file/cache"));
    scratch_setenv("POCL_CACHE_DIR", NULL);
    scratch_setenv("TMPDIR", temp_folder());
    assert_exit(RUNVX("devices"), 0);
    use_mock();
    scratch_setenv("RUNVX_CACHE_DIR", NULL);
    assert_exit(RUNVX("t.gdf"), 0);
}
