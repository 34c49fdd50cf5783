#include "common/depths.h"
#include "common/examples.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT_X,
    OUTPUT_Y
};

static vx_status check_gradient(struct op_call *call, int output)
{
    const struct format *input = format_of(call, INPUT);
    if (input->code == VX_DF_IMAGE_U8)
        return op_format(call, output) == RVX_DF_IMAGE_F32
                   ? VX_SUCCESS
                   : op_require_format(call, output, VX_DF_IMAGE_S16);
    return op_require_format(call, output,
                             (vx_enum)format_with(VX_TYPE_FLOAT32, input->channel_count));
}

static vx_status check(struct op_call *call)
{
    vx_status status = check_gradient(call, OUTPUT_X);
    return status == VX_SUCCESS ? check_gradient(call, OUTPUT_Y) : status;
}

static void expand(struct op_call *call)
{
    struct operand a = op_bordered(call, op_input(call, INPUT));
    if (op_has(call, OUTPUT_X))
        op_output(call, OUTPUT_X,
                  OP_FORMULA(call, "sum(j = -1..1, (2 - abs(j)) * (a[1, j] - a[-1, j]))", a));
    if (op_has(call, OUTPUT_Y))
        op_output(call, OUTPUT_Y,
                  OP_FORMULA(call, "sum(i = -1..1, (2 - abs(i)) * (a[i, 1] - a[i, -1]))", a));
}

const struct op op_sobel3x3 = {
    .id = VX_KERNEL_SOBEL_3x3,
    .name = "org.khronos.openvx.sobel_3x3",
    .family = OP_EDGES,
    .summary = "Gives the horizontal and vertical gradients of an image",
    .keywords = "edge derivative spatialGradient detection filter",
    .example = EXAMPLE_GREY "let gx, gy = sobel_3x3(photo)\n"
                            "let edges = u8((abs(gx) + abs(gy)) // 4)\n"
                            "write edges edges.png\n",
    .arithmetic =
        "The 3x3 window weighted -1 0 1 along the gradient, to the right or downwards, and 1 2 1 "
        "across it. For floats, the three differences are weighted and then added. U008 gives "
        "S016 or F032, and every other format gives floats.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U16, VX_DF_IMAGE_S16, VX_DF_IMAGE_RGB,
                         RVX_DF_IMAGE_RGB48, FLOAT_PIXELS)},
               {IMAGE_OUT("output_x", VX_DF_IMAGE_S16, FLOAT_PIXELS), .is_optional = true},
               {IMAGE_OUT("output_y", VX_DF_IMAGE_S16, FLOAT_PIXELS), .is_optional = true}},
    .radius = 1,
    .check = check,
    .is_per_channel = true,
    .expand = expand,
};

vx_node vxSobel3x3Node(vx_graph graph, vx_image input, vx_image output_x, vx_image output_y)
{
    return ENTRY_NODE(graph, &op_sobel3x3, BY_OBJECT(input), BY_OBJECT(output_x),
                      BY_OBJECT(output_y));
}

vx_status vxuSobel3x3(vx_context context, vx_image input, vx_image output_x, vx_image output_y)
{
    return ENTRY_IMMEDIATE(context, &op_sobel3x3, BY_OBJECT(input), BY_OBJECT(output_x),
                           BY_OBJECT(output_y));
}
