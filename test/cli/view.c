/* Views, as saved pictures and on a stand-in for ffplay. No test opens a real window. */
#include <math.h>
#include <png.h>
#include <sys/stat.h>

#include "cli/script_case.h"

enum {
    GREY = 0x808080,
    GREEN = 0x00FF00,
    YELLOW = 0xFFFF00,
};

#define BACKGROUND NOT "data grey = uniform-image:120,80,U008,128:view,w\n"

static void save_views(const char *script)
{
    struct outcome outcome = RUNVX("--view-dir", "a/%d", write_text("t.gdf", script));
    assert_exit(outcome, 0);
    assert_string_equal(outcome.err, "");
}

static uint32_t pixel(const char *file, int x, int y)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(
        png_image_begin_read_from_file(&image, temp_path(scratch_printf("a/%%d/%s", file))));
    image.format = PNG_FORMAT_RGB;
    uint8_t *pixels = scratch_alloc(PNG_IMAGE_SIZE(image));
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    const uint8_t *at = pixels + 3 * (y * image.width + x);
    return at[0] << 16 | at[1] << 8 | at[2];
}

TEST(overlays_are_drawn_over_the_image_of_their_window)
{
    write_text("points.txt", "100 50 0 0 0 1 0\n80 50 0 0 0 0 0\n2147483647 -9 0 0 0 1 0\n");
    write_text("bins.txt", "1 2");
    save_views(BACKGROUND "data k = array:KEYPOINT,4:read,points.txt:view,w\n"
                          "data h = distribution:2,0,256:read,bins.txt:view,w\n");
    assert_int_equal(pixel("w-0000.png", 97, 50), GREEN);
    assert_int_equal(pixel("w-0000.png", 100, 50), GREY);
    assert_int_equal(pixel("w-0000.png", 77, 50), GREY); /* that point is lost */
    assert_int_equal(pixel("w-0000.png", 10, 70), YELLOW);
    assert_int_equal(pixel("w-0000.png", 10, 60), 0x202020);
    assert_int_equal(pixel("w-0000.png", 30, 60), YELLOW);
}

TEST(a_blob_is_drawn_as_its_box)
{
    write_text("blobs.txt", "99 60 40 20 10 70 45\n");
    save_views(BACKGROUND "data found = array:BLOB,4:read,blobs.txt:view,w\n");
    assert_int_equal(pixel("w-0000.png", 60, 40), GREEN);
    assert_int_equal(pixel("w-0000.png", 79, 49), GREEN);
    assert_int_equal(pixel("w-0000.png", 80, 50), GREY);
    assert_int_equal(pixel("w-0000.png", 70, 45), GREY);
}

TEST(a_scalar_in_a_delay_is_spelled_out_even_without_an_image)
{
    static const char *const rows[] = {
        "###.........###", ".#...#......#.#", ".#..........#.#",
        ".#...#......#.#", ".#..........###",
    };
    save_views(NOT "data s = scalar:INT32,0\ndata t = delay:s,2:view,w\n");
    for (int y = 0; y < 5; y++) {
        for (int x = 0; rows[y][x]; x++)
            assert_int_equal(pixel("w-0000.png", 2 + 2 * x, 2 + 2 * y),
                             rows[y][x] == '#' ? GREEN : 0);
    }
}

TEST(every_kind_of_image_is_shown_in_rgb)
{
    write_file("wide.raw", (int16_t[]){-100, 0, 400, 0}, 8);
    write_text("bits.raw", "\2");
    save_views(NOT "data c = uniform-image:2,2,RGB2,{1;2;3}:view,../%d\n"
                   "data d = uniform-image:2,2,NV21,{100;128;255}:view,yuv\n"
                   "data e = image:4,1,S016:read,wide.raw:view,wide\n"
                   "data f = image:8,1,U001:read,bits.raw:view,bits\n");
    assert_int_equal(pixel("..%2F%25d-0000.png", 1, 1), 0x010203);
    assert_int_equal(pixel("yuv-0000.png", 1, 1), 0xFF2964); /* BT.709: green is 100 - .468 * 127 */
    assert_int_equal(pixel("wide-0000.png", 0, 0), 0);
    assert_int_equal(pixel("wide-0000.png", 1, 0), 0x333333);
    assert_int_equal(pixel("wide-0000.png", 2, 0), 0xFFFFFF);
    assert_int_equal(pixel("bits-0000.png", 0, 0), 0);
    assert_int_equal(pixel("bits-0000.png", 1, 0), 0xFFFFFF);
}

static void assert_shows(const char *format, const void *samples, size_t size,
                         const uint32_t colours[4])
{
    write_file("in.raw", samples, size);
    save_views(scratch_printf(NOT "data c = image:2,2,%s:read,in.raw:view,w\n", format));
    for (int i = 0; i < 4; i++)
        assert_int_equal(pixel("w-0000.png", i % 2, i / 2), colours[i]);
}

#define ASSERT_SHOWS(format, samples, ...) \
    assert_shows(format, samples, sizeof(samples), (uint32_t[]){__VA_ARGS__})

TEST(deep_samples_are_shown_up_to_their_usual_white)
{
    ASSERT_SHOWS("U016", ((uint16_t[]){819, 819, 3276, 3276}), 0x333333, 0x333333, 0xCCCCCC,
                 0xCCCCCC);
    ASSERT_SHOWS("F032", ((float[]){0.2F, 0.2F, 0.2F, 0.4F}), 0x333333, 0x333333, 0x333333,
                 0x666666);
    ASSERT_SHOWS("F032", ((float[]){0, 1, 2, 128}), 0, 0x010101, 0x020202, GREY);
    ASSERT_SHOWS("F032", ((float[]){0, 1, 2, 5}), 0, 0x333333, 0x666666, 0xFFFFFF);
    ASSERT_SHOWS("RGB4", ((uint16_t[12]){0x1111, 0x2222, 0xEEEE}), 0x1122EE, 0, 0, 0);
    ASSERT_SHOWS("F332", ((float[12]){0.2F, 0.4F, 0.8F, 0, NAN}), 0x3366CC, 0xFF00FF, 0, 0);
    ASSERT_SHOWS("P010", ((uint16_t[]){100 << 8, 100 << 8, 100 << 8, 100 << 8, 128 << 8, 255 << 8}),
                 0xFF2964, 0xFF2964, 0xFF2964, 0xFF2964);
}

TEST(what_is_not_finite_has_a_colour)
{
    ASSERT_SHOWS("F032", ((float[]){NAN, INFINITY, -INFINITY, 1}), 0xFF00FF, 0xFF8000, 0x0060FF,
                 0xFFFFFF);
}

TEST(labels_have_colours_and_other_integers_do_not)
{
    ASSERT_SHOWS("S032", ((int32_t[]){0, 3, 15, 3}), 0, 0x333333, 0xFFFFFF, 0x333333);
    write_file("in.raw", (int32_t[]){0, 1, 2, 1}, 16);
    save_views(NOT "data c = image:4,1,S032:read,in.raw:view,w\n");
    uint32_t first = pixel("w-0000.png", 1, 0), second = pixel("w-0000.png", 2, 0);
    assert_int_equal(pixel("w-0000.png", 0, 0), 0);
    assert_int_equal(pixel("w-0000.png", 3, 0), first);
    assert_true(first != second && first % 0x010101 && second % 0x010101);
}

TEST(a_later_launch_keeps_the_pictures_of_an_earlier_one)
{
    save_views(BACKGROUND "graph launch\nset frames 2\ngraph launch\n");
    assert_int_equal(pixel("w-0002.png", 0, 0), GREY);
    assert_false(file_exists("a/%d/w-0003.png"));
}

static void stand_in_for_ffplay(const char *commands)
{
    assert_int_equal(
        chmod(write_text("bin/ffplay", scratch_printf("#!/bin/sh\n%s\n", commands)), 0755), 0);
    scratch_setenv("PATH", scratch_printf("%s:%s", temp_path("bin"), getenv("PATH")));
    scratch_setenv("DISPLAY", "none");
}

TEST(ffplay_gets_the_title_and_each_frame)
{
    stand_in_for_ffplay("printf '%s\\n' \"$@\" >arguments; cat >frames; cat frames >done");
    assert_int_equal(mkfifo(temp_path("done"), 0600), 0);
    write_text("in.raw", "aaaaaaaabbbbbbbb");
    assert_exit(RUNVX(write_text("t.gdf", NOT "read a in.raw\nview a \"$(my) window\"\n")), 0);
    assert_string_equal(run_program((const char *[]){"timeout", "60", "cat", "done", NULL}, "").out,
                        "aaaaaaaaaaaaaaaaaaaaaaaabbbbbbbbbbbbbbbbbbbbbbbb");
    assert_contains(read_file("arguments", NULL), "-window_title\n$(my) window\n");
    assert_contains(read_file("arguments", NULL), "-video_size\n4x2\n");
}

#define LARGE_VIEW NOT "data c = image:1000,1000,U008:view,w\nset frames 3\n"

TEST(the_run_goes_on_when_ffplay_exits_or_does_not_read)
{
    static const struct script_case cases[] = {{.script = LARGE_VIEW, .out = "PASS,     3"}};
    stand_in_for_ffplay("exit 1");
    RUN_CASES(cases);
    stand_in_for_ffplay("while kill -0 $PPID; do sleep 1; done");
    RUN_CASES(cases);
}

TEST(without_a_display_nothing_is_started_or_waited_for)
{
    static const struct script_case cases[] = {
        {.script = LARGE_VIEW "set wait 2000000000\n", .out = "PASS,     3"},
    };
    stand_in_for_ffplay("touch started");
    scratch_setenv("DISPLAY", NULL);
    RUN_CASES(cases);
    assert_false(file_exists("started"));
}

TEST(a_delay_of_what_cannot_be_shown_is_refused)
{
    static const struct script_case cases[] = {
        {.script = NOT "data m = matrix:INT32,1,1\ndata d = delay:m,2\nview d w",
         .status = 2,
         .err = "t.gdf:6:1: error: cannot view 'd', which is a delay of matrix objects\n"},
    };
    RUN_CASES(cases);
}

TEST(a_missing_ffplay_is_one_warning)
{
    static const struct script_case cases[] = {
        {.script = NOT "view a w\nset frames 3",
         .out = "PASS,     3",
         .err = "t.gdf:4:1: warning: cannot show 'w', because ffplay did not start: No such file "
                "or directory; --view-dir saves views\n"},
    };
    /* The device's compiler may need PATH, so the graph is compiled before that is emptied. */
    assert_exit(RUNVX(write_text("t.gdf", NOT)), 0);
    scratch_setenv("PATH", temp_folder());
    scratch_setenv("DISPLAY", "none");
    RUN_CASES(cases);
}
