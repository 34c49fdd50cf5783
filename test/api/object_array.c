#include "api/objects.h"

TEST(items_take_the_exemplars_shape_and_not_its_contents)
{
    vx_matrix box = vxCreateMatrixFromPattern(test_context(), VX_PATTERN_BOX, 2, 1);
    vx_object_array array = vxCreateObjectArray(test_context(), (vx_reference)box, 2);
    vx_matrix item = (vx_matrix)vxGetObjectArrayItem(array, 1);
    assert_ok(vxReleaseObjectArray(&array));

    uint8_t cells[] = {9, 9, 9};
    assert_ok(vxCopyMatrix(item, cells, VX_READ_ONLY, HOST));
    assert_memory_equal(cells, ((uint8_t[]){0, 0, 9}), sizeof cells);
    assert_ok(vxCopyMatrix(item, cells, VX_WRITE_ONLY, HOST));
    assert_attribute(vxQueryMatrix, item, VX_MATRIX_PATTERN, vx_enum, VX_PATTERN_OTHER);
}

TEST(bad_exemplars_are_refused)
{
    vx_context context = test_context();
    vx_object_array array = vxCreateObjectArray(context, (vx_reference)u8_image(1, 1), 1);
    assert_not_created(vxCreateObjectArray(context, (vx_reference)array, 1), VX_ERROR_INVALID_TYPE,
                       "object arrays cannot hold object arrays");
    assert_not_created(vxCreateObjectArray(context, (vx_reference)context, 1),
                       VX_ERROR_INVALID_REFERENCE, "exemplar is no data object");
}

TEST(a_virtual_one_holds_any_kind_of_object_but_another)
{
    vx_context context = test_context();
    vx_graph graph = vxCreateGraph(context);
    void *const exemplars[] = {
        vxCreateScalar(context, VX_TYPE_INT32, NULL),
        vxCreateLUT(context, VX_TYPE_UINT8, 4),
        vxCreateMatrix(context, VX_TYPE_INT32, 2, 2),
        vxCreateDistribution(context, 4, 0, 256),
        vxCreateRemap(context, 2, 2, 2, 2),
        vxCreateTensor(context, 1, (vx_size[]){4}, VX_TYPE_UINT8, 0),
        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, VX_DF_IMAGE_U8, VX_DF_IMAGE_U8),
    };
    vx_reference between = NULL;
    for (size_t i = 0; i < ARRAY_COUNT(exemplars); i++) {
        between = (vx_reference)vxCreateVirtualObjectArray(graph, exemplars[i], 2);
        vxCopyNode(graph, (vx_reference)vxCreateObjectArray(context, exemplars[i], 2), between);
        vxCopyNode(graph, between, (vx_reference)vxCreateObjectArray(context, exemplars[i], 2));
    }
    assert_ok(vxProcessGraph(graph));
    assert_not_created(vxCreateVirtualObjectArray(graph, between, 2), VX_ERROR_INVALID_TYPE,
                       "object arrays cannot hold object arrays");
}
