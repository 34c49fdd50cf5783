/* What reductions infer, and what they refuse. */
#include <VX/vx_ext_runvx.h>

#include "harness/value.h"
#include "support/openvx.h"

#define TENSOR(type, ...)         new_tensor(type, 0, (const vx_size[MAX_DIMS + 1]){__VA_ARGS__})
#define FLOATS(...)               TENSOR(VX_TYPE_FLOAT32, __VA_ARGS__)
#define CHECK(graph, kernel, ...) check_node(graph, kernel, (void *[8]){__VA_ARGS__})

static vx_tensor new_tensor(vx_enum type, vx_int8 fixed_point, const vx_size *dims)
{
    vx_size rank = 0;
    while (dims[rank])
        rank++;
    return vxCreateTensor(test_context(), rank, dims, type, fixed_point);
}

static vx_scalar integer(vx_int32 value)
{
    return vxCreateScalar(test_context(), VX_TYPE_INT32, &value);
}

static vx_graph new_graph(void)
{
    return vxCreateGraph(test_context());
}

static vx_status check_node(vx_graph graph, vx_enum kernel, void *const *args)
{
    vx_node node = vxCreateGenericNode(graph, vxGetKernelByEnum(test_context(), kernel));
    for (int i = 0; args[i]; i++)
        assert_ok(vxSetParameterByIndex(node, i, args[i]));
    return rvxCheckGraph(graph);
}

static vx_status check_reduce(vx_tensor input, vx_enum how, int axis, vx_tensor output)
{
    vx_graph graph = new_graph();
    rvxReduceNode(graph, input, how, axis, output);
    return rvxCheckGraph(graph);
}

static vx_status check_argmax(vx_tensor input, void *output)
{
    return CHECK(new_graph(), RVX_KERNEL_ARGMAX_LAYER, input, output);
}

TEST(reduce_refuses)
{
    vx_tensor input = FLOATS(300, 4), output = FLOATS(1, 4);
    assert_refused(check_reduce(input, RVX_REDUCE_SUM, 2, output), VX_ERROR_INVALID_VALUE,
                   "axis is 2, expected 0 to 1 for {300,4}");
    assert_refused(check_reduce(input, RVX_REDUCE_SUM, -1, output), VX_ERROR_INVALID_VALUE,
                   "axis is -1");
    assert_refused(check_reduce(input, RVX_REDUCE_SUM, 1, output), VX_ERROR_INVALID_DIMENSION,
                   "output is {1,4}, expected {300,1}");
    assert_refused(check_reduce(input, VX_NORM_L1, 0, output), VX_ERROR_INVALID_VALUE,
                   "is NORM_L1, expected REDUCE_SUM, ");
    assert_refused(check_reduce(input, RVX_REDUCE_ARG_MAX, 0, output), VX_ERROR_INVALID_TYPE,
                   "output is FLOAT32, expected an integer type for indices");
    assert_refused(check_reduce(input, RVX_REDUCE_ARG_MIN, 0, TENSOR(VX_TYPE_UINT8, 1, 4)),
                   VX_ERROR_INVALID_TYPE, "output is UINT8, which cannot hold index 299");
    assert_refused(check_reduce(input, RVX_REDUCE_MAX, 0, TENSOR(VX_TYPE_FLOAT16, 1, 4)),
                   VX_ERROR_INVALID_TYPE, "output is FLOAT16, expected FLOAT32");

    vx_tensor fractions = new_tensor(VX_TYPE_INT32, 32, (const vx_size[]){1, 4, 0});
    assert_refused(check_reduce(input, RVX_REDUCE_ARG_MAX, 0, fractions), VX_ERROR_INVALID_TYPE,
                   "expected 0 for indices");
    assert_refused(check_reduce(input, RVX_REDUCE_SUM, 0, fractions), VX_ERROR_INVALID_TYPE,
                   "output has fixed point position 32, expected at most 31");
}

TEST(argmax_refuses)
{
    vx_context context = test_context();
    vx_tensor input = FLOATS(6, 5, 257, 2);
    assert_refused(check_argmax(input, vxCreateImage(context, 6, 10, U8)), VX_ERROR_INVALID_FORMAT,
                   "output is U008, which cannot hold index 256");
    assert_refused(check_argmax(input, vxCreateImage(context, 6, 5, U16)),
                   VX_ERROR_INVALID_DIMENSION, "output is 6x5, expected 6x10");
    assert_refused(check_argmax(input, vxCreateImage(context, 6, 10, S16)), VX_ERROR_INVALID_FORMAT,
                   "expected U008 or U016");
    assert_refused(check_argmax(input, TENSOR(VX_TYPE_INT16, 6, 5, 3, 2)),
                   VX_ERROR_INVALID_DIMENSION, "expected {6,5,1,2}");
    assert_refused(check_argmax(FLOATS(6, 5, 1), TENSOR(VX_TYPE_INT16, 6, 5, 2)),
                   VX_ERROR_INVALID_DIMENSION, "expected {6,5,1}");
    assert_refused(check_argmax(input, integer(0)), VX_ERROR_INVALID_TYPE,
                   "is of type scalar, expected tensor or image");
    assert_refused(check_argmax(FLOATS(6), TENSOR(VX_TYPE_UINT8, 1)), VX_ERROR_INVALID_DIMENSION,
                   "input is {6}, expected {C,N}");
}

TEST(a_virtual_label_image_has_8_bits_below_256_channels)
{
    for (vx_size channels = 255; channels <= 256; channels++) {
        vx_graph graph = new_graph();
        vx_image labels = vxCreateVirtualImage(graph, 0, 0, VX_DF_IMAGE_VIRT);
        assert_ok(CHECK(graph, RVX_KERNEL_ARGMAX_LAYER, FLOATS(7, 5, channels, 3), labels));
        vx_uint32 format, height;
        assert_ok(vxQueryImage(labels, VX_IMAGE_FORMAT, &format, sizeof format));
        assert_ok(vxQueryImage(labels, VX_IMAGE_HEIGHT, &height, sizeof height));
        assert_int_equal(format, channels == 255 ? U8 : U16);
        assert_int_equal(height, 15);
    }
}

static vx_status check_topk(vx_tensor k, int axis)
{
    return CHECK(new_graph(), RVX_KERNEL_TOPK_LAYER, FLOATS(9, 4), k, integer(axis), integer(1),
                 integer(1), FLOATS(2, 4), TENSOR(VX_TYPE_INT64, 2, 4));
}

TEST(topk_refuses)
{
    vx_tensor k = TENSOR(VX_TYPE_INT64, 1);
    assert_refused(check_topk(k, -1), VX_ERROR_INVALID_VALUE, "k is 0, expected 1 to 9");
    assert_refused(check_topk(k, 2), VX_ERROR_INVALID_VALUE,
                   "axis names axis 2, expected -2 to 1 for {9,4}");
    assert_refused(check_topk(TENSOR(VX_TYPE_INT64, 2), -1), VX_ERROR_INVALID_DIMENSION,
                   "k is {2}, expected one element");

    vx_int64 three = 3;
    assert_ok(vxCopyTensorPatch(k, 1, &(vx_size){0}, &(vx_size){1}, &(vx_size){sizeof three},
                                &three, VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST));
    assert_refused(check_topk(k, -1), VX_ERROR_INVALID_DIMENSION,
                   "values is {2,4}, expected {3,4}");
}

TEST(reduce_min_refuses_an_axis_that_is_not_there)
{
    vx_array axes = vxCreateArray(test_context(), VX_TYPE_INT32, 2);
    assert_ok(vxAddArrayItems(axes, 2, (const vx_int32[]){0, 4}, sizeof(vx_int32)));
    assert_refused(CHECK(new_graph(), RVX_KERNEL_REDUCE_MIN_LAYER, FLOATS(2, 3, 4, 5), axes,
                         integer(1), FLOATS(1)),
                   VX_ERROR_INVALID_VALUE, "axes names axis 4, expected -4 to 3 for {2,3,4,5}");
}
