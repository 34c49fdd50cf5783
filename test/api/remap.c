#include "api/objects.h"

TEST(a_copied_patch_shows_in_a_mapped_one)
{
    vx_remap remap = vxCreateRemap(test_context(), 100, 100, 3, 3);
    vx_coordinates2df_t column[] = {{1.5f, 2}, {3, -4}}, *mapped;
    assert_ok(vxCopyRemapPatch(remap, &(vx_rectangle_t){2, 1, 3, 3}, sizeof *column, column,
                               VX_TYPE_COORDINATES2DF, VX_WRITE_ONLY, HOST));

    vx_map_id id;
    vx_size stride;
    assert_ok(vxMapRemapPatch(remap, &(vx_rectangle_t){1, 1, 3, 3}, &id, &stride, (void **)&mapped,
                              VX_TYPE_COORDINATES2DF, VX_READ_ONLY, HOST));
    assert_int_equal(stride, 2 * sizeof *column);
    assert_memory_equal(&mapped[0], &(vx_coordinates2df_t){0}, sizeof *column);
    assert_memory_equal(&mapped[1], &column[0], sizeof *column);
    assert_memory_equal(&mapped[1 + stride / sizeof *column], &column[1], sizeof *column);
    assert_ok(vxUnmapRemapPatch(remap, id));
}
