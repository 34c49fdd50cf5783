/* Images and clips in .npy files. NumPy wrote those in npy/: arange(24).reshape(2, 3, 4). */
#include "cli/script_case.h"

static struct outcome convert(const char *image, const char *from, const char *to)
{
    return RUNVX(
        write_text("t.gdf", scratch_printf("data x = image:%s:read,%s:write,%s", image, from, to)));
}

TEST(clips_and_channels_are_written_with_numpys_own_bytes)
{
    static const struct {
        const char *image, *from, *like;
    } rows[] = {
        {"4,3,U008", "uint8", "uint8"},     {"3,2,RGBA", "uint8", "uint8"},
        {"4,3,S016", "int16", "int16"},     {"4,3,U032", "uint32", "uint32"},
        {"4,3,F016", "float64", "float16"}, {"4,3,F032", "float64", "float32"},
        {"4,3,F032", "fortran", "float32"}, {"4,3,F064", "float64", "float64"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(rows); i++) {
        assert_exit(convert(rows[i].image, numpy_file(rows[i].from), "o.npy"), 0);
        assert_same_file("o.npy", numpy_file(rows[i].like));
    }
}

TEST(an_array_of_another_type_or_shape_is_refused)
{
    assert_fails(convert("3,4,U008", numpy_file("uint8"), "o.raw"), 2,
                 "holds uint8 of shape (2, 3, 4), expected uint8 of shape (4, 3) for a 3x4 U008");
    assert_fails(convert("4,3,U008", numpy_file("int16"), "o.raw"), 2, "holds int16");
    assert_fails(convert("4,2,NV12", numpy_file("uint8"), "o.raw"), 2, "cannot hold a NV12 image");
}

TEST(bits_are_bools_and_a_region_keeps_to_itself)
{
    write_text("bits", "\5");
    assert_exit(convert("3,1,U001", "bits", "o.npy"), 0);
    assert_contains(read_file("o.npy", NULL) + 10, "'|b1'");
    assert_exit(convert("3,1,U001", numpy_file("bool"), "o.raw"), 0);
    assert_file_text("o.raw", "\5");

    write_text("ab", "ab");
    write_text("dots", "....");
    assert_exit(convert("1,2,U008", "ab", "ab.npy"), 0);
    assert_exit(RUNVX(write_text("t.gdf", "data x = image:2,2,U008:init,dots:write,o.raw\n"
                                          "data r = image-from-roi:x,rect{1;0;2;2}:read,ab.npy")),
                0);
    assert_file_text("o.raw", ".a.b");
}

TEST(a_clip_is_recorded_compared_and_diffed)
{
    write_text("in", "aabbcc");
    write_text("t.gdf", "data x = image:2,1,U008:read,in:compare,g.npy:write,%d.npy:write,o.npy");
    assert_exit(RUNVX("--update", "t.gdf"), 0);
    assert_contains(OUTPUT_OF(0, "t.gdf"), "MATCHED for 3 frame(s)");
    assert_exit(RUNVX("diff", "g.npy", "%d.npy"), 0);
    write_text("in", "--bbcX");
    assert_fails(RUNVX("-frames:1:3", "t.gdf"), 1, "in frame 2: first at x=1, y=0");
    assert_exit(RUNVX("diff", "g.npy", "in"), 1);
    write_text("in", "aabb");
    assert_fails(RUNVX("t.gdf"), 1, "has more frames than the run");
    assert_exit(RUNVX("diff", numpy_file("float32"), numpy_file("fortran")), 0);
    assert_contains(OUTPUT_OF(0, "diff", numpy_file("int64"), numpy_file("int64")),
                    "of int64 of shape (2, 3, 4) match");
}
