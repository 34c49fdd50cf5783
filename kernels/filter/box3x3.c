#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT
};

static void expand(struct op_call *call)
{
    struct operand a = op_bordered(call, op_input(call, INPUT));
    op_output(call, OUTPUT, OP_FORMULA(call, "sum(j = -1..1, i = -1..1, a[i, j]) // 9", a));
}

const struct op op_box3x3 = {
    .id = VX_KERNEL_BOX_3x3,
    .name = "org.khronos.openvx.box_3x3",
    .arithmetic = "The sum of the 3x3 window divided by 9, rounded down.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)}, {IMAGE_OUT("output", VX_DF_IMAGE_U8)}},
    .radius = 1,
    .expand = expand,
};

vx_node vxBox3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_box3x3, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuBox3x3(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_box3x3, BY_OBJECT(input), BY_OBJECT(output));
}
