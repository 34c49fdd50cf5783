/* The frame loop: how many frames run, and where they go. Images are eight bytes of text. */
#include "cli/script_case.h"

static void write_files(void)
{
    write_text("two.raw", "aaaaaaaabbbbbbbb");
    write_text("three.raw", "aaaaaaaabbbbbbbbcccccccc");
    write_text("other.raw", "aaaaaaaabbbbbbBbcccccccc");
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
    assert_contains(outcome.err, "csv,OVERALL");
}
