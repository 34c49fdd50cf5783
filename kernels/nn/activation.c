#include "common/examples.h"
#include "nn/nn.h"

enum {
    FUNCTION = INPUT + 1,
    A,
    B,
    OUTPUT
};

static const char *formula_of(vx_enum function)
{
    switch (function) {
    case VX_NN_ACTIVATION_LOGISTIC:
        return "v, a, b: _sigmoid(v)";
    case VX_NN_ACTIVATION_HYPERBOLIC_TAN:
        return "v, a, b: let is_plain = a == 0 && b == 0\n"
               "return (is_plain ? 1 : a) * tanh((is_plain ? 1 : b) * v)";
    case VX_NN_ACTIVATION_RELU:
        return "v, a, b: v < 0 ? 0 : v";
    case VX_NN_ACTIVATION_BRELU:
        return "v, a, b: _between(v, 0, a)";
    case VX_NN_ACTIVATION_SOFTRELU:
        return "v, a, b: _softplus(v)";
    case VX_NN_ACTIVATION_ABS:
        return "v, a, b: abs(v)";
    case VX_NN_ACTIVATION_SQUARE:
        return "v, a, b: v * v";
    case VX_NN_ACTIVATION_SQRT:
        return "v, a, b: sqrt(v)";
    case VX_NN_ACTIVATION_LINEAR:
        return "v, a, b: a * v + b";
    default:
        return "v, a, b: v < 0 ? a * v : v";
    }
}

static vx_status check(struct op_call *call)
{
    return nn_require_output(call, OUTPUT, op_shape(call, INPUT));
}

static void expand(struct op_call *call)
{
    const char *formula = formula_of((vx_enum)op_baked_int(call, FUNCTION));
    struct map_input v = {.elements = nn_read_floats(call)};
    nn_write_floats(call, OUTPUT,
                    MAP_TO(call, VX_TYPE_FLOAT32, formula, v, {.number = op_scalar(call, A)},
                           {.number = op_scalar(call, B)}));
}

const struct op op_activation_layer = {
    .id = VX_KERNEL_ACTIVATION_LAYER,
    .name = NN_LAYER("activation_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Applies ReLU, a sigmoid or the like to each element",
    .keywords = "relu LeakyRelu relu6 softplus logistic",
    .example = EXAMPLE_TENSOR "let capped = activation_layer(a, NN_ACTIVATION_BRELU, 4.0, 0.0)\n"
                              "write capped capped.npy\n",
    .arithmetic =
        "LOGISTIC is 1 / (1 + exp(-v)) and SOFTRELU log(1 + exp(v)), with the bytes of ONNX's Sigmoid "
        "and Softplus. HYPERBOLIC_TAN is a * tanh(b * v), or tanh(v) if a and b are both 0, as in AMD's "
        "scripts. RELU is 0 for v < 0, and LEAKY_RELU a * v. BRELU keeps v from 0 to a. LINEAR is "
        "a * v + b. ABS, SQUARE and SQRT are what they say. " NN_IN_FLOATS,
    .params = {{TENSOR_IN("input", NN_TYPES)},
               {CHOICE_IN("function", VX_TYPE_ENUM, VX_NN_ACTIVATION_LOGISTIC,
                          VX_NN_ACTIVATION_HYPERBOLIC_TAN, VX_NN_ACTIVATION_RELU,
                          VX_NN_ACTIVATION_BRELU, VX_NN_ACTIVATION_SOFTRELU, VX_NN_ACTIVATION_ABS,
                          VX_NN_ACTIVATION_SQUARE, VX_NN_ACTIVATION_SQRT, VX_NN_ACTIVATION_LINEAR,
                          VX_NN_ACTIVATION_LEAKY_RELU)},
               {SCALAR_IN("a", VX_TYPE_FLOAT32)},
               {SCALAR_IN("b", VX_TYPE_FLOAT32)},
               {TENSOR_OUT("output", NN_TYPES)}},
    .check = check,
    .expand = expand,
};

vx_node vxActivationLayer(vx_graph graph, vx_tensor inputs, vx_enum function, vx_float32 a,
                          vx_float32 b, vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_activation_layer, BY_OBJECT(inputs),
                      BY_VALUE(VX_TYPE_ENUM, function), BY_VALUE(VX_TYPE_FLOAT32, a),
                      BY_VALUE(VX_TYPE_FLOAT32, b), BY_OBJECT(outputs));
}
