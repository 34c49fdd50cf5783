#include "network/contract.h"

enum {
    BLOCKS_DIMENSION = 4 /* of weights in panels */
};

static const struct contraction_axis no_axis = {1, 0, 1, 1, 1, 1, 0};

/* Any strides will do but that of the channels, which come first in `order`. */
static struct strided with_adjacent_channels(struct op_call *call, struct strided input,
                                             struct order order)
{
    int channels = order.at[0];
    return input.dims[channels] == 1 || input.strides[channels] == 1
               ? input
               : packed_in_order(call, input, order);
}

static int stride_of(const struct strided *elements, int dimension)
{
    return elements->dims[dimension] > 1 ? elements->strides[dimension] : 0;
}

static struct strided contract(struct op_call *call, const struct contraction *contraction,
                               struct strided input, struct strided weights, struct strided model,
                               struct order order)
{
    bool is_weighted =
        contraction->kind == CONTRACT_DENSE || contraction->kind == CONTRACT_DEPTHWISE;
    struct operand samples = op_strided_plane(call, input, false);
    struct operand factors =
        is_weighted ? op_strided_plane(call, packed_in_order(call, weights, logical_order), false)
                    : samples;
    int width = model.dims[order.at[0]], height = strided_count(&model) / width;
    struct strided result = op_scratch_in_order(call, model, order);
    op_strided_write(call, in_order(result, order),
                     op_contract(call, contraction, samples, factors, width, height));
    return result;
}

static struct strided rows_of(struct strided matrices)
{
    matrices.dims[0] = 1;
    strided_simplify(&matrices, &matrices);
    return matrices;
}

/* Rows stand for pixels, so up to four dimensions of them may have any strides. */
static struct strided multiply_rows(struct op_call *call, struct strided input,
                                    struct strided weights, struct strided model,
                                    struct order order)
{
    input = with_adjacent_channels(call, input, order);
    if (rows_of(in_order(input, order)).dims[CONTRACTION_AXES + 1] > 1)
        input = packed_in_order(call, input, order);

    struct strided rows = rows_of(in_order(input, order));
    struct contraction contraction = {
        .kind = CONTRACT_DENSE,
        .image_stride = stride_of(&rows, CONTRACTION_AXES),
        .channels = input.dims[order.at[0]],
        .group_columns = model.dims[order.at[0]],
        .block_rows = strided_count(&rows) / weights.dims[BLOCKS_DIMENSION],
    };
    for (int i = 0; i < CONTRACTION_AXES; i++) {
        contraction.axes[i] = no_axis;
        contraction.axes[i].length = contraction.axes[i].results = rows.dims[i];
        contraction.axes[i].stride = stride_of(&rows, i);
    }
    return contract(call, &contraction, input, weights, model, order);
}

struct strided contract_rows(struct op_call *call, struct strided input, struct strided weights,
                             struct strided model)
{
    return multiply_rows(call, input, weights, model, logical_order);
}

static bool is_pointwise(const struct step_window *window, int axes, const struct strided *input,
                         const struct strided *result)
{
    for (int i = 0; i < axes; i++) {
        if (window->taps[i] > 1 || window->steps[i] > 1 || window->paddings[i] != 0 ||
            input->dims[i] != result->dims[i])
            return false;
    }
    return true;
}

struct strided contract_windows(struct op_call *call, const struct step_window *window, int axes,
                                struct strided input, struct strided weights, struct strided model)
{
    struct order channels_last = logical_order;
    for (int i = 0; i <= axes; i++)
        channels_last.at[i] = (i + axes) % (axes + 1);
    int groups = window->kind == CONTRACT_DENSE ? weights.dims[BLOCKS_DIMENSION] : 1;
    if (window->kind == CONTRACT_DENSE && groups == 1 && is_pointwise(window, axes, &input, &model))
        return multiply_rows(call, input, weights, model, channels_last);

    input = with_adjacent_channels(call, input, channels_last);
    struct contraction contraction = {
        .kind = window->kind,
        .axes = {no_axis, no_axis, no_axis},
        .image_stride = stride_of(&input, axes + 1),
        .channels = input.dims[axes] / groups,
        .group_columns = model.dims[axes] / groups,
        .block_rows = strided_count(&model) / model.dims[axes],
    };
    for (int i = 0; i < axes; i++) {
        int axis = axes - 1 - i;
        contraction.axes[i] = (struct contraction_axis){
            .length = input.dims[i],
            .stride = stride_of(&input, i),
            .results = model.dims[i],
            .taps = window->taps[axis],
            .step = window->steps[axis],
            .dilation = window->dilations[axis],
            .padding = window->paddings[axis],
        };
    }
    return contract(call, &contraction, input, weights, model, channels_last);
}
