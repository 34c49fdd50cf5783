/* expect, as a comparison. */
#include <string.h>

#include "cli/suite_kit.h"

#define LIT "data a = image:4,2,U008:read,in.raw\nexpect count(a) > \\\n\t2 # pixels\n"

/* Frames with 3, 2, 8 and 0 pixels that are not 0. */
static void write_clip(void)
{
    write_file("in.raw", BYTES("a\0\0b\0\0\0c"
                               "\0\0\0d\0\0e\0"
                               "fghijklm"
                               "\0\0\0\0\0\0\0\0"));
}

#define IN_FRAME_1 "'count(a) > 2' does not hold in frame 1: count(a) is 2\n"
#define IN_FRAME_3 "'count(a) > 2' does not hold in frame 3: count(a) is 0\n"

TEST(it_is_checked_in_every_frame)
{
    write_clip();
    static const struct script_case cases[] = {
        {"-frames:1 t.gdf", LIT, .out = "OK: expect MATCHED for 1 frame(s) of count(a) > 2\n"},
        {"-v -frames:2:3 t.gdf", LIT, .out = "OK: expect MATCHED for count(a) > 2 with frame#2\n"},
        {NULL, LIT, 1, "ERROR: expect MISMATCHED for count(a) > 2 with frame#1: count(a) is 2\n",
         "t.gdf:2:1: error: " IN_FRAME_1, "OK: expect"},
        {"--update t.gdf", LIT "compare a new.raw", 1, .err = "t.gdf:2:1: error: " IN_FRAME_1},
        {"-discard-compare-errors t.gdf", LIT, 0,
         "WARNING: expect discarded 2 mismatch(es) in 4 frame(s) of count(a) > 2\n",
         "t.gdf:2:1: warning: " IN_FRAME_1 "t.gdf:2:1: warning: " IN_FRAME_3, "OK: expect"},
        {NULL, LIT "set compare off", 0, "WARNING: expect was off for 4 frame(s) of count(a) > 2\n",
         .absent = "OK: expect"},
        {"-frames:2:5 t.gdf", LIT "set frames 0:5\nset compare discard-errors", 1,
         .err =
             "t.gdf:2:1: warning: " IN_FRAME_1 "t.gdf:2:1: warning: " IN_FRAME_3
             "t.gdf:1:25: error: input 'in.raw' ends after 4 of the 5 frame(s) that were asked for\n"},
    };
    RUN_CASES(cases);
    assert_false(file_exists("new.raw"));
}

TEST(a_script_may_have_nothing_else)
{
    assert_contains(OUTPUT_OF(0, write_text("t.gdf", "expect 7 // 2 == 3")), "OK: expect MATCHED");
    assert_exit(RUNVX(write_text("t.gdf", "expect 7 / 2 == 3")), 1);
    assert_exit(RUNVX("-frames:3", write_text("t.gdf", "expect frame < 3")), 0);
    assert_fails(RUNVX("-frames:4", "t.gdf"), 1,
                 "'frame < 3' does not hold in frame 3: frame is 3\n");
}

#define NEVER "error: this expect never runs, because no launch of its graph follows it\n"

TEST(one_that_never_runs_is_no_pass)
{
    write_clip();
    static const struct script_case cases[] = {
        {NULL, NOT "exit\n(\nExpect(1)", 2,
         .err = "t.gdf:6:1: error: this comparison never runs, because it follows exit\n"},
        {NULL, NOT "graph launch\nexpect count(b)", 2, .err = "t.gdf:5:1: " NEVER},
        {NULL, NOT "graph launch\nexpect 1", 2, .err = "t.gdf:5:1: " NEVER},
        {NULL, "expect 0\ngraph reset\n" NOT, 2, .err = "t.gdf:1:1: " NEVER},
        {NULL, "expect 0\ngraph save-and-reset g\n" NOT, 2,
         .err = "t.gdf:2:22: warning: the graph 'g' is never launched\nt.gdf:1:1: " NEVER},
        {"shell", "expect 0", 2, .err = "<stdin>:1:1: " NEVER},
        {"-discard-commands:expect t.gdf", NOT "expect 0", 0,
         "WARNING: 1 statement(s) that may compare something did not run\n",
         .err = "t.gdf:4:1: warning: -discard-commands drops this comparison\n"},
    };
    RUN_CASES(cases);
}

TEST(a_suite_and_its_reports_count_it)
{
    write_clip();
    write_text("fails.gdf", LIT);
    write_text("holds.gdf", LIT "set frames 1");
    write_text("off.gdf", LIT "set compare off");
    assert_contains(OUTPUT_OF(1, "test", "--json", "r.json", "--junit", "r.xml", "--report", "r"),
                    "1 passed, 1 failed, 0 error(s), 1 unverified");
    assert_string_equal(json_at("r.json", "tests/0/mismatch_count"), "2");
    assert_string_equal(json_at("r.json", "tests/0/mismatches/1/object"), "count(a) > 2");
    assert_string_equal(json_at("r.json", "tests/0/mismatches/1/frame"), "3");
    assert_string_equal(json_at("r.json", "tests/0/mismatches/1/line"), "2");
    assert_string_equal(json_at("r.json", "tests/1/comparisons"), "1");
    assert_contains(
        read_file("r.xml", NULL),
        "<failure message=\"'count(a) &#62; 2' does not hold in frame 1: count(a) is 2\"");
    assert_contains(read_file("r/results.js", NULL), "does not hold in frame 3: count(a) is 0");
    assert_contains(OUTPUT_OF(1, "test", "--update"), "1 passed, 1 failed");
}
