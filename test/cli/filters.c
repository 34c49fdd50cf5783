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
