/* Choosing tests by name, and by an earlier report. */
#include <string.h>
#include <unistd.h>

#include "cli/suite_kit.h"

/* Passes if n is 5, and needs no device. */
#define COUNTS "param n = 5\ndata s = scalar:INT32,${n}\ncompare s five.txt\n"

#define M4  "t/runvx.ini[m][n=4]"
#define M45 "t/runvx.ini[m][n=45]"
#define M5  "t/runvx.ini[m][n=5]"

static void write_suite(void)
{
    write_text("t/five.txt", "5");
    write_text("t/a.gdf", COUNTS);
    write_text("t/p.gdf", COUNTS);
    write_text("t/runvx.ini", "[case m]\nscript = p.gdf\nmatrix = n 4 5 45\n"
                              "[case m2]\nscript = p.gdf\n");
}

TEST(every_name_selects_its_test_as_an_operand_and_as_a_filter)
{
    write_suite();
    static const char *const scripts[] = {"-dash.gdf",  "u[1]/b.gdf", "u1/b.gdf",
                                          "\xff\n.gdf", "c\\x41.gdf", "runvx.ini[d].gdf"};
    for (size_t i = 0; i < ARRAY_COUNT(scripts); i++)
        write_text(scripts[i], COUNTS);
    write_text("v\x01/runvx.ini", "[case a * [b\xfe]\nscript = ../t/p.gdf\n");

    char *rest = scratch_printf("%s", OUTPUT_OF(0, "test", "--list"));
    assert_contains(rest, "v\\x01/runvx.ini[a * [b\\xfe]\n");
    int count = 0;
    for (char *name; *(name = strsep(&rest, "\n")); count++) {
        assert_listed(scratch_printf("%s\n", name), name);
        assert_listed(scratch_printf("%s\n", name), "--filter", name);
    }
    assert_int_equal(count, 12);
}

TEST(a_case_stands_for_its_combinations)
{
    write_suite();
    assert_listed(M45 "\n" M4 "\n" M5 "\n", "t/runvx.ini[m]");
    assert_listed("t/a.gdf\n" M5 "\n", "./t/../t/runvx.ini[m][n=5]", "t/a.gdf", M5);
    assert_listed(M4 "\n", "t/runvx.ini[m]", "--filter", "[n=4]");
    assert_listed(M45 "\n" M4 "\n", "--filter", "*[m]*=4*");
    assert_listed(M4 "\n" M5 "\n", "--filter", "*n=[45]]");
    assert_fails(RUNVX("test", "t/runvx.ini[n]"), 2,
                 "there is no test 't/runvx.ini[n]'; did you mean 't/runvx.ini[m]'?");
    assert_fails(RUNVX("test", "t/runvx.ini[m][n=4"), 2, "did you mean '" M4 "'?");
    assert_fails(RUNVX("test", "m"), 2, "note: did you mean 't/runvx.ini[m]'?");
    assert_fails(RUNVX("test", "u/runvx.ini[m]"), 2, "there is no test 'u/runvx.ini[m]'; --list");
}

TEST(the_tests_that_a_name_leaves_out_keep_their_files)
{
    write_suite();
    write_text("t/w.gdf", "data s = scalar:INT32,1:write,five.txt\n");
    write_text("t/runvx.ini", "[case w]\nscript = w.gdf\n");
    assert_contains(OUTPUT_OF(2, "test", "t/runvx.ini[w]"), "would replace the golden 'five.txt'");
    assert_file_text("t/five.txt", "5");
}

TEST(only_what_failed_runs_again)
{
    write_suite();
    write_text("t/b\xff.gdf", "nonsense\n");
    assert_exit(RUNVX("test", "--json", "r.json", "--report", "r"), 2);
    assert_listed("t/b\\xff.gdf\n" M45 "\n" M4 "\n", "--failed", "r.json");
    assert_listed(M45 "\n" M4 "\n", "--failed", "r", "t/runvx.ini");
    assert_listed(M4 "\n", "--failed", "r", "--filter", "[n=4]");
    assert_fails(RUNVX("test", "--failed", "r", "--report", "r", "t/a.gdf"), 2,
                 "none of these tests failed in 'r'");

    write_text("t/b\xff.gdf", COUNTS);
    const char *out = OUTPUT_OF(1, "test", "--failed", "r", "--report", "r");
    assert_contains(out, "NOTE: only tests that failed in 'r' ran\n3 test(s)");
    assert_contains(out, "1 passed, 2 failed");
    assert_listed(M45 "\n" M4 "\n", "--failed", "r");
}

TEST(a_report_that_leaves_nothing_to_run_is_no_pass)
{
    write_suite();
    assert_exit(RUNVX("test", "--json", "r.json"), 1);
    write_text("t/runvx.ini", "[case m]\nscript = p.gdf\nmatrix = n 5 45\n");
    assert_fails(RUNVX("test", "--failed", "r.json"), 2,
                 "'" M4 "' failed in 'r.json', but there is no such test here");
    assert_int_equal(unlink(temp_path("t/runvx.ini")), 0);
    assert_fails(RUNVX("test", "--failed", "r.json"), 2, "but there is no such test here");

    assert_exit(RUNVX("test", "--json", "r.json"), 0);
    assert_fails(RUNVX("test", "--failed", "r.json"), 2, "no test failed in 'r.json'");
    assert_exit(RUNVX("test", "--json", "r.json", "gone"), 2);
    assert_fails(RUNVX("test", "--failed", "r.json"), 2,
                 "'r.json' does not say which tests failed: its run stopped");
    assert_fails(RUNVX("test", "--failed", "t/five.txt"), 2, "is no report of runvx");
    assert_fails(RUNVX("t/a.gdf", "--failed", "r.json"), 2, "go with 'runvx test'");
}

TEST(a_mistake_leaves_the_report_whose_failures_were_to_run)
{
    write_text("t.gdf", "expect 1 == 2\n");
    assert_exit(RUNVX("test", "--report", "r"), 1);
    assert_exit(RUNVX("test", "--failed", "r", "--report", "r", "--set", "typo=1"), 2);
    assert_exit(RUNVX("test", "--failed", "r", "--report", "r", "--typo"), 2);
    assert_contains(OUTPUT_OF(1, "test", "--failed", "r", "--report", "r"), "FAIL t.gdf");
}
