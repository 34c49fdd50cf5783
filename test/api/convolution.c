#include "api/objects.h"

static vx_status set_scale(vx_convolution convolution, vx_uint32 scale)
{
    return vxSetConvolutionAttribute(convolution, VX_CONVOLUTION_SCALE, &scale, sizeof scale);
}

TEST(the_scale_is_a_power_of_two)
{
    vx_convolution convolution = vxCreateConvolution(test_context(), 3, 5);
    assert_attribute(vxQueryConvolution, convolution, VX_CONVOLUTION_SIZE, vx_size, 30);
    assert_attribute(vxQueryConvolution, convolution, VX_CONVOLUTION_SCALE, vx_uint32, 1);
    assert_ok(set_scale(convolution, 1U << 31));
    assert_refused(set_scale(convolution, 0), VX_ERROR_INVALID_VALUE, "power of two");
    assert_refused(set_scale(convolution, 12), VX_ERROR_INVALID_VALUE, "scale is 12");
    assert_attribute(vxQueryConvolution, convolution, VX_CONVOLUTION_SCALE, vx_uint32, 1U << 31);
}

TEST(sides_are_odd)
{
    assert_not_created(vxCreateConvolution(test_context(), 4, 3), VX_ERROR_INVALID_DIMENSION,
                       "convolution is 4x3, expected odd sides");
}
