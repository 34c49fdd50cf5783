/* The largest objects can be planned. Nothing runs, so they take no memory. */
#include <stdlib.h>

#include "api/objects.h"

static vx_image open_image(vx_graph graph, vx_df_image format)
{
    return vxCreateVirtualImage(graph, 0, 0, format);
}

static void assert_plan_has(vx_graph graph, const char *part)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        scratch_setenv("RUNVX_SCHEDULE", schedules[i]);
        vx_char *plan;
        assert_ok(rvxExplainGraph(graph, RVX_EXPLAIN_PLAN, &plan));
        defer(free, plan);
        assert_contains(plan, part);
    }
}

/* Under a sanitizer, this also finds an overflow that does not show in the plan. */
static void plan_largest_image(vx_uint32 width, vx_uint32 height)
{
    vx_context context = test_context();
    vx_graph graph = vxCreateGraph(context);
    vx_image input = u8_image(width, height), warped = open_image(graph, VX_DF_IMAGE_U8);
    vx_image even = open_image(graph, VX_DF_IMAGE_U8), chosen = open_image(graph, VX_DF_IMAGE_U8);
    vx_image x = open_image(graph, VX_DF_IMAGE_S16), y = open_image(graph, VX_DF_IMAGE_S16);
    vxRemapNode(graph, input, vxCreateRemap(context, width, height, width, height),
                VX_INTERPOLATION_BILINEAR, warped);
    vxEqualizeHistNode(graph, warped, even);
    vxSelectNode(graph, vxCreateScalar(context, VX_TYPE_BOOL, NULL), (vx_reference)even,
                 (vx_reference)input, (vx_reference)chosen);
    vxSobel3x3Node(graph, chosen, x, y);
    vxPhaseNode(graph, x, y, u8_image(width, height));
    vxMinMaxLocNode(graph, x, vxCreateScalar(context, VX_TYPE_INT16, NULL),
                    vxCreateScalar(context, VX_TYPE_INT16, NULL),
                    vxCreateArray(context, VX_TYPE_COORDINATES2D, RVX_MAX_DATA_BYTES / 8), NULL,
                    NULL, NULL);
    vxGaussianPyramidNode(
        graph, even,
        vxCreatePyramid(context, 3, VX_SCALE_PYRAMID_ORB, width, height, VX_DF_IMAGE_U8));
    vxIntegralImageNode(graph, even, vxCreateImage(context, width, height, VX_DF_IMAGE_U32));
    assert_plan_has(graph, ": 4294968320 bytes"); /* 4 GiB of sums, and the margins */
}

TEST(the_widest_and_tallest_images_can_be_planned)
{
    plan_largest_image(RVX_MAX_SIDE, RVX_MAX_PIXELS / RVX_MAX_SIDE);
    plan_largest_image(RVX_MAX_PIXELS / RVX_MAX_SIDE, RVX_MAX_SIDE);
}

/* 65,535 work-groups of 8 rows are the most that a GPU launches. */
TEST(the_largest_tensor_is_cut_into_few_enough_rows)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_size dims[] = {16, RVX_MAX_DATA_BYTES / 16, 1, 1};
    vx_tensor input = vxCreateTensor(test_context(), 4, dims, VX_TYPE_UINT8, 0);
    vx_tensor output = vxCreateTensor(test_context(), 4, dims, VX_TYPE_UINT8, 0);
    vxTensorAddNode(graph, input, input, VX_CONVERT_POLICY_WRAP, output);
    assert_plan_has(graph, "4096x524032");
}
