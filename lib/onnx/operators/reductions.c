/* The operators that work along axes: totals, extremes, running sums and softmax. */
#include <inttypes.h>

#include "onnx/operators.h"

/* Totals of integers are INT64, which itself saturates. */
static tensor_id saturate(struct importer *im, tensor_id total, vx_enum type)
{
    static const char *const formulas[] = {
        [VX_TYPE_INT8] = "n: clamp(n, -128, 127)",
        [VX_TYPE_UINT8] = "n: u8(n)",
        [VX_TYPE_INT16] = "n: s16(n)",
        [VX_TYPE_UINT16] = "n: u16(n)",
        [VX_TYPE_INT32] = "n: s32(n)",
        [VX_TYPE_UINT32] = "n: u32(n)",
    };
    return type_of(im, total) == VX_TYPE_INT64 && type != VX_TYPE_INT64
               ? MAP(im, type, formulas[type], total)
               : cast(im, total, type);
}

static tensor_id reduce_to_own_type(struct importer *im, tensor_id value, unsigned mask,
                                    vx_enum operation)
{
    const char *ending = im->node->op->formula;
    vx_enum type = type_of(im, value);
    if (ending)
        value = cast(im, value, VX_TYPE_FLOAT32);
    tensor_id result =
        reduce(im, value, mask, operation == RVX_REDUCE_MEAN ? RVX_REDUCE_SUM : operation);
    if (operation == RVX_REDUCE_MEAN) {
        tensor_id count = integer(im, VX_TYPE_INT32, count_of(im, value) / count_of(im, result));
        result = MAP(im, type_of(im, result),
                     "total, n: _if(_is_float(total), total / n, _cut_quotient(total, n))", result,
                     count);
    }
    return saturate(im, ending ? MAP(im, VX_TYPE_FLOAT32, ending, result) : result, type);
}

static tensor_id drop_unless_kept(struct importer *im, tensor_id result, unsigned mask)
{
    struct extents kept = shape_of(im, result), shape = {0};
    for (int i = 0; i < kept.rank; i++) {
        if (!(mask >> i & 1))
            shape.at[shape.rank++] = kept.at[i];
    }
    return int_attribute(im, "keepdims", 1) ? result : reshape(im, result, shape);
}

tensor_id import_reduce(struct importer *im)
{
    int rank = shape_of(im, input(im, 0)).rank;
    unsigned mask = axis_mask(im, int_list(im, "axes", 1), rank);
    if (mask == 0 && !int_attribute(im, "noop_with_empty_axes", 0))
        mask = axes_from(0, rank);
    return drop_unless_kept(im, reduce_to_own_type(im, input(im, 0), mask, im->node->op->detail),
                            mask);
}

tensor_id import_global_pool(struct importer *im)
{
    require_rank(im, input(im, 0), 2, TENSOR_MAX_DIMS);
    return reduce_to_own_type(im, input(im, 0), axes_from(2, shape_of(im, input(im, 0)).rank),
                              im->node->op->detail);
}

static tensor_id reversed(struct importer *im, tensor_id value, int axis)
{
    int64_t length = shape_of(im, value).at[axis];
    return slice(im, value, axis, length - 1, length, -1);
}

tensor_id import_arg_extreme(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    int axis = axis_of(im, int_attribute(im, "axis", 0), shape.rank);
    bool takes_last = int_attribute(im, "select_last_index", 0);
    tensor_id index = find_extremes(im, takes_last ? reversed(im, value, axis) : value, axis,
                                    im->node->op->detail, 1);
    if (takes_last)
        index = MAP(im, VX_TYPE_INT32, "a, b: a - b",
                    integer(im, VX_TYPE_INT32, shape.at[axis] - 1), index);
    return drop_unless_kept(im, cast(im, index, VX_TYPE_INT64), 1U << axis);
}

tensor_id import_topk(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    int axis = axis_of(im, int_attribute(im, "axis", -1), shape.rank);
    struct list given = int_list(im, NULL, 1);
    int64_t count = given.count == 1 ? given.at[0] : int_attribute(im, "k", -1);
    if (count < 0 || count > shape.at[axis])
        return refuse(im, "k is %" PRId64 ", expected 0 to %" PRId64, count, shape.at[axis]);
    vx_enum operation = int_attribute(im, "largest", 1) ? RVX_REDUCE_ARG_MAX : RVX_REDUCE_ARG_MIN;
    tensor_id indices = find_extremes(im, value, axis, operation, count);
    set_output(im, 1, cast(im, indices, VX_TYPE_INT64));
    return gather_elements(im, value, axis, indices);
}

tensor_id import_cumsum(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    struct list given = int_list(im, NULL, 1);
    int axis =
        given.count == 1 ? axis_of(im, given.at[0], shape.rank) : refuse(im, "it takes one axis");
    bool runs_back = int_attribute(im, "reverse", 0);
    value = runs_back ? reversed(im, value, axis) : value;
    if (int_attribute(im, "exclusive", 0))
        value = pad(im, slice(im, value, axis, 0, shape.at[axis] - 1, 1), axis, 1, 0,
                    integer(im, type_of(im, value), 0));
    value = along_rows(im, (struct step){.kind = STEP_SCAN}, value, axis, type_of(im, value),
                       shape.at[axis]);
    return runs_back ? reversed(im, value, axis) : value;
}

/* Before opset 13 it took all the axes from `axis` on as one. */
tensor_id import_softmax(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value), rows = shape;
    bool is_old = im->model->opset < 13;
    int axis = axis_of(im, int_attribute(im, "axis", is_old ? 1 : -1), shape.rank);
    if (is_old) {
        rows.rank = axis + 1;
        rows.at[axis] = extents_product(&shape, axis, shape.rank);
    }
    value = along_rows(im, (struct step){.kind = im->node->op->detail}, reshape(im, value, rows),
                       axis, VX_TYPE_FLOAT32, rows.at[axis]);
    return reshape(im, value, shape);
}
