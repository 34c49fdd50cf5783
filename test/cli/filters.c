/* The filters of any size, as scripts use them. */
#include "cli/script_case.h"

TEST(a_filter_is_a_function_and_a_node)
{
    OUTPUT_OF(0, write_text("t.gdf", "let a = u8(grid(40, 30, x < 20 ? 10 : 200))\n"
                                     "data b = image:40,30,U008\n"
                                     "data size = scalar:INT32,11\n"
                                     "node org.runvx.dilate a size b\n"
                                     "expect count(erode(b, 11) != median(a, 11)) == 0\n"));
}

static void assert_refused(const char *call, const char *words)
{
    write_text("t.gdf", scratch_printf(IMAGES "let b = %s\n", call));
    assert_fails(RUNVX("t.gdf"), 2, words);
}

TEST(a_size_or_a_sigma_out_of_range_is_refused)
{
    assert_refused("box(a, 4)", "is 4, expected an odd number from 1 to 1023");
    assert_refused("erode(a, -1)", "is -1, expected an odd number from 1 to 1023");
    assert_refused("dilate(a, 1025)", "is 1025, expected an odd number from 1 to 1023");
    assert_refused("median(a, 257)", "is 257, expected an odd number from 1 to 255");
    assert_refused("gaussian(a, 1, 6)", "is 6, expected an odd number from 1 to 1023");
    assert_refused("gaussian(a, 0)", "is 0, expected more than 0 and at most 127");
    assert_refused("gaussian(a, 127.5)", "is 127.5, expected more than 0 and at most 127");
}

TEST(a_size_or_a_sigma_may_be_computed)
{
    write_text("t.gdf", "let a = u8(grid(9, 9, x == 4 && y == 4 ? 255 : 0))\n"
                        "let side = 2 * frame + 1\n"
                        "expect count(dilate(a, side)) == f32(side) * side\n"
                        "expect count(gaussian(a, max(a) / 255, 3) != gaussian(a, 1, 3)) == 0\n");
    OUTPUT_OF(0, "-frames:3", "t.gdf");
    assert_refused("box(a, max(a) + 4)\nwrite b b.raw", "is 4, expected an odd number");
}

TEST(the_size_of_a_result_may_not_be_computed)
{
    assert_refused("crop(a, 0, 0, max(a) + 1, 1)", "'max(a) + 1' decides the size of the result");
    assert_refused("pad(a, 0, 0, 2 - frame, 0)", "'2 - frame' decides the size of the result");
    assert_refused("resize(a, 2, frame + 1, AREA)", "'frame + 1' decides the size of the result");
}
