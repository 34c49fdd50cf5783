/* Replicated nodes, and the containers that they run over. */
#include "api/graph_kit.h"

static vx_node replicate_not(vx_graph graph, vx_pyramid from, vx_pyramid to)
{
    vx_node node = vxNotNode(graph, vxGetPyramidLevel(from, 0), vxGetPyramidLevel(to, 0));
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){true, true}, 2));
    return node;
}

static vx_pyramid real_pyramid(vx_uint32 side)
{
    return vxCreatePyramid(test_context(), 3, VX_SCALE_PYRAMID_HALF, side, side, VX_DF_IMAGE_U8);
}

static vx_pyramid open_pyramid(vx_graph graph)
{
    return vxCreateVirtualPyramid(graph, 3, VX_SCALE_PYRAMID_HALF, 0, 0, VX_DF_IMAGE_VIRT);
}

TEST(the_program_may_release_its_containers_at_any_time)
{
    vx_graph graph = kit_graph();
    vx_pyramid in = real_pyramid(16), between = open_pyramid(graph), out = real_pyramid(16);
    vx_image last = vxGetPyramidLevel(out, 2);
    assert_ok(kit_fill(vxGetPyramidLevel(in, 2), 7));
    replicate_not(graph, in, between);
    replicate_not(graph, between, out);
    assert_ok(vxReleasePyramid(&between));
    assert_ok(vxVerifyGraph(graph));
    assert_ok(vxReleasePyramid(&in));
    assert_ok(vxReleasePyramid(&out));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(last), 7);
}

TEST(an_open_pyramid_takes_its_shape_from_its_first_level)
{
    vx_graph graph = kit_graph();
    vx_pyramid between = open_pyramid(graph);
    vx_node first = replicate_not(graph, real_pyramid(8), between);
    vx_node copy = vxCopyNode(graph, (vx_reference)between, (vx_reference)real_pyramid(8));
    assert_ok(vxVerifyGraph(graph));

    vx_pyramid in = real_pyramid(16), out = real_pyramid(16);
    assert_ok(kit_fill(vxGetPyramidLevel(in, 2), 7));
    assert_ok(vxSetParameterByIndex(first, 0, (vx_reference)vxGetPyramidLevel(in, 0)));
    assert_ok(vxSetParameterByIndex(copy, 1, (vx_reference)out));
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(vxGetPyramidLevel(out, 2)), 255 - 7);
}

static vx_object_array array_of(vx_uint32 side)
{
    return vxCreateObjectArray(test_context(), (vx_reference)u8_image(side, side), 2);
}

static vx_object_array open_array(vx_graph graph)
{
    return vxCreateVirtualObjectArray(graph, (vx_reference)kit_virtual(graph), 2);
}

static vx_image first_of(vx_object_array array)
{
    return (vx_image)vxGetObjectArrayItem(array, 0);
}

TEST(open_items_are_inferred_again_at_each_verification)
{
    vx_graph graph = kit_graph();
    vx_node node = vxNotNode(graph, first_of(array_of(8)), first_of(open_array(graph)));
    assert_ok(vxReplicateNode(graph, node, (vx_bool[]){true, true}, 2));
    assert_ok(rvxCheckGraph(graph));
    assert_ok(vxSetParameterByIndex(node, 0, (vx_reference)first_of(array_of(4))));
    assert_ok(rvxCheckGraph(graph));
}

TEST(a_validators_exemplar_describes_the_items_too)
{
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.own", VX_KERNEL_BASE(VX_ID_DEFAULT, 0),
                                       kit_increment, 2, kit_like_input, NULL, NULL);
    for (int i = 0; i < 2; i++)
        assert_ok(vxAddParameterToKernel(kernel, i, i ? VX_OUTPUT : VX_INPUT, VX_TYPE_OBJECT_ARRAY,
                                         VX_PARAMETER_STATE_REQUIRED));
    assert_ok(vxFinalizeKernel(kernel));

    vx_graph graph = kit_graph();
    vx_object_array between = open_array(graph);
    KIT_NODE(graph, kernel, array_of(8), between);
    vxNotNode(graph, first_of(between), u8_image(8, 8));
    assert_ok(rvxCheckGraph(graph));
    KIT_NODE(graph, kernel, array_of(8), array_of(4));
    assert_refused(rvxCheckGraph(graph), VX_ERROR_INVALID_DIMENSION, "has width 4, expected 8");
}
