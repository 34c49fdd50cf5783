/* Reading, writing and comparing images and pyramids from a script. */

#include "support/process.h"

/* Every declared object takes part in a run, so one small graph serves all of these tests. */
static const char *script(const char *statements)
{
    write_text("t.gdf",
               scratch_printf("data in = image:4,4,U008:init,{0}\ndata out = image:4,4,U008\n"
                              "node box_3x3 in out\n%s\n",
                              statements));
    return "t.gdf";
}

TEST(a_mismatch_is_located)
{
    write_text("a", "yyyyyyyyuvuvyyyyyyyyuvuv");
    write_text("b", "yyyyyyyyuvuvyyyyyyyyuvuz");
    struct outcome outcome = RUNVX(script("data x = image:4,2,NV12:read,a:compare,b"));
    assert_fails(outcome, 1,
                 "'x' differs from 'b' in frame 1: first at x=2, y=0, plane 1, channel V: "
                 "expected 122, actual 118; 1 of 12 samples differs, largest error 4");
    assert_contains(outcome.out,
                    "ERROR: Image COMPARE MISMATCHED x plane#1 1-pixel(s) with frame#1 of b\n");
    assert_exit(RUNVX(script("data x = image:4,2,NV12:read,a:compare,b,err{-4;0}")), 0);
    assert_exit(RUNVX(script("data x = image:4,2,NV12:read,a:compare,b,rect{0;0;2;2}")), 0);
}

TEST(a_difference_in_the_border_names_the_valid_region)
{
    write_file("g", (uint8_t[16]){9}, 16);
    assert_fails(RUNVX(script("compare out g")), 1, "valid region rect{1;1;3;3}");
    assert_exit(RUNVX("--valid-region", "t.gdf"), 0);
}

TEST(a_golden_has_as_many_frames_as_the_run)
{
    write_text("two", "aabb");
    write_text("three", "aabbcc");
    assert_fails(RUNVX(script("data x = image:2,1,U008:read,three:compare,two")), 1,
                 "'two' ends before frame 2");
    assert_fails(RUNVX(script("data x = image:2,1,U008:read,two:compare,three")), 1,
                 "'three' has more frames than the run");
    assert_exit(RUNVX("-frames:1:2", "t.gdf"), 0);
    assert_fails(RUNVX(script("data x = image:2,1,U008:read,two:compare,none")), 1, "'none'");
}

TEST(a_grey_input_takes_the_luma_of_a_yuv_file_of_one_frame)
{
    write_text("a.yuv", "lumaUV");
    assert_exit(RUNVX(script("data x = image:2,2,U008:read,a.yuv:write,b")), 0);
    assert_file_text("b", "luma");
    assert_fails(RUNVX(script("data x = image:2,2,U008:read,b:compare,a.yuv")), 1, "ends 2 bytes");

    write_text("a.raw", "lumaUV");
    assert_fails(RUNVX(script("data x = image:2,2,U008:read,a.raw:write,b")), 2, "ends 2 bytes");
    write_text("a.yuv", "lumaUVlumaUVlumaUV");
    assert_fails(RUNVX(script("data x = image:2,2,U008:read,a.yuv:write,b")), 2, "ends 2 bytes");
}

TEST(a_partial_frame_is_an_error_and_the_old_output_stays)
{
    write_text("a", "aab");
    write_text("b", "old");
    assert_fails(RUNVX(script("data x = image:2,1,U008:read,a:write,b")), 2,
                 "'a' ends 1 bytes into its frame 1");
    assert_file_text("b", "old");
}

TEST(sequences_end_at_the_first_missing_file)
{
    write_text("a", "aabbcc");
    assert_exit(RUNVX(script("data x = image:2,1,U008:read,a:write,%s_%02d_%dx%d.PGM")), 0);
    assert_file_text("%s_02_2x1.PGM", "P5\n2 1\n255\ncc");
    struct outcome outcome =
        RUNVX(script("data x = image:2,1,U008:read,%s_%02d_%dx%d.PGM:compare,a"));
    assert_exit(outcome, 0);
    assert_contains(outcome.out, "OK: image COMPARE MATCHED for 3 frame(s) of x");
}

TEST(an_input_may_start_late_and_repeat)
{
    write_text("a", "0123456");
    assert_exit(
        RUNVX("-frames:9", script("data x = image:1,1,U008:read,a,frames{1;3;repeat}:write,b")), 0);
    assert_file_text("b", "123123412");
    assert_exit(RUNVX(script("data x = image:1,1,U008:init,a:write,b")), 0);
    assert_file_text("b", "0");
}

TEST(checksums_are_md5)
{
    write_text("a", "-abc");
    assert_exit(RUNVX(script("data x = image:4,1,U008:read,a\n"
                             "compare x m rect{1;0;4;1} checksum-save-instead-of-test")),
                0);
    assert_file_text("m", "900150983cd24fb0d6963f7d28e17f72\n"); /* RFC 1321 */

    write_text("m", "\xef\xbb\xbf"
                    "900150983CD24FB0D6963F7D28E17F72\r\n\r\n");
    assert_exit(RUNVX(script("data x = image:4,1,U008:read,a:compare,m,checksum,rect{1;0;4;1}")),
                0);
    assert_fails(RUNVX(script("data x = image:4,1,U008:read,a:compare,m,checksum")), 1,
                 "expected checksum 900150983cd24fb0d6963f7d28e17f72");
}

TEST(a_pipe_carries_only_frames)
{
    const char *const arguments[] = {script("data x = image:2,2,NV21:read,-:write,-"), NULL};
    assert_string_equal(run_runvx(arguments, "abcdefghijkl").out, "abcdefghijkl");
    struct outcome outcome = run_runvx(arguments, "YUV4MPEG2 W2 H2\nFRAME\nyyyyuv");
    assert_string_equal(outcome.out, "yyyyvu");
    assert_contains(outcome.err, "csv,OVERALL");
}

/*
 * One has two bytes of padding, as Photoshop writes; the other ends its last row and then its runs.
 */
TEST(a_pipe_carries_bitmaps_that_go_on_after_their_pixels)
{
    static const char bitmaps[] =
        "BM\x20\0\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\1\0\1\0\1\0\x18\0xxx\0\0\0"
        "BM\x40\0\0\0\0\0\0\0\x3a\0\0\0\x28\0\0\0\1\0\0\0\1\0\0\0\1\0\x08\0"
        "\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0yyy\0\1\0\0\0\0\1";
    write_file("two", bitmaps, sizeof bitmaps - 1);
    script("data x = image:1,1,U008:read,-.bmp:write,-");
    struct outcome outcome = run_shell_script("cat two two | \"$@\" t.gdf");
    assert_exit(outcome, 0);
    assert_string_equal(outcome.out, "xyxy");

    write_file("boastful",
               BYTES("BM\xff\xff\0\0\0\0\0\0\x1a\0\0\0\x0c\0\0\0\1\0\1\0\1\0\x18\0zzz\0"));
    assert_string_equal(run_shell_script("cat boastful two boastful | \"$@\" t.gdf").out, "zxyz");
}

TEST(a_pyramid_has_a_file_for_each_level)
{
    write_text("a0", "abcdefghABCDEFGH");
    write_text("a1", "xyXY");
    assert_exit(RUNVX(script("data p = pyramid:2,half,4,2,U008:read,a%d:write,b%d")), 0);
    assert_file_text("b1", "xyXY");

    struct outcome outcome = RUNVX(script("data p = pyramid:2,half,4,2,U008:read,a%d:compare,b%d"));
    assert_contains(outcome.out, "OK: pyramid COMPARE MATCHED for 4 frame(s) of p");
    write_text("b1", "xyXZ");
    assert_fails(RUNVX("t.gdf"), 1, "'p' level 1 differs from 'b1' in frame 1: first at x=1, y=0");
}

TEST(wrong_options_are_refused)
{
    assert_fails(RUNVX(script("compare out g rect{0;0;5;4}")), 2, "outside the 4x4 image");
    assert_fails(RUNVX(script("compare out g checksum err{0;1}")), 2, "a checksum is exact");
    assert_fails(RUNVX(script("compare out g.jpg")), 2, "give a tolerance");
    assert_fails(RUNVX(script("read in g ascii")), 2, "has no option 'ascii'");
    assert_fails(RUNVX(script("data x = image:4,4,IYUV:read,none.png")), 2, "'none.png'");
}

TEST(a_foreign_format_is_not_taken_for_raw)
{
    assert_fails(RUNVX(script("write out a.NPZ")), 2, "is named as an archive of NumPy arrays");
    assert_fails(RUNVX(script("data m = matrix:INT32,1,1:write,a.npz")), 2, "is named as");
    assert_fails(RUNVX(script("read in a.avif")), 2, "'a.avif' is named as an AVIF picture");
    assert_fails(RUNVX("--update", script("compare out a.md5")), 2, "with the option checksum");
}

TEST(a_sequence_that_starts_at_one_is_explained_and_checked)
{
    write_text("s1", "aaaaaaaaaaaaaaaa");
    assert_fails(RUNVX(script("read in s%d")), 2, "note: the option frames{1} starts with 's1'");
    assert_fails(RUNVX("check", "t.gdf"), 2, "cannot open 's0'");
    assert_exit(RUNVX("check", "-frames:1:2", "t.gdf"), 0);
    assert_exit(RUNVX("check", script("read in s%d frames{1}")), 0);
    write_text("p0", "aaaa");
    assert_fails(RUNVX("check", script("data p = pyramid:2,half,2,2,U008:compare,p%d")), 2,
                 "cannot open 'p1'");
}

TEST(the_odd_pixel_of_packed_yuv_is_copied_but_cannot_be_combined)
{
    write_text("in", "yuyvYUyuyvYU");
    write_text("t.gdf", "data a = image:3,2,YUYV:read,in\ndata v = virtual-image:3,2,YUYV\n"
                        "data b = image:3,2,YUYV:write,out\nnode copy a v\nnode copy v b\n");
    assert_exit(RUNVX("t.gdf"), 0);
    assert_file_text("out", "yuyvYUyuyvYU");
    assert_fails(RUNVX("node", "channel_combine", "image:3,2,U008", "image:1,2,U008",
                       "image:1,2,U008", "null", "image:3,2,UYVY"),
                 2, "its subsampled chroma needs an even width");
}

TEST(a_tolerance_excuses_only_as_much_colour_alpha_and_depth_as_it_names)
{
    static const struct {
        const char *golden, *lack, *tight, *loose;
    } rows[] = {
        {"P3 1 1 255 96 97 103 ", "colour", "err{-5;5}", "err{-6;1}"},
        {"YUV4MPEG2 W1 H1 C444\nFRAME\na\x80\x83", "colour", "err{-2;2}", "err{-3;3}"},
        {"P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nENDHDR\na\xfd", "transparency", "err{-1;1}",
         "err{-2;2}"},
        {"P2 1 1 65535 25286 ", "depth", "err{-1;1}", "err{-2;2}"}, /* 98.39 of 255 */
    };
    write_text("a", "a");
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        write_text("g", rows[i].golden);
        const char *start = "data x = image:1,1,U008:read,a:compare,g";
        assert_fails(RUNVX(script(scratch_printf("%s,%s", start, rows[i].tight))), 1,
                     scratch_printf("'g' has %s, which a U008 image cannot match", rows[i].lack));
        assert_exit(RUNVX(script(scratch_printf("%s,%s", start, rows[i].loose))), 0);
    }
}

TEST(pages_are_frames_and_a_single_page_is_a_still)
{
    write_text("three", "abc");
    write_text("one", "b");
    assert_exit(RUNVX(script("data x = image:1,1,U008:read,three:write,three.tif")), 0);
    assert_exit(RUNVX(script("data x = image:1,1,U008:read,one:write,one.tif")), 0);
    assert_exit(RUNVX(script("data x = image:1,1,U008:read,three.tif:compare,three")), 0);
    assert_exit(
        RUNVX("-frames:1:2", script("data x = image:1,1,U008:read,three.tif:compare,one.tif")), 0);
    assert_exit(
        RUNVX("-frames:1:2", script("data x = image:1,1,U008:read,one.tif:compare,three.tif")), 0);
    assert_fails(RUNVX(script("data x = image:1,1,U008:read,three:compare,three.tif,err{1;2}")), 1,
                 "in frame 0");
    write_text("first", "a");
    assert_fails(RUNVX(script("data x = image:1,1,U008:read,first:compare,three.tif")), 1,
                 "has more frames than the run");
}

TEST(update_records_pages_and_any_pixels)
{
    static const char *const goldens[] = {"g.tif", "g.webp", "g.raw"};
    write_text("in.pgm",
               "P5 11 1 255\nP5 1 1 255\nP5 11 1 255\n-----------P5 11 1 255\n+++++++++++");
    for (size_t i = 0; i < ARRAY_COUNT(goldens); i++) {
        script(scratch_printf("data x = image:11,1,U008:read,in.pgm:compare,%s", goldens[i]));
        assert_exit(RUNVX("--update", "t.gdf"), 0);
        assert_contains(RUNVX("t.gdf").out, "MATCHED for 3 frame(s)");
    }
    assert_file_text("g.raw", "P5 1 1 255\n-----------+++++++++++");
}

TEST(goldens_checksums_and_traces_of_rgba_hold_for_rgbx)
{
    static const char script[] = "data a = image:2,2,%s:init,{1;2;3;4}\n"
                                 "data b = image:2,2,%s:compare,b.png:compare,b.md5,checksum\n"
                                 "let c = convert(a, %s)\nlet b = c\n";
    write_text("t.gdf", scratch_printf(script, "RGBA", "RGBA", "RGBA"));
    assert_exit(RUNVX("t.gdf", "--update"), 0);
    assert_exit(RUNVX("t.gdf", "--record-trace", "t.trace"), 0);
    write_text("t.gdf", scratch_printf(script, "RGBX", "rgbx", "RGBX"));
    assert_exit(RUNVX("t.gdf", "--check-trace", "t.trace"), 0);
    assert_exit(RUNVX("t.gdf", "-disable-virtual"), 0);
}
