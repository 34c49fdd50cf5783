/* Which of two elements is the greater: tensor_min, tensor_max and tensor_compare. */
#include "layer.h"
#include "tensor/binary.h"

enum {
    INPUT1,
    INPUT2,
    OUTPUT,
    MODE
};

/* As in order.cl. */
enum order {
    LESS = 1,
    EQUAL = 2,
    GREATER = 4,
    UNORDERED = 8,
};

struct by_lane {
    const struct cl_function *f32, *u32, *s32;
};

static struct operand apply(struct op_call *call, struct by_lane functions, struct operand a,
                            struct operand b, struct operand option)
{
    vx_enum type = op_format(call, INPUT1);
    if (tensor_is_float(type) || type == VX_TYPE_UINT32)
        return OP_MAP(call, type == VX_TYPE_UINT32 ? functions.u32 : functions.f32, a, b, option);
    return OP_MAP(call, functions.s32, op_convert(call, a, LANE_S32), op_convert(call, b, LANE_S32),
                  option);
}

static vx_status check_extreme(struct op_call *call)
{
    return check_tensor_binary(call, OUTPUT);
}

static struct operand extreme(struct op_call *call, struct operand a, struct operand b)
{
    struct by_lane functions = {&cl_layer_extreme_f32, &cl_layer_extreme_u32,
                                &cl_layer_extreme_s32};
    return apply(call, functions, a, b, op_constant(call->op->id == RVX_KERNEL_TENSOR_MAX));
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
    static const int accepted[] = {
        LESS, GREATER, LESS | EQUAL, GREATER | EQUAL, EQUAL, LESS | GREATER | UNORDERED,
    };
    struct by_lane functions = {&cl_layer_compare_f32, &cl_layer_compare_u32,
                                &cl_layer_compare_s32};
    return apply(call, functions, a, b, op_int(call, accepted[op_baked_int(call, MODE)]));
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
