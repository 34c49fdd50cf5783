#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    CONVOLUTION,
    OUTPUT
};

static vx_status check(struct op_call *call)
{
    const struct meta *matrix = &call->args[CONVOLUTION].meta;
    op_shrink_valid(call, OUTPUT, matrix->width / 2, matrix->height / 2);
    return VX_SUCCESS;
}

static void expand(struct op_call *call)
{
    const struct meta *matrix = &call->args[CONVOLUTION].meta;
    struct operand a = op_bordered(call, op_input(call, INPUT)),
                   weights = op_data(call, CONVOLUTION);
    struct operand rx = op_constant((int)matrix->width / 2),
                   ry = op_constant((int)matrix->height / 2);
    struct operand total = OP_FORMULA(
        call, "sum(j = -ry..ry, i = -rx..rx, a[i, j] * weights[(ry - j) * (2 * rx + 1) + rx - i])",
        a, weights, rx, ry);

    /* The scale is always a power of two. */
    struct operand shift = op_int(call, __builtin_ctz(matrix->convolution.scale));
    if (op_format(call, OUTPUT) == VX_DF_IMAGE_U8)
        op_output(call, OUTPUT, OP_FORMULA(call, "u8(total >> (shift & 31))", total, shift));
    else
        op_output(call, OUTPUT,
                  OP_FORMULA(call, "s16(_shift_to_zero(total, shift & 31))", total, shift));
}

const struct op op_custom_convolution = {
    .id = VX_KERNEL_CUSTOM_CONVOLUTION,
    .name = "org.khronos.openvx.custom_convolution",
    .arithmetic = "The exact sum of the window times the matrix turned by 180 degrees, divided by "
                  "the scale, rounded towards zero and saturated.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)},
               {OBJECT_IN("convolution", VX_TYPE_CONVOLUTION, 0)},
               {IMAGE_OUT("output", VX_DF_IMAGE_S16, VX_DF_IMAGE_U8)}},
    .check = check,
    .expand = expand,
};

vx_node vxConvolveNode(vx_graph graph, vx_image input, vx_convolution conv, vx_image output)
{
    return ENTRY_NODE(graph, &op_custom_convolution, BY_OBJECT(input), BY_OBJECT(conv),
                      BY_OBJECT(output));
}

vx_status vxuConvolve(vx_context context, vx_image input, vx_convolution conv, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_custom_convolution, BY_OBJECT(input), BY_OBJECT(conv),
                           BY_OBJECT(output));
}
