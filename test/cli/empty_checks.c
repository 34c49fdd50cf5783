/* Checks that would be empty or partial: nothing to look at, a gap, or frames that are left out. */
#include <string.h>
#include <unistd.h>

#include "cli/script_case.h"

#define BARE   "data a = image:4,2,U008\ndata b = image:4,2,U008\n"
#define C      "data c = image:4,2,U008\n"
#define RECORD "compare b g\n"

struct row {
    const char *script;
    const char *error; /* NULL if it is accepted */
};

/* The check needs no device, and says the same as a run. */
static void check_rows(const struct row *rows, size_t count)
{
    write_text("in", "aaaaaaaabbbbbbbb");
    for (const struct row *row = rows; row < rows + count; row++) {
        write_text("t.gdf", row->script);
        struct outcome outcome = RUNVX("check", "--update", "t.gdf");
        if (outcome.status != (row->error ? 2 : 0) ||
            !strstr(outcome.err, row->error ? row->error : ""))
            FAIL("%s\nexited with %d, expected '%s'\n%s", row->script, outcome.status,
                 row->error ? row->error : "", outcome.err);
    }
}

TEST(an_input_that_nothing_fills_is_an_error)
{
#define HALVES                                                           \
    "data w = image:8,2,U008\ndata a = image-from-roi:w,rect{0;0;4;2}\n" \
    "data right = image-from-roi:w,rect{4;0;8;2}\ndata b = image:4,2,U008\nnode not a b\n" RECORD
#define DELAY BARE "data d = delay:a,2\nread a in\nnode not a d[0]\nnode not d[-1] b\n" RECORD
#define TWO   BARE C "node not a c\ngraph save-and-reset A\nnode not c b\n"
    static const struct row rows[] = {
        {BARE "node not a b\n" RECORD,
         "t.gdf:3:10: error: nothing fills 'a' before this node reads it; read it or, if it is "
         "meant to be zeros, init it with {0}\n"},
        {BARE "node not a b\nwrite b out", NULL},
        {BARE "node not a b\nset compare off\n" RECORD, NULL},
        {BARE "node not a b\ninit a {0}\n" RECORD, NULL},
        {"data a = uniform-image:4,2,U008\ndata b = image:4,2,U008\nnode not a b\n" RECORD, NULL},
        {BARE "data t = threshold:BINARY,U008,U008\nread a in\nnode threshold a t b\n" RECORD,
         "nothing fills 't'"},
        {BARE
         "data k = convolution:3,3:init,scale{2}\nread a in\nnode custom_convolution a k b\n" RECORD,
         "nothing fills 'k'"},
        {BARE "data l = lut:UINT8,256\nread a in\nnode table_lookup a l b\n" RECORD, "fills 'l'"},
        {HALVES "read right in", "nothing fills 'a'"},
        {HALVES "read w in", NULL},
        {"data y = image:4,2,IYUV\ndata a = image-from-channel:y,CHANNEL_Y\ndata b = image:4,2,U008\n"
         "data u = image-from-channel:y,CHANNEL_U:init,{0}\nnode not a b\n" RECORD,
         "nothing fills 'a'"},
        {BARE "data p = pyramid:2,half,8,4,U008\nnode not p[1] b\n" RECORD, "fills 'p[1]'"},
        {BARE "data p = pyramid:2,half,8,4,U008:init,{0}\nnode not p[1] b\n" RECORD, NULL},
        {DELAY,
         "nothing fills 'd[-1]' before this node reads it; a delay needs a node that writes"},
        {DELAY "graph auto-age d", NULL},
        {"data a = image:4,2,U008:read,in\ndata b = image:4,2,S016\nnode accumulate a b\n" RECORD,
         NULL},

        {TWO "graph save-and-reset B\nread a in\n" RECORD "graph launch A B", NULL},
        {TWO "graph save-and-reset B\nread a in\n" RECORD "graph launch B A", "nothing fills 'c'"},
        {TWO "node not b a\ngraph save-and-reset B\n" RECORD "graph launch A B", NULL},
        {BARE
         "data d = image:4,2,U008\ndata e = image:4,2,U008:read,in\nnode not a b\ngraph save-and-reset A\n"
         "node not e d\ngraph save-and-reset B\nnode not d a\ngraph save-and-reset C\n" RECORD
         "graph launch A B C",
         "nothing fills 'a'"},
        {TWO "graph launch A\n" RECORD "graph launch", "t.gdf:4:10: error: nothing fills 'a'"},
    };
    check_rows(rows, ARRAY_COUNT(rows));

    write_text("t.gdf", rows[0].script);
    assert_fails(RUNVX("--update", "t.gdf"), 2, "nothing fills 'a'");
    assert_false(file_exists("g"));
    write_text("t.gdf", BARE "node not a b");
    assert_fails(RUNVX("--record-trace", "trace", "t.gdf"), 2, "nothing fills 'a'");
    assert_fails(RUNVX("--against", "cpu", "t.gdf"), 2, "nothing fills 'a'");
}

TEST(the_one_empty_tile_among_many_is_found)
{
    enum {
        TILES = 77,
        EMPTY = 40
    };
    struct text script = {0};
    text_printf(&script, "data a = uniform-image:1,1,U008\ndata all = image:11,7,U008\n");
    for (int i = 0; i < TILES; i++) {
        int tile = i * 30 % TILES, x = tile % 11, y = tile / 11;
        text_printf(&script,
                    "data t%d = image-from-roi:all,rect{%d;%d;%d;%d}\n"
                    "data o%d = image:1,1,U008:compare,g\nnode not t%d o%d\n",
                    tile, x, y, x + 1, y + 1, tile, tile, tile);
        if (tile != EMPTY)
            text_printf(&script, "node not a t%d\n", tile);
    }
    write_text("t.gdf", text_string(&script));
    text_free(&script);
    write_text("g", "x");
    struct outcome check = RUNVX("check", "t.gdf");
    assert_contains(check.err, "nothing fills 't40'");
    assert_contains(check.out, "t.gdf: 1 error(s)");
}

TEST(so_is_a_compared_object_that_nothing_writes)
{
    static const struct row rows[] = {
        {NOT C "compare c g",
         "t.gdf:5:1: error: 'c' is compared, but nothing that runs fills it\n"},
        {NOT C "graph save-and-reset A\nnode not a c\ncompare b g\ngraph launch",
         "'b' is compared"},
        {NOT "graph launch\ngraph reset\n" C "node not a c\ncompare b g\ngraph launch", NULL},
        {NOT "data t = tensor:1,{4},UINT8,0:compare,g", "'t' is compared"},
        {NOT "data t = tensor:1,{4},UINT8,0\ndata u = tensor-from-roi:t,1,{0},{2}:init,{1;2}\n"
             "data v = tensor-from-roi:t,1,{2},{4}:compare,g",
         "'v' is compared"},
        {NOT "data p = array:KEYPOINT,4:compare,g", "'p' is compared"},
        {NOT "data p = array:KEYPOINT,4:init,{}:compare,g", NULL},
        {NOT "data p = pyramid:2,half,4,2,U008:compare,g%d\nnode not a p[0]", "fills its level 1"},
        {NOT "data s = scalar:FLOAT32,0:compare,g", "'s' is compared"},
        {NOT "data s = scalar:FLOAT32,7:compare,g", NULL},
        {IMAGES "data s = scalar:FLOAT32,7:compare,g\nnode mean_stddev a s\n"
                "graph save-and-reset A\nnode not a b\ngraph launch",
         "'s' is compared"},
    };
    check_rows(rows, ARRAY_COUNT(rows));
}

TEST(an_init_gives_every_pixel_a_value)
{
    write_text("t.gdf", "data x = image:2,1,RGB2:init,{97;98;99}:write,x\n"
                        "data p = pyramid:2,half,2,2,U008:init,{112}:write,p%d\n"
                        "data z = image:2,2,NV12:init,{1;2;3}:init,{0}:write,z");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("x", "abcabc");
    assert_file_text("p0", "pppp");
    assert_file_text("p1", "p");
    assert_file_bytes("z", BYTES("\0\0\0\0\0\0"));
}

TEST(a_script_may_only_read_and_compare)
{
    write_text("in", "aabb");
    write_text("g", "aabc");
    write_text("t.gdf", "data x = image:2,1,U008:read,in:compare,in");
    scratch_setenv("OCL_ICD_VENDORS", temp_folder()); /* no device is needed */
    assert_contains(OUTPUT_OF(0, "t.gdf"), "MATCHED for 2 frame(s) of x");
    write_text("t.gdf", "data x = image:2,1,U008:read,in:compare,g");
    assert_fails(RUNVX("t.gdf"), 1, "in frame 1");
    write_text("t.gdf", "data x = image:2,1,U008:write,out");
    assert_fails(RUNVX("t.gdf"), 2, "the graph has no nodes");
}

TEST(inputs_of_unequal_length_are_an_error)
{
    static const char *const others[] = {
        "image:2,1,U008:read,one",         "image:2,1,U008:read,still.pgm",
        "image:2,1,U008:read,three",       "image:1,1,U008:read,two",
        "image:2,1,U008:read,f%d",         "scalar:INT32,0:read,numbers.txt",
        "tensor:1,{2},UINT8,0:read,three", "lut:UINT8,2:read,f%d",
        "image:2,1,U008:read,-",
    };
    write_text("one", "aa");
    write_text("two", "aabb");
    write_text("three", "aabbcc");
    write_text("still.pgm", "P5 2 1 255 aa");
    write_text("f0", "aa");
    write_text("numbers.txt", "1 2 3");

    /* Objects take their turns by name, so each is tried on both sides of x. */
    for (size_t i = 0; i < 2 * ARRAY_COUNT(others); i++) {
        write_text("t.gdf",
                   scratch_printf("data x = image:2,1,U008:read,two:compare,g\ndata %c = %s",
                                  i % 2 ? 'a' : 'z', others[i / 2]));
        struct outcome outcome = run_runvx((const char *[]){"--update", "t.gdf", NULL}, "aabbcc");
        assert_fails(outcome, 2, "ended the run");
        assert_null(strstr(outcome.out, "PASS"));
        assert_false(file_exists("g"));
    }
    write_text("t.gdf", "data x = image:2,1,U008:read,two:compare,two\n"
                        "data y = image:2,1,U008:read,three");
    assert_contains(OUTPUT_OF(0, "-frames:2", "t.gdf"), "MATCHED for 2 frame(s)");
}

TEST(so_are_unequal_levels_and_a_repeat_with_no_count)
{
    write_text("p0", "aaaabbbbcccc");
    write_text("p1", "ab");
    write_text("t.gdf", "data p = pyramid:2,half,2,2,U008:read,p%d:compare,g%d");
    assert_fails(RUNVX("--update", "t.gdf"), 2, "'p1' ends before frame 2, but 'p0' goes on");
    assert_false(file_exists("g0"));

    write_text("t.gdf", "data x = image:2,2,U008:read,p0,frames{0;3;repeat}:compare,g");
    assert_fails(RUNVX("--update", "t.gdf"), 2, "input 'p0' repeats without end");
    assert_exit(RUNVX("--update", "-frames:3", "t.gdf"), 0);
    assert_file_text("g", "aaaabbbbcccc");
}

static void write_sequence(const char *pattern_start, const char *frames)
{
    for (; *frames; frames++)
        write_text(scratch_printf("%s%c", pattern_start, *frames), "aa");
}

TEST(a_gap_in_an_input_is_an_error)
{
    static const char *const rows[][2] = {
        {"image:2,1,U008:read,in%d:write,out", "file"},
        {"image:2,1,U008:read,in%d:write,out", "-frames:9,loop"},
        {"image:2,1,U008:read,in%d,frames{1}:write,out", "file"},
        {"image:2,1,U008:read,in%d:compare,g%d", "--update"},
        {"tensor:1,{2},UINT8,0:read,in%d:write,out", "file"},
        {"lut:UINT8,2:read,in%d:write,out", "file"},
    };
    write_sequence("in", "0149");
    write_sequence("g", "01234");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("t.gdf", scratch_printf("data x = %s", rows[i][0]));
        assert_fails(RUNVX(rows[i][1], "t.gdf"), 2,
                     "the sequence has a gap: 'in2' is missing, but 'in4' follows");
        assert_true(file_exists("g4") && !file_exists("out"));
    }
    assert_exit(RUNVX("-frames:2", "t.gdf"), 0);
    assert_fails(RUNVX("diff", "in%d", "in%d", "image:2,1,U008"), 2, "has a gap");

    assert_int_equal(symlink("moved", temp_path("in2")), 0);
    assert_fails(RUNVX("t.gdf"), 2, "'in2' is a link to a file that does not exist");
}

TEST(only_the_sequences_own_files_make_a_gap)
{
    static const char *const strangers[] = {"a[1]/0/f_2x1",   "a[1]/007/f_2x1", "a[1]/07/f_2x2",
                                            "a[1]/07/f_2x1~", "a[1]/0x/f_2x1",  "a1/07/f_2x1"};
    write_text("a[1]/00/f_2x1", "aa");
    for (size_t i = 0; i < ARRAY_COUNT(strangers); i++)
        write_text(strangers[i], "bb");
    write_text("t.gdf", "data x = image:2,1,U008:read,a[1]/%02d/f_%dx%d:write,out");
    assert_exit(RUNVX("t.gdf"), 0);
    write_text("a[1]/123/f_2x1", "cc");
    assert_fails(RUNVX("t.gdf"), 2, "'a[1]/01/f_2x1' is missing, but 'a[1]/123/f_2x1' follows");
}

TEST(a_golden_beyond_a_gap_is_not_passed_over)
{
    static const char *const objects[] = {"image:2,1,U008", "tensor:1,{2},UINT8,0", "lut:UINT8,2"};
    write_sequence("in", "01");
    write_sequence("g", "015");
    for (size_t i = 0; i < ARRAY_COUNT(objects); i++) {
        write_text("t.gdf", scratch_printf("data x = %s:read,in%%d:compare,g%%d", objects[i]));
        assert_fails(RUNVX("t.gdf"), 1, "golden 'g5' was never compared");
        assert_fails(RUNVX("--update", "t.gdf"), 2, "'g5' comes after the run's last frame");
        assert_true(file_exists("g5"));
    }
}
