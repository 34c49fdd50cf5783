#include "reduce/axis.h"

#include <string.h>

#include "base/names.h"
#include "op/check.h"

struct axis axis_of_input(struct op_call *call, int param, int dimension)
{
    const vx_size *dims = op_shape(call, param)->dims;
    struct axis axis = {op_tensor_input(call, param), op_format(call, param), 1,
                        (int)dims[dimension], 1};
    for (int i = 0; i < dimension; i++)
        axis.inner *= (int)dims[i];
    for (int i = dimension + 1; i < TENSOR_MAX_DIMS; i++)
        axis.outer *= (int)dims[i];
    return axis;
}

struct axis axis_scratch(struct op_call *call, const struct axis *model, vx_enum type, int length)
{
    struct tensor_shape shape = {3, {model->inner, length, model->outer, 1, 1, 1}};
    struct operand plane = op_strided_plane(call, op_strided_scratch(call, type, &shape), true);
    return (struct axis){plane, type, model->outer, length, model->inner};
}

struct launch_shape axis_item_each(const struct axis *axis)
{
    return (struct launch_shape){.items = {axis->outer * axis->length * axis->inner},
                                 .group_size = {256}};
}

void axis_pick(struct op_call *call, const struct axis *source, const struct axis *indices,
               struct operand output)
{
    OP_LAUNCH(call, &cl_reduce_pick, axis_item_each(indices), op_read_only(source->plane),
              op_int(call, source->type), op_int(call, source->length), op_int(call, source->inner),
              op_read_only(indices->plane), op_int(call, indices->length), output);
}

static bool is_image(const struct op_call *call, int param)
{
    return call->args[param].meta.type == VX_TYPE_IMAGE;
}

static vx_enum element_type(const struct op_call *call, int param)
{
    vx_enum format = op_format(call, param);
    return is_image(call, param) ? format_find(format)->sample_type : format;
}

void axis_finish(struct op_call *call, const struct axis *totals, int shift, int divisor, int param)
{
    struct operand output =
        is_image(call, param) ? op_data(call, param) : op_tensor_begin(call, param);
    OP_LAUNCH(call, &cl_reduce_finish, axis_item_each(totals), op_read_only(totals->plane),
              op_int(call, totals->type), op_int(call, shift), op_int(call, divisor), output,
              op_int(call, element_type(call, param)));
    if (!is_image(call, param))
        op_tensor_end(call, param, output);
}

static vx_size greatest_index(vx_enum type)
{
    switch (type) {
    case VX_TYPE_INT8:
        return INT8_MAX;
    case VX_TYPE_UINT8:
        return UINT8_MAX;
    case VX_TYPE_INT16:
        return INT16_MAX;
    case VX_TYPE_UINT16:
        return UINT16_MAX;
    default:
        return INT32_MAX;
    }
}

vx_status axis_require_indices(struct op_call *call, int param, vx_enum usual, vx_size length)
{
    struct meta *meta = &call->args[param].meta;
    if (format_is_open(meta->format))
        meta->format = usual;

    vx_enum type = element_type(call, param);
    if (tensor_is_float(type))
        return op_reject(call, param, VX_ERROR_INVALID_TYPE,
                         "is %s, expected an integer type for indices", name_of(type).text);
    if (op_fixed_point(call, param) != 0)
        return op_reject(call, param, VX_ERROR_INVALID_TYPE,
                         "has fixed point position %d, expected 0 for indices",
                         op_fixed_point(call, param));
    if (length - 1 > greatest_index(type))
        return op_reject(call, param, format_fault(meta->type),
                         "is %s, which cannot hold index %zu; use a wider type",
                         name_of(meta->format).text, length - 1);
    return VX_SUCCESS;
}

static struct tensor_shape without_ones(const struct tensor_shape *shape)
{
    struct tensor_shape result = {0};
    for (vx_size i = 0; i < shape->rank; i++) {
        if (shape->dims[i] != 1)
            result.dims[result.rank++] = shape->dims[i];
    }
    return result;
}

vx_status axis_require_extents(struct op_call *call, int param, const struct tensor_shape *shape)
{
    struct tensor_shape found = without_ones(op_shape(call, param)), wanted = without_ones(shape);
    if (tensor_count(op_shape(call, param)) > 0 && memcmp(&found, &wanted, sizeof found) == 0)
        return VX_SUCCESS;
    return op_require_shape(call, param, shape);
}

int axis_from_onnx(int64_t axis, const struct tensor_shape *shape)
{
    int64_t dimension = axis < 0 ? -1 - axis : (int64_t)shape->rank - 1 - axis;
    return dimension >= 0 && dimension < (int64_t)shape->rank ? (int)dimension : -1;
}

vx_status axis_require_onnx(struct op_call *call, int param, int64_t axis,
                            const struct tensor_shape *shape)
{
    if (axis_from_onnx(axis, shape) >= 0)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_VALUE,
                     "names axis %d, expected -%zu to %zu for %s", (int)axis, shape->rank,
                     shape->rank - 1, tensor_shape_text(shape).text);
}
