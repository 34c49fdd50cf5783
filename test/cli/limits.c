/* Each limit of gdf(5): its largest value passes a check, and the next is refused at its line. */
#include <string.h>

#include "cli/script_case.h"

enum {
    MEBIBYTES = 512, /* no limit may take more than this to reach */
};

static void assert_accepted(const char *script)
{
    write_text("t.gdf", script);
    assert_exit(run_capped(MEBIBYTES, "check"), 0);
}

/* A check, which goes on after other errors, must find just this one too. */
static void assert_over_limit(const char *script, const char *place, const char *message)
{
    write_text("t.gdf", script);
    struct outcome run = run_capped(MEBIBYTES, "file");
    assert_exit(run, 2);
    if (strncmp(run.err, place, strlen(place)) != 0)
        FAIL("expected an error at %s, found: %.300s", place, run.err);
    assert_contains(run.err, message);

    struct outcome check = run_capped(MEBIBYTES, "check");
    assert_exit(check, 2);
    assert_contains(check.out, "t.gdf: 1 error(s)");
    assert_contains(check.err, message);
}

static char *repeated(const char *piece, size_t count)
{
    size_t length = strlen(piece);
    char *text = scratch_alloc(length * count + 1);
    for (size_t i = 0; i < count; i++)
        memcpy(text + i * length, piece, length + 1);
    return text;
}

/* `count` times `before`, a number that differs each time, and `after`. */
static const char *numbered(const char *before, const char *after, int count)
{
    struct text text = {0};
    for (int i = 0; i < count; i++)
        text_printf(&text, "%s%d%s", before, i, after);
    char *lines = text_take(&text);
    assert_non_null(lines);
    defer(free, lines);
    return lines;
}

/* NOT is 3 lines, 12 words, 2 objects and a node. */
static const char *after_not(const char *rest)
{
    return scratch_printf(NOT "%s", rest);
}

TEST(the_size_of_an_object)
{
    static const struct {
        const char *largest, *next, *message;
    } rows[] = {
        {"image:262144,1,U008", "image:262145,1,U008", "from 1 to 262144"},
        {"image:1,262144,RGBA", "image:1,262145,RGBA", "from 1 to 262144"},
        {"image:32768,32768,F332", "image:32768,32769,U001", "at most 1073741824 pixels"},
        {"image:262144,4096,NV12", "image:262144,262144,F332", "at most 1073741824 pixels"},
        {"virtual-image:262144,4096,U008", "virtual-image:262144,4097,U008", "1073741824 pixels"},
        {"uniform-image:262144,1,U008,1", "uniform-image:65536,65536,U008,1", "1073741824 pixels"},
        {"image-from-handle:U008,{262144;1;1;262144},VX_MEMORY_TYPE_HOST",
         "image-from-handle:U008,{32768;32769;1;32768},VX_MEMORY_TYPE_HOST", "1073741824 pixels"},
        {"image-from-handle:U008,{1;262144;1;1},VX_MEMORY_TYPE_HOST",
         "image-from-handle:U008,{1;262144;1;2147483647},VX_MEMORY_TYPE_HOST", "2146435072 bytes"},
        {"pyramid:256,orb,32768,32768,U008", "pyramid:257,orb,64,64,U008", "from 1 to 256"},
        {"pyramid:64,1,32768,32768,U008", "pyramid:65,1,32768,32768,U008", "most 68719476736"},
        {"remap:262144,262144,262144,4096", "remap:1,1,262144,4097", "1073741824 pixels"},
        {"matrix:UINT8,262144,4096", "matrix:UINT8,262144,4097", "1073741824 elements"},
        {"matrix:FLOAT32,262144,2047", "matrix:FLOAT32,262144,2048", "2146435072"},
        {"array:UINT8,2146435072", "array:UINT8,2146435073", "from 1 to 2146435072"},
        {"array:KEYPOINT,76658395", "array:KEYPOINT,76658396", "76658395"},
        {"tensor:1,{2146435072},UINT8,0", "tensor:1,{2146435073},UINT8,0", "to 2146435072"},
        {"tensor:2,{262144,2047},FLOAT32,0", "tensor:2,{262144,2048},FLOAT32,0", "2146435072"},
        {"tensor:6,{1,1,1,1,1,1},UINT8,0", "tensor:7,{1,1,1,1,1,1,1},UINT8,0", "from 1 to 6"},
        /* Products that wrap to 0 in 64 bits. */
        {"tensor:4,{2,2,2,2},UINT8,0", "tensor:4,{65536,65536,65536,65536},UINT8,0", "2146435072"},
        {"tensor-from-handle:2,{2,2},UINT8,0,{1,2},1,VX_MEMORY_TYPE_HOST",
         "tensor-from-handle:3,{2,1073741825,1073741825},UINT8,0,{1,8,1073741824},1,"
         "VX_MEMORY_TYPE_HOST",
         "2146435072 bytes"},
        {"lut:INT16,1073217536", "lut:INT16,1073217537", "from 1 to 1073217536"},
        {"user-data-object:t,2146435072", "user-data-object:t,2146435073", "from 1 to 2146435072"},
        {"distribution:1048576,0,1048576", "distribution:1048577,0,1048577", "to 1048576"},
        {"convolution:31,31", "convolution:31,33", "from 1 to 31"},
        {"delay:a,65536", "delay:a,65537", "from 1 to 65536"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        assert_accepted(scratch_printf(NOT "data x = %s\n", rows[i].largest));
        assert_over_limit(scratch_printf(NOT "data x = %s\n", rows[i].next),
                          "t.gdf:4:", rows[i].message);
    }
    assert_accepted(NOT "type T userstruct:2146435072\ndata x = array:T,1\n");
    assert_over_limit(NOT "type T userstruct:2146435073\n", "t.gdf:4:", "from 1 to 2146435072");
}

TEST(the_size_that_diff_is_given)
{
    static const struct script_case cases[] = {
        {"diff t.gdf t.gdf image:262145,1,U008", .status = 2,
         .err = "runvx: error: the width is '262145', expected an integer from 1 to 262144\n"},
        {"diff t.gdf t.gdf image:262144,4097,U008", .status = 2,
         .err = "runvx: error: the image is 262144x4097, expected at most 1073741824 pixels\n"},
    };
    RUN_CASES(cases);
}

TEST(the_size_of_a_picture)
{
    write_text("wide.pgm", "P5 262145 1 255\n");
    assert_over_limit(NOT "init a wide.pgm\n", "t.gdf:4:", "too large: it claims to be 262145x1");
}

TEST(containers_do_not_multiply_the_limits)
{
#define PYRAMID NOT "data p = pyramid:256,orb,4,4,U008\n"
    assert_accepted(PYRAMID "data d = delay:p,256\n");
    assert_over_limit(PYRAMID "data d = delay:p,257\n", "t.gdf:5:", "at most 65536");
}

TEST(a_size_that_is_inferred_has_the_same_limit)
{
    assert_over_limit("data a = tensor:1,{2146435072},UINT8,0\n"
                      "data b = virtual-tensor:1,{0},INT16,8\n"
                      "data one = scalar:FLOAT32,1\n"
                      "node tensor_convert_depth a !WRAP one one b\n",
                      "t.gdf:4:", "2146435072");
}

TEST(objects)
{
#define DELAYS NOT "data d = delay:a,65536\ndata e = delay:a,65533\ndata f = scalar:INT32,0\n"
    assert_accepted(DELAYS);
    assert_over_limit(DELAYS "data g = scalar:INT32,0\ndata h = scalar:INT32,0\n",
                      "t.gdf:7:6:", "the script has more than 131072 objects");
}

TEST(nodes)
{
    struct text script = {0};
    text_printf(&script, "data i0 = image:4,2,U008\n");
    for (int i = 1; i <= 65536; i++)
        text_printf(&script, "data i%d = image:4,2,U008\nnode not i%d i%d\n", i, i - 1, i);
    char *chain = text_take(&script);
    defer(free, chain);
    assert_accepted(chain);
    assert_over_limit(scratch_printf("%snode not i0 i1\n", chain),
                      "t.gdf:131074:1:", "the script has more than 65536 nodes");
}

/* A link from each writer to each reader would take a gigabyte. */
TEST(many_readers_of_an_image_that_many_nodes_write)
{
    struct text script = {0};
    text_printf(&script, "data a = image:1,1,U008\ndata row = image:8000,1,U008\n");
    for (int i = 0; i < 8000; i++)
        text_printf(&script,
                    "data m%d = scalar:FLOAT32,0\nnode mean_stddev row m%d\n"
                    "data r%d = image-from-roi:row,rect{%d;0;%d;1}\nnode not a r%d\n",
                    i, i, i, i, i + 1, i);
    char *text = text_take(&script);
    defer(free, text);
    assert_accepted(text);
}

TEST(graphs)
{
    assert_accepted(scratch_printf("%s" NOT, repeated("graph reset\n", 4096)));
    assert_over_limit(repeated("graph reset\n", 4098), "t.gdf:4097:", "more than 4096 graphs");
}

TEST(transfers)
{
    const char *script =
        scratch_printf("data a = uniform-image:4,2,U008\ndata b = image:4,2,U008\nnode not a b\n"
                       "data p = pyramid:256,orb,4,4,U008\n%s",
                       numbered("write p ", "-%d\n", 64));
    assert_accepted(script);
    assert_over_limit(scratch_printf("%swrite b x\n", script),
                      "t.gdf:69:1:", "more than 16384 transfers");
}

TEST(the_depth_of_includes)
{
    for (int i = 2; i < 100; i++)
        write_text(scratch_printf("%d", i), scratch_printf("include %d\n", i + 1));
    write_text("100", "");
    assert_accepted(NOT "include 2\n");
    write_text("100", "\ninclude 101\n");
    assert_over_limit(NOT "include 2\n", "100:2:9:", "more than 100 files are nested");
}

TEST(includes_that_multiply)
{
    write_text("empty", "");
    write_text("many", repeated("include empty\n", 127));
    assert_accepted(after_not(repeated("include many\n", 128)));
    assert_over_limit(after_not(repeated("include many\n", 130)),
                      "t.gdf:132:9:", "more than 16384 includes");

    /* Two to the 90th, if nothing stopped it. */
    for (int i = 0; i < 90; i++)
        write_text(scratch_printf("f%d", i), repeated(scratch_printf("include f%d\n", i + 1), 2));
    write_text("f90", "");
    assert_over_limit("include f0\n", "f", "more than 16384 includes");
}

TEST(the_length_of_a_statement)
{
    const char *comment = repeated("#", 4194304);
    assert_accepted(after_not(comment));
    assert_over_limit(scratch_printf(NOT "%s#", comment), "t.gdf:4:", "longer than 4194304 bytes");
    assert_over_limit(after_not(repeated("\\\n", 4194305)),
                      "t.gdf:4194308:", "longer than 4194304");
}

TEST(the_words_of_a_statement_and_the_fields_of_a_word)
{
#define AGED NOT "data d = delay:a,2\ngraph auto-age%s\n"
    assert_accepted(scratch_printf(AGED, repeated(" d", 1022)));
    assert_over_limit(scratch_printf(AGED, repeated(" d", 1023)),
                      "t.gdf:5:", "more than 1024 words");

#define FILLED NOT "data t = threshold:BINARY,U008,U008%s\n"
    assert_accepted(scratch_printf(FILLED, repeated(":init,1", 98)));
    assert_over_limit(scratch_printf(FILLED, repeated(":init,1", 99)),
                      "t.gdf:4:", "more than 100 fields");
}

/* None of these may take memory for each separator, or time for each pair of them. */
TEST(a_word_of_millions_of_separators)
{
    static const char *const rows[][3] = {
        {"data x = image:", ",", "more than 100 fields"},
        {"data x = image:", "{", "image has 1 field(s)"},
        {"data x = image:", "\"", "image has 1 field(s)"},
        {"data x = image-from-handle:U008,{1;1;1;1}", "+", "has 2 field(s)"},
        {"node not a a", "[]", "only a pyramid or a delay has an index"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        const char *separators = repeated(rows[i][1], 4000000 / strlen(rows[i][1]));
        assert_over_limit(scratch_printf(NOT "%s%s\n", rows[i][0], separators),
                          "t.gdf:4:", rows[i][2]);
    }
    assert_over_limit(
        scratch_printf(NOT "data x = lut:UINT8,2:init,{%s}\n", repeated(";", 4000000)),
        "t.gdf:4:", "has 4000001 value(s), expected 2");
}

TEST(the_bytes_of_a_script)
{
    write_text("mebibyte", scratch_printf("%s\n", repeated("#", (1 << 20) - 1)));
    const char *start = after_not(repeated("include mebibyte\n", 31));
    const char *script = scratch_printf("%s%s", start, repeated("#", (1 << 20) - strlen(start)));
    assert_accepted(script);
    assert_over_limit(scratch_printf("%s\n", script), "t.gdf:35:", "more than 33554432 bytes");
}

TEST(the_words_of_a_script_also_after_exit)
{
    assert_accepted(after_not(repeated("pause\n", (1 << 20) - 12)));
    assert_over_limit(scratch_printf("exit\n%s", repeated("x\n", 1 << 20)),
                      "t.gdf:1048577:", "more than 1048576 words");
}

TEST(a_file_name_and_what_its_tildes_become)
{
    const char *longest = scratch_printf("%sx", repeated("./", 2047));
    assert_accepted(scratch_printf(NOT "write b %s\n", longest));
    static const char *const statements[][2] = {
        {"write b ", ""},
        {"include ", ""},
        {"import ", ""},
        {"data c = array:KEYPOINT,1:compare,c,log{", "}"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(statements); i++)
        assert_over_limit(
            scratch_printf(NOT "%s%sy%s\n", statements[i][0], longest, statements[i][1]),
            "t.gdf:4:", "the file name is longer than 4095 bytes");

    write_text("t.gdf", scratch_printf(NOT "write b %s\n", repeated("~", 1000000)));
    struct outcome outcome = RUNVX(scratch_printf("-root:%s", repeated("r", 100000)), "t.gdf");
    assert_exit(outcome, 2);
    assert_string_equal(outcome.err, "t.gdf:4:9: error: the file name is longer than 4095 bytes, "
                                     "with the root in place of each ~\n");
}

TEST(frames)
{
    write_text("in", "12345678");
    assert_accepted(NOT "set frames 999999999:1000000000\n"
                        "read a in frames{1000000000;1000000000;repeat}\n");
    assert_over_limit(NOT "set frames 1000000001\n", "t.gdf:4:12:", "at most 1000000000");
    assert_over_limit(NOT "set frames 1:4294967298\n", "t.gdf:4:12:", "at most 1000000000");
    assert_over_limit(NOT "read a in frames{1000000001}\n", "t.gdf:4:18:", "0 to 1000000000");
}

TEST(a_long_value_in_a_text_file_is_not_read_as_two)
{
    write_text("values", repeated("0", 300));
    write_text("t.gdf", NOT "data s = scalar:INT32,1:compare,values,range\n");
    assert_fails(RUNVX("t.gdf"), 2, "t.gdf:4:25: error: 'values' has '000");
}

TEST(a_check_gives_up_after_a_thousand_errors)
{
    write_text("t.gdf", repeated("wrong\n", 5000));
    struct outcome outcome = run_capped(MEBIBYTES, "check");
    assert_exit(outcome, 2);
    assert_string_equal(outcome.out, "t.gdf: 1000 error(s), 0 warning(s)\n");
    assert_contains(outcome.err, "t.gdf:1000: note: nothing after this line was read");

    /* Each error of a long line must not repeat the line. */
    write_text("t.gdf",
               scratch_printf("node not%s %s", repeated(" x", 1000), repeated("#", 4000000)));
    outcome = run_capped(MEBIBYTES, "check");
    assert_exit(outcome, 2);
    assert_in_range(strlen(outcome.err), 1000, 1000000);
}

TEST(the_text_of_expressions_has_a_limit)
{
    const char *sum =
        scratch_printf("=1%s\n", repeated("  +  1", 339)); /* for lines of 2,048 bytes */
    struct text script = {0};
    text_printf(&script, NOT);
    for (int i = 0; i < 1024; i++)
        text_printf(&script, "let  n_%04d%s", i, sum);
    const char *most = scratch_printf("%s", text_string(&script));
    text_free(&script);
    assert_accepted(most);
    assert_over_limit(scratch_printf("%sparam n = 1", most),
                      "t.gdf:1028:", "more than 2097152 bytes of let, def, expect and param");
}

/* Expressions. Their statements begin on line 4. */

static const char *around(const char *start, int brackets)
{
    return after_not(scratch_printf("let c = %sa%s", start, repeated(")", brackets)));
}

TEST(the_nesting_and_depth_of_an_expression)
{
    assert_accepted(around(repeated("(", 199), 199));
    assert_over_limit(around(repeated("(", 200), 200), "t.gdf:4:", "nested more than 200 deep");
    assert_over_limit(around(repeated("-", 50000), 0), "t.gdf:4:", "nested more than 200 deep");

    assert_accepted(after_not(scratch_printf("let c = f32(a)%s", repeated(" + b", 4000))));
    assert_over_limit(after_not(scratch_printf("let c = f32(a)%s", repeated(" + b", 4096))),
                      "t.gdf:4:", "more than 4096 operations deep");
    assert_over_limit(after_not(scratch_printf("let c = (a%s)", repeated(" + b\n", 60000))),
                      "t.gdf:4:", "bytes, expected at most 262144");
}

TEST(functions_within_functions)
{
    const char *functions = NOT "def f0() = a\n";
    for (int i = 1; i <= 8; i++)
        functions = scratch_printf("%sdef f%d() = %sf%d()%s\n", functions, i,
                                   repeated("a[0, ", 190), i - 1, repeated("]", 190));
    assert_accepted(scratch_printf("%slet c = f5()", functions));
    assert_over_limit(scratch_printf("%slet c = f8()", functions),
                      "t.gdf:", "nested more than 1024 deep");
}

TEST(functions_that_multiply)
{
    struct text script = {0};
    text_printf(&script, NOT "def f0(v) = v\n");
    for (int i = 1; i < 60; i++)
        text_printf(&script, "def f%d(v) = f%d(f%d(v))\n", i, i - 1, i - 1);
    const char *functions = scratch_printf("%s", text_string(&script));
    text_free(&script);
    assert_accepted(scratch_printf("%slet c = f16(a)", functions));
    assert_over_limit(scratch_printf("%slet c = f59(a)", functions),
                      "t.gdf:", "with its functions written out it has more than 1048576 parts");

    assert_over_limit(after_not(scratch_printf("let c = 0%s", numbered(" + exp(a / ", ")", 3000))),
                      "t.gdf:4:", "operations, expected at most 65536");
    assert_over_limit(after_not(scratch_printf("def f(v)\n%sreturn v\nlet c = f(a)",
                                               numbered("let v", " = v\n", 1024))),
                      "t.gdf:1028:", "more than 1024 names");
}

TEST(loops_that_multiply)
{
    assert_accepted(after_not("let c = sum(j = 1..1000, i = 1..1000, a[i, j])"));
    assert_over_limit(after_not("let c = sum(j = 0..4096, i = 1..4096, a)"),
                      "t.gdf:4:", "more than 16777216 turns");
    assert_over_limit(after_not("let c = sum(j = 0..9999, sum(i = 0..9999, a[i, j]))"),
                      "t.gdf:4:", "operations for each pixel, expected at most 16777216");
    assert_over_limit(after_not("let c = max(i = 0..9999, box_3x3(a[i, 0]))"),
                      "t.gdf:4:", "a statement may make 4096 nodes");

    assert_over_limit(after_not(scratch_printf("%slet c = sum(i = 0..99999, a%s)",
                                               numbered("data s", " = scalar:INT32,1\n", 13),
                                               numbered(" + (i ^ s", ")", 13))),
                      "t.gdf:17:", "operations, expected at most 65536");

    const char *loop = " = 0..1, ";
    assert_accepted(around(numbered("sum(i", loop, 16), 16));
    assert_over_limit(around(numbered("sum(i", loop, 17), 17),
                      "t.gdf:4:", "nested more than 16 deep");
    assert_over_limit(after_not(scratch_printf("let c = sum(%sa)", numbered("i", loop, 9))),
                      "t.gdf:4:", "1 to 8 variables");
}

TEST(the_sizes_that_an_expression_states)
{
    assert_accepted(after_not("let c = table(262144, i, i)"));
    assert_over_limit(after_not("let c = table(262145, i, i)"), "t.gdf:4:", "expected 1 to 262144");
    assert_over_limit(after_not("let c = grid(262144, 4097, x)"),
                      "t.gdf:4:", "more than 1073741824 pixels");
    assert_over_limit(
        after_not(scratch_printf("%slet c = a%s", numbered("data s", " = scalar:INT32,1\n", 1023),
                                 numbered(" + s", "", 1023))),
        "t.gdf:1027:", "reads more than 1023 objects");
}
