#include "common/depths.h"
#include "common/examples.h"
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
    const struct format *input = format_of(call, INPUT);
    return require_channels_of(call, OUTPUT, INPUT,
                               input->code == VX_DF_IMAGE_U8 ? VX_TYPE_INT16 : input->sample_type);
}

static void expand(struct op_call *call)
{
    const struct meta *matrix = &call->args[CONVOLUTION].meta;
    struct operand a = op_bordered(call, op_input(call, INPUT)),
                   weights = op_data(call, CONVOLUTION);
    struct operand rx = op_constant((int)matrix->width / 2),
                   ry = op_constant((int)matrix->height / 2);

    /* The scale is always a power of two. */
    struct operand shift = op_int(call, __builtin_ctz(matrix->convolution.scale));
    struct operand top = op_top(call, OUTPUT);
    op_output(call, OUTPUT,
              OP_FORMULA(call,
                         "let total = sum(j = -ry..ry, i = -rx..rx,\n"
                         "                a[i, j] * weights[(ry - j) * (2 * rx + 1) + rx - i])\n"
                         "return _sample_of(_scaled_down(total, shift & 31, top), top)",
                         a, weights, rx, ry, shift, top));
}

const struct op op_custom_convolution = {
    .id = VX_KERNEL_CUSTOM_CONVOLUTION,
    .name = "org.khronos.openvx.custom_convolution",
    .family = OP_FILTERS,
    .summary = "Convolves an image with your own integer weights",
    .keywords = "conv filter2D sepFilter2D convolve sharpen emboss laplacian scharr",
    .example = EXAMPLE_GREY "data weights = convolution:3,3:init,{0;-1;0;-1;5;-1;0;-1;0}\n"
                            "data sharp = image:320,240,U008\n"
                            "let sharp = custom_convolution(photo, weights)\n"
                            "write sharp sharp.png\n",
    .arithmetic =
        "The exact sum of the window times the matrix turned by 180 degrees, divided by the "
        "scale, rounded towards zero and saturated. The output may have any depth. If the output "
        "is of floats, that sum is rounded to a float and then divided. If the input is of "
        "floats, the products are added in raster order of the window, and an integer result is "
        "rounded to nearest even.",
    .params = {{IMAGE_IN("input", ANY_PIXELS)},
               {OBJECT_IN("convolution", VX_TYPE_CONVOLUTION, 0)},
               {IMAGE_OUT("output", ANY_PIXELS)}},
    .check = check,
    .is_per_channel = true,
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
