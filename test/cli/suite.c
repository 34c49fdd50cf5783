/* `runvx test`. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/suite_kit.h"

TEST(each_outcome_is_told_apart)
{
    write_five();
    write_text("a.gdf", PASSES);
    write_text("b.gdf", NOT);
    write_text("c.gdf", "set compare discard-errors\n" FAILS);
    write_text("d.gdf", PASSES "graph launch\nset compare off\ngraph launch\n");
    const char *out = OUTPUT_OF(0, "test", "--jobs", "1");
    assert_contains(out, "UNVERIFIED b.gdf: compares nothing\n");
    assert_contains(out, "UNVERIFIED c.gdf: its mismatches are discarded\n");
    assert_contains(out, "UNVERIFIED d.gdf: a comparison is switched off\n");
    assert_contains(out, " s: 1 passed, 0 failed, 0 error(s), 3 unverified\n");
    assert_null(strstr(out, "a.gdf"));
    assert_null(strchr(out, '\033'));

    write_text("e.gdf", FAILS);
    assert_contains(OUTPUT_OF(1, "test", "a.gdf", "e.gdf"), "FAIL e.gdf\n    e.gdf:5:1: error: ");
    write_text("f.gdf", "nod\n");
    assert_contains(OUTPUT_OF(2, "test", "e.gdf", "f.gdf"), "ERROR f.gdf\n    f.gdf:1:1: error: ");
    write_text("g.gdf", "quit\n");
    assert_contains(OUTPUT_OF(3, "test", "g.gdf"), "ERROR g.gdf: the script said quit\n");
    assert_contains(OUTPUT_OF(0, "test", "-v", "a.gdf"), "PASS a.gdf\n");
}

TEST(a_test_that_was_updated_has_not_passed)
{
    write_text("t.gdf", NOT "compare b goldens/b.raw\n");
    assert_contains(OUTPUT_OF(1, "test"), "--update");
    const char *out = OUTPUT_OF(0, "test", "--update");
    assert_contains(out, "created goldens/b.raw\n");
    assert_contains(out, "0 passed, 0 failed, 0 error(s), 1 unverified");
    assert_contains(OUTPUT_OF(0, "test"), "1 passed");
}

TEST(scripts_are_found_once_each)
{
    const char *const files[] = {"t/b.gdf", "t/deep/A.GDF", "t/.hidden/c.gdf", "t/notes.txt",
                                 "other/d.gdf"};
    for (size_t i = 0; i < ARRAY_COUNT(files); i++)
        write_text(files[i], NOT);
    assert_int_equal(symlink("../other", temp_path("t/link")), 0);
    assert_int_equal(symlink("..", temp_path("t/deep/loop")), 0);
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "./t/", "t/deep/../b.gdf", temp_path("t")),
                        "other/d.gdf\nt/b.gdf\nt/deep/A.GDF\n");
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "t/notes.txt"), "t/notes.txt\n");
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "--filter", "deep"), "t/deep/A.GDF\n");
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "--filter", "*/?.gdf"),
                        "other/d.gdf\nt/b.gdf\n");
}

TEST(shards_cover_the_suite_once)
{
    for (int name = 'a'; name <= 'e'; name++)
        write_text(scratch_printf("%c.gdf", name), NOT);
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "--shard", "1/2"), "a.gdf\nc.gdf\ne.gdf\n");
    assert_string_equal(OUTPUT_OF(0, "test", "--list", "--shard=2/2", "e.gdf", "d.gdf", "."),
                        "b.gdf\nd.gdf\n");
    assert_contains(OUTPUT_OF(0, "test", "--shard", "6/6"), "0 test(s)");
}

TEST(a_wrong_command_runs_nothing)
{
    write_text("empty/readme.txt", "");
    static const struct script_case cases[] = {
        {"test empty", NOT, 2,
         .err = "runvx: error: no tests found in 'empty'; a test is a .gdf file that is not "
                "'included', or a case in runvx.ini\n"},
        {"test t.gdf gone", NOT, 2,
         .err = "runvx: error: cannot open 'gone': No such file or directory\n"},
        {"test --filter x", NOT, 2,
         .err = "runvx: error: no test's name matches 'x'; --list shows the names\n"},
        {"test --shard 0/2", NOT, 2,
         .err = "runvx: error: the shard is '0/2', expected I/N with I from 1 to N\n"},
        {"test --shard 3/2", NOT, 2,
         .err = "runvx: error: the shard is '3/2', expected I/N with I from 1 to N\n"},
        {"test --timeout 0", NOT, 2,
         .err = "runvx: error: the time-out is '0', expected seconds, above 0 and up to 1000000\n"},
        {"--shard 1/2 t.gdf", NOT, 2,
         .err = "runvx: error: --jobs, --filter, --shard, --timeout and --list go with "
                "'runvx test'\n"},
        {"test --junit t.gdf", NOT, 2,
         .err =
             "runvx: error: the report 't.gdf' would replace the script 't.gdf' of the test t.gdf; give it another name\n"},
        {"test --junit new.gdf", NOT, 2,
         .err = "runvx: error: 'new.gdf' is a script's name; give the report a file of its own\n"},
        {"check --json r t.gdf", NOT, 2,
         .err = "runvx: error: --junit, --json and --report go with a run, or with 'runvx test'\n"},
    };
    RUN_CASES(cases);
}

TEST(a_hang_fails_that_test_alone)
{
    write_five();
    assert_int_equal(mkfifo(temp_path("pipe"), 0600), 0);
    write_text("runvx.ini", "[case hangs]\nscript = hangs.gdf\ntimeout = 0.2\n");
    write_text("hangs.gdf", "include pipe\n");
    write_text("z.gdf", PASSES);
    const char *out = OUTPUT_OF(4, "test", "--jobs", "1");
    assert_contains(out, "ERROR runvx.ini[hangs]: timed out after 0.2 s\n");
    assert_contains(out, "1 passed, 0 failed, 1 error(s)");
}

/* The shell's `exec` waits until the worker has opened the pipe. */
TEST(a_crash_fails_that_test_alone)
{
    write_five();
    assert_int_equal(mkfifo(temp_path("pipe"), 0600), 0);
    write_text("a.gdf", "include pipe\n");
    write_text("b.gdf", PASSES);
    const char *script = "ulimit -c 0; \"$@\" test --jobs 1 & exec 3>pipe\n"
                         "kill -ABRT $(cat /proc/$!/task/$!/children); wait $!";
    struct outcome outcome = run_shell_script(script);
    assert_exit(outcome, 4);
    assert_contains(outcome.out, "ERROR a.gdf: crashed: Aborted\n");
    assert_contains(outcome.out, "1 passed, 0 failed, 1 error(s)");
}

TEST(a_worker_runs_one_test_after_another)
{
    assert_int_equal(mkfifo(temp_path("a"), 0600), 0);
    assert_int_equal(mkfifo(temp_path("b"), 0600), 0);
    write_text("a.gdf", NOT "include a\n");
    write_text("b.gdf", NOT "include b\n");
    const char *script = "\"$@\" test --jobs 1 & children=/proc/$!/task/$!/children\n"
                         "cat $children 3>a >first; cat $children 3>b >second; wait $!";
    assert_exit(run_shell_script(script), 0);
    assert_string_not_equal(read_file("first", NULL), "");
    assert_file_text("first", read_file("second", NULL));
}

TEST(scripts_share_neither_streams_nor_settings)
{
    write_five();
    write_text("a.gdf", "set compare off\n" NOT "write b -\n");
    write_text("b.gdf", NOT "read a -\n");
    write_text("c.gdf", FAILS);
    struct outcome outcome =
        run_runvx((const char *[]){"test", "--jobs", "1", "--json", "-", NULL}, "12345678");
    assert_exit(outcome, 2);
    write_text("r.json", outcome.out);
    assert_string_equal(json_at("r.json", "tests/0/outcome"), "unverified");
    assert_contains(json_at("r.json", "tests/1/reason"), "'-' ends before frame 0");
    assert_string_equal(json_at("r.json", "tests/2/outcome"), "failed");
    assert_null(strstr(json_at("r.json", "tests/2/output"), "b.gdf"));
}

TEST(each_test_has_a_folder_for_its_views)
{
    write_text("a.gdf", NOT "view b window");
    write_text("deep/b.gdf", NOT "view b window");
    assert_exit(RUNVX("test", "--view-dir", "views"), 0);
    assert_true(file_exists("views/a.gdf/window-0000.png"));
    assert_true(file_exists("views/deep%2Fb.gdf/window-0000.png"));
}

TEST(the_summary_counts_the_tests_that_took_the_default_tolerance)
{
    write_text("runvx.ini", "tolerance = err{-1;1}");
    write_text("golden", "\1\1\1\1\1\1\1\1");
    write_five();
    write_text("a.gdf", NOT "compare a golden");
    write_text("b.gdf", PASSES);
    assert_contains(OUTPUT_OF(0, "test"),
                    "NOTE: 1 test(s) took their tolerance from runvx.ini\n2 test(s)");
}
