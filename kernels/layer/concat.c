/* A whole tensor and its pieces along one dimension: concat and slice. */
#include "common/examples.h"
#include "layer.h"
#include "reduce/axis.h"

enum {
    WHOLE,
    FIRST_PIECE,
    LAST_PIECE = 8,
    AXIS
};

/* Pieces agree with `shape` but in one dimension, whose extent becomes the sum of theirs. */
static vx_status add_up_pieces(struct op_call *call, int model, int dimension,
                               struct tensor_shape *shape)
{
    vx_size total = 0;
    vx_status status = VX_SUCCESS;
    for (int piece = FIRST_PIECE; piece <= LAST_PIECE && status == VX_SUCCESS; piece++) {
        if (!op_has(call, piece))
            continue;
        total += shape->dims[dimension] = op_shape(call, piece)->dims[dimension];
        status = layer_require_declared(call, piece);
        if (status == VX_SUCCESS)
            status = layer_require(call, piece, model, shape);
    }
    shape->dims[dimension] = total;
    return status;
}

static void copy_pieces(struct op_call *call, struct strided place, int dimension)
{
    for (int param = FIRST_PIECE; param <= LAST_PIECE; param++) {
        if (!op_has(call, param))
            continue;
        place.dims[dimension] = (int)op_shape(call, param)->dims[dimension];
        if (call->op->params[WHOLE].direction == VX_OUTPUT)
            op_strided_copy(call, place, op_strided(call, param));
        else
            op_tensor_move(call, param, place);
        place.first += place.dims[dimension] * place.strides[dimension];
    }
}

static int64_t concat_axis(const struct op_call *call)
{
    return op_has(call, AXIS) ? op_baked_int(call, AXIS) : op_shape(call, FIRST_PIECE)->rank > 1;
}

static int concat_dimension(const struct op_call *call)
{
    return axis_from_onnx(concat_axis(call), op_shape(call, FIRST_PIECE));
}

static vx_status check_concat(struct op_call *call)
{
    struct tensor_shape shape = *op_shape(call, FIRST_PIECE);
    vx_status status = axis_require_onnx(call, AXIS, concat_axis(call), &shape);
    if (status == VX_SUCCESS)
        status = add_up_pieces(call, FIRST_PIECE, concat_dimension(call), &shape);
    return status == VX_SUCCESS ? layer_require(call, WHOLE, FIRST_PIECE, &shape) : status;
}

static void expand_concat(struct op_call *call)
{
    struct strided whole = op_strided(call, WHOLE), first = op_strided(call, FIRST_PIECE);
    bool keeps_order = op_has_chosen_order(call, &first);
    if (keeps_order)
        whole = op_scratch_in_order(call, whole, order_in_memory(&first));
    copy_pieces(call, whole, concat_dimension(call));
    if (keeps_order)
        op_tensor_move(call, WHOLE, whole);
}

static int slice_dimension(const struct op_call *call)
{
    const struct tensor_shape *whole = op_shape(call, WHOLE);
    int dimension = (int)whole->rank - 1;
    while (dimension > 0 && op_shape(call, FIRST_PIECE)->dims[dimension] == whole->dims[dimension])
        dimension--;
    return dimension;
}

static vx_status check_slice(struct op_call *call)
{
    const struct tensor_shape *whole = op_shape(call, WHOLE);
    struct tensor_shape shape = *whole;
    int dimension = slice_dimension(call);
    vx_status status = add_up_pieces(call, WHOLE, dimension, &shape);
    if (status != VX_SUCCESS || shape.dims[dimension] == whole->dims[dimension])
        return status;
    return op_reject(call, WHOLE, VX_ERROR_INVALID_DIMENSION, "is %s, but the outputs add up to %s",
                     tensor_shape_text(whole).text, tensor_shape_text(&shape).text);
}

static void expand_slice(struct op_call *call)
{
    copy_pieces(call, op_strided(call, WHOLE), slice_dimension(call));
}

// clang-format off
#define PIECES(TENSOR, name) \
    {TENSOR(name "1", TENSOR_TYPES)}, \
    {TENSOR(name "2", TENSOR_TYPES)}, \
    {TENSOR(name "3", TENSOR_TYPES), .is_optional = true}, \
    {TENSOR(name "4", TENSOR_TYPES), .is_optional = true}, \
    {TENSOR(name "5", TENSOR_TYPES), .is_optional = true}, \
    {TENSOR(name "6", TENSOR_TYPES), .is_optional = true}, \
    {TENSOR(name "7", TENSOR_TYPES), .is_optional = true}, \
    {TENSOR(name "8", TENSOR_TYPES), .is_optional = true}
// clang-format on

const struct op op_concat_layer = {
    .id = RVX_KERNEL_CONCAT_LAYER,
    .name = AMD_LAYER("concat_layer"),
    .family = OP_TENSOR_SHAPES,
    .summary = "Joins tensors along one axis",
    .keywords = "concatenate cat stack hconcat vconcat",
    .example = EXAMPLE_TWO_TENSORS "let side_by_side = concat_layer(a, b)\n"
                                   "write side_by_side side_by_side.npy\n",
    .arithmetic = "The inputs, bit for bit, one after another along an axis. " ONNX_AXES
                  " The default is 1, the channels of {W,H,C,N}.",
    .params = {{TENSOR_OUT("output", TENSOR_TYPES)},
               PIECES(TENSOR_IN, "input"),
               {SCALAR_IN("axis", VX_TYPE_INT32), .is_baked = true, .is_optional = true}},
    .is_same_when_flushed = true,
    .check = check_concat,
    .expand = expand_concat,
};

const struct op op_slice_layer = {
    .id = RVX_KERNEL_SLICE_LAYER,
    .name = AMD_LAYER("slice_layer"),
    .family = OP_TENSOR_SHAPES,
    .summary = "Splits a tensor into several along one axis",
    .keywords = "chunk",
    .example = EXAMPLE_TENSOR "data top = tensor:2,{3,1},FLOAT32,0\n"
                              "data bottom = tensor:2,{3,1},FLOAT32,0\n"
                              "let top, bottom = slice_layer(a)\n"
                              "write bottom bottom.npy\n",
    .arithmetic = "The input, bit for bit, cut along the one dimension in which the outputs are "
                  "smaller. Their extents in it add up to the input's.",
    .params = {{TENSOR_IN("input", TENSOR_TYPES)}, PIECES(TENSOR_OUT, "output")},
    .is_same_when_flushed = true,
    .check = check_slice,
    .expand = expand_slice,
};
