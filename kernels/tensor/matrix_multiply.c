#include "base/arith.h"
#include "binary.h"
#include "common/examples.h"
#include "op/entry.h"

enum {
    INPUT1,
    INPUT2,
    INPUT3,
    PARAMS,
    OUTPUT
};

/* Factors and sums are held as 32 bits, whatever their type. */
enum {
    MAX_ELEMENTS = 1 << 28
};

static bool is_transposed(const struct op_call *call, int param)
{
    const vx_tensor_matrix_multiply_params_t *params = call->args[PARAMS].contents;
    return param == INPUT1   ? params->transpose_input1
           : param == INPUT2 ? params->transpose_input2
                             : param == INPUT3 && params->transpose_input3;
}

static vx_size columns(const struct op_call *call, int param)
{
    return op_shape(call, param)->dims[is_transposed(call, param)];
}

static vx_size rows(const struct op_call *call, int param)
{
    return op_shape(call, param)->dims[!is_transposed(call, param)];
}

static vx_status require_matrix(struct op_call *call, int param, vx_size width, vx_size height)
{
    struct tensor_shape shape = {2, {1, 1, 1, 1, 1, 1}};
    shape.dims[is_transposed(call, param)] = width;
    shape.dims[!is_transposed(call, param)] = height;
    vx_status status = op_require_shape(call, param, &shape);
    if (status == VX_SUCCESS && tensor_count(&shape) > MAX_ELEMENTS)
        return op_reject(call, param, VX_ERROR_INVALID_DIMENSION,
                         "is %s, expected at most 2^28 elements", tensor_shape_text(&shape).text);
    return status == VX_SUCCESS ? op_require_elements_of(call, param, INPUT1) : status;
}

static vx_status check(struct op_call *call)
{
    vx_size width = columns(call, INPUT2), height = rows(call, INPUT1);
    vx_status status = require_matrix(call, INPUT1, columns(call, INPUT1), height);
    if (status == VX_SUCCESS)
        status = require_matrix(call, INPUT2, width, columns(call, INPUT1));
    if (status == VX_SUCCESS)
        status = require_matrix(call, OUTPUT, width, height);
    return status == VX_SUCCESS ? require_matrix(call, INPUT3, width, height) : status;
}

static struct strided matrix(const struct op_call *call, int param, struct strided elements)
{
    strided_swap(&elements, 0, is_transposed(call, param));
    return elements;
}

/*
 * Rows of floats or ints: memory that is that already, if there is any. Every factor is read many
 * times, so columns are worth a copy.
 */
static struct operand factors(struct op_call *call, int param, enum lane lane)
{
    struct strided from = matrix(call, param, op_strided(call, param));
    if (from.type == VX_TYPE_FLOAT32 && from.strides[0] != 1)
        from = strided_packed(call, matrix(call, param, op_strided_own(call, param)));
    struct operand value = op_strided_read(call, from, from.dims[0], from.dims[1]);
    return op_plane(call, op_convert(call, value, lane));
}

/* The tiles are those of matrix_tile.cl. */
static struct launch_shape tiles(const struct op_call *call)
{
    int64_t width = columns(call, OUTPUT), height = rows(call, OUTPUT);
    if (call->target->schedule == SCHEDULE_GPU)
        return (struct launch_shape){.items = {divide_up(width, 4), divide_up(height, 8)},
                                     .group_size = {32, 4}};
    return (struct launch_shape){.items = {divide_up(width, 16), divide_up(height, 128)},
                                 .group_size = {1, 1}};
}

static struct operand finish(struct op_call *call, struct strided product,
                             const struct tensor_cut *cut, int part)
{
    struct operand value = op_strided_read_part(call, product, cut, part);
    bool is_float = value.lane == LANE_F32;
    if (op_has(call, INPUT3)) {
        struct strided terms = matrix(call, INPUT3, op_strided(call, INPUT3));
        struct operand term = op_strided_read_part(call, terms, cut, part);
        value = is_float ? OP_FORMULA(call, "value + term", value, term)
                         : OP_FORMULA(call, "wrap_s32(value + term)", value, term);
    }
    return is_float ? value : tensor_saturate(call, value, op_format(call, OUTPUT));
}

static void expand(struct op_call *call)
{
    const struct tensor_shape *shape = op_shape(call, OUTPUT);
    bool is_float = tensor_is_float(op_format(call, OUTPUT));
    enum lane lane = is_float ? LANE_F32 : LANE_S32;
    struct operand a = factors(call, INPUT1, lane), b = factors(call, INPUT2, lane);
    struct strided product =
        op_strided_scratch(call, is_float ? VX_TYPE_FLOAT32 : VX_TYPE_INT32, shape);
    OP_LAUNCH(call, is_float ? &cl_tensor_matrix_floats : &cl_tensor_matrix_integers, tiles(call),
              op_strided_plane(call, product, true), a, b,
              op_int(call, op_fixed_point(call, OUTPUT)));
    struct tensor_cut cut = op_tensor_cut(call, shape);
    for (int part = 0; part < cut.parts; part++)
        op_tensor_write(call, OUTPUT, &cut, part, finish(call, product, &cut, part));
}

const struct op op_tensor_matrix_multiply = {
    .id = VX_KERNEL_TENSOR_MATRIX_MULTIPLY,
    .name = "org.khronos.openvx.tensor_matrix_multiply",
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Multiplies two matrices, and may add a third",
    .keywords = "matmul gemm dot product dense linear",
    .example =
        EXAMPLE_TWO_TENSORS "# Which of the three inputs to transpose.\n"
                            "data transposed = scalar:TENSOR_MATRIX_MULTIPLY_PARAMS,{0;1;0}\n"
                            "let product = tensor_matrix_multiply(a, b, null, transposed)\n"
                            "write product product.npy\n",
    .arithmetic = "input1 * input2 + input3, each transposed first if params says so; dimension 0 "
                  "counts columns. Floats are computed in FLOAT32: each product is rounded and "
                  "added in turn to a sum that starts at 0, and input3 is added last. Integers and "
                  "fixed point are exact, rounded once to the nearest with halves going up, and "
                  "saturated. All the tensors have one type.",
    .params = {{TENSOR_IN("input1", PRODUCT_TYPES)},
               {TENSOR_IN("input2", PRODUCT_TYPES)},
               {TENSOR_IN("input3", PRODUCT_TYPES), .is_optional = true},
               {SCALAR_IN("params", VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS), .is_baked = true},
               {TENSOR_OUT("output", PRODUCT_TYPES)}},
    .check = check,
    .expand = expand,
};

static struct entry_arg by_params(const vx_tensor_matrix_multiply_params_t *params)
{
    return BY_POINTER(VX_TYPE_TENSOR_MATRIX_MULTIPLY_PARAMS, params);
}

vx_node vxTensorMatrixMultiplyNode(vx_graph graph, vx_tensor input1, vx_tensor input2,
                                   vx_tensor input3,
                                   const vx_tensor_matrix_multiply_params_t *params,
                                   vx_tensor output)
{
    return ENTRY_NODE(graph, &op_tensor_matrix_multiply, BY_OBJECT(input1), BY_OBJECT(input2),
                      BY_OBJECT(input3), by_params(params), BY_OBJECT(output));
}

vx_status vxuTensorMatrixMultiply(vx_context context, vx_tensor input1, vx_tensor input2,
                                  vx_tensor input3,
                                  const vx_tensor_matrix_multiply_params_t *params,
                                  vx_tensor output)
{
    return ENTRY_IMMEDIATE(context, &op_tensor_matrix_multiply, BY_OBJECT(input1),
                           BY_OBJECT(input2), BY_OBJECT(input3), by_params(params),
                           BY_OBJECT(output));
}
