#include "network/softmax.h"

#include "common/examples.h"
#include "nn/nn.h"

enum {
    OUTPUT = INPUT + 1,
    AXIS
};

static vx_status check(struct op_call *call)
{
    const struct tensor_shape *shape = op_shape(call, INPUT);
    vx_status status = op_has(call, AXIS)
                           ? axis_require_onnx(call, AXIS, op_baked_int(call, AXIS), shape)
                           : VX_SUCCESS;
    return status == VX_SUCCESS ? nn_require_output(call, OUTPUT, shape) : status;
}

static void expand(struct op_call *call)
{
    const struct tensor_shape *shape = op_shape(call, INPUT);
    int dimension = op_has(call, AXIS) ? axis_from_onnx(op_baked_int(call, AXIS), shape)
                                       : layer_channels(shape);
    nn_write_floats(call, OUTPUT, softmax_along(call, nn_read_floats(call), dimension));
}

const struct op op_softmax_layer = {
    .id = VX_KERNEL_SOFTMAX_LAYER,
    .name = NN_LAYER("softmax_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Turns the channels of each pixel into probabilities",
    .keywords = "logits classify",
    .example = EXAMPLE_PLANES "let shares = softmax_layer(planes)\n"
                              "write shares shares.npy\n",
    .arithmetic =
        "org.runvx.softmax along dimension 2, or dimension 0 of an input that has fewer than "
        "three, unless an axis is given. " ONNX_AXES " " NN_IN_FLOATS,
    .params = {{TENSOR_IN("input", NN_TYPES)},
               {TENSOR_OUT("output", NN_TYPES)},
               {SCALAR_IN("axis", VX_TYPE_INT32), .is_baked = true, .is_optional = true}},
    .check = check,
    .expand = expand,
};

vx_node vxSoftmaxLayer(vx_graph graph, vx_tensor inputs, vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_softmax_layer, BY_OBJECT(inputs), BY_OBJECT(outputs),
                      BY_OBJECT(NULL));
}
