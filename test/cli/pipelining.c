/* Queues on a device with memory of its own, and the sample. test/api has the rest. */
#include <string.h>

#include "cli/mock.h"

#define ALL_GOOD "GGGGGGGGGGGG"

static struct outcome run_queued_not(void)
{
    return run_program((const char *[]){build_path("mock/queued_not"), NULL}, "");
}

/* The driver lets no frame end until four are under way. */
TEST(queued_frames_overlap_and_download_early_with_one_kernel)
{
    static const char *const devices[] = {"", "lazy", "nvidia", "nvidia lazy", "cpu", "cpu lazy"};
    use_mock();
    scratch_setenv("MOCK_COUNT", "1");
    scratch_setenv("MOCK_CROWD", "4");
    for (size_t i = 0; i < ARRAY_COUNT(devices); i++) {
        scratch_setenv("MOCK_DEVICE", devices[i]);
        struct outcome outcome = run_queued_not();
        assert_exit(outcome, 0);
        assert_string_equal(outcome.out, ALL_GOOD);
        assert_int_equal(counted(outcome, "in flight"), 4);
        assert_int_equal(counted(outcome, "kernels"), 1);
        assert_int_equal(counted(outcome, "copies"), 0);
        assert_int_equal(counted(outcome, "blocking reads"), 0);
        if (!strstr(devices[i], "cpu"))
            assert_in_range(counted(outcome, "barriers"), 3, 11);
    }
}

static void fail_each_in_turn(const char *variable, const char *device, bool must_show)
{
    use_mock();
    scratch_setenv("MOCK_DEVICE", device);
    for (int turn = 1;; turn++) {
        scratch_setenv(variable, scratch_printf("%d", turn));
        struct outcome outcome = run_queued_not();
        if (!strstr(outcome.err, "mock: "))
            break;
        assert_null(strchr(outcome.out, 'W'));
        assert_exit(outcome, strcmp(outcome.out, ALL_GOOD) != 0);
        if (must_show)
            assert_contains(outcome.out, "F");
    }
}

TEST(a_command_that_aborts_fails_its_frame)
{
    fail_each_in_turn("MOCK_ABORT", "lazy", true);
    fail_each_in_turn("MOCK_ABORT", "nvidia lazy", true);
}

TEST(no_failed_call_passes_a_wrong_frame_or_blocks_a_dequeue)
{
    fail_each_in_turn("MOCK_FAIL", "nvidia lazy", false);
}

TEST(the_sample_gets_the_same_frames_both_ways)
{
    struct outcome outcome = run_program(
        (const char *[]){build_path("samples/pipelining"), "9", "67", "20", "8", NULL}, "");
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "9 of 9 frames are equal");
}
