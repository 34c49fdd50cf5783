#include "api/objects.h"

static vx_threshold range(vx_df_image input, vx_df_image output)
{
    return vxCreateThresholdForImage(test_context(), VX_THRESHOLD_TYPE_RANGE, input, output);
}

TEST(true_starts_as_all_ones)
{
    vx_pixel_value_t yes, no;
    assert_ok(vxCopyThresholdOutput(range(VX_DF_IMAGE_U8, VX_DF_IMAGE_U8), &yes, &no, VX_READ_ONLY,
                                    HOST));
    assert_int_equal(yes.U8, 255);
    assert_int_equal(no.U8, 0);
    assert_ok(vxCopyThresholdOutput(range(VX_DF_IMAGE_U8, VX_DF_IMAGE_U1), &yes, &no, VX_READ_ONLY,
                                    HOST));
    assert_int_equal(yes.U1, vx_true_e);
}

TEST(a_range_keeps_its_signs_and_has_no_single_value)
{
    vx_threshold threshold = range(VX_DF_IMAGE_S16, VX_DF_IMAGE_U8);
    vx_pixel_value_t lower, upper;
    assert_ok(vxCopyThresholdRange(threshold, &(vx_pixel_value_t){.S16 = -300},
                                   &(vx_pixel_value_t){.S16 = 300}, VX_WRITE_ONLY, HOST));
    assert_ok(vxCopyThresholdRange(threshold, &lower, &upper, VX_READ_ONLY, HOST));
    assert_int_equal(lower.S16, -300);
    assert_int_equal(upper.S16, 300);
    assert_refused(vxCopyThresholdValue(threshold, &lower, VX_READ_ONLY, HOST),
                   VX_ERROR_NOT_COMPATIBLE, "the threshold is RANGE, not BINARY");
}
