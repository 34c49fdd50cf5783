/* The frame loop, and each way in which a pass could be false. Images are eight bytes of text. */
#include "cli/script_case.h"

#define OVERALL "csv,OVERALL"
#define SCALAR  NOT "data s = scalar:INT32,0\n"

static void write_files(void)
{
    write_text("two.raw", "aaaaaaaabbbbbbbb");
    write_text("three.raw", "aaaaaaaabbbbbbbbcccccccc");
    write_text("other.raw", "aaaaaaaabbbbbbBbcccccccc");
    write_text("partial.raw", "aaaaaaaabbb");
    write_text("empty.raw", "");
    write_text("one.txt", "1\n");
    write_text("123.txt", "\uFEFF1\r\n"
                          "2 3");
    write_text("133.txt", "1 3 3");
}

TEST(the_count_follows_the_options_and_the_input)
{
    static const struct script_case cases[] = {
        {.script = NOT "read a three.raw\n"
                       "compare a three.raw",
         .out = "OK: image COMPARE MATCHED for 3 frame(s) of a\n"},
        {.arguments = "-frames:2 t.gdf",
         .script = NOT "read a three.raw\n"
                       "compare a three.raw",
         .out = "MATCHED for 2 frame(s)"},
        {.arguments = "-frames:2:3 t.gdf",
         .script = NOT "read a other.raw\n"
                       "compare a three.raw",
         .out = "MATCHED for 1 frame(s)"},
        {.arguments = "-frames:9 t.gdf",
         .script = NOT "read a other.raw\n"
                       "compare a three.raw\n"
                       "set frames 2:3",
         .out = "MATCHED for 1 frame(s)"},
        {.arguments = "-frames:3,loop t.gdf",
         .script = NOT "read a two.raw\n"
                       "write a looped.raw",
         .out = "PASS,     3,"},
        {.arguments = "-frames:live t.gdf", .script = NOT "read a two.raw", .out = "PASS,     2,"},
        {.script = NOT "init a two.raw", .out = "PASS,     1,"},
        {.script = SCALAR "read s 123.txt", .out = "PASS,     1,"},
        {.arguments = "-frames:2:3 t.gdf",
         .script = SCALAR "read s 123.txt\n"
                          "compare s 133.txt",
         .out = "OK: scalar COMPARE MATCHED for 1 frame(s) of s\n"},
        {.script = NOT "read a three.raw\n"
                       "compare a three.raw\n"
                       "set frames 1\n"
                       "graph launch\n"
                       "set frames default\n"
                       "graph launch",
         .out = "MATCHED for 3 frame(s)"},
        {.arguments = "-frames:3 t.gdf",
         .script = NOT "read a two.raw",
         .out = "PASS,     2,",
         .err = "t.gdf:4:1: warning: input 'two.raw' ends after 2 of the 3 frame(s) that were "
                "asked for\n"},
    };
    write_files();
    RUN_CASES(cases);
    assert_file_text("looped.raw", "aaaaaaaabbbbbbbbbbbbbbbb");
}

TEST(no_pass_is_false)
{
    static const struct script_case cases[] = {
        {.arguments = "-frames:3 t.gdf",
         .script = SCALAR "read s 123.txt\n"
                          "compare s 133.txt\n"
                          "write s stopped.txt",
         .status = 1,
         .out = "ERROR: scalar COMPARE MISMATCHED for s with frame#1: 2 in [3 .. 3]\n",
         .err = "t.gdf:6:1: error: 's' differs from '133.txt' in frame 1: it is 2, expected 3\n",
         .absent = OVERALL},
        {.arguments = "-frames:3 t.gdf",
         .script = SCALAR "read s 123.txt\n"
                          "compare s 133.txt\n"
                          "compare s 123.txt",
         .status = 1,
         .err = "t.gdf:6:1: error: 's' differs from '133.txt' in frame 1: it is 2, expected 3\n"},
        {.arguments = "-frames:2 -discard-compare-errors t.gdf",
         .script = SCALAR "read s 123.txt\n"
                          "compare s one.txt",
         .status = 1,
         .err = "t.gdf:6:1: error: golden 'one.txt' has no value for frame 1\n",
         .absent = "MATCHED"},
        {.script = SCALAR "read s 123.txt\n"
                          "compare s 123.txt",
         .status = 1,
         .err = "t.gdf:6:1: error: golden '123.txt' has more than the 1 frame(s) that were run\n",
         .absent = OVERALL},
        {.script = SCALAR "read s 123.txt\n"
                          "compare s 123.txt\n"
                          "graph launch",
         .status = 1,
         .err = "t.gdf:6:1: error: golden '123.txt' has more than the 1 frame(s) that were run\n",
         .absent = "MATCHED"},
        {.arguments = "-frames:4 t.gdf",
         .script = SCALAR "read s 123.txt\n"
                          "compare s 123.txt",
         .status = 1,
         .err = "t.gdf:5:1: error: input '123.txt' ends after 3 of the 4 frame(s) that were "
                "asked for\n",
         .absent = "MATCHED"},
        {.script = SCALAR "compare s none.txt",
         .status = 1,
         .err = "t.gdf:5:1: error: cannot open 'none.txt': No such file or directory\n"
                "t.gdf:5:1: note: --update records a golden that is missing\n"},
        {.script = SCALAR "compare s two.raw",
         .status = 2,
         .err = "t.gdf:5:1: error: 'two.raw' has 'aaaaaaaabbbbbbbb' for frame 0, expected an "
                "integer from -2147483648 to 2147483647\n"},
        {.script = SCALAR "read s empty.raw",
         .status = 2,
         .err = "t.gdf:5:1: error: input 'empty.raw' has no data for frame 0\n"},
        {.script = SCALAR "read s one.txt\n"
                          "graph launch\n"
                          "graph launch",
         .status = 2,
         .err = "t.gdf:5:1: error: input 'one.txt' has no data left for frame 0\n"},
        {.script = SCALAR "graph launch\n"
                          "compare s one.txt",
         .status = 2,
         .err = "t.gdf:6:1: error: this compare of 's' never runs, because no launch follows it\n"},
        {.script = NOT "graph launch\n"
                       "node not a b",
         .status = 2,
         .err = "t.gdf:5:6: error: this node never runs, because no launch of its graph follows "
                "it\n"},
        {.arguments = "shell",
         .script = SCALAR "compare s one.txt\n"
                          "graph launch\n"
                          "help exit\n",
         .status = 1,
         .out = "Ends this file",
         .err = "<stdin>:5:1: error: 's' differs from 'one.txt' in frame 0: it is 0, expected 1\n"},
        {.arguments = "shell",
         .script = "nod\n" NOT "graph launch\n",
         .status = 2,
         .out = OVERALL,
         .err = "<stdin>:1:1: error: unknown statement 'nod'; did you mean 'node'?\n"},
        {.arguments = "shell",
         .script = SCALAR "compare s one.txt\n",
         .status = 2,
         .err = "<stdin>:5:1: error: this compare of 's' never runs, because no launch follows "
                "it\n"},
        {.script = SCALAR "write s /dev/full",
         .status = 4,
         .err = "t.gdf:5:1: error: cannot write '/dev/full': No space left on device\n",
         .absent = OVERALL},
    };
    write_files();
    RUN_CASES(cases);
    assert_file_text("stopped.txt", "1\n"
                                    "2\n");
    write_text("t.gdf", NOT "read a partial.raw");
    assert_exit(RUNVX("t.gdf"), 2);
}

TEST(exceptions_are_stated)
{
    static const struct script_case cases[] = {
        {.arguments = "-frames:3 -discard-compare-errors t.gdf",
         .script = SCALAR "read s 123.txt\n"
                          "compare s 133.txt",
         .out = "WARNING: scalar COMPARE discarded 1 mismatch(es) in 3 frame(s) of s\n",
         .err = "t.gdf:6:1: warning: 's' differs from '133.txt' in frame 1: it is 2, expected 3\n",
         .absent = "OK: scalar"},
        {.script = SCALAR "compare s one.txt\n"
                          "set compare off",
         .out = "WARNING: scalar COMPARE was off for 1 frame(s) of s\n",
         .absent = "MATCHED"},
        {.arguments = "-discard-commands:compare t.gdf",
         .script = SCALAR "compare s one.txt",
         .err = "t.gdf:5:1: warning: -discard-commands drops this comparison\n"},
        {.script = NOT "graph save-and-reset g\n"
                       "node not b a",
         .err = "t.gdf:4:22: warning: the graph 'g' is never launched\n"},
    };
    write_files();
    RUN_CASES(cases);
}

TEST(a_comparison_that_has_run_can_be_replaced)
{
    static const struct script_case cases[] = {
        {.script = SCALAR "read s 123.txt\n"
                          "compare s one.txt\n"
                          "graph launch\n"
                          "compare s range.txt range\n"
                          "graph launch",
         .out = "MATCHED for 1 frame(s) of s\n"
                "OK: scalar COMPARE MATCHED for 1 frame(s) of s\n"},
    };
    write_files();
    write_text("range.txt", "2 5");
    RUN_CASES(cases);
}

TEST(frames_on_standard_output_are_alone_there)
{
    write_files();
    write_text("t.gdf", NOT "read a two.raw\nwrite a -");
    struct outcome outcome = RUNVX("-v", "t.gdf");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "aaaaaaaabbbbbbbb");
    assert_contains(outcome.err, OVERALL);
}
