/* What the enhanced vision operations refuse, and in what words. */
#include <VX/vxu.h>
#include <math.h>

#include "harness/value.h"
#include "support/openvx.h"

static vx_image gray(void)
{
    return test_image(U8, 32, 16);
}

static vx_tensor shorts(vx_size width, vx_size height, vx_size depth)
{
    return vxCreateTensor(test_context(), 3, (const vx_size[]){width, height, depth}, VX_TYPE_INT16,
                          8);
}

TEST(windows)
{
    vx_context context = test_context();
    assert_refused(vxuNonMaxSuppression(context, gray(), NULL, 4, gray()), VX_ERROR_INVALID_VALUE,
                   "win_size is 4, expected an odd number up to 16");
    assert_refused(vxuNonMaxSuppression(context, gray(), NULL, 17, gray()), VX_ERROR_INVALID_VALUE,
                   "win_size is 17");
    assert_refused(vxuNonMaxSuppression(context, gray(), NULL, 3, test_image(S16, 32, 16)),
                   VX_ERROR_INVALID_FORMAT, "output is S016, expected U008");
    assert_refused(vxuLBP(context, gray(), VX_MLBP, 3, gray()), VX_ERROR_INVALID_VALUE,
                   "kernel_size is 3, expected 5 for MLBP");
    assert_refused(vxuLBP(context, gray(), VX_NORM_L1, 3, gray()), VX_ERROR_INVALID_VALUE,
                   "expected LBP, MLBP or ULBP");
    assert_refused(vxuBilateralFilter(context, shorts(4, 4, 4), 5, 1, 1, shorts(4, 4, 4)),
                   VX_ERROR_INVALID_DIMENSION,
                   "input is {4,4,4}, expected {W,H} or {C,W,H}, with C at most 3");
    assert_refused(vxuBilateralFilter(context, shorts(2, 4, 4), 5, 1, NAN, shorts(2, 4, 4)),
                   VX_ERROR_INVALID_VALUE, "sigma_values is nan, expected a positive number");
}

static vx_status match(vx_image input, vx_image pattern)
{
    return vxuMatchTemplate(test_context(), input, pattern, VX_COMPARE_L2, test_image(S16, 32, 16));
}

TEST(templates)
{
    assert_refused(match(gray(), test_image(U8, 4, 17)), VX_ERROR_INVALID_DIMENSION,
                   "template is 4x17, expected at most 32x16 like input");
    assert_refused(match(test_image(U8, 300, 300), test_image(U8, 256, 256)),
                   VX_ERROR_INVALID_DIMENSION, "expected at most 65535 pixels");
    assert_refused(match(gray(), test_image(U8, 4, 4)), VX_ERROR_INVALID_DIMENSION,
                   "output is 32x16, expected 29x13");
}

static vx_status find_lines(const vx_hough_lines_p_t *params)
{
    vx_array lines = vxCreateArray(test_context(), VX_TYPE_LINE_2D, 9);
    return vxuHoughLinesP(test_context(), gray(), params, lines, NULL);
}

TEST(hough_settings)
{
    assert_refused(find_lines(NULL), VX_ERROR_NOT_SUFFICIENT, "params is missing");
    assert_refused(find_lines(&(vx_hough_lines_p_t){NAN, 1, 1, 1, 1, 0, 0}), VX_ERROR_INVALID_VALUE,
                   "has a rho of nan");
    assert_refused(find_lines(&(vx_hough_lines_p_t){1, 0, 1, 1, 1, 0, 0}), VX_ERROR_INVALID_VALUE,
                   "has a theta of 0");
    assert_refused(find_lines(&(vx_hough_lines_p_t){1, 1e-30F, 1, 1, 1, 0, 0}),
                   VX_ERROR_INVALID_VALUE, "angles, expected at most 4096; raise its theta");
    assert_refused(find_lines(&(vx_hough_lines_p_t){1, 1, 0, 1, 1, 0, 0}), VX_ERROR_INVALID_VALUE,
                   "has a threshold of 0");
    assert_refused(find_lines(&(vx_hough_lines_p_t){1, 1, 1, 1, 1, 0, 1}), VX_ERROR_INVALID_VALUE,
                   "has a theta_max of 0, expected at least its theta_min");
}

static vx_status describe(vx_hog_t params)
{
    return vxuHOGFeatures(test_context(), gray(), NULL, shorts(4, 2, 9), &params, sizeof params,
                          shorts(1, 1, 1));
}

TEST(hog_settings)
{
    assert_refused(vxuHOGCells(test_context(), gray(), 0, 8, 9, NULL, shorts(4, 2, 9)),
                   VX_ERROR_INVALID_VALUE, "cell_width is 0, expected 1 to 32");
    assert_refused(vxuHOGCells(test_context(), gray(), 8, 8, 6, NULL, shorts(4, 2, 9)),
                   VX_ERROR_INVALID_DIMENSION, "bins is {4,2,9}, expected {4,2,6}");
    assert_refused(describe((vx_hog_t){0, 8, 16, 16, 8, 9, 16, 16, 8, 0}), VX_ERROR_INVALID_VALUE,
                   "has a cell_width of 0");
    assert_refused(describe((vx_hog_t){8, 8, 16, 16, 8, 9, 16, 24, 8, 0}), VX_ERROR_INVALID_VALUE,
                   "has a window_height of 24, expected 1 to 16");
    assert_refused(describe((vx_hog_t){8, 8, 16, 16, 4, 9, 16, 16, 8, 0}), VX_ERROR_INVALID_VALUE,
                   "has a block_stride of 4, expected whole cells: a multiple of 8");
    assert_refused(describe((vx_hog_t){8, 8, 16, 16, 8, 9, 16, 16, 8, 0}),
                   VX_ERROR_INVALID_DIMENSION, "features is {1,1,1}, expected {3,1,36}");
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
    assert_refused(operate(VX_NORM_L1, VX_TYPE_BOOL, VX_TYPE_BOOL), VX_ERROR_INVALID_VALUE,
                   "expected a scalar operation");
    assert_refused(operate(VX_SCALAR_OP_OR, VX_TYPE_INT8, VX_TYPE_BOOL), VX_ERROR_INVALID_TYPE,
                   "a is INT8, expected BOOL");
    assert_refused(operate(VX_SCALAR_OP_LESS, VX_TYPE_INT8, VX_TYPE_INT8), VX_ERROR_INVALID_TYPE,
                   "output is INT8, expected BOOL");
    assert_refused(operate(VX_SCALAR_OP_ADD, VX_TYPE_INT8, VX_TYPE_BOOL), VX_ERROR_INVALID_TYPE,
                   "output is BOOL, expected a number");
    assert_refused(operate(VX_SCALAR_OP_MODULUS, VX_TYPE_FLOAT32, VX_TYPE_INT8),
                   VX_ERROR_INVALID_TYPE, "a is FLOAT32, expected an integer");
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
    assert_refused(copy(gray(), shorts(1, 1, 1)), VX_ERROR_INVALID_TYPE,
                   "output is of type tensor, expected image like input");
    assert_refused(copy(shorts(1, 2, 3), shorts(3, 2, 1)), VX_ERROR_INVALID_DIMENSION,
                   "output is {3,2,1}, expected {1,2,3}");
    assert_refused(
        copy(vxCreateArray(context, VX_TYPE_UINT8, 9), vxCreateArray(context, VX_TYPE_UINT8, 8)),
        VX_ERROR_INVALID_PARAMETERS, "output has capacity 8, expected 9 like input");
    assert_refused(copy(several(gray(), 2), several(gray(), 3)), VX_ERROR_INVALID_PARAMETERS,
                   "output has count 3, expected 2");
    assert_refused(copy(several(gray(), 2), several(test_image(U8, 8, 8), 2)),
                   VX_ERROR_INVALID_DIMENSION, "output is 8x8, expected 32x16");
    assert_refused(
        copy(vxCreateDistribution(context, 4, 0, 8), vxCreateDistribution(context, 4, 1, 8)),
        VX_ERROR_INVALID_PARAMETERS, "output has offset 1, expected 0");
    assert_refused(copy(vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_BINARY, U8, U8),
                        vxCreateThresholdForImage(context, VX_THRESHOLD_TYPE_RANGE, U8, U8)),
                   VX_ERROR_INVALID_TYPE, "output has type RANGE, expected BINARY");
}
