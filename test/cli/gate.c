/* Speed in reports, and --baseline. The mock's clock says what each launch takes. */
#include <string.h>

#include "cli/mock.h"
#include "cli/suite_kit.h"
#include "report/slowdown.h"

#define CHECKED "compare b white\nset frames 5\n"

/* With --no-fuse, each node is a launch. */
#define ONE_LAUNCH NOT CHECKED
#define THREE_LAUNCHES                                                        \
    IMAGES "data c = image:4,2,U008\ndata d = image:4,2,U008\nnode not a c\n" \
           "node not c d\nnode not d b\n" CHECKED

static void make_baseline(const char *script)
{
    use_mock();
    scratch_setenv("MOCK_TIMES", "100000 100000");
    uint8_t white[5][8];
    write_file("white", memset(white, 255, sizeof white), sizeof white);
    write_text("t.gdf", script);
    assert_exit(RUNVX("test", "--no-fuse", "--json", "old.json"), 0);
}

TEST(a_report_has_frame_times_and_each_launchs_share)
{
    make_baseline(THREE_LAUNCHES);
    assert_string_equal(json_at("old.json", "tests/0/frame_times/step"), "1");
    assert_true(strtol(json_at("old.json", "tests/0/frame_times/nanoseconds/4"), NULL, 10) > 0);
    assert_string_equal(json_at("old.json", "tests/0/speed/nanoseconds"), "300000");
    assert_contains(
        json_at("old.json", "tests/0/speed/launches/1"),
        "{\"graph\":\"\",\"launch\":1,\"parts\":[\"not d\"],\"lines\":[{\"script\":\"t.gdf\","
        "\"line\":6,\"text\":\"node not c d\"}],\"count\":1,\"nanoseconds\":100000,"
        "\"share\":0.3333");

    assert_exit(RUNVX("t.gdf", "--json", "r.json", "--no-timing"), 0);
    assert_string_equal(json_at("r.json", "tests/0/speed"), "null");
    assert_fails(RUNVX("t.gdf", "--baseline", "r.json"), 2,
                 "the baseline 'r.json' has timed none of these tests");
}

TEST(a_slower_pipeline_fails_and_the_cause_is_named)
{
    make_baseline(ONE_LAUNCH);
    write_text("t.gdf", IMAGES "data c = image:4,2,U008\nnode not b c\nnode not a b\n" CHECKED);
    assert_contains(
        OUTPUT_OF(1, "test", "--no-fuse", "--baseline", "old.json", "--json", "r.json", "--junit",
                  "j.xml"),
        "FAIL t.gdf\n"
        "    runvx: error: a frame is at least 100% slower than the baseline, and the limit is 10%: 0.2 ms, was 0.1\n"
        "    runvx: note: launch 1 (not c) takes 0.1 ms, and is new\n"
        "    t.gdf:4: note: changed in it: node not b c\n"
        "    t.gdf:3: note: also changed: data c = image:4,2,U008\n"
        "1 test(s) in ");
    assert_string_equal(json_at("r.json", "summary/failed"), "1");
    assert_string_equal(json_at("r.json", "tests/0/speed/launches/0/growth"), "0");
    assert_contains(read_file("j.xml", NULL), "<failure message=\"a frame is at least 100% slower");
    assert_contains(
        OUTPUT_OF(0, "test", "--no-fuse", "--baseline", "old.json", "--max-slowdown", "101%"),
        "OK: 1 test(s) are at most 101% slower than the baseline\n");
}

TEST(a_param_or_a_function_that_has_changed_is_named)
{
    make_baseline("param r = 4\nparam s = 1\ndef f(v) = v + 1\n" ONE_LAUNCH);
    write_text("t.gdf", "param r = 4\nparam s = 1\ndef f(v) = v + 2\n" ONE_LAUNCH);
    scratch_setenv("MOCK_TIMES", "200000 100000");
    assert_fails(RUNVX("t.gdf", "--baseline", "old.json", "--set", "r=9"), 1,
                 "t.gdf:6: note: in it: node not a b\n"
                 "t.gdf:1: note: also changed: param r = 9\n"
                 "t.gdf:3: note: also changed: def f(v) = v + 2\n");
}

TEST(a_graph_counts_as_often_as_it_runs_in_a_frame)
{
    make_baseline(ONE_LAUNCH "graph save-and-reset g\ngraph launch g\n");
    write_text("t.gdf", ONE_LAUNCH "graph save-and-reset g\ngraph launch g g g\n");
    assert_fails(RUNVX("t.gdf", "--baseline", "old.json"), 1,
                 "launch 0 of graph g (not b) takes 0.3 ms, was 0.1");
}

TEST(a_launch_that_reads_late_frames_of_an_earlier_one_is_timed)
{
    make_baseline(
        NOT "write b mid\nset frames 10\ngraph launch\nread a mid\nset frames 5:8\ngraph launch\n");
    assert_contains(OUTPUT_OF(0, "t.gdf", "--baseline", "old.json"),
                    "OK: 1 test(s) are at most 10% slower");
}

TEST(accepting_new_results_does_not_hide_a_slowdown)
{
    make_baseline(ONE_LAUNCH);
    scratch_setenv("MOCK_TIMES", "200000 100000");
    write_text("t.gdf", NOT "compare b new\n");
    assert_exit(RUNVX("test", "--baseline", "old.json", "--report", "r"), 1);
    assert_contains(OUTPUT_OF(1, "accept", "r"),
                    "STILL FAILS: t.gdf: a frame is at least 100% slower");
    assert_true(file_exists("new"));
}

TEST(a_slower_machine_is_no_slower_pipeline)
{
    make_baseline(ONE_LAUNCH);
    scratch_setenv("MOCK_TIMES", "327000 300000");
    assert_exit(RUNVX("./t.gdf", "--baseline", "old.json"), 0);

    /* A faster one hides no more than the two may drift apart. */
    scratch_setenv("MOCK_TIMES", "70000 25000");
    assert_fails(RUNVX("t.gdf", "--baseline", "old.json"), 1,
                 "launch 0 (not b) takes 0.2 ms, was 0.1\nt.gdf:3: note: in it: node not a b\n");
}

TEST(a_baseline_from_another_device_is_refused)
{
    make_baseline(ONE_LAUNCH);
    char *text = read_file("old.json", NULL);
    *strstr(text, "Dud (Mock") = 'M';
    write_text("old.json", text);
    assert_fails(RUNVX("t.gdf", "--baseline", "old.json"), 2,
                 "the baseline is from another device: it ran on Mud (Mock");
    assert_contains(OUTPUT_OF(2, "test", "--baseline", "old.json"), "ERROR t.gdf\n");
}

TEST(a_test_that_cannot_be_held_to_a_baseline_is_unverified)
{
    make_baseline(ONE_LAUNCH);
    write_text("new.gdf", ONE_LAUNCH);
    write_text("t.gdf", NOT "read a /dev/zero\n" CHECKED);
    const char *out = OUTPUT_OF(0, "test", "--baseline", "old.json");
    assert_contains(out,
                    "UNVERIFIED new.gdf\n    runvx: warning: its speed was not checked, because "
                    "the baseline has no time for it\n");
    assert_contains(out, "because it reads a pipe, a camera or a URL\n");
    assert_contains(out, "0 passed, 0 failed, 0 error(s), 2 unverified");
}

TEST(shards_have_a_baseline_each_and_any_folder_of_a_clone_finds_them)
{
    make_baseline(ONE_LAUNCH);
    write_text(".git/HEAD", "");
    write_text("sub/u.gdf", NOT "compare b ../white\nset frames 5\n");
    assert_exit(RUNVX("test", "sub", "--report", "r"), 0);
    assert_contains(OUTPUT_OF(0, "test", "--baseline", "old.json", "--baseline", "r"),
                    "OK: 2 test(s)");
    assert_contains(run_shell_script("cd sub && \"$@\" test --baseline ../r").out, "OK: 1 test(s)");
}

TEST(a_baseline_is_never_replaced_and_wrong_options_are_refused)
{
    make_baseline(ONE_LAUNCH);
    char *old = read_file("old.json", NULL);
    assert_fails(RUNVX("test", "--baseline", "old.json", "--json", "./old.json"), 2,
                 "the report './old.json' would replace the baseline");
    assert_exit(RUNVX("t.gdf", "--baseline", "old.json", "--json", "old.json", "--typo"), 2);
    assert_file_text("old.json", old);

    assert_fails(RUNVX("test", "--max-slowdown", "5%"), 2, "--max-slowdown needs a --baseline");
    assert_fails(RUNVX("test", "--baseline", "old.json", "--max-slowdown", "0.1"), 2,
                 "expected a percentage above 0, such as 10%");
    assert_fails(RUNVX("test", "--baseline", "old.json", "--no-timing"), 2, "needs the timing");
    assert_fails(RUNVX("test", "--baseline", "old.json", "--update"), 2, "run them in turn");
    assert_fails(RUNVX("test", "--baseline", "t.gdf"), 2, "'t.gdf' is no report of runvx");
    strstr(old, "\"ratio\"")[1] = 'x';
    write_text("old.json", old);
    assert_fails(RUNVX("test", "--baseline", "old.json"), 2,
                 "has a damaged 'speed' for the test t.gdf");
}

TEST(timing_repeats_no_output)
{
    make_baseline(ONE_LAUNCH);
    write_text("t.gdf", NOT "set frames 5\nwrite b -\nwrite b out.raw\n");
    assert_exit(run_shell_script("\"$@\" t.gdf --json r.json >piped.raw"), 0);
    assert_string_equal(json_at("r.json", "tests/0/speed/nanoseconds"), "100000");
    assert_int_equal(file_size("piped.raw"), 40);
    assert_int_equal(file_size("out.raw"), 40);
    assert_int_equal(count_temporaries(), 0);
}

/* Of a CPU, in milliseconds. */
struct figures {
    double time, least, processor, yardstick, yardstick_processor;
};

static json_t *speed_of(struct figures is)
{
    return json_pack("{sf sf sf s{sf sf sf} s[]}", "nanoseconds", 1e6 * is.time, "least",
                     1e6 * is.least, "processor", 1e6 * is.processor, "yardstick", "nanoseconds",
                     1e6 * is.yardstick, "ratio", is.time / is.yardstick, "processor_ratio",
                     is.processor / is.yardstick_processor, "launches");
}

TEST(only_what_the_machine_cannot_explain_is_a_slowdown)
{
    static const struct {
        struct figures old, now;
        double slowdown;
    } rows[] = {
        {{10, 9, 20, 2, 4}, {12, 11, 24, 2, 4}, 0.2},
        {{10, 9, 20, 2, 4}, {30, 10, 20, 2, 4}, 0},    /* other processes cut in */
        {{30, 20, 20, 2, 4}, {20, 19, 40, 2, 4}, 1},   /* they did so for the baseline */
        {{10, 9, 20, 2.6, 5.2}, {10, 9, 20, 2, 4}, 0}, /* only the yardstick was slow then */
        {{10, 9, 20, 2, 4}, {22, 21, 20, 2, 4}, 0.5},  /* it no longer runs in parallel */
        {{10, 9, 20, 2, 4}, {22, 21, 20, 4, 4}, 0},    /* nor does the yardstick */
        {{0.1, 0.1, 0.4, 0.1, 0.4}, {0.2, 0.2, 0.6, 0.1, 0.4}, 1}, /* the host's part hides none */
        {{0.001, 0.001, 1, 0.01, 1}, {0.002, 0.002, 1, 0.01, 1}, 0}, /* one tick of a clock */
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        json_t *old = speed_of(rows[i].old), *now = speed_of(rows[i].now);
        assert_true(slowdown_measure(now, old));
        assert_float_equal(json_real_value(json_object_get(now, "slowdown")), rows[i].slowdown,
                           1e-6);
        json_decref(old);
        json_decref(now);
    }
}
