/* What the feature detectors and the tracker refuse, and how they say so. */
#include <VX/vxu.h>

#include "support/openvx.h"

static vx_image new_plane(void)
{
    return u8_image(64, 48);
}

static vx_array new_points(vx_size capacity)
{
    return vxCreateArray(test_context(), VX_TYPE_KEYPOINT, capacity);
}

static vx_scalar new_scalar(vx_enum type)
{
    return vxCreateScalar(test_context(), type, &(vx_uint32){0});
}

static vx_status run_canny(vx_enum threshold_kind, vx_int32 gradient_size)
{
    vx_threshold limits =
        vxCreateThresholdForImage(test_context(), threshold_kind, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8);
    return vxuCannyEdgeDetector(test_context(), new_plane(), limits, gradient_size, VX_NORM_L1,
                                new_plane());
}

TEST(canny_needs_a_range_and_a_known_size)
{
    assert_refused(run_canny(VX_THRESHOLD_TYPE_BINARY, 3), VX_ERROR_INVALID_TYPE,
                   "is a BINARY threshold, expected RANGE");
    assert_refused(run_canny(VX_THRESHOLD_TYPE_RANGE, 9), VX_ERROR_INVALID_VALUE,
                   "is 9, expected 3, 5 or 7");
}

TEST(harris_needs_a_known_block_size)
{
    vx_scalar zero = new_scalar(VX_TYPE_FLOAT32);
    assert_refused(
        vxuHarrisCorners(test_context(), new_plane(), zero, zero, zero, 3, 4, new_points(9), NULL),
        VX_ERROR_INVALID_VALUE, "is 4, expected 3, 5 or 7");
}

TEST(a_detector_refuses_more_pixels_than_it_can_number)
{
    vx_image huge = u8_image(1 << 15, 1 << 15);
    assert_refused(vxuFastCorners(test_context(), huge, new_scalar(VX_TYPE_FLOAT32), vx_true_e,
                                  new_points(9), NULL),
                   VX_ERROR_INVALID_DIMENSION, "is 32768x32768, expected at most 500000000 pixels");
}

static vx_pyramid new_pyramid(vx_size levels, vx_float32 scale, vx_uint32 width)
{
    return vxCreatePyramid(test_context(), levels, scale, width, 48, VX_DF_IMAGE_U8);
}

/* From 10 points in 2 levels of half scale, 64 pixels wide. */
static vx_status run_flow(vx_pyramid new_images, vx_size capacity, vx_size window)
{
    vx_array points = new_points(10);
    return vxuOpticalFlowPyrLK(test_context(), new_pyramid(2, VX_SCALE_PYRAMID_HALF, 64),
                               new_images, points, points, new_points(capacity),
                               VX_TERM_CRITERIA_BOTH, new_scalar(VX_TYPE_FLOAT32),
                               new_scalar(VX_TYPE_UINT32), new_scalar(VX_TYPE_BOOL), window);
}

TEST(optical_flow_needs_like_pyramids)
{
    const vx_status unlike = VX_ERROR_INVALID_DIMENSION;
    assert_refused(run_flow(new_pyramid(2, VX_SCALE_PYRAMID_HALF, 60), 10, 5), unlike,
                   "is 60x48, expected 64x48 like old_images");
    assert_refused(run_flow(new_pyramid(3, VX_SCALE_PYRAMID_HALF, 64), 10, 5), unlike,
                   "has 3 levels, expected 2 like old_images");
    assert_refused(run_flow(new_pyramid(2, VX_SCALE_PYRAMID_ORB, 64), 10, 5), unlike,
                   "must have the same scale as old_images");
}

TEST(optical_flow_needs_room_for_every_point)
{
    assert_refused(run_flow(new_pyramid(2, VX_SCALE_PYRAMID_HALF, 64), 9, 5),
                   VX_ERROR_INVALID_DIMENSION,
                   "holds 9 points, expected at least the 10 of old_points");
}

TEST(optical_flow_takes_the_largest_window_that_the_context_names)
{
    vx_size largest;
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_OPTICAL_FLOW_MAX_WINDOW_DIMENSION, &largest,
                             sizeof largest));
    vx_pyramid images = new_pyramid(2, VX_SCALE_PYRAMID_HALF, 64);
    assert_ok(run_flow(images, 10, largest));
    assert_refused(run_flow(images, 10, largest + 1), VX_ERROR_INVALID_VALUE,
                   "is 32, expected 2 to 31");
}
