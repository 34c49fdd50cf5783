#include "nn/nn.h"

#include <math.h>

#include "tensor/binary.h"

vx_status nn_require_rank(struct op_call *call, int param, vx_size least, vx_size most)
{
    const struct tensor_shape *shape = op_shape(call, param);
    if (shape->rank >= least && shape->rank <= most)
        return VX_SUCCESS;
    if (least == most)
        return op_reject(call, param, VX_ERROR_INVALID_DIMENSION, "is %s, expected %zu dimensions",
                         tensor_shape_text(shape).text, least);
    return op_reject(call, param, VX_ERROR_INVALID_DIMENSION,
                     "is %s, expected %zu to %zu dimensions", tensor_shape_text(shape).text, least,
                     most);
}

vx_status nn_require_room(struct op_call *call, int param, int64_t count)
{
    int size = op_format(call, INPUT) == VX_TYPE_INT16 ? sizeof(int64_t) : sizeof(int32_t);
    if (count < INT32_MAX && tensor_buffer_size(count, size) < INT32_MAX)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_NO_RESOURCES,
                     "is %s, for which the layer would need a buffer of 2 GiB or more",
                     tensor_shape_text(op_shape(call, param)).text);
}

vx_status nn_require_output(struct op_call *call, int param, const struct tensor_shape *shape)
{
    vx_status status = layer_require(call, param, INPUT, shape);
    if (status == VX_SUCCESS)
        status = nn_require_room(call, INPUT, tensor_count(op_shape(call, INPUT)));
    return status == VX_SUCCESS ? nn_require_room(call, param, tensor_count(op_shape(call, param)))
                                : status;
}

vx_status nn_require_exact(struct op_call *call, int param, int64_t terms)
{
    if (nn_has_floats(call) || terms <= MAX_INTEGER_TERMS)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_NOT_SUPPORTED,
                     "makes each result a sum of %lld integers, expected at most %d; use floats",
                     (long long)terms, MAX_INTEGER_TERMS);
}

struct strided nn_read_floats(struct op_call *call)
{
    struct strided v = op_strided(call, INPUT);
    if (v.type == VX_TYPE_FLOAT32)
        return v;
    struct operand step = op_float(call, ldexpf(1, -op_fixed_point(call, INPUT)));
    return MAP_TO(call, VX_TYPE_FLOAT32, "v, step: v * step", {.elements = v}, {.number = step});
}

void nn_write_floats(struct op_call *call, int param, struct strided floats)
{
    vx_enum type = op_format(call, param);
    if (type == VX_TYPE_FLOAT16) {
        floats = MAP_TO(call, type, "v: v", {.elements = floats});
    } else if (type != VX_TYPE_FLOAT32) {
        struct operand one = op_float(call, ldexpf(1, op_fixed_point(call, param)));
        floats =
            MAP_TO(call, type, "v, one, digits: _saturate(v * one, _least(digits), _most(digits))",
                   {.elements = floats}, {.number = one}, {.number = tensor_digits(type)});
    }
    op_tensor_move(call, param, floats);
}
