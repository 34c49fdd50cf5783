#include <math.h>

#include "binary.h"
#include "common/examples.h"
#include "op/entry.h"

enum {
    INPUT,
    POLICY,
    NORM,
    OFFSET,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    if (format_is_open(op_format(call, OUTPUT)))
        return op_reject(call, OUTPUT, VX_ERROR_INVALID_TYPE,
                         "has no element type to convert to; declare one");
    return op_require_shape(call, OUTPUT, op_shape(call, INPUT));
}

/* The low 32 bits of the whole part. From 2^56 on they are all 0, as for an infinity or a NaN. */
static struct operand cut_and_wrap(struct op_call *call, struct operand v)
{
    return OP_FORMULA(call,
                      "let size = abs(v) < 0x1p56 ? abs(v) : 0\n"
                      "let low = size - floor(size * 0x1p-32) * 0x1p32\n"
                      "let bits = _whole(floor(_bound(low, 0, 0x1.fffffep31)))\n"
                      "return wrap_u32(v < 0 ? -bits : bits)",
                      v);
}

static struct operand convert(struct op_call *call, struct operand v)
{
    struct operand step = op_float(call, ldexpf(1, -op_fixed_point(call, INPUT)));
    struct operand one = op_float(call, ldexpf(1, op_fixed_point(call, OUTPUT)));
    struct operand offset = op_scalar(call, OFFSET), norm = op_scalar(call, NORM);
    v = OP_FORMULA(call, "(v * step - offset) / norm * one", v, step, offset, norm, one);
    if (tensor_is_float(op_format(call, OUTPUT)))
        return v;
    if (op_baked_int(call, POLICY) == VX_CONVERT_POLICY_WRAP)
        return cut_and_wrap(call, v);
    struct operand digits = tensor_digits(op_format(call, OUTPUT));
    return OP_FORMULA(call, "_cut(v, digits)", v, digits);
}

static void expand(struct op_call *call)
{
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, OUTPUT));
    for (int part = 0; part < cut.parts; part++)
        op_tensor_write(call, OUTPUT, &cut, part,
                        convert(call, op_tensor_read(call, INPUT, &cut, part)));
}

const struct op op_tensor_convert_depth = {
    .id = VX_KERNEL_TENSOR_CONVERT_DEPTH,
    .name = "org.khronos.openvx.tensor_convert_depth",
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Converts a tensor to another type, with an offset and a divisor",
    .keywords = "quantize dequantize cast normalize",
    .example = EXAMPLE_TENSOR "data bytes = tensor:2,{3,2},UINT8,0\n"
                              "# (a - 1) / 0.125\n"
                              "let bytes = tensor_convert_depth(a, SATURATE, 0.125, 1.0)\n"
                              "write bytes bytes.npy\n",
    .arithmetic = "(input - offset) / norm in FLOAT32, where fixed point stands for its value. An "
                  "integer or fixed-point output is cut towards zero, and then wrapped or "
                  "saturated. A NaN becomes 0, and so does an infinity that is wrapped.",
    .params = {{TENSOR_IN("input", TENSOR_FLOATS, TENSOR_INTEGERS)},
               {POLICY_IN("policy")},
               {SCALAR_IN("norm", VX_TYPE_FLOAT32)},
               {SCALAR_IN("offset", VX_TYPE_FLOAT32)},
               {TENSOR_OUT("output", TENSOR_FLOATS, TENSOR_INTEGERS)}},
    .check = check,
    .expand = expand,
};

vx_node vxTensorConvertDepthNode(vx_graph graph, vx_tensor input, vx_enum policy, vx_scalar norm,
                                 vx_scalar offset, vx_tensor output)
{
    return ENTRY_NODE(graph, &op_tensor_convert_depth, BY_OBJECT(input),
                      BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(norm), BY_OBJECT(offset),
                      BY_OBJECT(output));
}

vx_status vxuTensorConvertDepth(vx_context context, vx_tensor input, vx_enum policy, vx_scalar norm,
                                vx_scalar offset, vx_tensor output)
{
    return ENTRY_IMMEDIATE(context, &op_tensor_convert_depth, BY_OBJECT(input),
                           BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(norm), BY_OBJECT(offset),
                           BY_OBJECT(output));
}
