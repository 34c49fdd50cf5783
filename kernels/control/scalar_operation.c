#include "base/names.h"
#include "control/number_kinds.h"
#include "op/check.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    OPERATION,
    A,
    B,
    OUTPUT
};

#define SCALAR_TYPES                                                                         \
    VX_TYPE_BOOL, VX_TYPE_INT8, VX_TYPE_UINT8, VX_TYPE_INT16, VX_TYPE_UINT16, VX_TYPE_INT32, \
        VX_TYPE_UINT32, VX_TYPE_SIZE, VX_TYPE_FLOAT32

static enum number_kind kind_of(const struct op_call *call, int param)
{
    switch (op_format(call, param)) {
    case VX_TYPE_BOOL:
        return NUMBER_BOOL;
    case VX_TYPE_FLOAT32:
        return NUMBER_FLOAT;
    case VX_TYPE_INT8:
    case VX_TYPE_INT16:
    case VX_TYPE_INT32:
        return NUMBER_SIGNED;
    default:
        return NUMBER_UNSIGNED;
    }
}

static vx_status check_type(struct op_call *call, int param, vx_enum operation)
{
    vx_enum last_on_bools = param == OUTPUT ? VX_SCALAR_OP_GREATEREQ : VX_SCALAR_OP_NAND;
    if (operation <= last_on_bools)
        return op_require_format(call, param, VX_TYPE_BOOL);

    struct meta *meta = &call->args[param].meta;
    if (format_is_open(meta->format))
        meta->format = op_format(call, kind_of(call, B) == NUMBER_FLOAT ? B : A);
    bool needs_integer = operation == VX_SCALAR_OP_MODULUS && param != OUTPUT;
    if (meta->format == VX_TYPE_BOOL || (needs_integer && meta->format == VX_TYPE_FLOAT32))
        return op_reject(call, param, VX_ERROR_INVALID_TYPE, "is %s, expected %s",
                         name_of(meta->format).text, needs_integer ? "an integer" : "a number");
    return VX_SUCCESS;
}

static vx_status check(struct op_call *call)
{
    vx_enum operation = op_baked_int(call, OPERATION);
    if (operation < VX_SCALAR_OP_AND || operation > VX_SCALAR_OP_MAX)
        return op_reject(call, OPERATION, VX_ERROR_INVALID_VALUE,
                         "is %s, expected a scalar operation such as SCALAR_OP_ADD",
                         name_of(operation).text);
    vx_status status = VX_SUCCESS;
    for (int param = A; param <= OUTPUT && status == VX_SUCCESS; param++)
        status = check_type(call, param, operation);
    return status;
}

/* Three operands: the scalar, its kind and its size. */
#define NUMBER(call, param)                                   \
    op_data(call, param), op_int(call, kind_of(call, param)), \
        op_int(call, (call)->args[param].meta.item_size)

static void expand(struct op_call *call)
{
    struct operand operation = op_int(call, op_baked_int(call, OPERATION) - VX_SCALAR_OP_AND);
    OP_LAUNCH(call, &cl_scalar_operation, ONE_WORK_ITEM, operation, NUMBER(call, A),
              NUMBER(call, B), NUMBER(call, OUTPUT));
}

const struct op op_scalar_operation = {
    .id = VX_KERNEL_SCALAR_OPERATION,
    .name = "org.khronos.openvx.scalar_operation",
    .family = OP_CONTROL,
    .summary = "Does arithmetic, logic or a comparison on two numbers",
    .keywords = "compare divide modulus",
    .example = "data a = scalar:INT32,17\n"
               "data b = scalar:INT32,5\n"
               "let remainder = scalar_operation(SCALAR_OP_MODULUS, a, b)\n"
               "expect remainder == 2\n",
    .arithmetic =
        "Logic takes BOOLs, and the rest numbers. Comparisons, MIN, MAX and arithmetic on "
        "integers are exact; other arithmetic is in FLOAT32. Integers divide towards zero, and by "
        "0 give 0. MIN or MAX with a NaN is NaN. In an integer output an integer result wraps, "
        "and a float is cut towards zero and saturates, NaN to 0. An output with no type is "
        "FLOAT32 if b is, and otherwise like a.",
    .params = {{SCALAR_IN("operation", VX_TYPE_ENUM), .is_baked = true},
               {SCALAR_IN("a", SCALAR_TYPES)},
               {SCALAR_IN("b", SCALAR_TYPES)},
               {SCALAR_OUT("output", SCALAR_TYPES)}},
    .check = check,
    .expand = expand,
};

vx_node vxScalarOperationNode(vx_graph graph, vx_enum operation, vx_scalar a, vx_scalar b,
                              vx_scalar output)
{
    return ENTRY_NODE(graph, &op_scalar_operation, BY_VALUE(VX_TYPE_ENUM, operation), BY_OBJECT(a),
                      BY_OBJECT(b), BY_OBJECT(output));
}
