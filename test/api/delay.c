#include "api/objects.h"

TEST(ageing_moves_each_object_one_slot_back)
{
    vx_delay delay = vxCreateDelay(test_context(), (vx_reference)u8_image(1, 1), 3);
    vx_reference before[3];
    for (int i = 0; i < 3; i++)
        before[i] = vxGetReferenceFromDelay(delay, -i);
    assert_ok(vxAgeDelay(delay));
    assert_ptr_equal(vxGetReferenceFromDelay(delay, 0), before[2]);
    assert_ptr_equal(vxGetReferenceFromDelay(delay, -1), before[0]);
    assert_ptr_equal(vxGetReferenceFromDelay(delay, -2), before[1]);
    assert_not_created(vxGetReferenceFromDelay(delay, 1), VX_ERROR_INVALID_PARAMETERS,
                       "delay index is 1, expected -2 to 0");
    assert_not_created(vxGetReferenceFromDelay(delay, INT32_MIN), VX_ERROR_INVALID_PARAMETERS,
                       "expected -2 to 0");
}

TEST(a_slots_object_is_borrowed)
{
    vx_delay delay = vxCreateDelay(test_context(), (vx_reference)u8_image(1, 1), 1);
    vx_reference slot = vxGetReferenceFromDelay(delay, 0);
    assert_active_references(2);
    assert_refused(vxReleaseReference(&slot), VX_ERROR_INVALID_REFERENCE, "this image is borrowed");
}
