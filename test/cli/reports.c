/* --junit, --json and --report. test/browser checks the page itself. */
#include <string.h>

#include "cli/suite_kit.h"

enum {
    FRAME_BYTES = 8,
    FRAMES = 30,
};

/*
 * A script that inverts a black clip, and a golden that is right but for one pixel of some frames.
 */
static void write_clip(int first_wrong, int end_wrong)
{
    uint8_t clip[FRAMES][FRAME_BYTES] = {0};
    write_file("in.raw", clip, sizeof clip);
    memset(clip, 255, sizeof clip);
    for (int frame = first_wrong; frame < end_wrong; frame++)
        clip[frame][6] = 200;
    write_file("golden.raw", clip, sizeof clip);
    write_text("t.gdf", NOT "read a in.raw\ncompare b golden.raw\n");
}

static const char *xml_at(const char *file, const char *xpath)
{
    const char *query = scratch_printf("string(%s)", xpath);
    struct outcome outcome =
        run_program((const char *[]){"xmllint", "--xpath", query, file, NULL}, "");
    assert_exit(outcome, 0);
    return scratch_printf("%.*s", (int)strlen(outcome.out) - 1, outcome.out);
}

static const uint8_t *pixels_of(const char *picture, const char *format)
{
    write_text("read.txt",
               scratch_printf(NOT "data p = image:4,2,%s\nread p \"%s\"\nwrite p p.raw\n", format,
                              picture));
    assert_exit(RUNVX("read.txt"), 0);
    return (const uint8_t *)read_file("p.raw", NULL);
}

TEST(one_wrong_pixel_in_frame_17_is_named_and_shown)
{
    write_clip(17, 18);
    assert_contains(OUTPUT_OF(1, "test", "--report", "out/report", "--json", "out/r.json"),
                    "in frame 17: first at x=2, y=1: expected 200, actual 255;");
    assert_string_equal(json_at("out/r.json", "schema"), "1");
    assert_string_equal(json_at("out/r.json", "tests/0/frames"), "{\"first\":0,\"end\":30}");
    assert_string_equal(json_at("out/r.json", "tests/0/mismatch_count"), "1");
    assert_string_equal(json_at("out/r.json", "tests/0/mismatches/0/frame"), "17");
    assert_string_equal(
        json_at("out/r.json", "tests/0/mismatches/0/first"),
        "{\"x\":2,\"y\":1,\"plane\":0,\"channel\":0,\"expected\":200,\"actual\":255}");
    assert_string_equal(json_at("out/r.json", "tests/0/mismatches/0/pictures"), "pictures/1-1");

    assert_contains(read_file("out/report/index.html", NULL), "results.js");
    assert_contains(read_file("out/report/results.js", NULL), "\"frame\":17,");
    assert_int_equal(pixels_of("out/report/pictures/1-1-expected.png", "U008")[6], 200);
    assert_int_equal(pixels_of("out/report/pictures/1-1-actual.png", "U008")[6], 255);
    const uint8_t *rgb = pixels_of("out/report/pictures/1-1-difference.png", "RGB2");
    for (int i = 0; i < FRAME_BYTES; i++, rgb += 3)
        assert_true(i == 6 ? rgb[0] == 255 && rgb[1] == 0 : rgb[0] == rgb[1]);
}

/* Returns the script that has the exact samples. */
static const char *report_on(const char *image, const void *expected, const void *actual,
                             size_t size)
{
    write_file("golden.raw", expected, size);
    write_file("in.raw", actual, size);
    write_text("t.gdf", scratch_printf("data a = image:%s:read,in.raw:compare,golden.raw", image));
    assert_exit(RUNVX("t.gdf", "--report", "r"), 1);
    return read_file("r/pictures/1-1-samples.js", NULL);
}

TEST(a_result_and_its_golden_share_a_scale_and_one_level_shows)
{
    const uint16_t golden[8] = {819, 2000, 1000}, result[8] = {819, 3276, 1001};
    assert_contains(report_on("4,2,U016", golden, result, sizeof golden),
                    "from 0 (black) to 4095 (white).\"");
    assert_int_equal(pixels_of("r/pictures/1-1-expected.png", "U008")[0], 51);
    assert_memory_equal(pixels_of("r/pictures/1-1-actual.png", "U008"), "\x33\xCC", 2);
    const uint8_t *rgb = pixels_of("r/pictures/1-1-difference.png", "RGB2");
    assert_true(rgb[0] == rgb[2] && rgb[6] == 255 && rgb[8] == 0);
}

TEST(a_wild_sample_does_not_black_out_the_pictures)
{
    const float golden[8] = {0.2F, 0.8F}, result[8] = {0.2F, 1e30F};
    assert_contains(report_on("4,2,F032", golden, result, sizeof golden),
                    "to 1 (white). Some actual samples lie far outside that.");
    assert_memory_equal(pixels_of("r/pictures/1-1-actual.png", "U008"), "\x33\xFF", 2);
}

TEST(a_lone_difference_in_a_large_picture_has_its_surroundings_tinted)
{
    const uint8_t golden[600] = {0}, result[600] = {[9] = 1};
    report_on("600,1,U008", golden, result, sizeof golden);
    write_text("read.txt", "data p = image:600,1,RGB2:read,r/pictures/1-1-difference.png:write,p");
    assert_exit(RUNVX("read.txt"), 0);
    const uint8_t *rgb = (const uint8_t *)read_file("p", NULL);
    for (int x = 0; x < 600; x++, rgb += 3)
        assert_true(x == 9 ? rgb[0] == 255 : (rgb[2] > rgb[0]) == (x >= 8 && x < 16));
}

TEST(with_a_report_a_run_carries_on_and_keeps_few_pictures)
{
    write_clip(3, FRAMES);
    struct outcome outcome = RUNVX("t.gdf");
    assert_fails(outcome, 1, "frame 3");
    assert_null(strstr(outcome.err, "frame 4"));
    outcome = RUNVX("t.gdf", "--report", "~100%d", "--json", "r.json");
    assert_fails(outcome, 1, "frame 29");
    assert_null(strstr(outcome.out, "PASS"));
    assert_string_equal(json_at("r.json", "tests/0/outcome"), "failed");
    assert_string_equal(json_at("r.json", "tests/0/mismatch_count"), "27");
    assert_string_equal(json_at("r.json", "tests/0/mismatches/8/pictures"), "null");
    assert_true(file_exists("~100%d/pictures/1-8-actual.png"));
    assert_false(file_exists("~100%d/pictures/1-9-actual.png"));

    write_clip(0, 0);
    write_text("~100%d/pictures/holiday.png", "");
    assert_exit(RUNVX("t.gdf", "--report", "~100%d"), 0);
    assert_false(file_exists("~100%d/pictures/1-8-actual.png"));
    assert_true(file_exists("~100%d/pictures/holiday.png"));
}

TEST(junit_has_a_testcase_for_each_test)
{
    write_five();
    write_text("a.gdf", PASSES);
    write_text("b.gdf", FAILS);
    write_text("c.gdf", "nod");
    write_text("d.gdf", NOT);
    assert_exit(RUNVX("test", "--junit", "j.xml"), 2);
    assert_string_equal(xml_at("j.xml", "concat(/testsuites/testsuite/@tests, //@failures, "
                                        "//@errors, //@skipped, count(//testcase))"),
                        "41114");
    assert_string_equal(xml_at("j.xml", "count(//testcase[@name='a.gdf']/*[name()!='system-out'])"),
                        "0");
    assert_contains(xml_at("j.xml", "//testcase[@name='b.gdf']/failure"), "it is 6, expected 5");
    assert_contains(xml_at("j.xml", "//testcase[@name='c.gdf']/error/@message"), "'nod'");
    assert_string_equal(xml_at("j.xml", "//testcase[@name='d.gdf']/skipped/@message"),
                        "compares nothing");
}

TEST(any_name_stays_text_and_stays_distinct)
{
    static const char *const names[][2] = {
        {"1 <a b=\"c\">&amp;]]>\n\t'%s.gdf", "1 <a b=\"c\">&amp;]]>\n\t'%s.gdf"},
        {"2 \x01\x1b\r\xc2\x9b\xef\xbf\xbf.gdf", "2 \\x01\\x1b\\x0d\\xc2\\x9b\\xef\\xbf\\xbf.gdf"},
        {"3 \\xe9.gdf", "3 \\x5cxe9.gdf"},
        {"3 \xc3\xa9\xf0\x9f\x90\x88.gdf", "3 \xc3\xa9\xf0\x9f\x90\x88.gdf"},
        {"3 \xe9.gdf", "3 \\xe9.gdf"},
        {"4 \xed\xa0\x80\xc0\xaf.gdf", "4 \\xed\\xa0\\x80\\xc0\\xaf.gdf"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(names); i++)
        write_text(names[i][0], "nod");
    assert_null(strchr(OUTPUT_OF(2, "test", "--junit", "j.xml", "--json", "r.json"), '\033'));
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        assert_string_equal(xml_at("j.xml", scratch_printf("//testcase[%zu]/@name", i + 1)),
                            names[i][1]);
        assert_string_equal(json_at("r.json", scratch_printf("tests/%zu/name", i)), names[i][1]);
    }
}

TEST(json_spells_out_what_is_not_a_number)
{
    write_file("nan.raw", "\x00\x00\xc0\x7f", 4);
    write_text("t.gdf", NOT "data f = image:1,1,F032:INIT,{0}:COMPARE,nan.raw\n");
    write_text("r.json", OUTPUT_OF(1, "t.gdf", "--json", "-", "--report", "r"));
    assert_string_equal(json_at("r.json", "tests/0/mismatches/0/first/expected"), "nan");
    assert_string_equal(json_at("r.json", "tests/0/mismatches/0/largest_error"), "inf");
}

TEST(a_report_that_cannot_be_written_fails_the_run)
{
    write_five();
    write_text("t.gdf", PASSES);
    assert_exit(RUNVX("t.gdf", "--junit", "/dev/full"), 4);
    assert_exit(RUNVX("test", "--json", "/dev/full"), 4);
    assert_exit(RUNVX("test", "--report", "five.txt"), 2);
}

TEST(a_report_replaces_a_report_but_never_a_golden)
{
    write_five();
    write_text("t.gdf", PASSES);
    const char *golden = read_file("five.txt", NULL);
    assert_fails(RUNVX("t.gdf", "--junit", "five.txt"), 2,
                 "the report 'five.txt' would replace the golden 'five.txt'");
    assert_exit(RUNVX("test", "--json", "./five.txt"), 2);
    assert_file_text("five.txt", golden);
    for (int run = 0; run < 2; run++)
        assert_exit(RUNVX("t.gdf", "--junit", "j.xml", "--json", "r.json"), 0);
}

TEST(a_single_node_is_named_in_its_report)
{
    write_text("in.raw", "aaaaaaaa");
    assert_exit(RUNVX("--json", "r.json", "node", "not", "image:4,2,U008:READ,in.raw",
                      "image:4,2,U008:COMPARE,in.raw"),
                1);
    assert_string_equal(json_at("r.json", "tests/0/evidence/nodes/1/kernel"), "not");
    assert_string_equal(json_at("r.json", "tests/0/evidence/nodes/1/outputs"), "[\"$2\"]");
}
