#include "op/tensor.h"

#include <stdio.h>

#include "base/arith.h"

int tensor_element_size(vx_enum type)
{
    switch (type) {
    case VX_TYPE_UINT8:
    case VX_TYPE_INT8:
        return 1;
    case VX_TYPE_UINT16:
    case VX_TYPE_INT16:
    case VX_TYPE_FLOAT16:
        return 2;
    case VX_TYPE_UINT32:
    case VX_TYPE_INT32:
    case VX_TYPE_FLOAT32:
        return 4;
    case VX_TYPE_INT64:
        return 8;
    default:
        return 0;
    }
}

int64_t tensor_count(const struct tensor_shape *shape)
{
    int64_t count = shape->rank > 0;
    for (size_t i = 0; i < shape->rank && i < TENSOR_MAX_DIMS; i++) {
        int64_t extent = shape->dims[i] < INT32_MAX ? shape->dims[i] : INT32_MAX;
        count = min_of(count * extent, (int64_t)1 << 32);
    }
    return count;
}

int64_t tensor_buffer_size(int64_t count, int element_size)
{
    /* A view's last row can begin anywhere. */
    int64_t spare = count > TENSOR_ROW ? TENSOR_ROW : 0;
    return (count + spare) * element_size + 2 * (int64_t)PLANE_MARGIN;
}

struct shape_text tensor_shape_text(const struct tensor_shape *shape)
{
    struct shape_text result = {"{"};
    size_t length = 1;
    for (size_t i = 0; i < shape->rank && i < TENSOR_MAX_DIMS; i++)
        length += snprintf(result.text + length, sizeof result.text - length, "%s%zu", i ? "," : "",
                           shape->dims[i]);
    result.text[length] = '}';
    return result;
}

struct tensor_shape tensor_shape_of(const struct strided *elements)
{
    struct tensor_shape shape = {.rank = TENSOR_MAX_DIMS};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++)
        shape.dims[i] = elements->dims[i];
    return shape;
}

bool tensor_shape_complete(struct tensor_shape *shape, const struct tensor_shape *wanted)
{
    if (wanted->rank == 0)
        return true;
    if (shape->rank == 0)
        *shape = (struct tensor_shape){.rank = wanted->rank};

    bool is_same = true;
    for (size_t i = 0; i < TENSOR_MAX_DIMS; i++) {
        vx_size extent = i < wanted->rank ? wanted->dims[i] : 1;
        if (shape->dims[i] == 0)
            shape->dims[i] = extent;
        is_same &= shape->dims[i] == extent || extent == 0;
    }
    return is_same;
}

vx_status op_require_shape(struct op_call *call, int param, const struct tensor_shape *shape)
{
    struct tensor_shape *found = &call->args[param].meta.tensor.shape;
    if (!op_has(call, param) || tensor_shape_complete(found, shape))
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_DIMENSION, "is %s, expected %s",
                     tensor_shape_text(found).text, tensor_shape_text(shape).text);
}

vx_status op_require_elements_of(struct op_call *call, int param, int model)
{
    if (!op_has(call, param))
        return VX_SUCCESS;
    if (format_is_open(op_format(call, param)))
        call->args[param].meta.tensor.fixed_point = call->args[model].meta.tensor.fixed_point;
    vx_status status = op_require_format(call, param, op_format(call, model));
    if (status != VX_SUCCESS || op_fixed_point(call, param) == op_fixed_point(call, model))
        return status;
    return op_reject(
        call, param, VX_ERROR_INVALID_TYPE, "has fixed point position %d, expected %d like %s",
        op_fixed_point(call, param), op_fixed_point(call, model), call->op->params[model].name);
}

vx_status op_require_broadcast(struct op_call *call, int param, int first, int second)
{
    const struct tensor_shape *a = op_shape(call, first), *b = op_shape(call, second);
    struct tensor_shape both = {.rank = max_of(a->rank, b->rank)};
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        if (a->dims[i] != b->dims[i] && a->dims[i] != 1 && b->dims[i] != 1)
            return op_reject(call, second, VX_ERROR_INVALID_DIMENSION,
                             "is %s, expected %s like %s, or 1 where they differ",
                             tensor_shape_text(b).text, tensor_shape_text(a).text,
                             call->op->params[first].name);
        both.dims[i] = max_of(a->dims[i], b->dims[i]);
    }
    return op_require_shape(call, param, &both);
}
