/* vx_khr_nn from C. Its arithmetic is tested in test/ops. */
#include <VX/vx_compatibility.h>
#include <string.h>

#include "api/graph_kit.h"

static vx_tensor floats(vx_size rank, const vx_size *dims)
{
    return vxCreateTensor(test_context(), rank, dims, VX_TYPE_FLOAT32, 0);
}

/* Of a tensor of {n} or {n,1}. */
static void copy(vx_tensor tensor, vx_size n, float *numbers, vx_enum usage)
{
    vx_size rank;
    assert_ok(vxQueryTensor(tensor, VX_TENSOR_NUMBER_OF_DIMS, &rank, sizeof rank));
    assert_ok(vxCopyTensorPatch(tensor, rank, (vx_size[]){0, 0}, (vx_size[]){n, 1},
                                (vx_size[]){sizeof(float), n * sizeof(float)}, numbers, usage,
                                VX_MEMORY_TYPE_HOST));
}

static vx_tensor weights_of(float first, float second)
{
    vx_tensor weights = floats(2, (vx_size[]){2, 1});
    copy(weights, 2, (float[]){first, second}, VX_WRITE_ONLY);
    return weights;
}

/* 10 times the first weight, plus the second. */
struct neuron {
    vx_graph graph;
    vx_node node;
    vx_tensor output;
};

static struct neuron neuron_in(vx_graph graph, vx_tensor weights)
{
    vx_tensor input = floats(1, (vx_size[]){2}), output = floats(1, (vx_size[]){1});
    copy(input, 2, (float[]){10, 1}, VX_WRITE_ONLY);
    return (struct neuron){graph,
                           vxFullyConnectedLayer(graph, input, weights, NULL,
                                                 VX_CONVERT_POLICY_SATURATE,
                                                 VX_ROUND_POLICY_TO_ZERO, output),
                           output};
}

static int fire(struct neuron neuron)
{
    float result;
    assert_ok(vxProcessGraph(neuron.graph));
    copy(neuron.output, 1, &result, VX_READ_ONLY);
    return (int)result;
}

TEST(weights_that_the_program_changes_take_effect)
{
    vx_tensor weights = weights_of(1, 2), other = weights_of(7, 8);
    struct neuron neuron = neuron_in(kit_graph(), weights);
    assert_int_equal(fire(neuron), 12);
    assert_int_equal(fire(neuron), 12);
    copy(weights, 2, (float[]){3, 4}, VX_WRITE_ONLY);
    assert_int_equal(fire(neuron), 34);

    assert_ok(vxSetParameterByIndex(neuron.node, 1, (vx_reference)other));
    assert_int_equal(fire(neuron), 78);
    assert_ok(vxSetParameterByIndex(neuron.node, 1, (vx_reference)weights));
    assert_int_equal(fire(neuron), 34);

    rvx_snapshot earlier;
    assert_ok(rvxTakeSnapshot((vx_reference *)&weights, 1, &earlier));
    copy(weights, 2, (float[]){5, 6}, VX_WRITE_ONLY);
    assert_int_equal(fire(neuron), 56);
    assert_ok(rvxSwapSnapshot(earlier));
    assert_int_equal(fire(neuron), 34);
    rvxReleaseSnapshot(&earlier);
}

TEST(weights_in_a_handle_are_read_in_every_run)
{
    float *numbers = scratch_alloc(2 * sizeof *numbers);
    vx_tensor weights =
        vxCreateTensorFromHandle(test_context(), 2, (vx_size[]){2, 1}, VX_TYPE_FLOAT32, 0,
                                 (vx_size[]){4, 8}, numbers, VX_MEMORY_TYPE_HOST);
    struct neuron neuron = neuron_in(kit_graph(), weights);
    for (int i = 1; i <= 2; i++) {
        numbers[0] = numbers[1] = (float)i;
        assert_int_equal(fire(neuron), 11 * i);
    }
    assert_ok(vxSwapTensorHandle(weights, NULL, &(void *){NULL}));
}

TEST(weights_that_a_graph_computes_take_effect)
{
    vx_tensor source = weights_of(0, 0), real = weights_of(0, 0);
    vx_graph learner = kit_graph(), both = kit_graph();
    vx_tensor virtual = vxCreateVirtualTensor(both, 2, (vx_size[]){2, 1}, VX_TYPE_FLOAT32, 0);
    vxActivationLayer(learner, source, VX_NN_ACTIVATION_ABS, 0, 0, real);
    vxActivationLayer(both, source, VX_NN_ACTIVATION_ABS, 0, 0, virtual);
    struct neuron apart = neuron_in(kit_graph(), real), together = neuron_in(both, virtual);
    for (int i = 1; i <= 2; i++) {
        copy(source, 2, (float[]){(float)-i, 3}, VX_WRITE_ONLY);
        assert_ok(vxProcessGraph(learner));
        assert_int_equal(fire(apart), 10 * i + 3);
        assert_int_equal(fire(together), 10 * i + 3);
    }
}

TEST(the_extension_is_listed_and_amds_module_loads)
{
    char extensions[256];
    assert_ok(vxQueryContext(test_context(), VX_CONTEXT_EXTENSIONS, extensions, sizeof extensions));
    assert_contains(extensions, OPENVX_KHR_NN " KHR_NN_8 KHR_NN_16");
    assert_ok(vxLoadKernels(test_context(), "vx_nn"));
    assert_ok(vxUnloadKernels(test_context(), "vx_nn"));
    assert_ok(
        vxGetStatus((vx_reference)vxGetKernelByEnum(test_context(), VX_KERNEL_SOFTMAX_LAYER)));
}

TEST(each_entry_point_makes_a_node_that_verifies)
{
    const vx_nn_convolution_params_t down = {
        0, 0, VX_CONVERT_POLICY_WRAP, VX_ROUND_POLICY_TO_ZERO, VX_NN_DS_SIZE_ROUNDING_FLOOR, 0, 0};
    const vx_nn_deconvolution_params_t up = {0, 0, VX_CONVERT_POLICY_WRAP, VX_ROUND_POLICY_TO_ZERO,
                                             0, 0};
    const vx_nn_roi_pool_params_t by_maximum = {VX_NN_POOLING_MAX};
    const vx_size large[] = {8, 6, 3}, small[] = {4, 3, 3};
    vx_tensor x = floats(3, large), weights = floats(4, (vx_size[]){2, 2, 3, 3});
    vx_graph graph = kit_graph();
    vxConvolutionLayer(graph, x, weights, NULL, &down, sizeof down, floats(3, small));
    vxDeconvolutionLayer(graph, floats(3, small), weights, NULL, &up, sizeof up, floats(3, large));
    vxPoolingLayer(graph, x, VX_NN_POOLING_AVG, 7, 2, 1, 0, VX_NN_DS_SIZE_ROUNDING_FLOOR,
                   floats(3, small));
    vxROIPoolingLayer(graph, x, floats(2, (vx_size[]){4, 3}), &by_maximum, sizeof by_maximum,
                      floats(4, (vx_size[]){2, 2, 3, 3}));
    vxSoftmaxLayer(graph, x, floats(3, large));
    vxLocalResponseNormalizationLayer(graph, x, VX_NN_NORMALIZATION_SAME_MAP, 3, 1, 1, 1,
                                      floats(3, large));
    vxNormalizationLayer(graph, x, VX_NN_NORMALIZATION_SAME_MAP, 3, 1, 1, floats(3, large));
    assert_ok(rvxCheckGraph(graph));

    assert_not_created(
        vxConvolutionLayer(graph, x, weights, NULL, &down, sizeof up, floats(3, small)),
        VX_ERROR_INVALID_PARAMETERS, "48");
}
