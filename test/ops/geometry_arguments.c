/* What warps, scaling, pyramids and the non-linear filter refuse, and the sizes that they infer. */
#include <VX/vx_ext_runvx.h>
#include <VX/vxu.h>
#include <math.h>

#include "support/openvx.h"

static vx_matrix affine(void)
{
    return vxCreateMatrix(test_context(), VX_TYPE_FLOAT32, 2, 3);
}

static vx_pyramid details(vx_float32 scale)
{
    return vxCreatePyramid(test_context(), 2, scale, 21, 16, VX_DF_IMAGE_S16);
}

static void assert_size(vx_image image, vx_uint32 width, vx_uint32 height)
{
    vx_uint32 found[2];
    assert_ok(vxQueryImage(image, VX_IMAGE_WIDTH, &found[0], sizeof found[0]));
    assert_ok(vxQueryImage(image, VX_IMAGE_HEIGHT, &found[1], sizeof found[1]));
    assert_int_equal(found[0], width);
    assert_int_equal(found[1], height);
}

TEST(a_warp_needs_its_own_matrix_and_interpolation)
{
    vx_context context = test_context();
    assert_refused(vxuWarpPerspective(context, u8_image(8, 8), affine(), VX_INTERPOLATION_BILINEAR,
                                      u8_image(8, 8)),
                   VX_ERROR_INVALID_DIMENSION, "has 2 columns and 3 rows, expected 3 and 3");
    assert_refused(
        vxuWarpAffine(context, u8_image(8, 8), affine(), VX_INTERPOLATION_AREA, u8_image(8, 8)),
        VX_ERROR_INVALID_VALUE, "is AREA, expected NEAREST_NEIGHBOR or BILINEAR");
}

TEST(a_remap_table_must_fit_both_images)
{
    vx_context context = test_context();
    vx_remap table = vxCreateRemap(context, 8, 6, 4, 3);
    assert_refused(
        vxuRemap(context, u8_image(8, 8), table, VX_INTERPOLATION_BILINEAR, u8_image(4, 3)),
        VX_ERROR_INVALID_DIMENSION, "has a source of 8x6, expected 8x8");
    assert_refused(
        vxuRemap(context, u8_image(8, 6), table, VX_INTERPOLATION_BILINEAR, u8_image(8, 6)),
        VX_ERROR_INVALID_DIMENSION, "is 8x6, expected 4x3");
}

TEST(scaling_needs_a_size)
{
    vx_graph graph = vxCreateGraph(test_context());
    vxScaleImageNode(graph, u8_image(8, 8), vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_U8),
                     VX_INTERPOLATION_AREA);
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "has no size; give it the width and height to scale to");
}

TEST(a_source_beyond_32_bit_offsets_is_refused)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_image source = test_image(VX_DF_IMAGE_S16, 32768, 32768);
    vx_pyramid pyramid =
        vxCreateVirtualPyramid(graph, 2, VX_SCALE_PYRAMID_HALF, 0, 0, VX_DF_IMAGE_S16);
    vxLaplacianPyramidNode(graph, source, pyramid,
                           vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_S16));
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "is 32768x32768, too large to resample");
}

TEST(every_format_is_measured_by_its_own_bytes)
{
    static const struct {
        vx_df_image format;
        vx_uint32 width;
    } sources[] = {{VX_DF_IMAGE_U16, 32768},
                   {RVX_DF_IMAGE_F32, 16384},
                   {RVX_DF_IMAGE_F32X3, 5461},
                   {VX_DF_IMAGE_RGB, 21845}};
    for (size_t i = 0; i < ARRAY_COUNT(sources); i++) {
        vx_df_image format = sources[i].format;
        vx_graph graph = vxCreateGraph(test_context());
        vx_image large = vxCreateVirtualImage(graph, sources[i].width, 32768, format);
        vxScaleImageNode(graph, test_image(format, 8, 8), large, VX_INTERPOLATION_BILINEAR);
        vxWarpAffineNode(graph, large, affine(), VX_INTERPOLATION_BILINEAR,
                         test_image(format, 8, 8));
        assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION,
                       "x32768, too large to resample; its rows must span less than 2 GiB");
    }
}

TEST(halved_chroma_needs_an_even_size)
{
    vx_graph graph = vxCreateGraph(test_context());
    vxScaleImageNode(graph, test_image(VX_DF_IMAGE_NV12, 8, 8),
                     vxCreateVirtualImage(graph, 6, 5, VX_DF_IMAGE_VIRT), VX_INTERPOLATION_AREA);
    assert_refused(vxVerifyGraph(graph), VX_ERROR_INVALID_DIMENSION,
                   "is 6x5, but NV12 needs an even width and height, such as 6x6");
}

TEST(an_open_output_keeps_the_meaning_of_its_colours)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_image source = test_image(VX_DF_IMAGE_IYUV, 8, 8);
    vx_image warped = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_enum space = VX_COLOR_SPACE_BT601_625, found;
    assert_ok(vxSetImageAttribute(source, VX_IMAGE_SPACE, &space, sizeof space));
    vxWarpAffineNode(graph, source, affine(), VX_INTERPOLATION_BILINEAR, warped);
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxQueryImage(warped, VX_IMAGE_SPACE, &found, sizeof found));
    assert_int_equal(found, space);
}

static vx_status verify_lens(rvx_lens_t lens)
{
    vx_graph graph = vxCreateGraph(test_context());
    rvxUndistortNode(graph, u8_image(8, 8), &lens, u8_image(8, 8));
    return vxVerifyGraph(graph);
}

TEST(a_lens_needs_focal_lengths_and_finite_numbers)
{
    assert_refused(verify_lens((rvx_lens_t){.fx = 9}), VX_ERROR_INVALID_VALUE,
                   "is 0, expected a focal length in pixels, above 0");
    assert_refused(verify_lens((rvx_lens_t){.fx = 9, .fy = 9, .k3 = NAN}), VX_ERROR_INVALID_VALUE,
                   "is NaN, expected a finite number");
}

TEST(each_number_of_a_lens_reaches_its_parameter)
{
    static const vx_float32 expected[] = {0, 1, 2, 3, 4, 5, 6, 0, 7, 8, 9};
    rvx_lens_t lens = {
        .fx = 1, .fy = 2, .cx = 3, .cy = 4, .k1 = 5, .k2 = 6, .p1 = 7, .p2 = 8, .k3 = 9};
    vx_graph graph = vxCreateGraph(test_context());
    vx_node node = rvxUndistortNode(graph, u8_image(8, 8), &lens, u8_image(8, 8));
    assert_ok(vxVerifyGraph(graph));
    for (size_t i = 0; i < ARRAY_COUNT(expected); i++) {
        vx_scalar scalar;
        vx_float32 found;
        if (expected[i] == 0)
            continue;
        assert_ok(vxQueryParameter(vxGetParameterByIndex(node, i), VX_PARAMETER_REF, &scalar,
                                   sizeof(vx_scalar)));
        assert_ok(vxCopyScalar(scalar, &found, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
        assert_true(found == expected[i]);
    }
}

TEST(virtual_outputs_get_their_sizes)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_image half = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_image warped = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_image smallest = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
    vx_pyramid pyramid =
        vxCreateVirtualPyramid(graph, 2, VX_SCALE_PYRAMID_HALF, 0, 0, VX_DF_IMAGE_VIRT);
    vxHalfScaleGaussianNode(graph, u8_image(41, 32), half, 3);
    vxWarpAffineNode(graph, half, affine(), VX_INTERPOLATION_BILINEAR, warped);
    vxLaplacianPyramidNode(graph, warped, pyramid, smallest);
    assert_ok(vxVerifyGraph(graph));
    assert_size(warped, 21, 16);
    assert_size(smallest, 6, 4);
}

TEST(a_laplacian_pyramid_must_halve_down_to_its_image)
{
    vx_context context = test_context();
    assert_refused(vxuLaplacianPyramid(context, u8_image(21, 16), details(VX_SCALE_PYRAMID_ORB),
                                       u8_image(6, 4)),
                   VX_ERROR_INVALID_VALUE, "must have a scale of one half");
    assert_refused(vxuLaplacianReconstruct(context, details(VX_SCALE_PYRAMID_HALF), u8_image(5, 4),
                                           u8_image(21, 16)),
                   VX_ERROR_INVALID_DIMENSION, "is 5x4, expected 6x4");
}

TEST(a_mask_is_at_most_31_cells_wide)
{
    vx_matrix mask = vxCreateMatrix(test_context(), VX_TYPE_UINT8, 33, 3);
    assert_refused(vxuNonLinearFilter(test_context(), VX_NONLINEAR_FILTER_MIN, u8_image(8, 8), mask,
                                      u8_image(8, 8)),
                   VX_ERROR_INVALID_DIMENSION, "is 33x3, expected at most 31x31");
}

TEST(a_laplacian_pyramid_of_colour_is_of_floats)
{
    vx_context context = test_context();
    vx_image colour = test_image(VX_DF_IMAGE_RGB, 21, 16);
    vx_image smallest = test_image(RVX_DF_IMAGE_F32X3, 6, 4);
    assert_refused(vxuLaplacianPyramid(context, colour, details(VX_SCALE_PYRAMID_HALF), smallest),
                   VX_ERROR_INVALID_FORMAT, "is S016, expected F332");
    assert_refused(
        vxuLaplacianReconstruct(context, details(VX_SCALE_PYRAMID_HALF), smallest, colour),
        VX_ERROR_INVALID_FORMAT, "is S016, expected F332");
}
