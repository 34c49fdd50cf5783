#include "common/examples.h"
#include "layer.h"
#include "tensor/binary.h"

enum {
    INPUT,
    TYPE,
    OUTPUT
};

static vx_enum type_from_onnx(int64_t number)
{
    static const vx_enum types[] = {
        [1] = VX_TYPE_FLOAT32, [2] = VX_TYPE_UINT8,    [3] = VX_TYPE_INT8,
        [4] = VX_TYPE_UINT16,  [5] = VX_TYPE_INT16,    [6] = VX_TYPE_INT32,
        [7] = VX_TYPE_INT64,   [10] = VX_TYPE_FLOAT16, [12] = VX_TYPE_UINT32,
    };
    return (uint64_t)number < ARRAY_COUNT(types) ? types[number] : VX_TYPE_INVALID;
}

static vx_status check(struct op_call *call)
{
    int64_t number = op_baked_int(call, TYPE);
    bool is_openvx = !format_is_open(op_format(call, OUTPUT)) && number == op_format(call, OUTPUT);
    vx_enum type = is_openvx ? op_format(call, OUTPUT) : type_from_onnx(number);
    if (type == VX_TYPE_INVALID)
        return op_reject(call, TYPE, VX_ERROR_INVALID_VALUE,
                         "is %lld, expected ONNX's number for a type: 1 FLOAT32, 2 UINT8, 3 INT8, "
                         "4 UINT16, 5 INT16, 6 INT32, 7 INT64, 10 FLOAT16 or 12 UINT32",
                         (long long)number);
    vx_status status = op_require_format(call, OUTPUT, type);
    return status == VX_SUCCESS ? op_require_shape(call, OUTPUT, op_shape(call, INPUT)) : status;
}

static struct operand cast(struct op_call *call, struct operand value)
{
    if (tensor_is_float(op_format(call, OUTPUT)))
        return op_convert(call, value, LANE_F32);
    if (!tensor_is_float(op_format(call, INPUT)))
        return value;
    struct operand digits = tensor_digits(op_format(call, OUTPUT));
    return OP_FORMULA(call, "_cut(value, digits)", value, digits);
}

static void expand(struct op_call *call)
{
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, OUTPUT));
    for (int part = 0; part < cut.parts; part++)
        op_tensor_write(call, OUTPUT, &cut, part,
                        cast(call, op_tensor_read(call, INPUT, &cut, part)));
}

const struct op op_cast_layer = {
    .id = RVX_KERNEL_CAST_LAYER,
    .name = AMD_LAYER("cast_layer"),
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Converts a tensor to another type, as ONNX's Cast does",
    .keywords = "astype dtype",
    .example = EXAMPLE_TENSOR "# In ONNX, 1 is FLOAT32, 6 is INT32 and 7 is INT64.\n"
                              "let integers = cast_layer(a, 6)\n"
                              "write integers integers.npy\n",
    .arithmetic =
        "The input as another type. `type` is ONNX's number for it; if the output is declared "
        "with its type, OpenVX's number will also do. Between integers the low bits are kept. A "
        "float is cut towards zero and saturated, and a NaN becomes 0. Results that are floats "
        "round to nearest even. A fixed point position plays no part.",
    .params = {{TENSOR_IN("input", TENSOR_TYPES)},
               {SCALAR_IN("type", VX_TYPE_INT32), .is_baked = true},
               {TENSOR_OUT("output", TENSOR_TYPES)}},
    .check = check,
    .expand = expand,
};
