/* Local response normalisation, under Khronos's present name and under the one that AMD kept. */
#include <VX/vx_compatibility.h>

#include "common/examples.h"
#include "network/contract.h"
#include "nn/windows.h"

enum {
    TYPE = INPUT + 1,
    SIZE,
    ALPHA,
    BETA,
    FIFTH, /* and the one after it are the bias and the output, in either order */
};

static int output_of(const struct op_call *call)
{
    return FIFTH + (call->op->params[FIFTH].direction == VX_INPUT);
}

static int bias_of(const struct op_call *call)
{
    return FIFTH + (call->op->params[FIFTH].direction == VX_OUTPUT);
}

static bool is_across_maps(const struct op_call *call)
{
    return op_baked_int(call, TYPE) == VX_NN_NORMALIZATION_ACROSS_MAPS;
}

static int64_t taps_of(const struct op_call *call)
{
    int64_t size = op_baked_int(call, SIZE);
    return is_across_maps(call) ? size : size * size;
}

static vx_status check(struct op_call *call)
{
    vx_status status = nn_require_rank(call, INPUT, 3, 4);
    if (status == VX_SUCCESS)
        status = op_require_between(call, SIZE, 1, NN_MAX_REACH);
    if (status == VX_SUCCESS)
        status = windows_require_taps(call, SIZE, taps_of(call));
    return status == VX_SUCCESS ? nn_require_output(call, output_of(call), op_shape(call, INPUT))
                                : status;
}

/* No window of a contraction runs along the channels, so to sum across them they pose as x. */
static struct strided sum_round(struct op_call *call, struct strided squares)
{
    int along = is_across_maps(call) ? DIM_C : DIM_W;
    int size = (int)op_baked_int(call, SIZE), down = is_across_maps(call) ? 1 : size;
    struct step_window window = {
        CONTRACT_SUM, {down, size}, {1, 1}, {1, 1}, {(down - 1) / 2, (size - 1) / 2}};
    strided_swap(&squares, DIM_W, along);
    struct strided sums = contract_windows(call, &window, 2, squares, squares, squares);
    strided_swap(&sums, DIM_W, along);
    return sums;
}

static void expand(struct op_call *call)
{
    struct map_input v = {.elements = nn_read_floats(call)};
    struct strided squares = MAP_TO(call, VX_TYPE_FLOAT32, "v: v * v", v);
    struct map_input total = {.elements = sum_round(call, squares)};

    struct operand n = op_float(call, (float)taps_of(call));
    struct operand bias =
        op_has(call, bias_of(call)) ? op_scalar(call, bias_of(call)) : op_float(call, 1);
    nn_write_floats(
        call, output_of(call),
        MAP_TO(call, VX_TYPE_FLOAT32,
               "v, total, n, alpha, beta, bias: v / pow(bias + alpha / n * total, beta)", v, total,
               {.number = n}, {.number = op_scalar(call, ALPHA)}, {.number = op_scalar(call, BETA)},
               {.number = bias}));
}

#define ARITHMETIC                                                                                   \
    "v / pow(bias + alpha / n * total, beta), where total is the sum of the squares of n elements "  \
    "round v, in order: `size` channels of its pixel, or a square of that side in its own channel. " \
    "Those outside the tensor are 0. " NN_IN_FLOATS

// clang-format off
#define FIRST_PARAMS \
    {TENSOR_IN("input", NN_TYPES)}, \
    {CHOICE_IN("type", VX_TYPE_ENUM, VX_NN_NORMALIZATION_SAME_MAP, \
               VX_NN_NORMALIZATION_ACROSS_MAPS)}, \
    {SCALAR_IN("size", VX_TYPE_SIZE), .is_baked = true}, \
    {SCALAR_IN("alpha", VX_TYPE_FLOAT32)}, \
    {SCALAR_IN("beta", VX_TYPE_FLOAT32)}
// clang-format on

const struct op op_local_response_normalization_layer = {
    .id = VX_KERNEL_LOCAL_RESPONSE_NORMALIZATION_LAYER,
    .name = NN_LAYER("local_response_normalization_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "Damps each element by the size of its neighbours",
    .keywords = "LRN",
    .example = EXAMPLE_PLANES "let damped = local_response_normalization_layer(planes,\n"
                              "    NN_NORMALIZATION_ACROSS_MAPS, 3, 0.5, 0.75, 2.0)\n"
                              "write damped damped.npy\n",
    .arithmetic = ARITHMETIC,
    .params = {FIRST_PARAMS,
               {SCALAR_IN("bias", VX_TYPE_FLOAT32)},
               {TENSOR_OUT("output", NN_TYPES)}},
    .check = check,
    .expand = expand,
};

const struct op op_normalization_layer = {
    .id = VX_KERNEL_NORMALIZATION_LAYER,
    .name = NN_LAYER("normalization_layer"),
    .family = OP_NETWORK_LAYERS,
    .summary = "The same as local_response_normalization_layer, with the bias last",
    .keywords = "LRN",
    .example =
        EXAMPLE_PLANES "let damped = normalization_layer(planes, NN_NORMALIZATION_SAME_MAP,\n"
                       "                                 3, 0.5, 0.75)\n"
                       "write damped damped.npy\n",
    .arithmetic = ARITHMETIC " The bias is 1 unless it is given.",
    .params = {FIRST_PARAMS,
               {TENSOR_OUT("output", NN_TYPES)},
               {SCALAR_IN("bias", VX_TYPE_FLOAT32), .is_optional = true}},
    .check = check,
    .expand = expand,
};

vx_node vxLocalResponseNormalizationLayer(vx_graph graph, vx_tensor inputs, vx_enum type,
                                          vx_size size, vx_float32 alpha, vx_float32 beta,
                                          vx_float32 bias, vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_local_response_normalization_layer, BY_OBJECT(inputs),
                      BY_VALUE(VX_TYPE_ENUM, type), BY_VALUE(VX_TYPE_SIZE, size),
                      BY_VALUE(VX_TYPE_FLOAT32, alpha), BY_VALUE(VX_TYPE_FLOAT32, beta),
                      BY_VALUE(VX_TYPE_FLOAT32, bias), BY_OBJECT(outputs));
}

vx_node vxNormalizationLayer(vx_graph graph, vx_tensor inputs, vx_enum type, vx_size size,
                             vx_float32 alpha, vx_float32 beta, vx_tensor outputs)
{
    return ENTRY_NODE(graph, &op_normalization_layer, BY_OBJECT(inputs),
                      BY_VALUE(VX_TYPE_ENUM, type), BY_VALUE(VX_TYPE_SIZE, size),
                      BY_VALUE(VX_TYPE_FLOAT32, alpha), BY_VALUE(VX_TYPE_FLOAT32, beta),
                      BY_OBJECT(outputs), BY_OBJECT(NULL));
}
