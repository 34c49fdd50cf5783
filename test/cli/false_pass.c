/*
 * Ways in which a run could exit with 0 although a comparison did not run or did not hold. Each
 * either fails, or was asked for by name and is stated. cli/images has more.
 */
#include <string.h>

#include "cli/script_case.h"

#define READS_AB "data x = image:2,1,U008:read,ab"
#define FLOATS   "data x = image:1,1,F032:read,"
#define WRONG    READS_AB "\ncompare x xy"

#define OVERALL "csv,OVERALL"

static const struct row {
    const char *way;
    const char *script; /* follows a small graph */
    const char *option; /* or NULL */
    int status;
    const char *message; /* on standard output if the status is 0, or else on standard error */
} rows[] = {
    {"no frames", WRONG, "-frames:0", 2, "would run nothing"},
    {"frames backwards", WRONG, "-frames:3:1", 2, "would run nothing"},
    {"no frames, by the script", WRONG "\nset frames 0", NULL, 2, "would run nothing"},
    {"frames after the input's end", WRONG, "-frames:5:6", 2, "ends before frame 5"},
    {"a graph that was dropped", WRONG "\ngraph reset", NULL, 2, "the graph has no nodes"},
    {"a graph that was only saved", WRONG "\ngraph save-and-reset g", NULL, 2, "has no nodes"},
    {"quit", WRONG "\nquit", NULL, 3, ""},
    {"quit after a pass", READS_AB ":compare,ab\ngraph launch\nquit", NULL, 3, ""},
    {"exit before the launch", WRONG "\nexit\ngraph launch", NULL, 1, "differs"},
    {"exit before a compare", "exit\n" WRONG, NULL, 2,
     "t.gdf:6:1: error: this comparison never runs"},
    {"exit before a compare in a description", "exit\n" READS_AB ":COMPARE,xy", NULL, 2,
     "never runs"},
    {"exit before an include", "exit\ninclude wrong.gdf", NULL, 0,
     "WARNING: 1 statement(s) that may compare"},
    {"a compare that a later one might replace", WRONG "\ncompare x ab", NULL, 1, "from 'xy'"},
    {"a compare that is replaced with frames left",
     "data x = image:1,1,U008:init,{0}:compare,zeros\ngraph launch\ncompare x zero\ngraph launch",
     NULL, 1, "'zeros' has more frames"},
    {"a failure before a launch that passes",
     WRONG "\ngraph launch\nread x xy\ncompare x xy\ngraph launch", NULL, 1, "differs"},
    {"a renamed object", WRONG "\nrename x y", NULL, 1, "differs"},

    {"the last byte of a pixel", "data x = image:1,1,RGBA:read,nan:compare,nan+1", NULL, 1,
     "channel A"},
    {"an empty golden", READS_AB ":compare,/dev/null", NULL, 1, "ends before frame 0"},
    {"an endless golden", "compare a /dev/zero", NULL, 1, "has more frames"},
    {"a folder for a golden", "compare a .", NULL, 1, "Is a directory"},
    {"a golden that is cut short", READS_AB ":compare,a", NULL, 1, "ends 1 bytes into"},
    {"a golden with a byte to spare", READS_AB ":compare,abc", NULL, 1, "ends 1 bytes into"},
    {"a numbered golden with a byte to spare", READS_AB ":compare,abc%d", NULL, 1, "ends 1 bytes"},
    {"a picture that is cut short", READS_AB ":compare,short.pgm", NULL, 2, "ends too soon"},
    {"a picture with another after it", READS_AB ":compare,two.pgm", NULL, 1, "has more frames"},
    {"a picture of another size", READS_AB ":compare,one.pgm,err{-9;9}", NULL, 1, "is 1x1"},
    {"colour against grey", READS_AB ":compare,tint.ppm", NULL, 1, "has colour"},
    {"a clip that is cut short", READS_AB ":compare,short.y4m", NULL, 2, "ends too soon"},
    {"no checksum", READS_AB ":compare,/dev/null,checksum", NULL, 1, "ends before frame 0"},
    {"an input that is shorter than the other",
     "data y = image:1,1,U008:read,a\ndata x = image:1,1,U008:read,ab:compare,ab", NULL, 2,
     "input 'ab' goes on at frame 1"},
    {"a golden that is the output", READS_AB ":write,new:compare,./new", NULL, 2,
     "replace the golden"},
    {"a golden that is saved as it is compared",
     READS_AB ":compare,m,checksum:compare,m,checksum-save-instead-of-test", NULL, 2,
     "replace the golden"},

    {"a full disk for an image", READS_AB ":write,/dev/full", NULL, 4, "No space left"},
    {"a full disk for a matrix", "data m = matrix:INT32,1,1:write,/dev/full", NULL, 4,
     "No space left"},
    {"a full disk for checksums", READS_AB ":compare,/dev/full,checksum-save-instead-of-test", NULL,
     4, "No space left"},
    {"an output with no folder", READS_AB ":write,none/out", NULL, 2, "cannot write"},

    {"NaN for a number", FLOATS "nan:compare,one,close{1e30;1e30}", NULL, 1, "actual nan"},
    {"a number for NaN", FLOATS "one:compare,nan,outliers{100;1e30}", NULL, 1, "expected nan"},
    {"a number for infinity", FLOATS "one:compare,inf,close{0;1}", NULL, 1, "expected inf"},
    {"NaN in a matrix", "data m = matrix:FLOAT32,1,1:read,nan:compare,one,err{1e30}", NULL, 1,
     "nan"},
    {"NaN in a range", "data s = scalar:FLOAT32,nan:compare,all.txt,range", NULL, 1, "it is nan"},
    {"NaN as a tolerance", WRONG " err{nan;nan}", NULL, 2, "'nan'"},
    {"an empty rect", WRONG " rect{1;0;1;1}", NULL, 2, "is empty"},
    {"a rect between the chroma samples",
     "data x = image:2,2,NV12:init,{0}:compare,chroma,rect{1;1;2;2}", NULL, 1, "channel V"},
    {"an empty valid region",
     "data x = image:2,2,U008:init,{0}\ndata y = image:2,2,U008:compare,one\nnode box_3x3 x y",
     "--valid-region", 1, "no valid pixel"},
    {"a misspelt tolerance", WRONG " pnsr{40}", NULL, 2, "has no option"},
    {"outliers that cannot fail", WRONG " outliers{100;255}", NULL, 2, "cannot fail"},
    {"an err that cannot fail", WRONG " err{-255;255}", NULL, 2, "cannot fail"},
    {"bounds that cannot fail", WRONG " close{255;0}", NULL, 2, "cannot fail"},
    {"a PSNR that cannot fail", WRONG " psnr{6;1023}", NULL, 2, "cannot fail"},
    {"a PSNR of 0", WRONG " psnr{0}", NULL, 2, "above 0"},
    {"a tolerance with a checksum", WRONG " checksum psnr{9}", NULL, 2, "a checksum is exact"},

    {"compare off", WRONG "\nset compare off", NULL, 0, "WARNING: image COMPARE was off"},
    {"a discarded compare", WRONG, "-discard-commands:compare", 0,
     "WARNING: 1 statement(s) that may compare"},
    {"a discarded description", "DATA x = image:2,1,U008:compare,xy", "-discard-commands:DATA", 0,
     "WARNING: 1 statement(s) that may compare"},
    {"a discarded include", "include wrong.gdf", "-discard-commands:include", 0,
     "WARNING: 1 statement(s) that may compare"},
    {"a checksum that is only saved", READS_AB ":compare,m,checksum-save-instead-of-test", NULL, 0,
     "SAVED"},
    {"the valid region", READS_AB ":compare,ab", "--valid-region", 0, "NOTE: --valid-region"},
    {"a golden that --update cannot reach", READS_AB ":compare,/dev/zero", "--update", 1,
     "differs"},
};

static void write_files(void)
{
    static const char *const texts[][2] = {
        {"a", "a"},
        {"ab", "ab"},
        {"abc", "abc"},
        {"abc0", "abc"},
        {"xy", "xy"},
        {"all.txt", "-inf inf"},
        {"one.pgm", "P5 1 1 255 a"},
        {"short.pgm", "P5 2 1 255 a"},
        {"two.pgm", "P5 2 1 255 abP5 2 1 255 xy"},
        {"tint.ppm", "P6 2 1 255 aaabbc"},
        {"short.y4m", "YUV4MPEG2 W2 H1 Cmono\nFRAME\na"},
        {"wrong.gdf", WRONG},
        {"two.raw", "aaaaaaaabbbbbbbb"},
        {"partial.raw", "aaaaaaaabbb"},
        {"empty.raw", ""},
        {"one.txt", "1\n"},
        {"123.txt", "\uFEFF1\r\n2 3"},
        {"133.txt", "1 3 3"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(texts); i++)
        write_text(texts[i][0], texts[i][1]);
    write_file("zero", "\0", 1);
    write_file("zeros", "\0\0", 2);
    write_file("chroma", "\0\0\0\0\0\1", 6);
    write_file("one", "\0\0\x80\x3f", 4);
    write_file("inf", "\0\0\x80\x7f", 4);
    write_file("nan", "\0\0\xc0\x7f", 4);
    write_file("nan+1", "\0\0\xc0\x80", 4);
}

TEST(each_way_fails_or_is_stated)
{
    write_files();
    for (const struct row *row = rows; row < rows + ARRAY_COUNT(rows); row++) {
        write_script(row->script);
        struct outcome outcome = RUNVX("t.gdf", row->option);
        if (outcome.status != row->status ||
            !strstr(row->status == 0 ? outcome.out : outcome.err, row->message))
            FAIL("%s: exited with %d, expected %d and '%s'\n%s%s", row->way, outcome.status,
                 row->status, row->message, outcome.out, outcome.err);
    }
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
        {.script = SCALAR "read s one.txt\n"
                          "compare s 123.txt",
         .status = 1,
         .err = "t.gdf:6:1: error: golden '123.txt' has more than the 1 frame(s) that were run\n",
         .absent = OVERALL},
        {.script = SCALAR "read s one.txt\n"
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
         .err = "t.gdf:5:1: error: cannot open the golden 'none.txt': No such file or directory\n"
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
         .err = "<stdin>:5:1: error: 's' differs from 'one.txt' in frame 0: it is 9, expected 1\n"},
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

TEST(a_default_tolerance_is_stated_and_yields_to_the_scripts)
{
    static const struct script_case cases[] = {
        {.script = NOT WRONG,
         .out = "NOTE: image COMPARE used the default tolerance err{-23;0} for x\n"},
        {.script = NOT READS_AB ":compare,ab,err{0;0}", .out = "MATCHED", .absent = "NOTE"},
    };
    write_files();
    write_text("runvx.ini", "[runvx]\ntolerance = err{-23;0}\n");
    RUN_CASES(cases);
    write_text("t.gdf", NOT WRONG " err{0;0}");
    assert_exit(RUNVX("t.gdf"), 1);
}

TEST(no_option_is_dropped_and_a_tolerance_of_nothing_is_none)
{
    static const char *const repeats[] = {
        "compare a g rect{0;0;1;1} rect{1;1;2;2}",
        "compare a g psnr{60} psnr{10}",
        "compare a g outliers{1;1} outliers{50;9}",
        "data t = tensor:1,{2},UINT8,0:compare,g,avgerr=0,avgerr=9",
        "data m = matrix:FLOAT32,1,1:compare,g,err{0},err{9}",
    };
    for (size_t i = 0; i < ARRAY_COUNT(repeats); i++)
        assert_fails(RUNVX(write_script(repeats[i])), 2, "would replace an earlier option");
    assert_fails(RUNVX(write_script("compare a g err{0;0} err{-9;9}")), 2, "is a second bound");
    assert_fails(RUNVX(write_script("data t = tensor:1,{2},UINT8,0:compare,g,maxerr=0,err{-9;9}")),
                 2, "is a second bound");

    write_text("red.ppm", "P3 1 1 255 255 0 0");
    write_script("data grey = uniform-image:1,1,U008,76:compare,red.ppm,err{0;0}");
    assert_fails(RUNVX("t.gdf"), 1, "has colour");
}

TEST(a_value_is_not_read_up_to_a_zero_byte)
{
    write_file("utf16", BYTES("5\0\x37\0"));
    assert_fails(RUNVX("-frames:1", write_script("data s = scalar:INT32,5:compare,utf16")), 2,
                 "zero byte");
}
