/* The C calls for levels and shapes give each argument to the right parameter. */
#include "api/graph_kit.h"

static void assert_parameter(vx_node node, vx_uint32 index, const void *object)
{
    vx_parameter parameter = vxGetParameterByIndex(node, index);
    vx_reference found = NULL;
    assert_ok(vxQueryParameter(parameter, VX_PARAMETER_REF, &found, sizeof found));
    assert_ptr_equal(found, object);
}

static vx_int32 word_of(vx_node node, vx_uint32 index)
{
    vx_scalar scalar = NULL;
    vx_int32 word = 0;
    assert_ok(vxQueryParameter(vxGetParameterByIndex(node, index), VX_PARAMETER_REF, &scalar,
                               sizeof(vx_scalar)));
    assert_ok(vxCopyScalar(scalar, &word, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    return word;
}

TEST(each_call_makes_its_node)
{
    vx_graph graph = kit_graph();
    vx_context context = vxGetContext((vx_reference)graph);
    vx_image input = kit_image(9), even = kit_image(0);
    vx_image distances = kit_named("distances", RVX_DF_IMAGE_F32);
    vx_scalar level = vxCreateScalar(context, VX_TYPE_UINT8, &(vx_uint8){0});

    assert_parameter(rvxOtsuNode(graph, input, level), 1, level);
    vx_node clahe = rvxClaheNode(graph, input, 2, 5, 3, even);
    assert_parameter(clahe, 1, even);
    assert_int_equal(word_of(clahe, 2), 0x40000000); /* the bits of 2 */
    assert_int_equal(word_of(clahe, 3), 5);
    assert_int_equal(word_of(clahe, 4), 3);
    vx_node distance = rvxDistanceTransformNode(graph, input, VX_NORM_L1, distances);
    assert_parameter(distance, 1, distances);
    assert_int_equal(word_of(distance, 2), VX_NORM_L1);
    assert_ok(vxVerifyGraph(graph));
}

TEST(a_flat_image_is_one_blob)
{
    vx_graph graph = kit_graph();
    vx_array blobs = vxCreateArray(vxGetContext((vx_reference)graph), RVX_TYPE_BLOB, 2);
    rvxConnectedComponentsNode(graph, kit_image(9), 4, kit_named("labels", VX_DF_IMAGE_S32), blobs);
    assert_ok(vxProcessGraph(graph));

    rvx_blob_t blob, whole = {KIT_WIDTH * KIT_HEIGHT, 0, 0, KIT_WIDTH, KIT_HEIGHT, 19.5F, 5.5F};
    vx_size count = 0;
    assert_ok(vxQueryArray(blobs, VX_ARRAY_NUMITEMS, &count, sizeof count));
    assert_int_equal(count, 1);
    assert_ok(vxCopyArrayRange(blobs, 0, 1, sizeof blob, &blob, VX_READ_ONLY, VX_MEMORY_TYPE_HOST));
    assert_memory_equal(&blob, &whole, sizeof blob);
}
