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

static struct operand convert(struct op_call *call, struct operand v)
{
    vx_enum from = op_format(call, INPUT), to = op_format(call, OUTPUT);
    if (to == VX_DF_IMAGE_U1)
        return OP_FORMULA(call, "v ? 255 : 0", v);
    if (from == VX_DF_IMAGE_U1)
        return to == VX_DF_IMAGE_U8 ? v : OP_FORMULA(call, "v ? -1 : 0", v);

    struct operand shift = op_scalar(call, SHIFT), fit = op_overflow(call, POLICY, OUTPUT);
    if (to == VX_DF_IMAGE_S16)
        return OP_FORMULA(call, "wrap_s16(v << clamp(shift, 0, 15))", v, shift);
    return OP_FORMULA(call, "_fit(v >> clamp(shift, 0, 15), fit)", v, shift, fit);
}

static void expand(struct op_call *call)
{
    op_output(call, OUTPUT, convert(call, op_input(call, INPUT)));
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
