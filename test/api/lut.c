#include "api/objects.h"

TEST(a_signed_table_is_centred)
{
    vx_lut lut = vxCreateLUT(test_context(), VX_TYPE_INT16, 5);
    assert_attribute(vxQueryLUT, lut, VX_LUT_OFFSET, vx_uint32, 2);

    vx_map_id id;
    int16_t *mapped, entries[5];
    assert_ok(vxMapLUT(lut, &id, (void **)&mapped, VX_WRITE_ONLY, HOST, 0));
    mapped[4] = -1;
    assert_ok(vxUnmapLUT(lut, id));
    assert_ok(vxCopyLUT(lut, entries, VX_READ_ONLY, HOST));
    assert_memory_equal(entries, ((int16_t[]){0, 0, 0, 0, -1}), sizeof entries);
}

TEST(a_table_may_have_more_entries_than_its_type_has_values)
{
    vx_lut lut = vxCreateLUT(test_context(), VX_TYPE_UINT8, 257);
    assert_attribute(vxQueryLUT, lut, VX_LUT_SIZE, vx_size, 257);
    lut = vxCreateVirtualLUT(vxCreateGraph(test_context()), VX_TYPE_INT16, 100001);
    assert_attribute(vxQueryLUT, lut, VX_LUT_OFFSET, vx_uint32, 50000);
}
