/* The colour kernels in scripts, and P010 in files. */
#include "cli/script_case.h"

static struct outcome run(const char *script)
{
    return RUNVX(write_text("t.gdf", script));
}

TEST(white_stays_white_at_every_depth)
{
    assert_exit(run("data photo = uniform-image:2,2,RGB2,{255;255;255}\n"
                    "let real = convert(photo, F332)\n"
                    "let grey = grey(real)\n"
                    "let deep = convert(grey, U016)\n"
                    "let video = convert(deep, P010, BT2020, RESTRICTED)\n"
                    "write grey grey\nwrite deep deep\nwrite video video\nwrite video v.y4m\n"),
                0);
    assert_file_bytes("grey", ((float[]){1, 1, 1, 1}), 16);
    assert_file_bytes("deep", ((uint16_t[]){65535, 65535, 65535, 65535}), 8);
    assert_file_bytes("video", ((uint16_t[]){60160, 60160, 60160, 60160, 32768, 32768}), 12);
    assert_contains(read_file("v.y4m", NULL), " C420p10 XCOLORRANGE=LIMITED XMATRIX=BT2020\n");
}

TEST(a_declared_output_takes_the_colour_that_is_stated)
{
    assert_exit(run("data a = uniform-image:2,2,U008,0\n"
                    "data b = image:2,2,NV12:write,b.y4m\n"
                    "node org.runvx.convert a !NV12 b !BT601_625 !RESTRICTED\n"),
                0);
    assert_contains(read_file("b.y4m", NULL),
                    "=LIMITED XMATRIX=BT601\nFRAME\n\x10\x10\x10\x10\x80");
}

TEST(yuv_samples_keep_their_colour_wherever_they_go)
{
    static const char *const steps[] = {
        "flip(n, BOTH)",         "rotate90(n)",           "crop(n, 0, 0, 2, 2)",
        "pad(n, 0, 0, 0, 0, 0)", "resize(n, 2, 2, AREA)", "convert(n, IYUV)",
    };
    for (size_t i = 0; i < 2 * ARRAY_COUNT(steps); i++) {
        const char *declaration =
            i / 2 == 5 ? "data m = image:2,2,IYUV" : "data m = image:2,2,NV12";
        assert_exit(run(scratch_printf("data c = uniform-image:2,2,RGB2,{200;30;60}\n%s\n"
                                       "let n = convert(c, NV12, BT601_625, RESTRICTED)\n"
                                       "let m = %s\nlet back = convert(m, RGB2)\n"
                                       "write m m.y4m\nexpect max(abs(back - c)).g <= 1\n",
                                       i % 2 ? declaration : "", steps[i / 2])),
                    0);
        assert_contains(read_file("m.y4m", NULL), "=LIMITED XMATRIX=BT601\n");
    }
}

TEST(a_region_keeps_the_colour_that_its_image_declares)
{
    assert_exit(run("data c = uniform-image:2,2,RGB2,0\n"
                    "data whole = image:4,4,NV12,FULL,BT709\n"
                    "data part = image-from-roi:whole,rect{0;0;2;2}\n"
                    "let part = flip(convert(c, NV12, BT601_625, RESTRICTED), BOTH)\n"
                    "write part part.y4m\n"),
                0);
    assert_contains(read_file("part.y4m", NULL), "=FULL XMATRIX=BT709\n");
}

TEST(only_what_treats_all_channels_alike_runs_over_plain_samples)
{
    static const struct {
        const char *formula, *grid;
        uint8_t expected[6];
    } cases[] = {
        {"a * 2 + y", " 6x1 ", {2, 4, 6, 8, 10, 12}},
        {"a * rgb(2, 2, 3)", " 2x1 ", {2, 4, 9, 8, 10, 18}},
        {"rgb(a.r, a.b, a.g) * 2", " 2x1 ", {2, 6, 4, 8, 12, 10}},
        {"a + a.r", " 2x1 ", {2, 3, 4, 8, 9, 10}},
        {"a + x", " 2x1 ", {1, 2, 3, 5, 6, 7}},
    };
    write_file("in.raw", BYTES("\1\2\3\4\5\6"));
    for (size_t i = 0; i < ARRAY_COUNT(cases); i++) {
        assert_exit(run(scratch_printf("data a = image:2,1,RGB2:read,in.raw\n"
                                       "let b = u8(%s)\nwrite b b.raw\n",
                                       cases[i].formula)),
                    0);
        assert_file_bytes("b.raw", cases[i].expected, sizeof cases[i].expected);
        assert_contains(OUTPUT_OF(0, "explain", "t.gdf"), cases[i].grid);
    }
}

TEST(what_the_kernels_refuse)
{
    static const char *const rows[][2] = {
        {"convert(rgb, S016)", "is S016, expected RGB2, RGBA, NV12,"},
        {"convert(rgb, BT709)", "is BT709, expected RGB2,"},
        {"convert(rgb, 3)", "'3' is a number, but format is RGB2, RGBA,"},
        {"convert(rgb, P010)", "is 3x1, but its subsampled chroma needs an even width and height"},
        {"convert(rgb, YUV4, FULL)", "is FULL, expected BT601_525, BT601_625, BT709 or BT2020"},
        {"convert(rgb, U008, BT709, RESTRICTED)", "is only for YUV, which neither image is"},
        {"demosaic(rgb.g, RGGB)", "is 3x1, expected at least 2x2"},
        {"demosaic(rgb.g, RGGB, AREA)", "is AREA, expected MALVAR or BILINEAR"},
        {"hsv(rgb.g)", "is U008, expected RGB2, RGB4 or F332"},
        {"color_matrix(rgb, m)",
         "has 3 columns and 4 rows, expected 3 columns, or 4 with an offset"},
        {"resize(convert(video, NV12), 7, 4, AREA)",
         "is 7x4, but NV12 needs an even width and height"},
        {"pad(rgb, 1, 1, 1, 1, rgb(1, 2, 3))", "is a colour, but value is one number"},
        {"channel_extract(video, CHANNEL_Y)", "is P010, expected RGB2,"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        assert_fails(run(scratch_printf("data rgb = uniform-image:3,1,RGB2,0\n"
                                        "data video = uniform-image:2,2,P010,0\n"
                                        "data m = matrix:FLOAT32,3,4\nlet out = %s\n",
                                        rows[i][0])),
                     2, rows[i][1]);
    }
}

/* 4x2 pixels: as Y4M has them, and as P010 has. */
#define CLIP_HEADER \
    "YUV4MPEG2 W4 H2 F25:1 Ip A1:1 C420p10 XCOLORRANGE=LIMITED XMATRIX=BT2020\nFRAME\n"
#define CLIP                                         \
    CLIP_HEADER "\0\0\1\0\2\0\3\0\4\0\5\0\6\0\xff\3" \
                "\0\2\1\2"                           \
                "\2\2\3\2"
static const uint16_t p010[] = {0, 64, 128, 192, 256, 320, 384, 65472, 32768, 32896, 32832, 32960};

TEST(p010_passes_through_files_unchanged)
{
    write_file("in.y4m", BYTES(CLIP));
    assert_exit(run("let a = read(\"in.y4m\")\nwrite a a.raw\nwrite a a.mkv\nwrite a b.mkv\n"
                    "expect max(a.y) == 1023 << 6 && min(a.u) == 512 << 6 && max(a.v) == 515 << 6"),
                0);
    assert_file_bytes("a.raw", p010, sizeof p010);
    assert_exit(run("data a = image:4,2,P010:read,b.mkv:compare,a.mkv:write,out.y4m\n"
                    "data y = image-from-channel:a,CHANNEL_Y:write,y.raw\n"),
                0);
    assert_file_bytes("out.y4m", BYTES(CLIP));
    assert_file_bytes("y.raw", p010, 16);
}

TEST(p010_is_recorded_and_compared)
{
    static const char *const goldens[] = {"a.raw", "a.y4m", "a.md5,checksum"};
    for (size_t i = 0; i < ARRAY_COUNT(goldens); i++) {
        write_file("in", p010, sizeof p010);
        write_text("t.gdf",
                   scratch_printf("data a = image:4,2,P010:read,in:compare,%s", goldens[i]));
        assert_exit(RUNVX("--update", "t.gdf"), 0);
        assert_exit(RUNVX("t.gdf"), 0);
        uint16_t *changed = (uint16_t *)read_file("in", NULL);
        changed[11] += 64;
        write_file("in", changed, sizeof p010);
        assert_exit(RUNVX("t.gdf"), 1);
    }
}

TEST(files_that_cannot_hold_p010_say_so)
{
    write_text("in.y4m", "YUV4MPEG2 W2 H2 C420\nFRAME\nabcdef");
    assert_fails(run("data a = image:2,2,P010:read,in.y4m:write,a"), 2,
                 "is 2x2 I420 of 8 bits, but this P010 image takes only 2x2 I420 of 10 bits");
    assert_fails(run("data a = uniform-image:2,2,P010,0:write,a.png"), 2,
                 "PNG cannot hold a P010 image; use a raw or Y4M file, or convert()");
    assert_fails(run("data a = uniform-image:2,2,P010,0:write,a.mp4"), 2,
                 "use a .y4m, .mkv or raw file");
}
