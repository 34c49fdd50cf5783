#include "network/along.h"

#include "layer/gather.h"
#include "layer/layer.h"
#include "reduce/fold.h"
#include "reduce/rank.h"

enum {
    MIDDLE = 1,
    FEW_CHANNELS = 32,
};

static struct operand list_plane(struct op_call *call, struct strided list)
{
    return op_strided_plane(call, packed_in_order(call, list, logical_order), false);
}

struct strided gather_along(struct op_call *call, struct strided input, int dimension,
                            struct strided indices, struct strided model)
{
    struct order order = order_in_memory(&input);
    struct axis source =
        axis_along(call, packed_in_order(call, input, order), order, dimension, false);
    struct strided result = result_in_order(call, model, order);
    gather_slices(call, &source, list_plane(call, indices), indices.type,
                  op_strided_plane(call, result, true));
    return result;
}

struct strided resample_along(struct op_call *call, struct strided input, int dimension,
                              struct strided indices, struct strided weights, struct strided model)
{
    /* Few channels are likely a network's output, in planes. It is cheaper to transpose first. */
    struct order order = order_in_memory(&input);
    if (input.dims[order.at[0]] < FEW_CHANNELS)
        order = logical_order;
    struct axis source =
        axis_along(call, packed_in_order(call, input, order), order, dimension, false);
    struct strided result = result_in_order(call, model, order);
    struct element_runs runs = element_runs(call, strided_count(&result));
    OP_LAUNCH(call, &cl_network_resample, runs.shape, op_strided_plane(call, result, true),
              source.plane, list_plane(call, indices), list_plane(call, weights),
              op_int(call, weights.dims[0]), op_int(call, result.dims[dimension]),
              op_int(call, source.length), op_int(call, source.inner),
              op_int(call, strided_count(&result)), op_int(call, runs.length));
    return result;
}

static struct axis middle_axis(struct op_call *call, struct strided input)
{
    return axis_along(call, packed_in_order(call, input, logical_order), logical_order, MIDDLE,
                      false);
}

static enum extreme extreme_of(vx_enum operation)
{
    return operation == RVX_REDUCE_MIN || operation == RVX_REDUCE_ARG_MIN ? LEAST : GREATEST;
}

struct strided reduce_along(struct op_call *call, struct strided input, vx_enum operation)
{
    struct axis source = middle_axis(call, input), result;
    if (operation == RVX_REDUCE_MIN || operation == RVX_REDUCE_MAX) {
        result = axis_scratch(call, &source, source.type, 1);
        fold_extremes(call, extreme_of(operation), &source, result.plane);
    } else {
        struct fold fold = {.operation = operation == RVX_REDUCE_SUM    ? FOLD_SUM
                                         : operation == RVX_REDUCE_PROD ? FOLD_PRODUCT
                                                                        : FOLD_SQUARES};
        result = fold_axis(call, fold, &source);
    }
    return axis_elements(call, &result);
}

struct strided rank_along(struct op_call *call, struct strided input, vx_enum operation, int count)
{
    struct axis source = middle_axis(call, input);
    struct axis indices = rank_axis(call, extreme_of(operation), &source, count);
    return axis_elements(call, &indices);
}

struct strided scan_along(struct op_call *call, struct strided input)
{
    struct axis source = middle_axis(call, input);
    struct axis sums = axis_scratch(call, &source, source.type, source.length);
    int chains = source.outer * source.inner;
    OP_LAUNCH(call, &cl_network_scan, launch_by_rows(chains, 1, 64), sums.plane, source.plane,
              op_int(call, source.type), op_int(call, chains), op_int(call, source.length),
              op_int(call, source.inner));
    return axis_elements(call, &sums);
}
