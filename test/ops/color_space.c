/*
 * Colour spaces and ranges, against values from the equations, and chroma's valid regions.
 */
#include <VX/vx_ext_runvx.h>
#include <VX/vxu.h>

#include "harness/value.h"
#include "support/openvx.h"

struct color {
    uint8_t at[3];
};

static vx_image in_space(vx_image image, vx_enum space)
{
    assert_ok(vxSetImageAttribute(image, VX_IMAGE_SPACE, &space, sizeof space));
    return image;
}

static vx_image blank(vx_enum format)
{
    return test_image(format, 16, 16);
}

static vx_image filled(vx_enum format, struct color color)
{
    vx_pixel_value_t pixel = {.RGB = {color.at[0], color.at[1], color.at[2]}};
    return vxCreateUniformImage(test_context(), 16, 16, format, &pixel);
}

static void assert_converts(vx_image input, vx_image output, bool is_planar, struct color expected)
{
    assert_ok(vxuColorConvert(test_context(), input, output));
    for (int channel = 0; channel < 3; channel++) {
        uint8_t bytes[4 * 3];
        vx_rectangle_t corner = {0, 0, 2, 2};
        vx_imagepatch_addressing_t addressing = {2, 2, is_planar ? 1 : 3, 6, .step_x = 1};
        assert_ok(vxCopyImagePatch(output, &corner, is_planar ? channel : 0, &addressing, bytes,
                                   VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
        assert_in_range(bytes[is_planar ? 0 : channel] - expected.at[channel] + 1, 0, 2);
    }
}

/* The green of 75% colour bars, at full range. Each conversion may be 1 off. */
static const struct color green = {{0, 191, 0}};
static const struct color green_601 = {{112, 65, 48}}, green_709 = {{137, 54, 41}};

TEST(the_yuv_image_chooses_the_matrix)
{
    assert_converts(filled(RGB, green), blank(IYUV), true, green_709);
    assert_converts(filled(RGB, green), in_space(blank(IYUV), VX_COLOR_SPACE_BT601_625), true,
                    green_601);
    assert_converts(in_space(filled(IYUV, green_601), VX_COLOR_SPACE_BT601_525), blank(RGB), false,
                    green);
}

TEST(bt2020_is_a_matrix_too)
{
    const struct color green_2020 = {{129, 59, 40}};
    assert_converts(in_space(filled(IYUV, green_2020), RVX_COLOR_SPACE_BT2020), blank(RGB), false,
                    green);
}

TEST(yuv_changes_its_matrix)
{
    assert_converts(in_space(filled(YUYV, green_601), VX_COLOR_SPACE_BT601_525), blank(IYUV), true,
                    green_709);
}

static vx_image restricted(vx_image image)
{
    vx_enum range = VX_CHANNEL_RANGE_RESTRICTED;
    assert_ok(vxSetImageAttribute(image, VX_IMAGE_RANGE, &range, sizeof range));
    return image;
}

TEST(a_restricted_range_is_stretched_and_squeezed)
{
    const struct color video_green = {{133, 63, 52}}, above_white = {{250, 128, 128}};
    assert_converts(filled(RGB, green), restricted(blank(IYUV)), true, video_green);
    assert_converts(restricted(filled(IYUV, video_green)), blank(RGB), false, green);
    assert_converts(restricted(filled(IYUV, above_white)), blank(RGB), false,
                    (struct color){{255, 255, 255}});
}

TEST(chroma_is_valid_only_where_all_its_pixels_are)
{
    const vx_rectangle_t odd = {1, 3, 13, 15};
    vx_image rgb = blank(RGB), yuv = blank(IYUV), u = u8_image(8, 8);
    assert_ok(vxSetImageValidRectangle(rgb, &odd));
    assert_ok(vxuColorConvert(test_context(), rgb, yuv));
    assert_valid_region(yuv, (vx_rectangle_t){2, 4, 12, 14});

    assert_ok(vxSetImageValidRectangle(yuv, &odd));
    assert_ok(vxuChannelExtract(test_context(), yuv, VX_CHANNEL_U, u));
    assert_valid_region(u, (vx_rectangle_t){1, 2, 6, 7});
}

/* Every kernel of our own through its C function, on a flat colour. They fuse into few programs. */
TEST(our_own_nodes_are_wired_rightly)
{
    vx_context context = test_context();
    vx_graph graph = vxCreateGraph(context);
    uint8_t mosaic[3][3] = {{50, 100, 50}, {100, 200, 100}, {50, 100, 50}}, found[3][3][3];
    vx_image raw = u8_image(3, 3), grey = u8_image(3, 3), hsv = test_image(RGB, 3, 3);
    copy_whole_image(raw, mosaic, 1, VX_WRITE_ONLY);
    float cycle[3][3] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    vx_matrix matrix = vxCreateMatrix(context, VX_TYPE_FLOAT32, 3, 3);
    assert_ok(vxCopyMatrix(matrix, cycle, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));

    vx_image steps[3];
    for (int i = 0; i < 3; i++)
        steps[i] = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    rvxDemosaicNode(graph, raw, RVX_BAYER_BGGR, RVX_INTERPOLATION_MALVAR, steps[0]);
    rvxColorMatrixNode(graph, steps[0], matrix, steps[1]); /* 50, 200, 100 */
    rvxHsvNode(graph, steps[1], hsv);
    rvxConvertNode(graph, steps[1], VX_DF_IMAGE_YUV4, RVX_COLOR_SPACE_BT2020,
                   VX_CHANNEL_RANGE_RESTRICTED, steps[2]);
    rvxGreyNode(graph, steps[2], 0, grey);
    assert_ok(vxProcessGraph(graph));

    copy_whole_image(hsv, found, 3, VX_READ_ONLY);
    copy_whole_image(grey, mosaic, 1, VX_READ_ONLY);
    for (int i = 0; i < 9; i++) {
        assert_memory_equal(found[i / 3][i % 3], ((uint8_t[]){100, 191, 200}), 3); /* 140 degrees */
        assert_int_equal(mosaic[i / 3][i % 3], 148); /* 16 + 154.665 * 219 / 256 */
    }
}
