#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT
};

static void expand_erode(struct op_call *call)
{
    struct operand a = op_bordered(call, op_input(call, INPUT));
    op_output(
        call, OUTPUT,
        OP_FORMULA(call, "min(j = -1..1, _with_border_of(a, min(i = -1..1, a[i, 0]))[0, j])", a));
}

static void expand_dilate(struct op_call *call)
{
    struct operand a = op_bordered(call, op_input(call, INPUT));
    op_output(
        call, OUTPUT,
        OP_FORMULA(call, "max(j = -1..1, _with_border_of(a, max(i = -1..1, a[i, 0]))[0, j])", a));
}

const struct op op_erode3x3 = {
    .id = VX_KERNEL_ERODE_3x3,
    .name = "org.khronos.openvx.erode_3x3",
    .arithmetic = "The least pixel of the 3x3 window.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)}},
    .radius = 1,
    .check = op_require_one_format,
    .expand = expand_erode,
};

const struct op op_dilate3x3 = {
    .id = VX_KERNEL_DILATE_3x3,
    .name = "org.khronos.openvx.dilate_3x3",
    .arithmetic = "The greatest pixel of the 3x3 window.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)}},
    .radius = 1,
    .check = op_require_one_format,
    .expand = expand_dilate,
};

vx_node vxErode3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_erode3x3, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuErode3x3(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_erode3x3, BY_OBJECT(input), BY_OBJECT(output));
}

vx_node vxDilate3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_dilate3x3, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuDilate3x3(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_dilate3x3, BY_OBJECT(input), BY_OBJECT(output));
}
