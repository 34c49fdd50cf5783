/* RGB4 and F332 images in scripts. */
#include <string.h>

#include "cli/script_case.h"
#include "support/random.h"

static struct outcome run(const char *script)
{
    return RUNVX(write_text("t.gdf", script));
}

TEST(a_pixel_of_rgb4_is_a_list_or_one_number_for_all_channels)
{
    assert_exit(run("data a = uniform-image:1,1,RGB4,300:write,a\n"
                    "data b = image:2,1,RGB4:init,{0}:write,b\n"
                    "data c = image-from-roi:b,rect{1;0;2;1}:init,{1;256;65535}\n"),
                0);
    assert_file_bytes("a", ((uint16_t[]){300, 300, 300}), 6);
    assert_file_bytes("b", ((uint16_t[]){0, 0, 0, 1, 256, 65535}), 12);
    assert_fails(run("data a = image:1,1,RGB4:init,{1;2;65536}"), 2, "65536");
}

TEST(rgb4_is_recorded_and_compared)
{
    uint16_t clip[2][2][3] = {{{1, 2, 3}, {400, 500, 600}}, {{7, 8, 9}, {65535, 0, 1000}}};
    static const struct {
        const char *golden;
        int status; /* once the last sample is off by two */
    } rows[] = {
        {"%d.png", 1},         {"a.tif", 1},
        {"a.npy", 1},          {"%d.exr", 1},
        {"a.md5,checksum", 1}, {"b.pfm,err{0;1}", 1},
        {"c.tif,err{0;2}", 0}, {"d.tif,rect{0;0;1;1}", 0},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        clip[1][1][2] = 1000;
        write_file("in", clip, sizeof clip);
        write_text("t.gdf",
                   scratch_printf("data a = image:2,1,RGB4:read,in:compare,%s", rows[i].golden));
        assert_exit(RUNVX("--update", "t.gdf"), 0);
        assert_exit(RUNVX("t.gdf"), 0);
        clip[1][1][2] = 1002;
        write_file("in", clip, sizeof clip);
        assert_exit(RUNVX("t.gdf"), rows[i].status);
    }
}

/* The width is such that the last vector of a row is a part of one. */
TEST(rgb4_is_selected_into_a_region_and_traced)
{
    uint16_t given[2][37][3], whole[2][39][3] = {0};
    rng_fill(&(struct rng){1}, given, sizeof given);
    for (int y = 0; y < 2; y++)
        memcpy(whole[y][1], given[y], sizeof *given);
    write_file("in", given, sizeof given);
    write_text("t.gdf", "data a = image:37,2,RGB4:read,in\n"
                        "data b = uniform-image:37,2,RGB4,7\n"
                        "data copy = virtual-image:0,0,VIRT\n"
                        "data whole = image:39,2,RGB4:init,{0}:write,out\n"
                        "data part = image-from-roi:whole,rect{1;0;38;2}\n"
                        "data no = scalar:BOOL,0\n"
                        "node copy a copy\n"
                        "node select no b copy part\n");
    assert_exit(RUNVX("--record-trace", "t.trace", "t.gdf"), 0);
    assert_file_bytes("out", whole, sizeof whole);
    assert_exit(RUNVX("--check-trace", "t.trace", "t.gdf"), 0);
    given[1][36][2] ^= 0x100;
    write_file("in", given, sizeof given);
    assert_exit(RUNVX("--check-trace", "t.trace", "t.gdf"), 1);
}

TEST(views_and_reports_are_in_colour_on_one_scale)
{
    static const char *const formats[] = {"RGB4", "F332"};
    /* The integers need 13 bits, so their white is 8191. That of the floats is 5000. */
    static const uint8_t golden[][3] = {{0, 31, 125}, {0, 51, 204}},
                         result[][3] = {{0, 31, 156}, {0, 51, 255}};
    write_text("g.ppm", "P3 1 1 65535 0 1000 4000");
    for (size_t i = 0; i < ARRAY_COUNT(formats); i++) {
        write_text("t.gdf", scratch_printf("data a = image:1,1,%s:init,{0;1000;5000}:view,w\n"
                                           "compare a g.ppm",
                                           formats[i]));
        assert_exit(RUNVX("test", "--report", "r", "t.gdf"), 1);
        assert_exit(RUNVX("--view-dir", "v", "t.gdf"), 1);
        assert_exit(run("data a = image:1,1,RGB2:read,r/pictures/1-1-expected.png:write,expected\n"
                        "data b = image:1,1,RGB2:read,r/pictures/1-1-actual.png:write,actual\n"
                        "data c = image:1,1,RGB2:read,v/w-0000.png:write,view\n"),
                    0);
        assert_file_bytes("expected", golden[i], 3);
        assert_file_bytes("actual", result[i], 3);
        assert_file_bytes("view", result[i], 3);
    }
}

TEST(video_of_deep_colour_is_written_with_no_loss)
{
    const uint16_t words[] = {1, 256, 65535, 4, 5, 6};
    const float floats[] = {-1.5F, 1e-30F, 7e9F, 4, 5, 6},
                planes[] = {1e-30F, 7e9F, -1.5F, 5, 6, 4};
    write_file("RGB4", words, sizeof words);
    write_file("F332", floats, sizeof floats);
    const struct {
        const char *image, *name, *pixels;
        const void *decoded;
        size_t size;
    } rows[] = {
        {"RGB4", "a.mkv", "rgb48le", words, sizeof words},
        {"RGB4", "a.avi", "rgb48le", words, sizeof words},
        {"F332", "a.mov", "gbrpf32le", planes, sizeof planes},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        const char *image = rows[i].image, *name = rows[i].name;
        assert_exit(
            run(scratch_printf("data a = image:1,1,%s:read,%s:write,%s", image, image, name)), 0);
        ffmpeg(scratch_printf("-i %s -f rawvideo -pix_fmt %s out", name, rows[i].pixels));
        assert_file_bytes("out", rows[i].decoded, rows[i].size);
        assert_contains(OUTPUT_OF(0, "diff", name, image),
                        scratch_printf("2 of 2 frame(s) of 1x1 %s match", image));
        assert_exit(
            run(scratch_printf("data a = image:1,1,%s:read,%s:compare,%s", image, image, name)), 0);
    }

    /* Scaled by ffmpeg, the second frame would be white. */
    assert_fails(run("data a = image:1,1,RGB4:read,a.mov:write,o"), 2, "has the value -1.5");
    assert_fails(run("data a = image:1,1,RGB4:init,{0;0;65535}:compare,a.mov"), 1, "a wider type");
}

TEST(video_of_8_bits_gives_deep_colour_the_values_of_rgb2)
{
    ffmpeg("-f lavfi -i testsrc2=s=16x16 -frames:v 1 -pix_fmt yuv420p -c:v ffv1 a.mkv");
    assert_exit(run("data a = image:16,16,RGB2:read,a.mkv:write,g.png"), 0);
    assert_exit(run("data a = image:16,16,RGB4:read,a.mkv:compare,g.png\n"
                    "data b = image:16,16,F332:read,a.mkv:compare,g.png"),
                0);
}
