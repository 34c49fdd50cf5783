/* A checksum covers what the pixel comparison would. md5sum gave the digests in these tests. */
#include <string.h>

#include "cli/script_case.h"

static int status_of(const char *image, const char *golden, const char *options)
{
    const char *script =
        scratch_printf("data x = image:%s:read,in\ncompare x %s %s\n", image, golden, options);
    return RUNVX(write_text("t.gdf", script)).status;
}

/* Each byte of a frame is changed in turn. */
static void assert_same_coverage(const char *image, size_t size, const char *rect, int covered)
{
    char frame[] = "abcdefghijklmnopqrstuvwxyz";
    write_file("in", frame, size);
    write_file("g", frame, size);
    assert_int_equal(
        status_of(image, "m", scratch_printf("%s checksum-save-instead-of-test", rect)), 0);
    for (size_t i = 0; i < size; i++) {
        frame[i] ^= 1;
        write_file("in", frame, size);
        frame[i] ^= 1;
        int by_pixels = status_of(image, "g", rect);
        assert_int_equal(status_of(image, "m", scratch_printf("%s checksum", rect)), by_pixels);
        covered -= by_pixels;
    }
    assert_int_equal(covered, 0);
}

TEST(chroma_at_an_odd_rectangle_counts)
{
    assert_same_coverage("4,2,NV12", 12, "rect{1;0;3;1}", 2 + 4);
    assert_same_coverage("4,1,YUYV", 8, "rect{1;0;3;1}", 2 + 4);
    assert_same_coverage("4,1,UYVY", 8, "rect{2;0;3;1}", 1 + 2);
}

#define MD5_OF_ABC "900150983cd24fb0d6963f7d28e17f72"

TEST(a_line_starts_with_the_digest_that_amds_runvx_gives)
{
    write_text("in", "abc-----UUVV");
    assert_int_equal(status_of("4,2,IYUV", "m", "rect{0;0;3;1} checksum-save-instead-of-test"), 0);
    assert_file_text("m", MD5_OF_ABC " pixels=eae8e67e210c08ae18956499b0a658e1\n");
    write_text("m", MD5_OF_ABC "  a remark\n");
    assert_int_equal(status_of("4,2,IYUV", "m", "rect{0;0;3;1} checksum"), 0);
    write_text("m", MD5_OF_ABC " pixels=123\n");
    assert_int_equal(status_of("4,2,IYUV", "m", "rect{0;0;3;1} checksum"), 2);
}

TEST(any_nan_equals_any_other)
{
    static const struct {
        const char *image, *stored, *other, *infinity;
        size_t size;
    } rows[] = {
        {"1,1,F016", "\0\x7E", "\1\xFC", "\0\x7C", 2},
        {"1,1,F032", "\0\0\xC0\x7F", "\1\0\xC0\xFF", "\0\0\x80\x7F", 4},
        {"1,1,F064", "\0\0\0\0\0\0\xF8\x7F", "\1\0\0\0\0\0\xF0\xFF", "\0\0\0\0\0\0\xF0\x7F", 8},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        const char *frames[] = {rows[i].stored, rows[i].other, rows[i].infinity};
        for (int recorded = 0; recorded < 2; recorded++) {
            write_file("in", frames[recorded], rows[i].size);
            assert_int_equal(status_of(rows[i].image, "m", "checksum-save-instead-of-test"), 0);
            assert_true(!strstr(read_file("m", NULL), "pixels=") == (recorded == 0));
            for (int run = 0; run < 3; run++) {
                write_file("in", frames[run], rows[i].size);
                assert_int_equal(status_of(rows[i].image, "m", "checksum"), run == 2);
            }
        }
    }
}

/* A median leaves out one stray pixel at the centre, but not where the border repeats several. */
TEST(valid_region_leaves_the_border_out)
{
    write_text("t.gdf", "data a = image:3,3,U008:read,in\ndata b = image:3,3,U008\n"
                        "node median_3x3 a b\ncompare b m checksum\n");
    write_text("in", "aaaaaaaaa");
    assert_exit(RUNVX("--update", "--valid-region", "t.gdf"), 0);
    assert_file_text("m",
                     "552e6a97297c53e592208cf97fbb3b60 valid=0cc175b9c0f1b6a831c399e269772661\n");
    assert_exit(RUNVX("t.gdf"), 0);
    write_text("in", "zzaaaaaaa");
    assert_exit(RUNVX("--valid-region", "t.gdf"), 0);
    assert_exit(RUNVX("t.gdf"), 1);
    write_text("in", "zzzzzaaaa");
    assert_exit(RUNVX("--valid-region", "t.gdf"), 1);
}
