/* Graphs whose nodes are right one by one, and could go wrong only together. */
#include "api/graph_kit.h"

static void halve_to_one_pixel(void)
{
    enum {
        SIDE = 2048
    };
    vx_graph graph = kit_graph();
    vx_image image = vxCreateImage(test_context(), SIDE, SIDE, VX_DF_IMAGE_U8);
    vx_rectangle_t corner = {SIDE - 1, SIDE - 1, SIDE, SIDE};
    assert_ok(kit_fill(vxCreateImageFromROI(image, &corner), 77));
    for (int side = SIDE / 2; side > 0; side /= 2) {
        vx_image half = side > 1 ? vxCreateVirtualImage(graph, side, side, VX_DF_IMAGE_U8)
                                 : vxCreateImage(test_context(), 1, 1, VX_DF_IMAGE_U8);
        vxScaleImageNode(graph, image, half, VX_INTERPOLATION_NEAREST_NEIGHBOR);
        image = half;
    }
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(image), 77);
}

TEST(halving_again_and_again_keeps_the_last_pixel)
{
    under_both_schedules(halve_to_one_pixel);
}

/* 63 is one under MAX_GROUP_STAGES, so the Gaussian's row half is the last stage that fits. */
TEST(a_full_group_does_not_part_the_halves_of_a_separable_window)
{
    scratch_setenv("RUNVX_SCHEDULE", "cpu");
    vx_graph graph = kit_graph();
    vx_image image = kit_image(55), output = kit_image(0);
    for (int i = 0; i < 63; i++) {
        vx_image inverse = kit_virtual(graph);
        vxNotNode(graph, image, inverse);
        image = inverse;
    }
    vxGaussian3x3Node(graph, image, output);
    assert_ok(vxProcessGraph(graph));
    assert_int_equal(kit_value(output), 200);
}
