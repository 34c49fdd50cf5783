#include "binary.h"

static void lift_to_channels(struct tensor_shape *shape)
{
    *shape = (struct tensor_shape){.rank = 4, .dims = {1, 1, shape->dims[0], shape->dims[1], 1, 1}};
}

/* Beside floats of {W,H,C,N}, AMD's kernels take {C,1} as a number for each channel. */
static void read_as_amd_does(struct op_call *call)
{
    const struct tensor_shape *a = op_shape(call, 0), *b = op_shape(call, 1);
    if (tensor_is_float(op_format(call, 0)) && a->rank == 4 && b->rank == 2 &&
        b->dims[0] == a->dims[2] && b->dims[1] == 1) {
        lift_to_channels(&call->args[1].meta.tensor.shape);
        lift_to_channels(&call->args[1].whole);
    }
}

vx_status check_tensor_binary(struct op_call *call, int output)
{
    read_as_amd_does(call);
    vx_status status = op_require_elements_of(call, 1, 0);
    if (status == VX_SUCCESS)
        status = op_require_elements_of(call, output, 0);
    return status == VX_SUCCESS ? op_require_broadcast(call, output, 0, 1) : status;
}

void expand_tensor_binary(struct op_call *call, int output, tensor_combiner *combine)
{
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, output));
    for (int part = 0; part < cut.parts; part++) {
        struct operand a = op_tensor_read(call, 0, &cut, part);
        struct operand b = op_tensor_read(call, 1, &cut, part);
        op_tensor_write(call, output, &cut, part, combine(call, a, b));
    }
}

struct operand tensor_digits(vx_enum type)
{
    bool is_unsigned = type == VX_TYPE_UINT8 || type == VX_TYPE_UINT16 || type == VX_TYPE_UINT32;
    return op_constant(8 * tensor_element_size(type) - !is_unsigned);
}

struct operand tensor_saturate(struct op_call *call, struct operand value, vx_enum type)
{
    struct operand digits = tensor_digits(type);
    return OP_FORMULA(call, "clamp(value, _least(digits), _most(digits))", value, digits);
}
