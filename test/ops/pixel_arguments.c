/* What the colour, arithmetic and statistics operations refuse, and in what words. */
#include <VX/vx_compatibility.h>
#include <VX/vxu.h>
#include <math.h>

#include "harness/value.h"
#include "support/openvx.h"

static vx_image image(vx_enum format)
{
    return test_image(format, 8, 8);
}

static vx_status convert_to_virtual(vx_image input, vx_enum format)
{
    vx_graph graph = vxCreateGraph(test_context());
    vxColorConvertNode(graph, input, vxCreateVirtualImage(graph, 0, 0, format));
    return vxVerifyGraph(graph);
}

TEST(subsampling_an_odd_side)
{
    assert_refused(convert_to_virtual(test_image(RGB, 6, 5), IYUV), VX_ERROR_INVALID_DIMENSION,
                   "is 6x5, but its subsampled chroma needs an even width and height");
    assert_refused(convert_to_virtual(test_image(RGB, 5, 6), YUYV), VX_ERROR_INVALID_DIMENSION,
                   "is 5x6, but its subsampled chroma needs an even width");
    assert_ok(convert_to_virtual(test_image(RGB, 6, 5), YUYV));
}

TEST(converting_to_no_colour_format)
{
    assert_refused(convert_to_virtual(image(RGB), VX_DF_IMAGE_VIRT), VX_ERROR_INVALID_FORMAT,
                   "output has no format");
    assert_refused(convert_to_virtual(image(RGB), U8), VX_ERROR_INVALID_FORMAT,
                   "output is U008, expected RGB2");
}

TEST(extracting_what_is_not_there)
{
    assert_refused(vxuChannelExtract(test_context(), image(RGB), VX_CHANNEL_A, image(U8)),
                   VX_ERROR_INVALID_VALUE,
                   "channel is not a channel of the input, which has R, G and B");
    assert_refused(vxuChannelExtract(test_context(), image(NV12), VX_CHANNEL_U, image(U8)),
                   VX_ERROR_INVALID_DIMENSION, "output is 8x8, expected 4x4");
}

TEST(combining_the_wrong_planes)
{
    vx_context context = test_context();
    vx_image plane = image(U8);
    assert_refused(vxuChannelCombine(context, plane, plane, plane, plane, image(RGB)),
                   VX_ERROR_INVALID_PARAMETERS, "plane3 is given, but RGB2 has 3 channels");
    assert_refused(vxuChannelCombine(context, plane, plane, NULL, NULL, image(YUV4)),
                   VX_ERROR_INVALID_PARAMETERS, "plane2 is missing, but YUV4 has 3 channels");
    assert_refused(vxuChannelCombine(context, plane, plane, plane, NULL, image(IYUV)),
                   VX_ERROR_INVALID_DIMENSION, "plane1 is 8x8, expected 4x4");
}

TEST(numbers_out_of_range)
{
    vx_context context = test_context();
    vx_image in = image(U8);
    static const float wrong[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < ARRAY_COUNT(wrong); i++) {
        assert_refused(vxuMultiply(context, in, in, wrong[i], VX_CONVERT_POLICY_WRAP,
                                   VX_ROUND_POLICY_TO_ZERO, image(U8)),
                       VX_ERROR_INVALID_VALUE, "expected a finite number that is not negative");
        vx_scalar alpha = vxCreateScalar(context, VX_TYPE_FLOAT32, &wrong[i]);
        assert_refused(vxuWeightedAverage(context, in, alpha, in, image(U8)),
                       VX_ERROR_INVALID_VALUE, "expected 0 to 1");
    }
    vx_scalar shift = vxCreateScalar(context, VX_TYPE_UINT32, &(vx_uint32){16});
    assert_refused(vxuAccumulateSquareImage(context, in, shift, image(S16)), VX_ERROR_INVALID_VALUE,
                   "shift is 16, expected 0 to 15");
}

TEST(types_unlike_the_input)
{
    vx_context context = test_context();
    vx_lut bytes = vxCreateLUT(context, VX_TYPE_UINT8, 256);
    assert_refused(vxuTableLookup(context, image(S16), bytes, image(S16)), VX_ERROR_INVALID_TYPE,
                   "lut is UINT8, expected INT16");
    vx_scalar low = vxCreateScalar(context, VX_TYPE_INT16, &(vx_int16){0});
    vx_scalar high = vxCreateScalar(context, VX_TYPE_UINT8, &(vx_uint8){0});
    assert_refused(vxuMinMaxLoc(context, image(S16), low, high, NULL, NULL, NULL, NULL),
                   VX_ERROR_INVALID_TYPE, "max_value is UINT8, expected INT16");
}
