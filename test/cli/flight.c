/* Frames in flight: that they overlap, and that nobody can tell. */
#include <string.h>
#include <sys/stat.h>

#include "cli/mock.h"
#include "cli/user_kernels.h"

enum {
    SIZE = 512 * 512, /* large enough to be pinned */
    FRAMES = 12,
};

#define LARGE_NOT "data a = image:512,512,U008\ndata b = image:512,512,U008\nnode not a b\n"

/* A driver that runs commands at once shows what is overwritten early, and a lazy one the rest. */
static const char *const devices[] = {"", "lazy", "nvidia", "nvidia lazy", "cpu", "cpu lazy"};

/* Frame n is all n, or all ~n. */
static char *make_clip(int frames, bool is_negated)
{
    char *bytes = scratch_alloc((size_t)frames * SIZE);
    for (int i = 0; i < frames; i++)
        memset(bytes + (size_t)i * SIZE, is_negated ? ~i : i, SIZE);
    return bytes;
}

static void write_clips(int frames)
{
    use_mock();
    write_file("in", make_clip(frames, false), (size_t)frames * SIZE);
    write_file("golden", make_clip(frames, true), (size_t)frames * SIZE);
    write_text("t.gdf", LARGE_NOT "read a in\ncompare b golden\nwrite b out\n");
}

TEST(frames_overlap_in_memory_that_does_not_grow)
{
    write_clips(2 * FRAMES);
    scratch_setenv("MOCK_COUNT", "1");
    for (size_t i = 0; i < ARRAY_COUNT(devices); i++) {
        scratch_setenv("MOCK_DEVICE", devices[i]);
        bool is_cpu = strstr(devices[i], "cpu");
        struct outcome all = RUNVX("t.gdf");
        assert_file_bytes("out", make_clip(2 * FRAMES, true), (size_t)2 * FRAMES * SIZE);
        assert_int_equal(counted(all, "in flight"), is_cpu ? 2 : 3);
        assert_int_equal(counted(all, "copies"), 0);
        assert_int_equal(counted(all, "barriers"), is_cpu ? 0 : 2 * FRAMES - 2);
        assert_int_equal(counted(all, "buffers"), counted(RUNVX("-frames:8", "t.gdf"), "buffers"));
    }
}

TEST(frames_that_move_nothing_share_their_events)
{
    use_mock();
    scratch_setenv("MOCK_COUNT", "1");
    scratch_setenv("MOCK_DEVICE", "nvidia lazy");
    struct outcome outcome = RUNVX("-frames:400", write_script(""));
    assert_in_range(counted(outcome, "in flight"), 3, 40);
    assert_in_range(counted(outcome, "markers"), 1, 200);
    assert_int_equal(counted(outcome, "buffers"), 2);
}

TEST(a_mismatch_hides_all_that_later_frames_met)
{
    write_clips(FRAMES);
    char *golden = make_clip(FRAMES, true);
    golden[5 * SIZE]++;
    write_file("golden", golden, (size_t)FRAMES * SIZE);
    write_text("t.gdf", LARGE_NOT "read a in\ncompare b golden\nwrite b out\nwrite a echo\n");
    for (size_t frames = 6; frames <= 7; frames++) {
        write_file("in", make_clip(FRAMES, false), frames * SIZE);
        for (size_t i = 0; i < ARRAY_COUNT(devices); i++) {
            scratch_setenv("MOCK_DEVICE", devices[i]);
            struct outcome outcome = RUNVX("-frames:12", "t.gdf");
            assert_fails(outcome, 1, "differs from 'golden' in frame 5");
            assert_null(strstr(outcome.err, "'in'"));
            assert_file_bytes("out", make_clip(6, true), (size_t)6 * SIZE);
            assert_file_bytes("echo", make_clip(6, false), (size_t)6 * SIZE);
        }
    }
}

TEST(a_bad_input_is_reported_after_the_frames_before_it)
{
    write_clips(FRAMES);
    assert_exit(run_shell_script("for n in 0 1 2 3 4; do\n"
                                 "  dd if=in of=in$n bs=256K skip=$n count=1 2>/dev/null\n"
                                 "done; echo short > in5"),
                0);
    write_text("t.gdf", LARGE_NOT "read a in%d\ncompare b golden\n");
    struct outcome outcome = run_shell_script("\"$@\" -v t.gdf 2>&1");
    assert_exit(outcome, 2);
    assert_contains(outcome.out, "MATCHED for b with frame#4");
    assert_contains(strstr(outcome.out, "MATCHED for b with frame#4"), "'in5'");

    write_file("in4", make_clip(1, false), SIZE);
    outcome = RUNVX("t.gdf");
    assert_fails(outcome, 1, "in frame 4");
    assert_null(strstr(outcome.err, "'in5'"));
}

/* Commands are counted in the order of their frames. */
TEST(a_late_fault_ends_the_run_at_its_own_frame)
{
    write_clips(FRAMES);
    scratch_setenv("MOCK_DEVICE", "lazy");
    int last_passed = -1;
    for (int turn = 1;; turn++) {
        scratch_setenv("MOCK_ABORT", scratch_printf("%d", turn));
        struct outcome outcome = RUNVX("-v", "-frames:7", "t.gdf");
        if (!strstr(outcome.err, "mock: "))
            break;
        assert_fails(outcome, 4, "or a kernel crashed");
        assert_null(strstr(outcome.out, "MISMATCHED"));
        int passed = 0;
        while (strstr(outcome.out, scratch_printf("MATCHED for b with frame#%d", passed)))
            passed++;
        assert_in_range(passed, last_passed < 0 ? 0 : last_passed, last_passed + 1);
        last_passed = passed;
    }
    assert_int_equal(last_passed, 6);
}

TEST(no_failed_call_passes_a_wrong_frame)
{
    write_clips(3);
    scratch_setenv("MOCK_DEVICE", "nvidia lazy");
    assert_exit(RUNVX("t.gdf"), 0);
    for (int turn = 1;; turn++) {
        scratch_setenv("MOCK_FAIL", scratch_printf("%d", turn));
        struct outcome outcome = RUNVX("t.gdf");
        assert_null(strstr(outcome.out, "MISMATCHED"));
        if (outcome.status != 0)
            assert_fails(outcome, 4, "error: ");
        if (!strstr(outcome.err, "mock: ")) {
            assert_exit(outcome, 0);
            assert_true(turn > 1);
            break;
        }
    }
}

TEST(whatever_could_show_it_runs_one_frame_at_a_time)
{
    static const char *const commands[] = {
        "cat in | \"$@\" piped.gdf",
        "\"$@\" --record-trace trace t.gdf",
        "\"$@\" -dump-profile t.gdf",
        "echo 'graph launch' | cat t.gdf - | \"$@\" shell",
    };
    write_clips(FRAMES);
    write_text("piped.gdf", LARGE_NOT "read a -\ncompare b golden\n");
    scratch_setenv("MOCK_COUNT", "1");
    for (size_t i = 0; i < ARRAY_COUNT(commands); i++) {
        struct outcome outcome = run_shell_script(commands[i]);
        assert_int_equal(counted(outcome, "in flight"), 1);
        assert_contains(outcome.out, "MATCHED for 12 frame(s)");
    }
}

TEST(a_host_kernel_runs_no_frame_beyond_the_last)
{
    use_mock();
    build_module("tell", "#include <VX/vx.h>\n#include <stdio.h>\n"
                         "static vx_status run(vx_node n, const vx_reference *p, vx_uint32 c)\n"
                         "{ return fputs(\"ran\\n\", stderr) < 0; }\n"
                         "static vx_status check(vx_node n, const vx_reference *p, vx_uint32 c,\n"
                         "                       vx_meta_format *m) { return 0; }\n"
                         "vx_status vxPublishKernels(vx_context context) {\n"
                         "  vx_kernel k = vxAddUserKernel(context, \"my.tell\",\n"
                         "      VX_KERNEL_BASE(VX_ID_USER, 0) + 1, run, 1, check, NULL, NULL);\n"
                         "  vxAddParameterToKernel(k, 0, VX_INPUT, VX_TYPE_IMAGE,\n"
                         "                         VX_PARAMETER_STATE_REQUIRED);\n"
                         "  return vxFinalizeKernel(k); }\n");
    write_text("in", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa");
    write_text("golden", "aaaaaaaaaaaaaaaabbbbbbbbaaaaaaaaaaaaaaaaaaaaaaaa");
    struct outcome outcome =
        RUNVX(write_script("import tell\nnode my.tell a\nread a in\ncompare a golden"));
    assert_fails(outcome, 1, "ran\nran\nran\n");
    assert_null(strstr(outcome.err, "ran\nran\nran\nran\n"));
}

TEST(a_later_launch_carries_on_and_an_update_records_each_frame)
{
    write_clips(FRAMES);
    write_text("golden", "");
    write_text("t.gdf", LARGE_NOT "read a in\ncompare b golden\n"
                                  "set frames 5\ngraph launch\nset frames 7\ngraph launch\n");
    scratch_setenv("MOCK_DEVICE", "lazy");
    assert_exit(RUNVX("--update", "t.gdf"), 0);
    assert_file_bytes("golden", make_clip(FRAMES, true), (size_t)FRAMES * SIZE);
    assert_contains(OUTPUT_OF(0, "t.gdf"), "MATCHED for 12 frame(s)");
}

/* Nothing ever writes to it, so opening it would never return. */
TEST(a_pipe_in_a_sequence_is_not_opened_early)
{
    use_mock();
    for (int i = 0; i < 3; i++)
        write_text(scratch_printf("in%d", i), "aaaaaaaa");
    assert_int_equal(mkfifo(temp_path("in3"), 0600), 0);
    write_text("golden", "aaaaaaaaaaaaaaaabbbbbbbb");
    write_script("read a in%d\ncompare a golden");
    assert_fails(run_shell_script("timeout 20 \"$@\" t.gdf"), 1, "in frame 2");
}

/* On the real device, with graphs that other tests compile too. */
TEST(each_frame_is_seen_as_it_was)
{
    write_text("in", "aaaaaaaabbbbbbbbccccccccddddddddeeeeeeeeffffffff");
    write_text("t.gdf", IMAGES "data d = delay:a,2\n"
                               "data late = image:4,2,U008\n"
                               "data whole = image:4,4,U008:init,{46}\n"
                               "data top = image-from-roi:whole,rect{0;0;4;2}\n"
                               "read a in\n"
                               "node not a d[0]\n"
                               "node not d[-1] late\n"
                               "graph auto-age d\n"
                               "write late late\n"
                               "write a echo\n"
                               "write whole whole\n"
                               "graph save-and-reset first\n"
                               "node not a b\n"
                               "node not b top\n"
                               "graph save-and-reset second\n"
                               "graph launch first second\n");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("echo", read_file("in", NULL));
    assert_file_text("late", "\xff\xff\xff\xff\xff\xff\xff\xff"
                             "aaaaaaaabbbbbbbbccccccccddddddddeeeeeeee");
    assert_file_text("whole", "aaaaaaaa........bbbbbbbb........cccccccc........"
                              "dddddddd........eeeeeeee........ffffffff........");
}

TEST(an_expectation_is_judged_by_its_own_frame)
{
    struct outcome outcome = RUNVX("-frames:50", write_script("expect frame * 3 < 20"));
    assert_fails(outcome, 1, "does not hold in frame 7: frame * 3 is 21");
    assert_null(strstr(outcome.err, "frame 8"));
}

TEST(an_object_from_a_handle_is_written_in_every_frame)
{
    write_text("in", "aaaaaaaabbbbbbbbccccccccdddddddd");
    write_text("t.gdf", IMAGES "data own = image-from-handle:U008,{4;2;1;4},VX_MEMORY_TYPE_HOST\n"
                               "read a in\nnode not a b\nnode not b own\nwrite own out\n");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("out", read_file("in", NULL));
}
