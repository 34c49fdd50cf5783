/* Clips through the ffmpeg on PATH: what they say about themselves, in and out. */
#include <string.h>

#include "cli/script_case.h"

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE,
    FRAME_BYTES = PIXELS * 3 / 2,
};

#define RAW_INPUT             "-f rawvideo -s 16x16 -pix_fmt yuv420p "
#define LOSSLESS              " -c:v libx264 -qp 0 "
#define TAGGED(matrix, range) " -vf setparams=colorspace=" matrix ":range=" range

struct colour {
    uint8_t at[3];
};

/* The same colour by each standard's equations. */
static const struct colour red = {{200, 40, 60}};
static const struct colour red_601 = {{93, 113, 197}}, red_709 = {{81, 121, 197}};
static const struct colour red_2020 = {{87, 117, 198}}, red_709_full = {{75, 120, 207}};

static const char *shell(const char *commands)
{
    struct outcome outcome = run_shell_script(commands);
    assert_exit(outcome, 0);
    return outcome.out;
}

static const char *probe(const char *name, const char *entries)
{
    return shell(scratch_printf("ffprobe -v error -count_frames -show_entries stream=%s "
                                "-of default=nw=1:nk=1 %s | xargs",
                                entries, name));
}

static struct outcome run(const char *script)
{
    return RUNVX(write_text("t.gdf", script));
}

/* Two frames. */
static void write_flat(const char *name, struct colour yuv)
{
    uint8_t bytes[2][FRAME_BYTES];
    for (int i = 0; i < FRAME_BYTES; i++)
        bytes[0][i] = bytes[1][i] = yuv.at[i < PIXELS ? 0 : i < PIXELS * 5 / 4 ? 1 : 2];
    write_file(name, bytes, sizeof bytes);
}

static void write_y4m(const char *name, const char *words, struct colour yuv)
{
    write_flat("flat.yuv", yuv);
    write_text(name, scratch_printf("YUV4MPEG2 W16 H16 %s\nFRAME\n%.*s", words, FRAME_BYTES,
                                    read_file("flat.yuv", NULL)));
}

static void assert_starts_near(const char *name, struct colour expected, int error)
{
    const uint8_t *bytes = (uint8_t *)read_file(name, NULL);
    for (int i = 0; i < 3; i++) {
        if (abs(bytes[i] - expected.at[i]) > error)
            FAIL("%s starts with %d %d %d, expected %d %d %d", name, bytes[0], bytes[1], bytes[2],
                 expected.at[0], expected.at[1], expected.at[2]);
    }
}

#define TO_RGB(from) "data rgb = image:16,16,RGB2:write,rgb.raw\nnode color_convert " from " rgb\n"

TEST(a_yuv_image_takes_the_colour_of_its_clip)
{
    const struct {
        const struct colour *yuv;
        const char *tags, *words;
    } rows[] = {
        {&red_601, "", "LIMITED XMATRIX=BT601\n"},
        {&red_709, TAGGED("bt709", "tv"), "LIMITED XMATRIX=BT709\n"},
        {&red_2020, TAGGED("bt2020nc", "tv"), "LIMITED XMATRIX=BT2020\n"},
        {&red_709_full, TAGGED("bt709", "pc"), "FULL XMATRIX=BT709\n"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_flat("a.yuv", *rows[i].yuv);
        ffmpeg(scratch_printf(RAW_INPUT "-i a.yuv %s" LOSSLESS "a.mp4", rows[i].tags));
        assert_exit(run("data a = image:16,16,IYUV:read,a.mp4:compare,a.yuv:write,o.y4m\n"
                        "write a o.mp4\nwrite a o.avi\nwrite a o.webm"),
                    0);
        assert_contains(read_file("o.y4m", NULL), rows[i].words);
        static const char *const outputs[] = {"o.y4m", "o.mp4", "o.avi", "o.webm"};
        for (size_t j = 0; j < ARRAY_COUNT(outputs); j++) {
            assert_exit(
                run(scratch_printf("data a = image:16,16,RGB2:read,%s:write,rgb.raw", outputs[j])),
                0);
            assert_starts_near("rgb.raw", red, j == 0 ? 1 : 5);
        }
    }
}

TEST(the_colour_reaches_whatever_derives_from_the_image)
{
    write_y4m("a.y4m", "C420", red_601);
    assert_exit(run("data whole = image:16,16,NV12\n"
                    "data part = image-from-roi:whole,rect{0;0;16;16}\n"
                    "data same = virtual-image:0,0,VIRT\n"
                    "data planar = image:16,16,IYUV:write,planar.y4m\n" TO_RGB(
                        "planar") "node color_convert same planar\n"
                                  "node copy part same\n"
                                  "read whole a.y4m\n"),
                0);
    assert_starts_near("rgb.raw", red, 1);
    assert_contains(read_file("planar.y4m", NULL), "LIMITED XMATRIX=BT601\nFRAME\n]]]");
}

TEST(it_passes_through_planes_and_delays)
{
    write_y4m("a.y4m", "C420", red_601);
    assert_exit(run("data a = image:16,16,IYUV:read,a.y4m\n"
                    "data y = virtual-image:0,0,U008\n"
                    "data u = image-from-channel:a,CHANNEL_U\n"
                    "data v = image-from-channel:a,CHANNEL_V\n"
                    "data ring = delay:a,1\n"
                    "node channel_extract a !CHANNEL_Y y\n"
                    "node channel_combine y u v null ring[0]\n" TO_RGB("ring[0]")),
                0);
    assert_starts_near("rgb.raw", red, 1);
}

TEST(a_later_clip_brings_its_own_colour)
{
    write_y4m("601.y4m", "C420", red_601);
    write_y4m("709.y4m", "XMATRIX=BT709", red_709);
    assert_exit(run("data a = image:16,16,NV12:init,601.y4m\n" TO_RGB("a") "graph launch\n"
                                                                           "read a 709.y4m\n"
                                                                           "write rgb later.raw\n"
                                                                           "graph launch\n"),
                0);
    assert_starts_near("rgb.raw", red, 1);
    assert_starts_near("later.raw", red, 1);
}

TEST(a_second_clip_in_one_image_is_converted_to_the_first)
{
    write_y4m("601.y4m", "C420", red_601);
    write_y4m("709.y4m", "XMATRIX=BT709", red_709);
    assert_exit(run("data both = image:16,32,IYUV:write,both.raw\n"
                    "data a = image-from-roi:both,rect{0;16;16;32}:read,601.y4m\n"
                    "data b = image-from-roi:both,rect{0;0;16;16}:read,709.y4m\n"),
                0);
    assert_starts_near("both.raw", (struct colour){{93, 93, 93}}, 1);
}

TEST(a_declaration_wins_as_far_as_it_goes)
{
    static const char *const rows[][3] = {
        {"XMATRIX=BT601", ",FULL,BT709", "FULL XMATRIX=BT709"},
        {"XMATRIX=BT601", ",BT709", "LIMITED XMATRIX=BT709"},
        {"XMATRIX=BT601", ",FULL", "FULL XMATRIX=BT601"},
        {"C420", ",RESTRICTED", "LIMITED XMATRIX=BT709"},
        {"F25:1 Ip A1:1 C420jpeg XCOLORRANGE=FULL", "", "FULL XMATRIX=BT709"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_y4m("a.y4m", rows[i][0], red_601);
        assert_exit(
            run(scratch_printf("data a = image:16,16,NV12%s:read,a.y4m:write,o.y4m", rows[i][1])),
            0);
        assert_contains(read_file("o.y4m", NULL), scratch_printf("%s\nFRAME\n]]]", rows[i][2]));
    }
}

TEST(rgb_video_goes_into_the_colour_that_the_image_has)
{
    write_file("a.rgb", red.at, 3);
    ffmpeg(
        "-f rawvideo -s 1x1 -pix_fmt rgb24 -i a.rgb -vf scale=2:2:flags=neighbor -c:v png a.mov");
    assert_exit(run("data a = image:2,2,YUV4:read,a.mov:write,a.y4m\n"
                    "data b = image:2,2,YUV4,FULL,BT709:read,a.mov:write,b.raw"),
                0);
    assert_contains(read_file("a.y4m", NULL), "LIMITED XMATRIX=BT601\nFRAME\n]]]]qqqq");
    assert_file_text("b.raw", "KKKKxxxx\xcf\xcf\xcf\xcf");
}

TEST(a_golden_that_states_another_colour_fails)
{
    static const struct {
        const char *image, *golden, *error;
    } rows[] = {
        {":read,a.y4m", "XCOLORRANGE=FULL", "g.y4m' is in full range, but the image in restricted"},
        {":read,a.y4m", "XMATRIX=BT709", "g.y4m' is in BT709, but the image in BT601"},
        {",FULL:read,a.y4m", "XCOLORRANGE=LIMITED", "is in restricted range"},
        {",RESTRICTED:read,a.y4m", "F25:1 Ip A1:1 C420jpeg XCOLORRANGE=FULL", "is in full range"},
        {":read,a.y4m", "F25:1 Ip A1:1 C420jpeg XCOLORRANGE=FULL", NULL},
        {":init,flat.yuv", "XCOLORRANGE=LIMITED XMATRIX=BT601", NULL},
    };
    write_y4m("a.y4m", "C420", red_601);
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_y4m("g.y4m", rows[i].golden, red_601);
        struct outcome outcome =
            run(scratch_printf("data a = image:16,16,IYUV%s:compare,g.y4m", rows[i].image));
        assert_fails(outcome, rows[i].error != NULL, rows[i].error ? rows[i].error : "");
    }
}

TEST(a_tolerance_does_not_excuse_that)
{
    write_y4m("a.y4m", "C420", red_601);
    ffmpeg("-i a.y4m" TAGGED("bt709", "tv") LOSSLESS "matrix.mp4");
    ffmpeg("-i a.y4m" TAGGED("unknown", "pc") " -c:v ffv1 range.mkv");
    assert_fails(run("data a = image:16,16,IYUV:read,a.y4m:compare,matrix.mp4,err{-1;1}"), 1,
                 "is in BT709");
    assert_fails(run("data a = image:16,16,IYUV:read,a.y4m:compare,range.mkv,err{-1;1}"), 1,
                 "is in full range");
}

TEST(a_fast_clip_keeps_every_frame_in_a_gif)
{
    ffmpeg("-f lavfi -i testsrc2=s=16x16:r=240 -frames:v 6 -pix_fmt yuv420p a.y4m");
    assert_exit(run("data a = image:16,16,RGB2:read,a.y4m:write,o.gif"), 0);
    assert_string_equal(probe("o.gif", "nb_read_frames"), "6\n");
}

TEST(the_alpha_beside_vp9_is_read)
{
    write_text("a.yuva", "yyyyuvaaaa");
    ffmpeg("-f rawvideo -s 2x2 -pix_fmt yuva420p -i a.yuva -c:v libvpx-vp9 -lossless 1 a.webm");
    assert_exit(run("data a = image:2,2,RGBA:read,a.webm:write,o"), 0);
    assert_int_equal(read_file("o", NULL)[3], 'a');
}

TEST(outputs_keep_the_rate_and_aspect_of_the_input_and_their_own_size)
{
    ffmpeg("-f lavfi -i color=0xc8283c:s=16x16:r=30000/1001,setsar=4/3 -frames:v 3 a.mp4");
    assert_exit(run("data a = image:16,16,RGB2:read,a.mp4:write,o.y4m:write,o.mpg:write,o.mp4\n"
                    "data odd = image:15,9,RGB2:write,odd.mp4:write,odd.webm:write,odd.avi"),
                0);
    assert_contains(read_file("o.y4m", NULL), "W16 H16 F30000:1001 Ip A4:3 ");
    assert_string_equal(probe("o.mp4", "sample_aspect_ratio,color_range,color_space,r_frame_rate"),
                        "4:3 tv smpte170m 30000/1001\n");
    assert_string_equal(probe("o.mpg", "nb_read_frames"), "3\n");
    static const char *const odd[] = {"odd.mp4", "odd.webm", "odd.avi"};
    for (size_t i = 0; i < ARRAY_COUNT(odd); i++)
        assert_string_equal(probe(odd[i], "width,height,sample_aspect_ratio,nb_read_frames"),
                            "15 9 1:1 3\n");
    assert_fails(run("data a = image:2,2,U008:init,{0}:write,a.ts"), 2,
                 "that kind of video is only read");
}

TEST(a_rotated_clip_is_read_upright)
{
    write_text("a.raw", "abcdef");
    ffmpeg("-f rawvideo -s 3x2 -pix_fmt gray -i a.raw -c:v png a.mov");

    /* The track's matrix, as a telephone that is held upright writes it: a quarter turn right. */
    size_t size;
    char *bytes = read_file("a.mov", &size), *header = memmem(bytes, size, "tkhd", 4);
    static const char turn[20] = "\0\0\0\0\0\1\0\0\0\0\0\0\xff\xff\0\0\0\0\0";
    memcpy(header + 44, turn, sizeof turn);
    write_file("a.mov", bytes, size);
    assert_exit(run("data a = image:2,3,U008:read,a.mov,no-resize:write,o.raw"), 0);
    assert_file_text("o.raw", "daebfc");
}

TEST(a_variable_rate_gives_every_frame_once)
{
    write_text("a.raw", "abcdef");
    ffmpeg("-f rawvideo -s 1x1 -pix_fmt gray -i a.raw -fps_mode passthrough -enc_time_base 1/1000 "
           "-vf 'settb=1/1000,setpts=if(lt(N\\,4)\\,N\\,N*900)' -c:v png a.mov");
    assert_exit(run("data a = image:1,1,U008:read,a.mov:compare,a.raw"), 0);
}

TEST(a_change_midway_is_treated_as_a_picture_of_another_size)
{
    static const char *const rows[][3] = {
        {"-s 32x16", "a.h264' is 32x16 and is resized to 16x16", "is 32x16, but the image"},
        {"-pix_fmt yuv444p", "changes its pixel format at frame 2, and is", "its pixel format"},
    };
    write_flat("a.yuv", red_601);
    shell("cat a.yuv a.yuv >twice.yuv");
    ffmpeg(RAW_INPUT "-i a.yuv" LOSSLESS "first.h264");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        ffmpeg(scratch_printf(RAW_INPUT "-i a.yuv %s" LOSSLESS "second.h264", rows[i][0]));
        shell("cat first.h264 second.h264 >a.h264");
        assert_fails(run("data a = image:16,16,IYUV:read,a.h264:compare,twice.yuv"), 0, rows[i][1]);
        assert_fails(run("data a = image:16,16,RGB2:read,a.h264,no-resize:write,o.raw"), 2,
                     rows[i][2]);
        assert_fails(run("data a = image:16,16,IYUV:read,twice.yuv:compare,a.h264"), 1, rows[i][2]);
    }
}

TEST(colour_after_grey_does_not_put_frames_out_of_step)
{
    ffmpeg("-f lavfi -i color=0x505050:s=2x2 -frames:v 1 -pix_fmt gray grey.png");
    ffmpeg("-f lavfi -i color=0x505050:s=2x2 -frames:v 1 -pix_fmt rgb24 colour.png");
    ffmpeg("-f image2pipe -i 'concat:grey.png|colour.png|grey.png' -c copy a.mov");
    assert_fails(run("data a = image:2,2,U008:read,a.mov:write,o.raw"), 0, "its pixel format");
    assert_int_equal(file_size("o.raw"), 12);
    assert_memory_equal(read_file("o.raw", NULL), read_file("o.raw", NULL) + 4, 8);
}

TEST(a_change_of_range_midway_is_converted)
{
    write_flat("a.yuv", red_709);
    write_flat("b.yuv", red_709_full);
    ffmpeg(RAW_INPUT "-i a.yuv" TAGGED("bt709", "tv") LOSSLESS "a.h264");
    ffmpeg(RAW_INPUT "-i b.yuv" TAGGED("bt709", "pc") LOSSLESS "b.h264");
    shell("cat a.h264 b.h264 >both.h264; cat a.yuv a.yuv >g.yuv");
    assert_fails(run("data a = image:16,16,IYUV:read,both.h264:compare,g.yuv,err{-1;1}"), 0,
                 "at frame 2, and is converted");
}

TEST(a_clip_that_is_cut_short_is_an_error)
{
    static const char *const names[] = {"a.mkv", "a.avi", "a.mp4", "a.gif", "a.ts", "a.m2ts"};
    for (size_t i = 0; i < ARRAY_COUNT(names); i++) {
        ffmpeg(scratch_printf(
            "-f lavfi -i testsrc2=s=64x64 -frames:v 9 -movflags faststart -g 1 %s", names[i]));
        const char *script = scratch_printf("data a = image:64,64,NV12:read,%s:write,o", names[i]);
        assert_exit(run(script), 0);
        assert_int_equal(file_size("o"), 9 * 64 * 64 * 3 / 2);
        write_file(names[i], read_file(names[i], NULL), file_size(names[i]) * 3 / 4 | 1);
        assert_fails(run(script), 2, i < 3 ? "ffmpeg cannot read" : "it ends too soon");
    }
}

TEST(video_that_holds_the_image_is_an_exact_golden)
{
    static const struct {
        const char *image, *pixels, *encoding, *refusal;
    } rows[] = {
        {"NV12", "nv12", "-pix_fmt yuv420p" LOSSLESS, NULL},
        {"UYVY", "uyvy422", "-c:v rawvideo", NULL},
        {"RGB2", "rgb24", "-c:v ffv1 -pix_fmt bgr0", NULL},
        {"RGBA", "rgba", "-c:v png", NULL},
        {"U008", "gray", "-c:v ffv1", NULL},
        {"U016", "gray16le", "-c:v ffv1", NULL},
        {"IYUV", "yuv420p", "-c:v libx264", "its h264 video does not keep every value of a IYUV"},
        {"RGB2", "rgb24", "-c:v ffv1 -pix_fmt yuv444p", "its yuv444p video does not keep"},
        {"U008", "gray", "-c:v ffv1 -pix_fmt yuv420p", "its yuv420p video does not keep"},
        {"YUV4", "yuv444p", "-c:v ffv1 -pix_fmt yuv410p", "its yuv410p video does not keep"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        ffmpeg(scratch_printf("-f lavfi -i testsrc=s=16x16 -frames:v 2 -pix_fmt %s -f rawvideo a",
                              rows[i].pixels));
        ffmpeg(scratch_printf("-f rawvideo -s 16x16 -pix_fmt %s -i a %s g.mkv", rows[i].pixels,
                              rows[i].encoding));
        const char *script =
            scratch_printf("data a = image:16,16,%s:read,a:compare,g.mkv", rows[i].image);
        if (rows[i].refusal) {
            assert_fails(run(script), 2, rows[i].refusal);
            continue;
        }
        assert_exit(run(script), 0);
        size_t size;
        char *bytes = read_file("a", &size);
        bytes[size - 1] ^= 1;
        write_file("a", bytes, size);
        assert_fails(run(script), 1, "g.mkv' in frame 1");
    }
}

TEST(chroma_of_8_bits_is_resampled_as_the_release_had_ffmpeg_do)
{
    ffmpeg("-f lavfi -i testsrc2=s=16x16 -frames:v 1 -pix_fmt yuv422p -c:v ffv1 a.mkv");
    ffmpeg("-i a.mkv -sws_flags bicubic+accurate_rnd+bitexact -pix_fmt yuv420p g.yuv");
    assert_exit(run("data a = image:16,16,IYUV:read,a.mkv:compare,g.yuv"), 0);
}

TEST(deep_video_is_read_as_deep_y4m_is)
{
    const uint16_t samples[] = {64, 940, 502, 1000, 512, 512};
    write_file("a.yuv", samples, sizeof samples);
    ffmpeg("-f rawvideo -s 2x2 -pix_fmt yuv420p10le -i a.yuv -c:v ffv1 -level 1 a.mkv");
    assert_exit(run("data a = image:2,2,U016:read,a.mkv:write,deep.raw\n"
                    "data b = image:2,2,NV12:read,a.mkv:write,bytes.raw"),
                0);
    assert_file_bytes("deep.raw", samples, 8);
    assert_file_bytes("bytes.raw", ((uint8_t[]){16, 235, 126, 250, 128, 128}), 6);
}
