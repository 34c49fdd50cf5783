/* runvx diff. Samples are text: a is 97. */
#include "cli/script_case.h"

static void write_files(void)
{
    write_text("a.raw", "aaaaaaaa");
    write_text("b.raw", "aaaaaaca");
    write_text("half.raw", "aaaa");
    write_text("empty.raw", "");
    write_text("a.pgm", "P5 2 2 255 aaaa");
    write_text("my%20d.pgm", "P5 2 2 255 aaca");
    write_text("wide.pgm", "P5 4 1 255 aaaa");
    write_text("deep.pgm", "P2 2 2 65535 97 97 97 97 ");
    write_text("a.ppm", "P6 2 2 255 aaaaaaaaaaaa");
    write_text("tint.ppm", "P6 2 2 255 aaaaaaaaaaab");
    write_text("deep.ppm", "P3 1 1 65535 1 2 3 ");
    write_text("a.y4m", "YUV4MPEG2 W2 H2\nFRAME\nyyyyuv");
    write_text("b.y4m", "YUV4MPEG2 W2 H2 C444\nFRAME\nyyyyuuuuvvvw");
    write_text("c0.ppm", "P6 2 2 255 zzzzzzzzzzzz");
    write_text("c1.ppm", "P6 2 2 255 zzzzzzzzzzzz");
    write_text("s0.pgm", "P5 2 2 255 aaaa");
    write_text("s1.pgm", "P5 2 2 255 aaca");
}

TEST(two_files_are_compared_in_a_format_that_holds_both)
{
    static const struct script_case cases[] = {
        {"diff a.pgm a.ppm",
         .out = "OK: 1 of 1 frame(s) of 2x2 RGB2 match; largest error 0, PSNR inf dB\n"},
        {"diff a.pgm tint.ppm", .status = 1,
         .out = "frame 0: first at x=1, y=1, channel B: expected 97, actual 98;"},
        {"diff a.y4m b.y4m", .status = 1, .out = "x=1, y=1, plane 2, channel V"},
        {"diff a.y4m b.y4m err{0;1}", .out = "of 2x2 YUV4 match"},
        {"diff half.raw a.pgm", .out = "OK: 1 of 1"},
        {"diff s%d.pgm b.raw", .out = "OK: 2 of 2"},
        {"diff a.raw b.raw image:2,2,U008", .status = 1,
         .out =
             "frame 1: first at x=0, y=1: expected 97, actual 99; 1 of 4 samples differs, largest error 2\nERROR: 1 of 2 frame(s) of 2x2 U008 match; largest error 2, PSNR 51.14 dB\n"},
        {"diff a.pgm my%20d.pgm outliers{25;2} psnr{48}", .out = "PSNR 48.13 dB"},
        {"diff a.pgm my%20d.pgm outliers{24;1},psnr{49}", .status = 1,
         .out = "; 24% allows 0; 1 beyond the limit of 1; PSNR 48.13 dB, below 49\n"},
        {"diff a.pgm a.raw", .status = 1, .out = "'a.raw' goes on after the 1 frame(s)"},
        {"diff a.pgm wide.pgm", .status = 1, .out = "'a.pgm' is 2x2 U008, but 'wide.pgm' is 4x1"},
        {"diff a.pgm deep.pgm", .status = 1, .out = "but 'deep.pgm' is 2x2 U016"},
    };
    write_files();
    RUN_CASES(cases);
}

TEST(equal_numbers_that_mean_something_else_differ)
{
    static const struct script_case cases[] = {
        {"diff full.y4m a.y4m err{-9;9}", .status = 1,
         .out = "frame 0: 'full.y4m' has full range, but 'a.y4m' has restricted range\n"},
        {"diff limited.y4m a.y4m", .out = "OK: 1 of 1"},
        {"diff ten.pgm deep.pgm", .status = 1,
         .out = "'ten.pgm' has samples up to 1023, but 'deep.pgm' has samples up to 65535\n"},
        {"diff ten.pgm deep.pgm image:2,2,U016", .out = "OK: 1 of 1"},
        {"diff twice.pgm later.pgm", .status = 1, .out = "frame 1: 'twice.pgm' has samples up to"},
        {"diff ten.y4m twelve.y4m", .status = 1, .out = "has samples up to 4095"},
        {"diff bit.pbm white.pgm", .out = "OK: 1 of 1"},
        {"diff signed.tif unsigned.tif", .status = 1, .out = "is 2x2 S016, but"},
    };
    write_files();
    write_text("full.y4m", "YUV4MPEG2 W2 H2 XCOLORRANGE=FULL\nFRAME\nyyyyuv");
    write_text("limited.y4m", "YUV4MPEG2 W2 H2 XCOLORRANGE=LIMITED\nFRAME\nyyyyuv");
    write_text("ten.y4m", "YUV4MPEG2 W1 H1 C444p10\nFRAME\ny\1u\1v\1");
    write_text("twelve.y4m", "YUV4MPEG2 W1 H1 C444p12\nFRAME\ny\1u\1v\1");
    write_text("ten.pgm", "P2 2 2 1023 97 97 97 97 ");
    write_text("twice.pgm", "P2 1 1 1023 9 P2 1 1 1023 9 ");
    write_text("later.pgm", "P2 1 1 1023 9 P2 1 1 4095 9 ");
    write_text("bit.pbm", "P1 1 1 0");
    write_text("white.pgm", "P2 1 1 255 255 ");
    assert_exit(RUNVX(write_script("data s = image:2,2,S016:read,a.raw:write,signed.tif\n"
                                   "data u = image:2,2,U016:read,a.raw:write,unsigned.tif")),
                0);
    RUN_CASES(cases);
}

/* 20 log10(1023 / 10) = 40.2 dB, where a peak of 65535 would give 76.3. */
TEST(the_peak_of_psnr_is_that_of_the_files_depth)
{
    static const struct script_case cases[] = {
        {"diff a.pgm b.pgm psnr{40}", .out = "PSNR 40.20 dB"},
        {"diff a.pgm b.pgm psnr{41}", .status = 1},
        {"diff a.pgm b.pgm psnr{76;65535}", .out = "PSNR 76.33 dB"},
        {"t.gdf", "data x = image:1,1,U016:read,a.pgm:compare,b.pgm,psnr{40}", .status = 0},
    };
    write_text("a.pgm", "P2 1 1 1023 500 ");
    write_text("b.pgm", "P2 1 1 1023 510 ");
    RUN_CASES(cases);
    write_text("t.gdf", "data x = image:1,1,U016:read,a.pgm:compare,b.pgm,psnr{41}");
    assert_fails(RUNVX("t.gdf"), 1, "PSNR 40.19 dB, below 41");
}

#define PAM(max, samples) "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL " #max "\nENDHDR\n" samples

TEST(deep_colour_alpha_and_floats_need_no_size)
{
    static const struct script_case cases[] = {
        {"diff deep.ppm deep.ppm", .out = "OK: 1 of 1 frame(s) of 1x1 RGB4 match"},
        {"diff deep.ppm other.ppm", .status = 1, .out = "channel B: expected 3, actual 4;"},
        {"diff deep.ppm other.ppm err{0;1}", .out = "OK: 1 of 1"},
        {"diff deep.ppm opaque.pam", .out = "OK: 1 of 1 frame(s) of 1x1 U416 match"},
        {"diff deep.ppm clear.pam", .status = 1, .out = "channel A: expected 65535, actual 65534;"},
        {"diff grey.pfm colour.pfm", .status = 1, .out = "channel B: expected 0.5, actual 2;"},
        {"diff odd.y4m odd2.y4m", .status = 1, .out = "channel V: expected 374, actual 375;"},
        {"diff picture.raw my%20d.pgm", .status = 1, .out = "0 of 1 frame(s) of 2x2 U008 match"},
        {"diff a.pgm tint.ppm image:2,2,U008 err{0;1}", .out = "OK: 1 of 1"},
        {"diff a.pgm tint.ppm image:2,2,U008 err{-1;0}", .status = 1,
         .out = "'tint.ppm' has colour"},
    };
    write_files();
    write_text("other.ppm", "P3 1 1 65535 1 2 4 ");
    write_file("opaque.pam", BYTES(PAM(65535, "\0\1\0\2\0\3\xff\xff")));
    write_file("clear.pam", BYTES(PAM(65535, "\0\1\0\2\0\3\xff\xfe")));
    write_file("grey.pfm", BYTES("Pf 1 1 1\n\x3f\0\0\0"));
    write_file("colour.pfm", BYTES("PF 1 1 -1\n\0\0\0\x3f\0\0\0\x3f\0\0\0\x40"));
    write_text("odd.y4m", "YUV4MPEG2 W1 H1 C420p10\nFRAME\ny\1u\1v\1");
    write_text("odd2.y4m", "YUV4MPEG2 W1 H1 C420p10\nFRAME\ny\1u\1w\1");
    write_text("picture.raw", "P5 2 2 255 aaaa");
    RUN_CASES(cases);
}

TEST(a_raw_file_of_any_size_takes_the_shape_of_the_other)
{
    write_text("a.pgm", "P5 3 1 255 abc");
    write_text("a.raw", "abc");
    assert_contains(OUTPUT_OF(0, "diff", "a.pgm", "a.raw"), "1 of 1 frame(s) of 3x1 U008 match");
}

TEST(what_cannot_be_compared_is_bad_input)
{
    static const char *const rows[][4] = {
        {"needs two files", "a.pgm"},
        {"cannot open 'none.png'", "a.pgm", "none.png"},
        {"'none.raw'", "a.pgm", "none.raw"},
        {"neither file states its size", "a.raw", "b.raw"},
        {"'empty.raw' has no frame", "empty.raw", "empty.raw", "image:1,1,U008"},
        {"ends 2 bytes into its frame 2", "a.raw", "a.raw", "image:3,1,U008"},
        {"has colour", "a.pgm", "tint.ppm", "image:2,2,U008"},
        {"expected image:WIDTH,HEIGHT,FORMAT", "a.raw", "b.raw", "image:2,2"},
        {"'c.pgm' is not a tolerance", "a.pgm", "a.pgm", "c.pgm"},
        {"'c1.ppm' would replace the input 'c%d.ppm'", "c%d.ppm", "s%d.pgm", "--difference=c1.ppm"},
        {"only one of the two", "-", "-", "image:1,1,U008"},
        {"would replace the input 'a.ppm'", "a.pgm", "a.ppm", "--difference=./a.ppm"},
    };
    write_files();
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        assert_fails(RUNVX("diff", rows[i][1], rows[i][2], rows[i][3]), 2, rows[i][0]);
    }
}

TEST(the_difference_shows_the_first_frame_that_fails)
{
    write_files();
    assert_exit(RUNVX("diff", "a.raw", "s%d.pgm", "--difference", "d.raw"), 1);
    size_t size;
    const char *picture = read_file("d.raw", &size);
    assert_int_equal(size, 2 * 2 * 3);
    assert_memory_equal(picture + 6, "\xff\0\0", 3);
    assert_int_equal(picture[9], picture[10]);

    assert_exit(RUNVX("diff", "a.raw", "s%d.pgm", "--difference", "d%d.png"), 1);
    assert_true(file_exists("d0.png") && file_exists("d1.png"));
}

/* This red and this green have the same grey. */
TEST(a_later_frame_is_not_flattened_to_fit_the_first)
{
    write_text("x0.pnm", "P2 1 1 255 9");
    write_text("y0.pnm", "P2 1 1 255 9");
    write_text("x1.pnm", "P3 1 1 255 255 0 0");
    write_text("y1.pnm", "P3 1 1 255 0 130 0");
    assert_fails(RUNVX("diff", "x%d.pnm", "y%d.pnm"), 2, "'x1.pnm' has colour");
    assert_exit(RUNVX("diff", "x%d.pnm", "y%d.pnm", "image:1,1,RGB2"), 1);
}

TEST(nor_is_a_later_y4m_file)
{
    static const char *const firsts[] = {"YUV4MPEG2 W2 H2 Cmono\nFRAME\nyyyy",
                                         "YUV4MPEG2 W2 H2\nFRAME\nyyyyuv"};
    write_text("x1.y4m", "YUV4MPEG2 W2 H2 C444\nFRAME\nyyyyazzavvvv");
    write_text("y1.y4m", "YUV4MPEG2 W2 H2 C444\nFRAME\nyyyyzaazvvvv");
    for (size_t i = 0; i < ARRAY_COUNT(firsts); i++) {
        write_text("x0.y4m", firsts[i]);
        write_text("y0.y4m", firsts[i]);
        assert_fails(RUNVX("diff", "x%d.y4m", "y%d.y4m"), 2, "the golden 'x1.y4m' ");
    }
}
