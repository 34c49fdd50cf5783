#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT
};

static void expand(struct op_call *call)
{
    struct operand row = op_window(call, op_input(call, INPUT), 3, 1);
    struct operand least = op_column(call, OP_MAP(call, &cl_least_of_3, row), 3);
    struct operand middle = op_column(call, OP_MAP(call, &cl_middle_of_3, row), 3);
    struct operand greatest = op_column(call, OP_MAP(call, &cl_greatest_of_3, row), 3);
    op_output(call, OUTPUT, OP_MAP(call, &cl_median3x3, least, middle, greatest));
}

const struct op op_median3x3 = {
    .id = VX_KERNEL_MEDIAN_3x3,
    .name = "org.khronos.openvx.median_3x3",
    .arithmetic = "The fifth of the 3x3 window's nine pixels, in order of value.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)}},
    .radius = 1,
    .check = op_require_one_format,
    .expand = expand,
};

vx_node vxMedian3x3Node(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_median3x3, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuMedian3x3(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_median3x3, BY_OBJECT(input), BY_OBJECT(output));
}
