/* Graphs that age a delay, and the valid regions of what they left in it. */
#include "api/graph_kit.h"

static vx_delay aged_delay(vx_graph graph)
{
    vx_delay delay = vxCreateDelay(test_context(), (vx_reference)kit_image(0), 2);
    assert_ok(vxRegisterAutoAging(graph, delay));
    return delay;
}

static vx_image slot(vx_delay delay, int index)
{
    return (vx_image)vxGetReferenceFromDelay(delay, index);
}

static void run_frames(vx_graph graph)
{
    for (int frame = 0; frame < KIT_HEIGHT; frame++)
        assert_ok(vxProcessGraph(graph));
}

TEST(a_loop_through_a_window_loses_its_border_only_once)
{
    vx_graph graph = kit_graph();
    vx_delay delay = aged_delay(graph);
    vx_image blurred = kit_virtual(graph);
    vxGaussian3x3Node(graph, slot(delay, -1), blurred);
    vxOrNode(graph, kit_image(100), blurred, slot(delay, 0));
    run_frames(graph);
    assert_valid_region(slot(delay, -1), (vx_rectangle_t){1, 1, KIT_WIDTH - 1, KIT_HEIGHT - 1});
}

TEST(so_does_a_loop_through_a_user_kernel)
{
    vx_graph graph = kit_graph();
    vx_delay delay = aged_delay(graph);
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.own", VX_KERNEL_BASE(VX_ID_DEFAULT, 0),
                                       kit_increment, 2, kit_like_input_less_a_column, NULL, NULL);
    KIT_NODE(graph, kit_finish_kernel(kernel, VX_TYPE_IMAGE), slot(delay, -1), slot(delay, 0));
    run_frames(graph);
    assert_valid_region(slot(delay, -1), (vx_rectangle_t){1, 0, KIT_WIDTH, KIT_HEIGHT});
}

TEST(and_a_loop_through_two_delays)
{
    vx_graph graph = kit_graph();
    vx_delay first = aged_delay(graph), second = aged_delay(graph);
    vxGaussian3x3Node(graph, slot(second, -1), slot(first, 0));
    vxGaussian3x3Node(graph, slot(first, -1), slot(second, 0));
    run_frames(graph);
    assert_valid_region(slot(second, -1), (vx_rectangle_t){1, 1, KIT_WIDTH - 1, KIT_HEIGHT - 1});
}

TEST(a_chain_of_delays_is_no_loop)
{
    vx_graph graph = kit_graph();
    vx_delay first = aged_delay(graph), second = aged_delay(graph);
    vx_image out = kit_image(0);
    vxGaussian3x3Node(graph, kit_image(100), slot(first, 0));
    vxNotNode(graph, slot(first, -1), slot(second, 0));
    vxGaussian3x3Node(graph, slot(second, -1), out);
    run_frames(graph);
    assert_valid_region(out, (vx_rectangle_t){2, 2, KIT_WIDTH - 2, KIT_HEIGHT - 2});
}

TEST(nor_is_the_way_from_one_loop_into_another)
{
    vx_graph graph = kit_graph();
    vx_delay first = aged_delay(graph), second = aged_delay(graph);
    vx_image blurred = kit_virtual(graph);
    vxGaussian3x3Node(graph, slot(first, -1), slot(first, 0));
    vxGaussian3x3Node(graph, slot(first, -1), blurred);
    vxOrNode(graph, slot(second, -1), blurred, slot(second, 0));
    run_frames(graph);
    assert_valid_region(slot(second, -1), (vx_rectangle_t){2, 2, KIT_WIDTH - 2, KIT_HEIGHT - 2});
}

TEST(with_no_loop_an_older_slot_keeps_its_region)
{
    vx_graph graph = kit_graph();
    vx_delay delay = aged_delay(graph);
    vx_image out = kit_image(0);
    vxGaussian3x3Node(graph, kit_image(100), slot(delay, 0));
    vxGaussian3x3Node(graph, slot(delay, -1), out);
    run_frames(graph);
    assert_valid_region(out, (vx_rectangle_t){2, 2, KIT_WIDTH - 2, KIT_HEIGHT - 2});
}

static vx_action abandon(vx_node node)
{
    (void)node;
    return VX_ACTION_ABANDON;
}

TEST(a_run_that_a_callback_abandons_still_ages_its_delays)
{
    vx_graph graph = kit_graph();
    vx_delay delay = aged_delay(graph);
    assert_ok(vxAssignNodeCallback(vxNotNode(graph, kit_image(10), slot(delay, 0)), abandon));
    assert_status(vxProcessGraph(graph), VX_ERROR_GRAPH_ABANDONED);
    assert_int_equal(kit_value(slot(delay, -1)), 245);
}
