#include "network/softmax.h"

#include "network/map.h"
#include "op/entry.h"
#include "reduce/fold.h"

enum {
    INPUT,
    AXIS,
    OUTPUT
};

static struct strided map_pair(struct op_call *call, const char *formula, struct strided each,
                               const struct axis *of_row)
{
    return MAP_TO(call, each.type, formula, {.elements = each},
                  {.elements = axis_elements(call, of_row)});
}

struct strided softmax_rows(struct op_call *call, struct strided rows, bool is_logarithm)
{
    rows = packed_in_order(call, rows, logical_order);
    struct axis source = axis_along(call, rows, logical_order, 1, false);
    struct axis peaks = axis_scratch(call, &source, VX_TYPE_FLOAT32, 1);
    fold_extremes(call, GREATEST, &source, peaks.plane);

    struct strided powers = map_pair(call, "v, peak: exp(v - peak)", rows, &peaks);
    struct axis terms = axis_along(call, powers, logical_order, 1, false);
    struct axis totals = fold_axis(call, (struct fold){.operation = FOLD_SUM}, &terms);
    if (!is_logarithm)
        return map_pair(call, "power, total: power * (1 / total)", powers, &totals);
    return map_pair(call, "v, total: v - log(total)",
                    map_pair(call, "v, peak: v - peak", rows, &peaks), &totals);
}

struct strided softmax_along(struct op_call *call, struct strided input, int dimension)
{
    strided_swap(&input, 0, dimension);
    int length = input.dims[0];
    struct strided rows =
        reshaped(call, input, (int[]){1, length, strided_count(&input) / length, 1, 1, 1});
    rows = reshaped(call, softmax_rows(call, rows, false), input.dims);
    strided_swap(&rows, 0, dimension);
    return rows;
}

static int dimension(const struct op_call *call)
{
    return op_has(call, AXIS) ? (int)op_baked_int(call, AXIS) : 0;
}

static vx_status check(struct op_call *call)
{
    const struct tensor_shape *shape = op_shape(call, INPUT);
    vx_status status = op_require_between(call, AXIS, 0, (int64_t)shape->rank - 1);
    return status == VX_SUCCESS ? op_require_shape(call, OUTPUT, shape) : status;
}

static void expand(struct op_call *call)
{
    op_tensor_move(call, OUTPUT, softmax_along(call, op_strided(call, INPUT), dimension(call)));
}

const struct op op_softmax = {
    .id = RVX_KERNEL_SOFTMAX,
    .name = "org.runvx.softmax",
    .family = OP_AROUND_NETWORKS,
    .summary = "Turns scores into probabilities that add up to 1",
    .keywords = "classify logits activation postprocess",
    .example = "data scores = tensor:1,{3},FLOAT32,0:init,{2;1;0.1}\n"
               "let shares = softmax(scores)\n"
               "write shares shares.npy\n",
    .arithmetic = "exp(v - m) * (1 / s) along an axis, where m is the greatest element there and s "
                  "is the sum of those powers, added as org.runvx.reduce adds along axis 0. Axis 0 "
                  "is the fastest dimension, and the default. An ONNX Softmax has the same bytes.",
    .params = {{TENSOR_IN("input", VX_TYPE_FLOAT32)},
               {SCALAR_IN("axis", VX_TYPE_INT32), .is_baked = true, .is_optional = true},
               {TENSOR_OUT("output", VX_TYPE_FLOAT32)}},
    .check = check,
    .expand = expand,
};

vx_node rvxSoftmaxNode(vx_graph graph, vx_tensor input, vx_int32 axis, vx_tensor output)
{
    return ENTRY_NODE(graph, &op_softmax, BY_OBJECT(input), BY_VALUE(VX_TYPE_INT32, axis),
                      BY_OBJECT(output));
}
