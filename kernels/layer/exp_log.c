#include "common/examples.h"
#include "layer.h"

enum {
    INPUT,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    return layer_require(call, OUTPUT, INPUT, op_shape(call, INPUT));
}

static void expand(struct op_call *call)
{
    bool is_exp = call->op->id == RVX_KERNEL_TENSOR_EXP;
    struct tensor_cut cut = op_tensor_cut(call, op_shape(call, OUTPUT));
    for (int part = 0; part < cut.parts; part++) {
        struct operand v = op_tensor_read(call, INPUT, &cut, part);
        op_tensor_write(call, OUTPUT, &cut, part,
                        is_exp ? OP_FORMULA(call, "exp(v)", v) : OP_FORMULA(call, "log(v)", v));
    }
}

#define LN2 "where ln 2 = H + L and H = 0x1.62e4p-1"

const struct op op_tensor_exp = {
    .id = RVX_KERNEL_TENSOR_EXP,
    .name = AMD_LAYER("tensor_exp"),
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Raises e to the power of each element",
    .keywords = "exponential elementwise",
    .example = EXAMPLE_TENSOR "let powers = tensor_exp(a)\n"
                              "write powers powers.npy\n",
    .arithmetic = "e to the power x, within 1.03 ulp. In FLOAT32, n is x * log2(e) rounded to "
                  "nearest even and r = x - n * H - n * L, " LN2 ". The result is 2^n * (1 + (r + "
                  "r * r * P)), with P = 1/2! + r/3! + ... + r^5/7! by Horner's rule.",
    .params = {{TENSOR_IN("input", TENSOR_FLOATS)}, {TENSOR_OUT("output", TENSOR_FLOATS)}},
    .check = check,
    .expand = expand,
};

const struct op op_tensor_log = {
    .id = RVX_KERNEL_TENSOR_LOG,
    .name = AMD_LAYER("tensor_log"),
    .family = OP_TENSOR_ARITHMETIC,
    .summary = "Takes the natural logarithm of each element",
    .keywords = "ln elementwise",
    .example = EXAMPLE_TENSOR "let logarithms = tensor_log(a)\n"
                              "write logarithms logarithms.npy\n",
    .arithmetic =
        "The natural logarithm, within 0.96 ulp; -inf for 0, and NaN below it. In FLOAT32, "
        "x = 2^n * (1 + f) with 1 + f from sqrt(1/2) up to sqrt(2), s = f / (2 + f) and z "
        "= s * s. The result is n * H + (f - (s * (f - P) - n * L)), with P = 2z/3 + ... "
        "+ 2z^4/9 by Horner's rule, " LN2 ".",
    .params = {{TENSOR_IN("input", TENSOR_FLOATS)}, {TENSOR_OUT("output", TENSOR_FLOATS)}},
    .check = check,
    .expand = expand,
};
