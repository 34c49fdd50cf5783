#include "api/objects.h"

TEST(only_equal_bins_have_a_window)
{
    vx_distribution even = vxCreateDistribution(test_context(), 4, -8, 100);
    vx_distribution uneven = vxCreateDistribution(test_context(), 3, 0, 100);
    assert_attribute(vxQueryDistribution, even, VX_DISTRIBUTION_OFFSET, vx_int32, -8);
    assert_attribute(vxQueryDistribution, even, VX_DISTRIBUTION_SIZE, vx_size, 16);
    assert_attribute(vxQueryDistribution, even, VX_DISTRIBUTION_WINDOW, vx_uint32, 25);
    assert_attribute(vxQueryDistribution, uneven, VX_DISTRIBUTION_WINDOW, vx_uint32, 0);
    assert_not_created(vxCreateDistribution(test_context(), 0, 0, 256), VX_ERROR_INVALID_DIMENSION,
                       "distribution bin count is 0");
}
