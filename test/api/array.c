#include "api/objects.h"

TEST(items_are_added_cut_and_copied_with_strides)
{
    vx_array array = vxCreateArray(test_context(), VX_TYPE_INT16, 4);
    int16_t sparse[] = {1, 0, 2, 0, 3}, items[3];
    assert_ok(vxAddArrayItems(array, 3, sparse, 4));
    assert_refused(vxAddArrayItems(array, 2, sparse, 2), VX_FAILURE, "room for 1 more items");
    assert_status(vxAddArrayItems(array, SIZE_MAX, sparse, 2), VX_FAILURE);
    assert_ok(vxTruncateArray(array, 2));
    assert_ok(vxAddArrayItems(array, 1, &(int16_t){-8}, 2));
    assert_attribute(vxQueryArray, array, VX_ARRAY_NUMITEMS, vx_size, 3);
    assert_ok(vxCopyArrayRange(array, 0, 3, 2, items, VX_READ_ONLY, HOST));
    assert_memory_equal(items, ((int16_t[]){1, 2, -8}), sizeof items);

    assert_refused(vxTruncateArray(array, 4), VX_ERROR_INVALID_PARAMETERS, "cannot be cut to 4");
    assert_refused(vxCopyArrayRange(array, 2, 4, 2, items, VX_READ_ONLY, HOST),
                   VX_ERROR_INVALID_PARAMETERS, "not inside the array's 3 items");
    assert_status(vxCopyArrayRange(array, 0, 3, SIZE_MAX / 2, items, VX_READ_ONLY, HOST),
                  VX_ERROR_INVALID_PARAMETERS);
}

TEST(a_mapped_range_is_the_array_itself)
{
    vx_array array = vxCreateArray(test_context(), VX_TYPE_UINT32, 3);
    uint32_t items[] = {1, 2, 3};
    vx_map_id id;
    vx_size stride;
    void *range;
    assert_ok(vxAddArrayItems(array, 3, items, 4));
    assert_ok(vxMapArrayRange(array, 1, 3, &id, &stride, &range, VX_READ_AND_WRITE, HOST, 0));
    vxArrayItem(uint32_t, range, 1, stride) *= 10;
    assert_ok(vxUnmapArrayRange(array, id));
    assert_ok(vxCopyArrayRange(array, 0, 3, 4, items, VX_READ_ONLY, HOST));
    assert_memory_equal(items, ((uint32_t[]){1, 2, 30}), sizeof items);
}

TEST(only_a_virtual_array_may_be_open)
{
    vx_context context = test_context();
    vx_array open = vxCreateVirtualArray(vxCreateGraph(context), VX_TYPE_INVALID, 0);
    assert_attribute(vxQueryArray, open, VX_ARRAY_NUMITEMS, vx_size, 0);
    assert_not_created(vxCreateArray(context, VX_TYPE_IMAGE, 1), VX_ERROR_INVALID_TYPE,
                       "array type is image");
    assert_not_created(vxCreateArray(context, VX_TYPE_UINT8, 0), VX_ERROR_INVALID_DIMENSION,
                       "array capacity is 0");
}

TEST(items_with_a_stride_of_zero_are_packed)
{
    vx_array array = vxCreateArray(test_context(), VX_TYPE_INT16, 2);
    int16_t items[] = {3, 4};
    assert_ok(vxAddArrayItems(array, 2, items, 0));
    assert_ok(
        vxCopyArrayRange(array, 1, 2, sizeof *items, items, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_int_equal(items[0], 4);
}
