/* Valid regions that outlive a run: after the host writes, and from one graph to another. */
#include "api/graph_kit.h"

static void assert_inset(vx_image image, vx_uint32 by)
{
    assert_valid_region(image, (vx_rectangle_t){by, by, KIT_WIDTH - by, KIT_HEIGHT - by});
}

static vx_graph blur(vx_image from, vx_image to)
{
    vx_graph graph = kit_graph();
    vxGaussian3x3Node(graph, from, to);
    return graph;
}

static vx_graph negate(vx_image from, vx_image to)
{
    vx_graph graph = kit_graph();
    vxNotNode(graph, from, to);
    return graph;
}

static vx_image blurred(void)
{
    vx_image image = kit_image(0);
    assert_ok(vxProcessGraph(blur(kit_image(100), image)));
    return image;
}

static void take_turns(vx_graph first, vx_graph second)
{
    assert_ok(vxProcessGraph(first));
    assert_ok(vxProcessGraph(second));
}

TEST(writing_pixels_leaves_the_region_as_specified)
{
    vx_image image = blurred();
    assert_ok(kit_fill(image, 7));
    assert_inset(image, 1);
}

TEST(a_wholly_valid_image_has_wholly_valid_views)
{
    vx_image image = blurred(), left = kit_roi(image, 0, 8);
    assert_ok(vxSetImageValidRectangle(image, NULL));
    assert_valid_region(left, (vx_rectangle_t){0, 0, 8, KIT_HEIGHT});
}

TEST(wholly_valid_views_add_up_and_leave_others_alone)
{
    vx_image image = blurred(), left = kit_roi(image, 0, 8), right = kit_roi(image, 8, KIT_WIDTH);
    assert_ok(vxSetImageValidRectangle(left, NULL));
    assert_valid_region(image, (vx_rectangle_t){0, 0, KIT_WIDTH - 1, KIT_HEIGHT});
    assert_valid_region(right, (vx_rectangle_t){0, 1, KIT_WIDTH - 9, KIT_HEIGHT - 1});
    assert_ok(vxSetImageValidRectangle(right, NULL));
    assert_inset(image, 0);
}

TEST(a_channel_counts_in_its_own_samples)
{
    vx_image yuv = kit_named("yuv", VX_DF_IMAGE_IYUV);
    assert_ok(vxSetImageValidRectangle(yuv, &(vx_rectangle_t){4, 4, 8, 8}));
    vx_image u = vxCreateImageFromChannel(yuv, VX_CHANNEL_U);
    assert_ok(
        vxSetImageValidRectangle(vxCreateImageFromROI(u, &(vx_rectangle_t){3, 3, 5, 5}), NULL));
    assert_valid_region(u, (vx_rectangle_t){2, 2, 5, 5});
    assert_valid_region(yuv, (vx_rectangle_t){4, 4, 10, 10});
}

TEST(a_given_region_stands_until_a_run_writes_the_image)
{
    vx_image image = kit_image(0);
    vx_graph graph = blur(kit_image(100), image);
    assert_ok(vxSetImageValidRectangle(image, NULL));
    assert_ok(vxVerifyGraph(graph));
    assert_inset(image, 0);
    assert_ok(vxProcessGraph(graph));
    assert_ok(vxVerifyGraph(graph));
    assert_inset(image, 1);
}

TEST(a_loop_over_two_graphs_loses_its_borders_only_once)
{
    vx_image a = kit_image(0), b = kit_image(100);
    vx_graph first = blur(b, a), second = blur(a, b);
    assert_ok(vxVerifyGraph(first));
    assert_ok(vxVerifyGraph(second));
    for (int frame = 0; frame < KIT_HEIGHT; frame++) {
        assert_ok(vxProcessGraph(rvxCopyGraph(first)));
        assert_inset(a, 1);
        take_turns(first, second);
        assert_inset(a, 1);
        assert_inset(b, 2);
    }
}

TEST(so_does_one_through_a_user_kernel_a_view_and_a_delay)
{
    vx_image a = kit_image(0);
    vx_delay delay = vxCreateDelay(test_context(), (vx_reference)a, 2);
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.own", VX_KERNEL_BASE(VX_ID_DEFAULT, 0),
                                       kit_increment, 2, kit_like_input_less_a_column, NULL, NULL);
    vx_graph first = negate((vx_image)vxGetReferenceFromDelay(delay, -1), a), second = kit_graph();
    KIT_NODE(second, kit_finish_kernel(kernel, VX_TYPE_IMAGE), kit_roi(a, 0, KIT_WIDTH),
             vxGetReferenceFromDelay(delay, 0));
    assert_ok(vxRegisterAutoAging(second, delay));
    for (int frame = 0; frame < KIT_HEIGHT; frame++) {
        take_turns(first, second);
        assert_valid_region((vx_image)vxGetReferenceFromDelay(delay, -1),
                            (vx_rectangle_t){1, 0, KIT_WIDTH, KIT_HEIGHT});
    }
}

TEST(a_user_kernel_in_a_loop_sees_all_of_an_image_whose_size_is_inferred)
{
    vx_image a = kit_image(0), b = kit_image(0);
    vx_kernel kernel = vxAddUserKernel(test_context(), "test.own", VX_KERNEL_BASE(VX_ID_DEFAULT, 0),
                                       kit_increment, 2, kit_like_input_less_a_column, NULL, NULL);
    vx_graph first = negate(b, a), second = kit_graph();
    vx_image between = kit_virtual(second);
    vxNotNode(second, a, between);
    KIT_NODE(second, kit_finish_kernel(kernel, VX_TYPE_IMAGE), between, b);
    for (int frame = 0; frame < 3; frame++) {
        take_turns(first, second);
        assert_valid_region(b, (vx_rectangle_t){1, 0, KIT_WIDTH, KIT_HEIGHT});
    }
}

TEST(what_joins_a_loop_keeps_its_own_border)
{
    vx_image a = kit_image(0), b = kit_image(100), joiner = kit_image(0);
    assert_ok(vxProcessGraph(blur(blurred(), joiner)));
    vx_graph first = blur(b, a), second = kit_graph();
    vxOrNode(second, joiner, a, b);
    for (int frame = 0; frame < KIT_HEIGHT; frame++) {
        take_turns(first, second);
        assert_inset(b, 2);
    }
}

TEST(a_loop_that_erodes_nothing_keeps_the_region_that_it_found)
{
    vx_image a = kit_image(0), b = blurred();
    vx_graph first = negate(b, a), second = negate(a, b);
    for (int frame = 0; frame < 3; frame++)
        take_turns(first, second);
    assert_inset(b, 1);
}

TEST(graphs_that_feed_each_other_need_not_be_a_loop)
{
    vx_image a = kit_image(0), b = kit_image(0), c = kit_image(0);
    vx_graph first = blur(kit_image(100), a), second = blur(a, b);
    vxGaussian3x3Node(first, b, c);
    for (int frame = 0; frame < 3; frame++)
        take_turns(first, second);
    assert_inset(c, 3);
}

TEST(a_node_that_is_given_new_images_is_a_chain_until_it_comes_round)
{
    vx_image images[] = {kit_image(100), kit_image(0), kit_image(0)};
    vx_graph graph = kit_graph();
    vx_node node = vxGaussian3x3Node(graph, images[0], images[1]);
    for (int step = 0; step < KIT_HEIGHT; step++) {
        assert_ok(vxSetParameterByIndex(node, 0, (vx_reference)images[step % 3]));
        assert_ok(vxSetParameterByIndex(node, 1, (vx_reference)images[(step + 1) % 3]));
        assert_ok(vxProcessGraph(graph));
        assert_inset(images[(step + 1) % 3], step % 3 + 1);
    }
}
