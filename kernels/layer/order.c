/* Which of two elements is the greater: tensor_min, tensor_max and tensor_compare. */
#include "layer.h"
#include "tensor/binary.h"

enum {
    INPUT1,
    INPUT2,
    OUTPUT,
    MODE
};

static vx_status check_extreme(struct op_call *call)
{
    return check_tensor_binary(call, OUTPUT);
}

static struct operand extreme(struct op_call *call, struct operand a, struct operand b)
{
    return call->op->id == RVX_KERNEL_TENSOR_MAX ? OP_FORMULA(call, "max(a, b)", a, b)
                                                 : OP_FORMULA(call, "min(a, b)", a, b);
}

static void expand_extreme(struct op_call *call)
{
    expand_tensor_binary(call, OUTPUT, extreme);
}

static vx_status check_compare(struct op_call *call)
{
    vx_status status = op_require_elements_of(call, INPUT2, INPUT1);
    return status == VX_SUCCESS ? op_require_broadcast(call, OUTPUT, INPUT1, INPUT2) : status;
}

static struct operand compare(struct op_call *call, struct operand a, struct operand b)
{
    struct operand mode = op_constant((int)op_baked_int(call, MODE));
    return OP_FORMULA(
        call, "mode == 5 ? a != b : mode == 4 ? a == b : _pick(mode, a < b, a > b, a <= b, a >= b)",
        a, b, mode);
}

static void expand_compare(struct op_call *call)
{
    expand_tensor_binary(call, OUTPUT, compare);
}

#define NUMBERS   TENSOR_FLOATS, TENSOR_INTEGERS
#define BROADCAST "The inputs have one type, and either repeats along its dimensions of 1."
#define EXTREME   "of two elements: NaN if either is, and input1 if they are equal. " BROADCAST

const struct op op_tensor_min = {
    .id = RVX_KERNEL_TENSOR_MIN,
    .name = AMD_LAYER("tensor_min"),
    .arithmetic = "The lesser " EXTREME,
    .params = {{TENSOR_IN("input1", NUMBERS)},
               {TENSOR_IN("input2", NUMBERS)},
               {TENSOR_OUT("output", NUMBERS)}},
    .check = check_extreme,
    .expand = expand_extreme,
};

const struct op op_tensor_max = {
    .id = RVX_KERNEL_TENSOR_MAX,
    .name = AMD_LAYER("tensor_max"),
    .arithmetic = "The greater " EXTREME,
    .params = {{TENSOR_IN("input1", NUMBERS)},
               {TENSOR_IN("input2", NUMBERS)},
               {TENSOR_OUT("output", NUMBERS)}},
    .check = check_extreme,
    .expand = expand_extreme,
};

const struct op op_tensor_compare = {
    .id = RVX_KERNEL_TENSOR_COMPARE,
    .name = AMD_LAYER("tensor_compare"),
    .arithmetic = "1 where input1 is less, greater, less or equal, greater or equal, equal or not "
                  "equal to input2, for modes 0 to 5, and otherwise 0. A NaN satisfies only mode "
                  "5. " BROADCAST,
    .params = {{TENSOR_IN("input1", NUMBERS)},
               {TENSOR_IN("input2", NUMBERS)},
               {TENSOR_OUT("output", TENSOR_INTEGERS)},
               {CHOICE_IN("mode", VX_TYPE_INT32, 0, 1, 2, 3, 4, 5)}},
    .check = check_compare,
    .expand = expand_compare,
};
