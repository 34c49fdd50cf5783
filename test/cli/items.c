/* The files and comparisons of arrays, matrices, convolutions, LUTs, distributions and remaps. */
#include <string.h>

#include "cli/script_case.h"

#define KEYPOINT_TEXT \
    "  10   -5   1.090000000000e+02   5.000000000000e-01   0.000000000000e+00 1   2.500000000000e-01\n"

static const struct {
    const char *description, *options, *text, *bytes;
    size_t size;
} layouts[] = {
    {"array:KEYPOINT,3", "", KEYPOINT_TEXT,
     BYTES("\x0A\0\0\0\xFB\xFF\xFF\xFF\0\0\xDA\x42\0\0\0\x3F\0\0\0\0\1\0\0\0\0\0\x80\x3E")},
    {"array:COORDINATES2D,3", "", "   1   -1\n", BYTES("\1\0\0\0\xFF\xFF\xFF\xFF")},
    {"array:COORDINATES3D,3", "", "   1    2    3\n", BYTES("\1\0\0\0\2\0\0\0\3\0\0\0")},
    {"array:RECTANGLE,1", "", "   1    2    3    4\n", BYTES("\1\0\0\0\2\0\0\0\3\0\0\0\4\0\0\0")},
    {"array:INT32,3", "", "", BYTES("")},
    {"array:UINT32,3", "", "4294967295\n", BYTES("\xFF\xFF\xFF\xFF")},
    {"array:FLOAT32,3", "", "0.10000000149\nnan\n-0\n",
     BYTES("\xCD\xCC\xCC\x3D\0\0\xC0\x7F\0\0\0\x80")},
    {"array:FLOAT64,3", "", "1.0000000000000002\n", BYTES("\1\0\0\0\0\0\xF0\x3F")},
    {"array:INT16,3", "", " 01 FF\n 10 00\n", BYTES("\1\xFF\x10\0")},
    {"array:triple,3", "", " 61 62 63\n", BYTES("abc")},
    {"matrix:FLOAT32,1,2", "", "0.5 1.0000001 \n", BYTES("\0\0\0\x3F\1\0\x80\x3F")},
    {"matrix:UINT8,2,2", "", "1 2 3 255 \n", BYTES("\1\2\3\xFF")},
    {"convolution:3,3", ",scale",
     "4\n\n      1      2      3\n\n     -4      5      6\n\n      7      8      9\n",
     BYTES("\4\0\0\0\1\0\2\0\3\0\xFC\xFF\5\0\6\0\7\0\x08\0\x09\0")},
    {"lut:INT16,2", "", "-1\n258\n", BYTES("\xFF\xFF\2\1")},
    {"distribution:2,0,256", "", "       1\n     256\n", BYTES("\1\0\0\0\0\1\0\0")},
    {"user-data-object:gains_t,5", "", "1\n2\n255\n", BYTES("\1\2\xFF")},
    {"remap:4,4,1,1", "", "0.5 -2\n", BYTES("\0\0\0\x3F\0\0\0\xC0")},
};

TEST(text_and_binary_layouts_convert_into_each_other_and_compare_equal)
{
    char *script = NOT "type triple userstruct:3\n";
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++) {
        const char *object = layouts[i].description, *options = layouts[i].options;
        write_text(scratch_printf("%zu.TXT", i), layouts[i].text);
        write_file(scratch_printf("%zu.bin", i), layouts[i].bytes, layouts[i].size);
        script = scratch_printf(
            "%sdata t%zu = %s:read,%zu.TXT%s:compare,%zu.bin%s:write,%zu.txt.out,binary%s\n",
            script, i, object, i, options, i, options, i, options);
        script = scratch_printf(
            "%sdata b%zu = %s:init,%zu.bin%s:compare,%zu.TXT%s:write,%zu.out,ascii%s\n", script, i,
            object, i, options, i, options, i, options);
    }
    struct outcome outcome = RUNVX(write_text("t.gdf", script));
    assert_exit(outcome, 0);
    for (size_t i = 0; i < ARRAY_COUNT(layouts); i++) {
        assert_contains(outcome.out, scratch_printf("MATCHED for 1 frame(s) of t%zu\n", i));
        assert_contains(outcome.out, scratch_printf("MATCHED for 1 frame(s) of b%zu\n", i));
        assert_file_bytes(scratch_printf("%zu.txt.out", i), layouts[i].bytes, layouts[i].size);
        assert_file_text(scratch_printf("%zu.out", i), layouts[i].text);
    }
}

TEST(remap_patterns_give_the_source_of_each_pixel)
{
    static const struct {
        const char *name;
        float points[12];
    } patterns[] = {
        {"same", {0, 0, 1, 0, 2, 0, 0, 1, 1, 1, 2, 1}},
        {"hflip", {2, 0, 1, 0, 0, 0, 2, 1, 1, 1, 0, 1}},
        {"VFLIP", {0, 1, 1, 1, 2, 1, 0, 0, 1, 0, 2, 0}},
        {"rotate-90", {1, 0, 1, 1, 1, 2, 0, 0, 0, 1, 0, 2}},
        {"rotate-180", {2, 1, 1, 1, 0, 1, 2, 0, 1, 0, 0, 0}},
        {"rotate-270", {0, 2, 0, 1, 0, 0, 1, 2, 1, 1, 1, 0}},
        {"scale", {0.5f, 1, 2.5f, 1, 4.5f, 1, 0.5f, 4, 2.5f, 4, 4.5f, 4}},
    };
    char *script = NOT;
    for (size_t i = 0; i < ARRAY_COUNT(patterns); i++)
        script = scratch_printf("%sdata r%zu = remap:6,6,3,2:init,%s:write,%s.bin\n", script, i,
                                patterns[i].name, patterns[i].name);
    assert_exit(RUNVX(write_text("t.gdf", script)), 0);
    for (size_t i = 0; i < ARRAY_COUNT(patterns); i++)
        assert_file_bytes(scratch_printf("%s.bin", patterns[i].name), patterns[i].points,
                          sizeof patterns[i].points);

    /* AMD's runvx writes a .txt remap as binary, which still reads. */
    write_file("amd.txt", patterns[0].points, sizeof patterns[0].points);
    assert_exit(RUNVX(write_text("t.gdf", "data r = remap:6,6,3,2:read,amd.txt:write,o.txt")), 0);
    assert_file_text("o.txt", "0 0\n1 0\n2 0\n0 1\n1 1\n2 1\n");
}

/* One object `x`, with in.txt and g.txt as its files, and what the run should say. */
struct object_case {
    const char *object, *input, *golden;
    int status;
    const char *err, *out;
};

static void run_object_cases(const struct object_case *cases, size_t count)
{
    for (const struct object_case *row = cases; row < cases + count; row++) {
        write_text("in.txt", row->input ? row->input : "");
        write_text("g.txt", row->golden ? row->golden : "");
        write_script(scratch_printf("data x = %s", row->object));
        struct outcome outcome = RUNVX("t.gdf");
        if (outcome.status != row->status || !strstr(outcome.err, row->err ? row->err : "") ||
            !strstr(outcome.out, row->out ? row->out : ""))
            FAIL("%s exited with %d, expected %d and '%s'\n%s%s", row->object, outcome.status,
                 row->status, row->err ? row->err : "", outcome.out, outcome.err);
    }
}

#define FILES       ":read,in.txt:compare,g.txt"
#define CONVOLUTION "convolution:3,3:init,{1;2;3;4;5;6;7;8;9}"
#define NINE        "1 2 3 4 5 6 7 8 9"
#define HOLDS       0, NULL, "COMPARE MATCHED for 1 frame(s) of x\n"

TEST(bad_data_is_refused_with_its_file_and_line)
{
    static const struct object_case cases[] = {
        {"lut:UINT8,3" FILES, "\uFEFF1\r\n\r\n0x2\t010", "\uFEFF\r\n1 2 8\r\n", HOLDS},
        {"lut:UINT8,3" FILES, "1\n2\n", "", 2, "'in.txt' line 2 ends after 2 of 3 item(s)", NULL},
        {"lut:UINT8,3" FILES, "1 2 3", "1 2", 1, "'g.txt' line 1 ends after 2 of 3 item(s)", NULL},
        {"lut:UINT8,3" FILES, "1\r\n256", "", 2,
         "'in.txt' line 2 has '256', expected an integer from 0 to 255", NULL},
        {"lut:UINT8,3" FILES, "1\n\2", "", 2, "'in.txt' line 2 is not ASCII or UTF-8", NULL},
        {"array:INT32,2" FILES, "1 2", "1\n2\n3", 1,
         "'g.txt' line 3 goes on after the 2 item(s) that the object holds", NULL},
        {"array:COORDINATES2D,2" FILES, "1 2\n3\n", "", 2, "line 2 ends inside item 1", NULL},
        {"array:UINT8,2" FILES, "256", "", 2, "has '256', expected an integer from 0 to 255", NULL},
        {"matrix:FLOAT32,1,1" FILES, "1,5", "", 2, "has '1,5', expected a FLOAT32 number", NULL},
        {"array:INT16,2:read,in.txt,binary", "abc", "", 2, "ends inside item 1: it has 3", NULL},
        {"array:INT16,2:init,{}:compare,g.txt,binary", "", "abcdef", 1,
         "'g.txt' has more than 4 byte(s), expected at most 2 item(s) of 2 byte(s)", NULL},
        {"convolution:3,3:read,in.txt,scale,binary", "ab", "", 2,
         "has 2 byte(s), expected a scale and 9 item(s) of 2 byte(s)", NULL},
        {"convolution:3,3:read,in.txt,scale", "3 " NINE, "", 2,
         "'in.txt' starts with the scale 3, expected a power of two", NULL},
        {"lut:UINT8,3:read,none", "", "", 2, "cannot open 'none'", NULL},
        {"array:INT32,3:read,.", "", "", 2, "cannot read '.'", NULL},
        {"array:INT32,3:init,{}:compare,none%s", "", "", 1, "cannot open the golden 'none%s'",
         NULL},
        {"lut:UINT8,3:write,/dev/full", "", "", 4, "cannot write '/dev/full'", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
}

TEST(inits_and_options_are_checked)
{
    static const struct object_case cases[] = {
        {"matrix:INT32,3,1:init,{010;0x10;-1}:compare,g.txt", "", "10 16 -1", HOLDS},
        {CONVOLUTION ":scale,4:compare,g.txt,scale", "", "4 " NINE, HOLDS},
        {CONVOLUTION ":init,scale{8}:compare,g.txt,scale", "", "8 " NINE, HOLDS},
        {CONVOLUTION ",scale{2}:read,in.txt:compare,g.txt,scale", NINE, "2 " NINE, HOLDS},
        {CONVOLUTION ":scale,6", "", "", 2, "the scale is 6, expected a power of two", NULL},
        {"matrix:INT32,3,1:init,{1;2}", "", "", 2, "has 2 value(s), expected 3", NULL},
        {"matrix:UINT8,1,1:init,{-1}", "", "", 2, "expected an integer from 0 to 255", NULL},
        {"remap:4,4,2,2:init,hflp", "", "", 2, "did you mean the pattern 'hflip'?", NULL},
        {"lut:UINT8,3:compare,g.txt,err{1}", "", "", 2, "it takes ascii or binary", NULL},
        {"matrix:INT32,1,1:compare,g.txt,err{-1}", "", "", 2, "negative tolerance", NULL},
        {"array:KEYPOINT,1:compare,g.txt,err{1;1}", "", "", 2, "expected 3 to 4", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
}

TEST(a_mismatch_says_where_and_how_many)
{
    static const struct object_case cases[] = {
        {"lut:UINT8,4" FILES, "1 2 3 4", "1 7 3 5", 1,
         "'x' differs from 'g.txt' in frame 0: 2 of 4 item(s) differ; the first is item 1: it is "
         "2, expected 7\n",
         "ERROR: lut COMPARE MISMATCHED for x with frame#0 of g.txt\n"},
        {"array:INT32,4" FILES, "1 2", "1 2 3", 1, "it has 2 item(s), expected 3",
         "ERROR: array COMPARE MISMATCHED 1/3 for x with frame#0 of g.txt\n"},
        {"array:COORDINATES3D,1" FILES, "1 2 3", "1 2 4", 1, "item 0, field z: it is 3", NULL},
        {"array:INT16,1" FILES, "FF FF", "00 01", 1, "it is -1, expected 256", NULL},
        {"array:FLOAT32,1" FILES, "0", "-0", 1, "it is 0, expected -0", NULL},
        {CONVOLUTION ":compare,g.txt,scale", "", "2 " NINE, 1, "its scale is 1, expected 2", NULL},
        {"matrix:FLOAT32,2,2" FILES ",err{0.5}", "1 nan inf 0", "1.5 -nan inf -0", HOLDS},
        {"matrix:FLOAT32,2,2" FILES ",err{0.5}", "1 2 3 4", "1 2 3.51 4", 1,
         "item 2 (column 0, row 1): it is 3, expected 3.51", NULL},
        {"matrix:FLOAT32,1,1" FILES ",err{9}", "nan", "2", 1, "it is nan, expected 2", NULL},
        {"matrix:FLOAT32,1,1" FILES ",err{9}", "2", "nan", 1, "it is 2, expected nan", NULL},
        {"matrix:INT32,1,1" FILES ",err{1}", "2147483647", "-2147483648", 1, "1 of 1", NULL},
        {"remap:4,4,1,1" FILES ",err{1;0}", "1 1", "2 1", HOLDS},
        {"remap:4,4,1,1" FILES ",err{1;0}", "1 1", "1 2", 1, "field y: it is 1, expected 2", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
}

#define POINTS         "array:COORDINATES2D,9" FILES
#define KEYPOINTS      "array:KEYPOINT,9" FILES
#define TRACKED(x_y_s) x_y_s " 0 0 1 0\n"
#define LOST(x_y_s)    x_y_s " 0 0 0 0\n"

TEST(points_match_in_any_order_within_their_tolerance)
{
    static const struct object_case cases[] = {
        {POINTS, "1 2  3 4", "3 4  1 2", HOLDS},
        {POINTS ",err{1;2}", "0 0  9 3  5 7", "0 0  9 3  6 5", HOLDS},
        {POINTS ",err{1;2}", "0 0  9 3  5 7", "0 0  9 3  7 5", 1,
         "the first missing is item 2 at x=7, y=5; the first unexpected is item 2 at x=5, y=7\n",
         "ERROR: array COMPARE MISMATCHED [matched 2; mismatched/missing 1 (33.333%)] for x"},
        {POINTS ",err{0;0;25}", "1 1  2 2  3 3  4 4", "1 1  2 2  3 3", HOLDS},
        {POINTS ",err{0;0;24.9}", "1 1  2 2  3 3  4 4", "1 1  2 2  3 3", 1, "unexpected", NULL},
        {POINTS ",err{0;0;99}", "", "1 1", 1, "it has 0 point(s)", NULL},
        {POINTS ",err{0;0;100}", "", "", 2, "lets every point be wrong", NULL},
        {KEYPOINTS, TRACKED("1 1 5") LOST("2 2 5"), LOST("2 2 5") TRACKED("1 1 5"), HOLDS},
        {KEYPOINTS, LOST("1 1 5"), TRACKED("1 1 5"), 1, "missing is item 0",
         "(100.000%)] [untracked 0/1(ref) vs 1/1] for x"},
        {KEYPOINTS ",err{0;0;1}", TRACKED("1 1 5"), TRACKED("1 1 6"), HOLDS},
        {KEYPOINTS, TRACKED("1 1 nan"), TRACKED("1 1 nan"), HOLDS},
        {KEYPOINTS ",err{0;0;1}", TRACKED("1 1 nan"), TRACKED("1 1 6"), 1, "strength nan", NULL},
        {POINTS ",log{log%d.txt}", "1 2  3 4", "3 4  5 6", 1, "x=5, y=6", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
    assert_file_text("log0.txt",
                     "frame#0 of g.txt\n"
                     "MATCH             --     3     4 (ref:000000)     3     4 (cur:000001)\n"
                     "MISMATCH-WITH-CUR --     5     6 (ref:000001)\n"
                     "MISMATCH-WITH-REF --     1     2 (cur:000000)\n");
}

#define LOOSE ",err{9;9;9}"

TEST(every_field_of_every_point_counts_once)
{
    static const struct object_case cases[] = {
        {KEYPOINTS LOOSE, "1 1 5 2 0 1 0", TRACKED("1 1 5"), 1, "strength 5, scale 2\n", NULL},
        {KEYPOINTS LOOSE, "1 1 5 0 2 1 0", TRACKED("1 1 5"), 1, "strength 5, orientation 2\n",
         NULL},
        {KEYPOINTS LOOSE, "1 1 5 0 0 2 0", TRACKED("1 1 5"), 1, "strength 5, status 2\n", NULL},
        {KEYPOINTS LOOSE, "1 1 5 0 0 1 2", TRACKED("1 1 5"), 1, "strength 5, error 2\n", NULL},
        {KEYPOINTS, TRACKED("1 1 1e-11"), TRACKED("1 1 2e-11"), 1, "strength 1e-11", NULL},
        {KEYPOINTS, "1 1 5 nan 0 1 0", "1 1 5 -nan 0 1 0", HOLDS},
        {KEYPOINTS, LOST("2 2 5"), LOST("3 3 5"), 1, "x=2, y=2 with strength 5, status 0", NULL},
        {KEYPOINTS LOOSE, LOST("2 2 5"), LOST("3 3 5"), HOLDS},
        {KEYPOINTS LOOSE, TRACKED("1 1 5") LOST("2 2 5"), TRACKED("1 1 5"), 1, "2 point(s)", NULL},
        {POINTS, "2 2  1 1  1 1", "1 1  2 2", 1, "the first unexpected is item 2", NULL},
        {POINTS, "1 1  2 2  2 2", "1 1  1 1  2 2", 1, "matches 2 of the 3 expected", NULL},
        {POINTS ",err{1;1}", "1 1", "0 0  2 2", 1, "matches 1 of the 2 expected", NULL},
        /* Only if the equal points give each other up does each have a partner. */
        {POINTS ",err{1;0}", "1 0  2 0  3 0", "0 0  1 0  2 0", HOLDS},
        /* Lost points do not thin out the share of the bad ones. */
        {KEYPOINTS ",err{0;0;0;49}", TRACKED("1 1 5") LOST("2 2 5") LOST("3 3 5"),
         TRACKED("1 1 5") LOST("2 2 5") LOST("3 3 5") TRACKED("4 4 5"), 1, NULL, "(50.000%)"},
        {"matrix:FLOAT32,1,1" FILES, "-0", "0", 1, "it is -0, expected 0", NULL},
        {"matrix:UINT8,1,1" FILES ",err{255}", "1", "1", 2, "cannot fail", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
}

#define SHORTS "array:INT16,4" FILES
#define CHARS  "array:UINT8,4" FILES

TEST(decimal_lines_are_not_hexadecimal_bytes)
{
    static const struct object_case cases[] = {
        {SHORTS, "10\n20\n30\n40\n", " 0A 00\n 14 00\n 1E 00\n 28 00\n", HOLDS},
        {SHORTS, "-1 300", "ff ff 2c 1", HOLDS},
        {SHORTS, "8208\n", " 10 20\n", HOLDS},
        {SHORTS, "1\n2\n", "01 00\n02 00\n", HOLDS},
        {SHORTS, "10 20\n30 40\n", "", 2, "could hold decimal numbers or hexadecimal bytes", NULL},
        {CHARS, "16\n32\n", " 10\r\n 20\r\n", HOLDS},
        {CHARS, "   10\n   20\n", "0A\n14\n", HOLDS},
        {CHARS, "05\n10\n", "", 2, "could hold decimal numbers or hexadecimal bytes", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
}

TEST(a_convolutions_scale_is_recorded_compared_and_read_back)
{
    static const char *const names[] = {"g.bin", "g1.txt", "g.csv", "g.npy"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        write_text("t.gdf", scratch_printf("data x = " CONVOLUTION ":compare,%s", names[i]));
        assert_exit(RUNVX("--update", "t.gdf"), 0);
        assert_exit(RUNVX("t.gdf"), 0);
        write_text("t.gdf", scratch_printf("data x = " CONVOLUTION ":write,w%s", names[i]));
        assert_exit(RUNVX("t.gdf"), 0);
        write_text("t.gdf",
                   scratch_printf("data x = " CONVOLUTION ":scale,4:compare,w%s", names[i]));
        assert_fails(RUNVX("t.gdf"), 1, "its scale is 4, expected 1");
        write_text("t.gdf", scratch_printf("data x = " CONVOLUTION ":scale,4:compare,%s:write,o%s",
                                           names[i], names[i]));
        assert_fails(RUNVX("t.gdf"), 1, "its scale is 4, expected 1");
        write_text("t.gdf",
                   scratch_printf("data x = convolution:3,3:read,o%s:write,back.csv", names[i]));
        assert_exit(RUNVX("t.gdf"), 0);
        assert_file_text("back.csv", "scale,4\n1,2,3\n4,5,6\n7,8,9\n");
    }
    static const struct object_case cases[] = {
        {CONVOLUTION ":scale,4:compare,g.txt", "", NINE, 0, "the scale 4 is not compared", NULL},
        {"convolution:3,3" FILES, "1 " NINE, NINE, 2, "goes on after the 9 item(s)", NULL},
    };
    run_object_cases(cases, ARRAY_COUNT(cases));
}

TEST(numbered_files_follow_the_frames)
{
    write_text("0.txt", "1 1");
    write_text("1.txt", "2 2");
    write_text("g0.txt", "1 1");
    static const struct script_case cases[] = {
        {.script = NOT "data x = array:INT32,2:read,%d.txt:compare,%d.txt:write,o%02d.txt:write,"
                       "last.txt",
         .out = "MATCHED for 2 frame(s)"},
        {.arguments = "-frames:3 t.gdf",
         .script = NOT "data x = array:INT32,2:read,0.txt:compare,g0.txt",
         .out = "MATCHED for 3 frame(s)"},
        {.script = NOT "data x = remap:4,4,1,1:read,%d.txt:compare,%d.txt",
         .out = "MATCHED for 2 frame(s)"},
        {.script = NOT "data x = remap:4,4,1,1:read,%d.txt\ncompare x g%d.txt",
         .status = 1,
         .err = "t.gdf:5:1: error: cannot open the golden 'g1.txt': No such file or directory\n"
                "t.gdf:5:1: note: --update records a golden that is missing\n",
         .absent = "MATCHED"},
        {.script = NOT "data x = array:INT32,2:read,0.txt\ncompare x %d.txt",
         .status = 1,
         .err = "t.gdf:5:1: error: golden '1.txt' was never compared, because the run ended with "
                "frame 0\n",
         .absent = "MATCHED"},
    };
    RUN_CASES(cases);
    assert_file_text("o00.txt", "1\n1\n");
    assert_file_text("o01.txt", "2\n2\n");
    assert_file_text("last.txt", "2\n2\n");
}
