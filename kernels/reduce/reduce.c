#include <VX/vx_ext_runvx.h>

#include "common/examples.h"
#include "op/check.h"
#include "op/entry.h"
#include "op/floats.h"
#include "reduce/exact.h"
#include "reduce/fold.h"

enum {
    INPUT,
    OPERATION,
    AXIS,
    OUTPUT
};

enum {
    MAX_FIXED_POINT = 31
};

static vx_status check_fixed_point(struct op_call *call, int param)
{
    if (op_fixed_point(call, param) <= MAX_FIXED_POINT)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_TYPE,
                     "has fixed point position %d, expected at most %d",
                     op_fixed_point(call, param), MAX_FIXED_POINT);
}

static vx_status check_elements(struct op_call *call, vx_size length)
{
    vx_enum operation = (vx_enum)op_baked_int(call, OPERATION);
    if (operation == RVX_REDUCE_ARG_MIN || operation == RVX_REDUCE_ARG_MAX)
        return axis_require_indices(call, OUTPUT, VX_TYPE_INT32, length);
    if (operation == RVX_REDUCE_MIN || operation == RVX_REDUCE_MAX)
        return op_require_elements_of(call, OUTPUT, INPUT);

    vx_status status = check_fixed_point(call, INPUT);
    if (status != VX_SUCCESS)
        return status;
    return format_is_open(op_format(call, OUTPUT)) ? op_require_elements_of(call, OUTPUT, INPUT)
                                                   : check_fixed_point(call, OUTPUT);
}

static vx_status check(struct op_call *call)
{
    struct tensor_shape shape = *op_shape(call, INPUT);
    int64_t axis = op_baked_int(call, AXIS);
    if (axis < 0 || axis >= (int64_t)shape.rank)
        return op_reject(call, AXIS, VX_ERROR_INVALID_VALUE, "is %d, expected 0 to %zu for %s",
                         (int)axis, shape.rank - 1, tensor_shape_text(&shape).text);

    vx_size length = shape.dims[axis];
    shape.dims[axis] = 1;
    vx_status status = op_require_shape(call, OUTPUT, &shape);
    return status == VX_SUCCESS ? check_elements(call, length) : status;
}

static void expand_extremes(struct op_call *call, enum extreme extreme, const struct axis *source)
{
    struct operand output = op_tensor_begin(call, OUTPUT);
    fold_extremes(call, extreme, source, output);
    op_tensor_end(call, OUTPUT, output);
}

/* `fraction_bits` are those of a total. */
static void expand_totals(struct op_call *call, int operation, const struct axis *source,
                          int fraction_bits, int divisor)
{
    struct fold fold = {.operation = operation, .fixed_point = op_fixed_point(call, INPUT)};
    fold_to_output(call, fold, source, op_fixed_point(call, OUTPUT) - fraction_bits, divisor,
                   OUTPUT);
}

static bool becomes_float(const struct op_call *call)
{
    return !tensor_is_float(op_format(call, INPUT)) && tensor_is_float(op_format(call, OUTPUT));
}

static void expand_sum(struct op_call *call, const struct axis *source, int divisor)
{
    int point = op_fixed_point(call, INPUT);
    if (source->type == VX_TYPE_INT64)
        exact_sum(call, source, op_fixed_point(call, OUTPUT) - point, divisor, OUTPUT);
    else
        expand_totals(call, FOLD_SUM, source, point, divisor);
}

/* A float can hold the squares of 32-bit numbers, or a product, far beyond 64 bits. */
static void expand_squares(struct op_call *call, const struct axis *source)
{
    int bits = 2 * op_fixed_point(call, INPUT), shift = op_fixed_point(call, OUTPUT) - bits;
    bool may_saturate = !tensor_is_float(source->type) && tensor_element_size(source->type) >= 4;
    if (may_saturate && becomes_float(call))
        expand_totals(call, FOLD_REAL_SQUARES, source, 0, 1);
    else if (may_saturate && shift < 0) /* otherwise the output saturates too */
        exact_squares(call, source, shift, OUTPUT);
    else
        expand_totals(call, FOLD_SQUARES, source, bits, 1);
}

static void expand_product(struct op_call *call, const struct axis *source)
{
    vx_enum type = source->type;
    bool is_signed = type == VX_TYPE_INT8 || type == VX_TYPE_INT16 || type == VX_TYPE_INT32 ||
                     type == VX_TYPE_INT64;
    if (op_fixed_point(call, INPUT) > 0)
        floats_need_denormals(call, INPUT, "multiplied in floats");
    if (op_fixed_point(call, INPUT) > 0 || becomes_float(call))
        expand_totals(call, FOLD_REAL_PRODUCT, source, 0, 1);
    else if (is_signed && op_format(call, OUTPUT) == VX_TYPE_INT64 && !op_fixed_point(call, OUTPUT))
        exact_product(call, source, OUTPUT);
    else
        expand_totals(call, FOLD_PRODUCT, source, 0, 1);
}

static void expand(struct op_call *call)
{
    struct axis source = axis_of_input(call, INPUT, (int)op_baked_int(call, AXIS));
    switch (op_baked_int(call, OPERATION)) {
    case RVX_REDUCE_SUM:
        expand_sum(call, &source, 1);
        break;
    case RVX_REDUCE_SUM_SQUARE:
        expand_squares(call, &source);
        break;
    case RVX_REDUCE_MEAN:
        expand_sum(call, &source, source.length);
        break;
    case RVX_REDUCE_PROD:
        expand_product(call, &source);
        break;
    case RVX_REDUCE_MIN:
        expand_extremes(call, LEAST, &source);
        break;
    case RVX_REDUCE_MAX:
        expand_extremes(call, GREATEST, &source);
        break;
    case RVX_REDUCE_ARG_MIN:
        fold_to_output(call, fold_search(LEAST), &source, 0, 1, OUTPUT);
        break;
    default:
        fold_to_output(call, fold_search(GREATEST), &source, 0, 1, OUTPUT);
    }
}

const struct op op_tensor_reduce = {
    .id = RVX_KERNEL_REDUCE,
    .name = "org.runvx.reduce",
    .family = OP_TENSOR_REDUCTIONS,
    .summary = "Gives the sum, mean, product or an extreme along one axis",
    .keywords = "average min max minimum maximum argmin argmax",
    .example = EXAMPLE_TENSOR "let row_sums = reduce(a, REDUCE_SUM, 0)\n"
                              "expect row_sums[0, 0] == 8 && row_sums[1, 0] == 13\n",
    .arithmetic =
        "Floats accumulate in FLOAT32. So does PROD of fixed-point numbers and, if the output is "
        "a float, any PROD, and SUM_SQUARE of 32- and 64-bit integers. Other totals of integers "
        "are exact, however large a step on the way; a product that is beyond INT64 counts as "
        "2^63 - 1, with its sign.\n"
        "Floats are combined in this order. L is the greatest power of two, or else 1, that is "
        "at most 1/8 of the axis's length and at most 32 divided by the product of the extents "
        "of the faster dimensions. The axis is cut into blocks of 64 L elements. Within a block, "
        "element i goes to running total i mod L, in order, and the running totals are then "
        "combined in order. If there are several blocks, their results are reduced in the same "
        "way, as a new axis. A sum of floats is -0 only if every term is.\n"
        "From integers to integers, the result (for MEAN, the exact quotient) is moved to the "
        "output's fixed point position, rounded to nearest even and saturated. Otherwise the "
        "total and MEAN's divisor are rounded to FLOAT32 and divided; an integer output is then "
        "rounded and saturated likewise, with 0 for NaN.\n"
        "ARG_MIN and ARG_MAX give the lowest index among equal values; -0 equals +0, and a NaN "
        "beats every number. MIN and MAX give the element at that index. Every NaN is stored as "
        "the canonical one.",
    .params = {{TENSOR_IN("input", TENSOR_TYPES)},
               {CHOICE_IN("operation", VX_TYPE_ENUM, RVX_REDUCE_SUM, RVX_REDUCE_SUM_SQUARE,
                          RVX_REDUCE_MEAN, RVX_REDUCE_PROD, RVX_REDUCE_MIN, RVX_REDUCE_MAX,
                          RVX_REDUCE_ARG_MIN, RVX_REDUCE_ARG_MAX)},
               {SCALAR_IN("axis", VX_TYPE_INT32), .is_baked = true},
               {TENSOR_OUT("output", TENSOR_TYPES)}},
    .check = check,
    .expand = expand,
};

vx_node rvxReduceNode(vx_graph graph, vx_tensor input, vx_enum operation, vx_int32 axis,
                      vx_tensor output)
{
    return ENTRY_NODE(graph, &op_tensor_reduce, BY_OBJECT(input), BY_VALUE(VX_TYPE_ENUM, operation),
                      BY_VALUE(VX_TYPE_INT32, axis), BY_OBJECT(output));
}
