/* What the enhanced vision operations refuse, and in what words. */
#include <VX/vxu.h>
#include <math.h>

#include "harness/value.h"
#include "support/openvx.h"

#define assert_says(call, message) \
    (assert_int_not_equal(call, VX_SUCCESS), assert_contains(log_text(), message), log_clear())

static vx_image plane(vx_enum format, int width, int height)
{
    return vxCreateImage(test_context(), width, height, format);
}

static vx_image gray(void)
{
    return plane(U8, 32, 16);
}

static vx_tensor shorts(vx_size width, vx_size height, vx_size depth)
{
    return vxCreateTensor(test_context(), 3, (const vx_size[]){width, height, depth}, VX_TYPE_INT16,
                          8);
}

TEST(windows)
{
    vx_context context = test_context();
    assert_says(vxuNonMaxSuppression(context, gray(), NULL, 4, gray()),
                "win_size is 4, expected an odd number up to 16");
    assert_says(vxuNonMaxSuppression(context, gray(), NULL, 17, gray()), "win_size is 17");
    assert_says(vxuNonMaxSuppression(context, gray(), NULL, 3, plane(S16, 32, 16)),
                "output is S016, expected U008");
    assert_says(vxuLBP(context, gray(), VX_MLBP, 3, gray()),
                "kernel_size is 3, expected 5 for MLBP");
    assert_says(vxuLBP(context, gray(), VX_NORM_L1, 3, gray()), "expected LBP, MLBP or ULBP");
    assert_says(vxuBilateralFilter(context, shorts(4, 4, 4), 5, 1, 1, shorts(4, 4, 4)),
                "input is {4,4,4}, expected {W,H} or {C,W,H}, with C at most 3");
    assert_says(vxuBilateralFilter(context, shorts(2, 4, 4), 5, 1, NAN, shorts(2, 4, 4)),
                "sigma_values is nan, expected a positive number");
}

static vx_status match(vx_image input, vx_image pattern)
{
    return vxuMatchTemplate(test_context(), input, pattern, VX_COMPARE_L2, plane(S16, 32, 16));
}

TEST(templates)
{
    assert_says(match(gray(), plane(U8, 4, 17)),
                "template is 4x17, expected at most 32x16 like input");
    assert_says(match(plane(U8, 300, 300), plane(U8, 256, 256)), "expected at most 65535 pixels");
    assert_says(match(gray(), plane(U8, 4, 4)), "output is 32x16, expected 29x13");
}

static vx_status find_lines(const vx_hough_lines_p_t *params)
{
    vx_array lines = vxCreateArray(test_context(), VX_TYPE_LINE_2D, 9);
    return vxuHoughLinesP(test_context(), gray(), params, lines, NULL);
}

TEST(hough_settings)
{
    assert_says(find_lines(NULL), "params is missing");
    assert_says(find_lines(&(vx_hough_lines_p_t){NAN, 1, 1, 1, 1, 0, 0}), "has a rho of nan");
    assert_says(find_lines(&(vx_hough_lines_p_t){1, 0, 1, 1, 1, 0, 0}), "has a theta of 0");
    assert_says(find_lines(&(vx_hough_lines_p_t){1, 1e-30F, 1, 1, 1, 0, 0}),
                "angles, expected at most 4096; raise its theta");
    assert_says(find_lines(&(vx_hough_lines_p_t){1, 1, 0, 1, 1, 0, 0}), "has a threshold of 0");
    assert_says(find_lines(&(vx_hough_lines_p_t){1, 1, 1, 1, 1, 0, 1}),
                "has a theta_max of 0, expected at least its theta_min");
}

static vx_status describe(vx_hog_t params)
{
    return vxuHOGFeatures(test_context(), gray(), NULL, shorts(4, 2, 9), &params, sizeof params,
                          shorts(1, 1, 1));
}

TEST(hog_settings)
{
    assert_says(vxuHOGCells(test_context(), gray(), 0, 8, 9, NULL, shorts(4, 2, 9)),
                "cell_width is 0, expected 1 to 32");
    assert_says(vxuHOGCells(test_context(), gray(), 8, 8, 6, NULL, shorts(4, 2, 9)),
                "bins is {4,2,9}, expected {4,2,6}");
    assert_says(describe((vx_hog_t){0, 8, 16, 16, 8, 9, 16, 16, 8, 0}), "has a cell_width of 0");
    assert_says(describe((vx_hog_t){8, 8, 16, 16, 8, 9, 16, 24, 8, 0}),
                "has a window_height of 24, expected 1 to 16");
    assert_says(describe((vx_hog_t){8, 8, 16, 16, 4, 9, 16, 16, 8, 0}),
                "has a block_stride of 4, expected whole cells: a multiple of 8");
    assert_says(describe((vx_hog_t){8, 8, 16, 16, 8, 9, 16, 16, 8, 0}),
                "features is {1,1,1}, expected {3,1,36}");
}

static vx_status operate(vx_enum operation, vx_enum inputs, vx_enum output)
{
    vx_graph graph = vxCreateGraph(test_context());
    vx_scalar a = vxCreateScalar(test_context(), inputs, NULL);
    vxScalarOperationNode(graph, operation, a, a, vxCreateScalar(test_context(), output, NULL));
    return vxVerifyGraph(graph);
}

TEST(scalar_types)
{
    assert_says(operate(VX_NORM_L1, VX_TYPE_BOOL, VX_TYPE_BOOL), "expected a scalar operation");
    assert_says(operate(VX_SCALAR_OP_OR, VX_TYPE_INT8, VX_TYPE_BOOL), "a is INT8, expected BOOL");
    assert_says(operate(VX_SCALAR_OP_LESS, VX_TYPE_INT8, VX_TYPE_INT8),
                "output is INT8, expected BOOL");
    assert_says(operate(VX_SCALAR_OP_ADD, VX_TYPE_INT8, VX_TYPE_BOOL),
                "output is BOOL, expected a number");
    assert_says(operate(VX_SCALAR_OP_MODULUS, VX_TYPE_FLOAT32, VX_TYPE_INT8),
                "a is FLOAT32, expected an integer");
}

static vx_status copy(void *input, void *output)
{
    return vxuCopy(test_context(), input, output);
}

static void *several(void *exemplar, vx_size count)
{
    return vxCreateObjectArray(test_context(), exemplar, count);
}

TEST(copies_between_unlike_objects)
{
    vx_context context = test_context();
    assert_says(copy(gray(), shorts(1, 1, 1)),
                "output is of type tensor, expected image like input");
    assert_says(copy(shorts(1, 2, 3), shorts(3, 2, 1)), "output is {3,2,1}, expected {1,2,3}");
    assert_says(
        copy(vxCreateArray(context, VX_TYPE_UINT8, 9), vxCreateArray(context, VX_TYPE_UINT8, 8)),
        "output has capacity 8, expected 9 like input");
    assert_says(copy(several(gray(), 2), several(gray(), 3)), "output has count 3, expected 2");
    assert_says(copy(several(gray(), 2), several(plane(U8, 8, 8), 2)),
                "output is 8x8, expected 32x16");
    assert_says(
        copy(vxCreateDistribution(context, 4, 0, 8), vxCreateDistribution(context, 4, 1, 8)),
        "output has offset 1, expected 0");
    assert_says(copy(vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, U8, U8),
                     vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, U8, U8)),
                "output has type RANGE, expected BINARY");
}
