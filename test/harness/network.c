#include "harness/network.h"

#include "harness/object.h"

struct value *onnx_tensor(vx_enum type, const int *extents)
{
    struct value *tensor = scratch_alloc(sizeof *tensor);
    *tensor = (struct value){.type = VX_TYPE_TENSOR, .format = type};
    int rank = 0;
    while (extents[rank])
        rank++;
    for (int i = 0; i < rank; i++)
        tensor->dims[i] = extents[rank - 1 - i];
    value_allocate(tensor);
    return tensor;
}

const char *onnx_shape(const struct value *tensor)
{
    const char *text = "]";
    for (int i = 0; i < tensor_rank(tensor); i++)
        text = scratch_printf(",%d%s", extent(tensor, i), text);
    return scratch_printf("[%s", text + 1);
}

struct value *with_random_elements(struct value *tensor, struct rng *rng)
{
    value_randomize(tensor, rng, 0);
    return tensor;
}

int check_model(const char *path, struct value *const *tensors)
{
    vx_kernel kernel = vxImportKernelFromURL(test_context(), "onnx", path);
    assert_ok(vxGetStatus((vx_reference)kernel));
    vx_graph graph = vxCreateGraph(test_context());
    vx_node node = vxCreateGenericNode(graph, kernel);
    vx_reference objects[16];
    for (int i = 0; tensors[i]; i++) {
        rvx_parameter_info_t parameter;
        assert_ok(rvxDescribeParameter(kernel, i, &parameter));
        objects[i] = object_create(tensors[i]);
        if (parameter.direction == VX_INPUT)
            object_write(objects[i], tensors[i]);
        assert_ok(vxSetParameterByIndex(node, i, objects[i]));
    }
    assert_ok(vxProcessGraph(graph));

    for (int i = 0; tensors[i]; i++) {
        struct value found = *tensors[i];
        value_allocate(&found);
        object_read(objects[i], &found);
        const char *difference = value_difference(tensors[i], &found);
        if (difference)
            FAIL("tensor %d, %s: %s", i, onnx_shape(&found), difference);
        assert_ok(vxReleaseReference(&objects[i]));
    }
    vx_uint32 launches;
    assert_ok(vxQueryGraph(graph, RVX_GRAPH_LAUNCHES, &launches, sizeof launches));
    assert_ok(vxReleaseNode(&node));
    assert_ok(vxReleaseGraph(&graph));
    assert_ok(vxReleaseKernel(&kernel));
    return (int)launches;
}
