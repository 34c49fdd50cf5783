#include "base/names.h"
#include "op/check.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT,
    POLICY,
    SHIFT
};

static vx_status check(struct op_call *call)
{
    vx_enum from = op_format(call, INPUT), to = op_format(call, OUTPUT);
    if (format_is_open(to) && from == VX_DF_IMAGE_U8)
        return op_require_format(call, OUTPUT, VX_DF_IMAGE_S16);
    if (to == from)
        return op_reject(call, OUTPUT, VX_ERROR_INVALID_FORMAT,
                         "is %s, like the input; expected another depth", name_of(to).text);
    return VX_SUCCESS;
}

static const struct cl_function *choose_function(const struct op_call *call)
{
    vx_enum from = op_format(call, INPUT), to = op_format(call, OUTPUT);
    bool saturates = op_baked_int(call, POLICY) == VX_CONVERT_POLICY_SATURATE;
    if (to == VX_DF_IMAGE_U1)
        return from == VX_DF_IMAGE_U8 ? &cl_depth_u8_to_bit : &cl_depth_s16_to_bit;
    if (to == VX_DF_IMAGE_S16)
        return from == VX_DF_IMAGE_U8 ? &cl_depth_up : &cl_depth_bit_to_s16;
    return saturates ? &cl_depth_down_saturate : &cl_depth_down_wrap;
}

static void expand(struct op_call *call)
{
    struct operand value = op_input(call, INPUT);
    if (op_format(call, INPUT) != VX_DF_IMAGE_U1 || op_format(call, OUTPUT) != VX_DF_IMAGE_U8)
        value = OP_MAP(call, choose_function(call), value, op_scalar(call, SHIFT));
    op_output(call, OUTPUT, value);
}

const struct op op_convertdepth = {
    .id = VX_KERNEL_CONVERTDEPTH,
    .name = "org.khronos.openvx.convertdepth",
    .arithmetic = "U008 to S016 is input << shift. S016 to U008 is input >> shift, wrapped or "
                  "saturated. The shift is clamped to 0..15. To U001, any value but 0 gives 1; "
                  "from U001, 1 gives 255 or -1; neither uses the shift or the policy.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, VX_DF_IMAGE_U1)},
               {POLICY_IN("policy")},
               {SCALAR_IN("shift", VX_TYPE_INT32)}},
    .check = check,
    .expand = expand,
};

vx_node vxConvertDepthNode(vx_graph graph, vx_image input, vx_image output, vx_enum policy,
                           vx_scalar shift)
{
    return ENTRY_NODE(graph, &op_convertdepth, BY_OBJECT(input), BY_OBJECT(output),
                      BY_VALUE(VX_TYPE_ENUM, policy), BY_OBJECT(shift));
}

vx_status vxuConvertDepth(vx_context context, vx_image input, vx_image output, vx_enum policy,
                          vx_int32 shift)
{
    return ENTRY_IMMEDIATE(context, &op_convertdepth, BY_OBJECT(input), BY_OBJECT(output),
                           BY_VALUE(VX_TYPE_ENUM, policy), BY_VALUE(VX_TYPE_INT32, shift));
}
