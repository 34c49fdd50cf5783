/* A model's file, through its import to the text of its kernels. */
#include "fuzz/plans.h"
#include "fuzz/sandbox.h"
#include "vx/network.h"

enum {
    MAX_ELEMENTS = 1 << 16
};

/* As declared, with `open` for what is not, and with small numbers in one that decides a shape. */
static vx_tensor make_input(vx_context context, const struct onnx_port *port, vx_size open)
{
    struct tensor_shape shape = port->shape;
    vx_size start[TENSOR_MAX_DIMS] = {0}, strides[TENSOR_MAX_DIMS], count = 1;
    shape.rank = shape.rank ? shape.rank : 1;
    for (vx_size i = 0; i < shape.rank; i++) {
        shape.dims[i] =
            shape.dims[i] && shape.dims[i] < MAX_ELEMENTS / count ? shape.dims[i] : open;
        strides[i] = count * sizeof(int64_t);
        count *= shape.dims[i];
    }
    vx_tensor tensor = vxCreateTensor(context, shape.rank, shape.dims,
                                      port->type ? port->type : VX_TYPE_FLOAT32, 0);
    int64_t numbers[] = {(int64_t)open, 2, -1, 0, 3, 1, 2, 1};
    if (port->type == VX_TYPE_INT64 && count <= ARRAY_COUNT(numbers))
        vxCopyTensorPatch(tensor, shape.rank, start, shape.dims, strides, numbers, VX_WRITE_ONLY,
                          VX_MEMORY_TYPE_HOST);
    return tensor;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sandbox_put("model.onnx", data, size);
    vx_context context = vxCreateContext();
    vx_kernel kernel = vxImportKernelFromURL(context, "onnx", "model.onnx");
    if (vxGetStatus((vx_reference)kernel) == VX_SUCCESS) {
        vx_graph graph = vxCreateGraph(context);
        vx_node node = vxCreateGenericNode(graph, kernel);
        const struct onnx_port *port;
        for (int i = 0; (port = onnx_port(kernel->network->model, i)); i++) {
            vx_tensor tensor = port->is_input ? make_input(context, port, 1 + size % 3)
                                              : vxCreateVirtualTensor(graph, 0, NULL, 0, 0);
            vxSetParameterByIndex(node, i, (vx_reference)tensor);
        }
        plan_without_device(graph, size);
    }
    vxReleaseContext(&context);
    return 0;
}
