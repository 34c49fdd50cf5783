#include "op/entry.h"
#include "op/expand.h"

enum {
    IN1,
    IN2,
    POLICY,
    OUT
};

#define PARAMS                                                                         \
    {                                                                                  \
        {IMAGE_IN("in1", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)},                            \
            {IMAGE_IN("in2", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)}, {POLICY_IN("policy")}, \
        {                                                                              \
            IMAGE_OUT("out", VX_DF_IMAGE_S16, VX_DF_IMAGE_U8)                          \
        }                                                                              \
    }

struct variants {
    const struct cl_function *exact;         /* for an S16 result that cannot overflow */
    const struct cl_function *limited[2][2]; /* by whether the output is S16, and saturates */
};

static bool has_s16_input(const struct op_call *call)
{
    return op_format(call, IN1) == VX_DF_IMAGE_S16 || op_format(call, IN2) == VX_DF_IMAGE_S16;
}

static vx_status check(struct op_call *call)
{
    return has_s16_input(call) ? op_require_format(call, OUT, VX_DF_IMAGE_S16) : VX_SUCCESS;
}

static void expand(struct op_call *call, struct variants functions)
{
    bool is_wide = op_format(call, OUT) == VX_DF_IMAGE_S16;
    enum lane lane = is_wide ? LANE_S16 : LANE_U8;
    struct operand a = op_convert(call, op_input(call, IN1), lane);
    struct operand b = op_convert(call, op_input(call, IN2), lane);

    int bound = op_bound(a) + op_bound(b);
    if (is_wide && bound <= INT16_MAX) {
        op_output(call, OUT, op_bounded(OP_MAP(call, functions.exact, a, b), bound));
        return;
    }
    bool saturates = op_baked_int(call, POLICY) == VX_CONVERT_POLICY_SATURATE;
    op_output(call, OUT, OP_MAP(call, functions.limited[is_wide][saturates], a, b));
}

static void expand_add(struct op_call *call)
{
    expand(call, (struct variants){&cl_add_s16_exact,
                                   {{&cl_add_u8_wrap, &cl_add_u8_saturate},
                                    {&cl_add_s16_wrap, &cl_add_s16_saturate}}});
}

static void expand_subtract(struct op_call *call)
{
    expand(call, (struct variants){&cl_subtract_s16_exact,
                                   {{&cl_subtract_u8_wrap, &cl_subtract_u8_saturate},
                                    {&cl_subtract_s16_wrap, &cl_subtract_s16_saturate}}});
}

const struct op op_add = {
    .id = VX_KERNEL_ADD,
    .name = "org.khronos.openvx.add",
    .arithmetic = "in1 + in2, wrapped or saturated to the output's format, which can be U008 "
                  "only if both inputs are.",
    .params = PARAMS,
    .check = check,
    .expand = expand_add,
};

const struct op op_subtract = {
    .id = VX_KERNEL_SUBTRACT,
    .name = "org.khronos.openvx.subtract",
    .arithmetic = "in1 - in2, wrapped or saturated to the output's format, which can be U008 "
                  "only if both inputs are.",
    .params = PARAMS,
    .check = check,
    .expand = expand_subtract,
};

vx_node vxAddNode(vx_graph graph, vx_image in1, vx_image in2, vx_enum policy, vx_image out)
{
    return ENTRY_NODE(graph, &op_add, BY_OBJECT(in1), BY_OBJECT(in2),
                      BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(out));
}

vx_status vxuAdd(vx_context context, vx_image in1, vx_image in2, vx_enum policy, vx_image out)
{
    return ENTRY_IMMEDIATE(context, &op_add, BY_OBJECT(in1), BY_OBJECT(in2),
                           BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(out));
}

vx_node vxSubtractNode(vx_graph graph, vx_image in1, vx_image in2, vx_enum policy, vx_image out)
{
    return ENTRY_NODE(graph, &op_subtract, BY_OBJECT(in1), BY_OBJECT(in2),
                      BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(out));
}

vx_status vxuSubtract(vx_context context, vx_image in1, vx_image in2, vx_enum policy, vx_image out)
{
    return ENTRY_IMMEDIATE(context, &op_subtract, BY_OBJECT(in1), BY_OBJECT(in2),
                           BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(out));
}
