#include "api/objects.h"

static void assert_widths(vx_float32 scale, const vx_uint32 widths[5])
{
    vx_pyramid pyramid = vxCreatePyramid(test_context(), 5, scale, widths[0], 1, VX_DF_IMAGE_U8);
    for (int i = 0; i < 5; i++) {
        vx_image level = vxGetPyramidLevel(pyramid, i);
        assert_attribute(vxQueryImage, level, VX_IMAGE_WIDTH, vx_uint32, widths[i]);
    }
    assert_not_created(vxGetPyramidLevel(pyramid, 5), VX_ERROR_INVALID_PARAMETERS,
                       "pyramid index is 5, expected 0 to 4");
}

TEST(levels_round_up)
{
    assert_widths(VX_SCALE_PYRAMID_HALF, (vx_uint32[]){9, 5, 3, 2, 1});
    assert_widths(VX_SCALE_PYRAMID_ORB, (vx_uint32[]){640, 539, 453, 381, 320});
}

TEST(bad_pyramids_are_refused)
{
    vx_context context = test_context();
    assert_not_created(vxCreatePyramid(context, 2, 0, 8, 8, VX_DF_IMAGE_U8), VX_ERROR_INVALID_VALUE,
                       "pyramid scale is 0");
    assert_not_created(vxCreatePyramid(context, 2, 0.5f, 8, 8, VX_DF_IMAGE_NV12),
                       VX_ERROR_INVALID_FORMAT, "not subsampled");
    assert_not_created(vxCreatePyramid(context, 9, 1e30f, 8, 8, VX_DF_IMAGE_U8),
                       VX_ERROR_INVALID_DIMENSION, "expected at most 262144 a side");
    assert_active_references(0);
}
