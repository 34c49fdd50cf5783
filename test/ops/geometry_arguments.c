/* What warps, scaling, pyramids and the non-linear filter refuse, and the sizes that they infer. */
#include <VX/vxu.h>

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

TEST(a_mask_is_at_most_nine_cells_wide)
{
    vx_matrix mask = vxCreateMatrix(test_context(), VX_TYPE_UINT8, 11, 3);
    assert_refused(vxuNonLinearFilter(test_context(), VX_NONLINEAR_FILTER_MIN, u8_image(8, 8), mask,
                                      u8_image(8, 8)),
                   VX_ERROR_INVALID_DIMENSION, "is 11x3, expected at most 9x9");
}
