/* OpenVX's kernels on the formats that it does not give them, as scripts meet them. */
#include "cli/script_case.h"

static void assert_floats(const char *script, const float *expected, size_t count)
{
    assert_exit(RUNVX(write_text("t.gdf", script)), 0);
    assert_file_bytes("out.raw", expected, count * sizeof *expected);
}

#define ONE_COLOUR "data a = image:1,1,F332:init,{9;9;9}\ndata b = image:1,1,F332:write,out.raw\n"

TEST(a_constant_border_is_a_pixel_of_the_first_image)
{
    assert_floats(ONE_COLOUR "node erode_3x3 a b attr:border_mode:CONSTANT,{0.5;-2;10}",
                  (float[]){0.5F, -2, 9}, 3);
    assert_floats(ONE_COLOUR "let b = erode_3x3(border(a, CONSTANT, rgb(0.5, -2, 10)))",
                  (float[]){0.5F, -2, 9}, 3);
    assert_floats("data a = image:1,1,U008:init,{0}\ndata b = image:1,1,F032:write,out.raw\n"
                  "data c = convolution:3,3:INIT,{1;1;1;1;1;1;1;1;1}\n"
                  "node custom_convolution a c b attr:border_mode:CONSTANT,5",
                  (float[]){40}, 1);
}

TEST(even_if_that_is_inferred)
{
    assert_floats(ONE_COLOUR "data v = virtual-image:0,0,VIRT\nnode max a a v\n"
                             "node erode_3x3 v b attr:border_mode:CONSTANT,5",
                  (float[]){5, 5, 5}, 3);
}

TEST(a_node_takes_a_mirror)
{
    write_file("in.raw", (float[]){0, 4, 16}, 3 * sizeof(float));
    assert_floats("data a = image:3,1,F032:read,in.raw\ndata b = image:3,1,F032:write,out.raw\n"
                  "node gaussian_3x3 a b attr:border_mode:MIRROR",
                  (float[]){2, 6, 10}, 3);
}

#define FORMATS                                                                    \
    "data grey = uniform-image:2,2,U008,1\ndata deep = uniform-image:2,2,U016,1\n" \
    "data slope = uniform-image:2,2,S016,1\ndata rgb = uniform-image:2,2,RGB2,1\n" \
    "data rgba = uniform-image:2,2,RGBA,1\n"

TEST(a_result_has_the_least_format_that_holds_both_inputs)
{
    static const char *const sums[][2] = {
        {"grey, grey", "S016"}, {"grey, deep", "U016"}, {"deep, slope", "F032"},
        {"rgb, rgb", "RGB2"},   {"deep, rgb", "RGB4"},  {"rgb, slope", "F332"},
        {"rgba, grey", "RGBA"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(sums); i++) {
        write_text("t.gdf",
                   scratch_printf(FORMATS "let e = equalize_histogram(add(%s, WRAP))", sums[i][0]));
        assert_fails(RUNVX("check", "t.gdf"), 2,
                     scratch_printf("is %s, expected U008", sums[i][1]));
    }
}

TEST(formats_that_do_not_go_together_are_refused)
{
    static const char *const mistakes[][2] = {
        {"let r = add(rgb, rgba, WRAP)", "in2 'rgba' is RGBA, which does not go with RGB2"},
        {"let r = add(deep, rgba, WRAP)",
         "in1 'deep' is U016, which does not go with RGBA; expected that format or U008"},
        {"data r = image:2,2,S016\nnode add deep grey !WRAP r",
         "out 'r' is S016, expected U016 or F032"},
        {"data r = image:2,2,U008\nnode add rgb rgb !WRAP r",
         "out 'r' is U008, expected RGB2, RGB4 or F332"},
        {"data r = image:2,2,S016\nnode sobel_3x3 deep r", "output_x 'r' is S016, expected F032"},
        {"data c = convolution:33,3", "expected an integer from 1 to 31"},
    };
    for (size_t i = 0; i < ARRAY_COUNT(mistakes); i++)
        assert_fails(
            RUNVX("check", write_text("t.gdf", scratch_printf(FORMATS "%s", mistakes[i][0]))), 2,
            mistakes[i][1]);
}
