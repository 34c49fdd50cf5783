#include <inttypes.h>

#include "onnx/operators.h"

/* An input that has a float for each of `count` places along axis 1. */
static tensor_id per_channel(struct importer *im, int index, int64_t count, int rank)
{
    require_type(im, input(im, index), VX_TYPE_FLOAT32);
    require_count(im, input(im, index), count);
    return along_axis(im, input(im, index), 1, rank);
}

static tensor_id epsilon(struct importer *im)
{
    return real(im, float_attribute(im, "epsilon", 1e-5F));
}

/* Each total goes to the step that needs it as it is, which saves a launch. */
struct moments {
    tensor_id count, total, centred, squares, epsilon;
};

static struct moments find_moments(struct importer *im, tensor_id value, unsigned mask)
{
    struct moments moments = {.total = reduce(im, value, mask, RVX_REDUCE_SUM),
                              .epsilon = epsilon(im)};
    int64_t count = count_of(im, value) / count_of(im, moments.total);
    moments.count = real(im, (float)count);
    moments.centred =
        MAP(im, VX_TYPE_FLOAT32, "v, total, n: v - total / n", value, moments.total, moments.count);
    moments.squares = reduce(im, moments.centred, mask, RVX_REDUCE_SUM_SQUARE);
    return moments;
}

static tensor_id standardise(struct importer *im, const struct moments *moments, tensor_id scale,
                             tensor_id bias)
{
    return MAP(
        im, VX_TYPE_FLOAT32,
        "v, squares, n, epsilon, scale, bias: fma(v * _inverse_deviation(squares, n, epsilon), scale, bias)",
        moments->centred, moments->squares, moments->count, moments->epsilon, scale, bias);
}

/* Before opset 14 there was no attribute for it: a node trained if it had further outputs. */
static bool is_training(struct importer *im)
{
    for (int i = 1; i < im->outputs.count; i++) {
        if (node_outputs(im->model, im->node)[i] >= 0)
            return true;
    }
    return int_attribute(im, "training_mode", 0);
}

/* Exporters write weight standardisation as training. Of images, it would mix those of a batch. */
static tensor_id standardise_weights(struct importer *im, tensor_id scale, tensor_id bias)
{
    tensor_id weights = input(im, 0);
    if (!tensor_at(im, weights)->is_constant)
        return refuse(im, "training is not supported");
    unsigned mask = axes_from(0, shape_of(im, weights).rank) & ~axes_from(1, 2);
    struct moments moments = find_moments(im, weights, mask);
    return standardise(im, &moments, scale, bias);
}

/* It is never folded into weights: after a convolution it is one more operation of that launch. */
tensor_id import_batch_normalization(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int64_t channels = shape.rank > 1 ? shape.at[1] : 1;
    tensor_id given[4];
    for (int i = 0; i < 4; i++)
        given[i] = per_channel(im, 1 + i, channels, shape.rank);
    if (is_training(im))
        return standardise_weights(im, given[0], given[1]);

    tensor_id factor =
        MAP(im, VX_TYPE_FLOAT32, "scale, variance, epsilon: scale / sqrt(variance + epsilon)",
            given[0], given[3], epsilon(im));
    tensor_id offset = MAP(im, VX_TYPE_FLOAT32, "bias, mean, factor: bias - mean * factor",
                           given[1], given[2], factor);
    return MAP(im, VX_TYPE_FLOAT32, "v, factor, offset: fma(v, factor, offset)", input(im, 0),
               factor, offset);
}

tensor_id import_layer_normalization(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int axis = axis_of(im, int_attribute(im, "axis", -1), shape.rank);
    tensor_id scale = input(im, 1), bias = input(im, 2) ? input(im, 2) : real(im, -0.0F);
    if (!require_type(im, scale, VX_TYPE_FLOAT32) || !require_type(im, bias, VX_TYPE_FLOAT32) ||
        !require_within(im, scale, shape) || !require_within(im, bias, shape))
        return 0;
    struct moments moments = find_moments(im, input(im, 0), axes_from(axis, shape.rank));
    if (wants_output(im, 1))
        set_output(im, 1,
                   MAP(im, VX_TYPE_FLOAT32, "total, n: total / n", moments.total, moments.count));
    if (wants_output(im, 2))
        set_output(im, 2,
                   MAP(im, VX_TYPE_FLOAT32,
                       "squares, n, epsilon: _inverse_deviation(squares, n, epsilon)",
                       moments.squares, moments.count, moments.epsilon));
    return standardise(im, &moments, scale, bias);
}

tensor_id import_instance_normalization(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    if (!require_rank(im, input(im, 0), 2, TENSOR_MAX_DIMS))
        return 0;
    struct moments moments = find_moments(im, input(im, 0), axes_from(2, shape.rank));
    tensor_id scale = per_channel(im, 1, shape.at[1], shape.rank);
    return standardise(im, &moments, scale, per_channel(im, 2, shape.at[1], shape.rank));
}

/* Before opset 21 it had a scale and a bias for each group, and since then for each channel. */
tensor_id import_group_normalization(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int64_t groups = int_attribute(im, "num_groups", 0);
    if (!require_rank(im, input(im, 0), 2, TENSOR_MAX_DIMS))
        return 0;
    if (groups < 1 || shape.at[1] % groups != 0)
        return refuse(im, "%" PRId64 " channels do not make %" PRId64 " groups", shape.at[1],
                      groups);

    int64_t channels = shape.at[1] / groups, each = im->model->opset < 21 ? 1 : channels;
    tensor_id value =
        reshape(im, input(im, 0),
                EXTENTS(shape.at[0], groups, channels, extents_product(&shape, 2, shape.rank)));
    struct moments moments = find_moments(im, value, axes_from(2, 4));
    tensor_id scale = reshape(im, per_channel(im, 1, groups * each, 2), EXTENTS(groups, each, 1));
    tensor_id bias = reshape(im, per_channel(im, 2, groups * each, 2), EXTENTS(groups, each, 1));
    return reshape(im, standardise(im, &moments, scale, bias), shape);
}
