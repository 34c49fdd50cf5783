#include "api/objects.h"

TEST(a_scalar_starts_as_zero_and_keeps_its_value)
{
    vx_scalar scalar = vxCreateScalar(test_context(), VX_TYPE_INT64, NULL);
    int64_t value = 1;
    assert_ok(vxCopyScalar(scalar, &value, VX_READ_ONLY, HOST));
    assert_int_equal(value, 0);
    assert_ok(vxCopyScalar(scalar, &(int64_t){INT64_MIN}, VX_WRITE_ONLY, HOST));
    assert_ok(vxCopyScalarWithSize(scalar, sizeof value, &value, VX_READ_ONLY, HOST));
    assert_int_equal(value, INT64_MIN);
}

TEST(memory_that_is_too_small_is_refused)
{
    assert_not_created(vxCreateScalarWithSize(test_context(), VX_TYPE_RECTANGLE, &(int){0}, 4),
                       VX_ERROR_INVALID_PARAMETERS, "has 16 bytes, but the memory only 4");
    assert_active_references(0);
}
