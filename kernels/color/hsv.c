#include "color/conversion.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT
};

static void expand(struct op_call *call)
{
    const struct op_arg *input = &call->args[INPUT];
    struct operand r = op_read(call, input, 0), g = op_read(call, input, 1);
    struct operand b = op_read(call, input, 2), top = op_top(call, INPUT);
    const struct operand channels[] = {
        OP_FORMULA(call, "_hue(r, g, b, top)", r, g, b, top),
        OP_FORMULA(call, "_saturation(r, g, b, top)", r, g, b, top),
        OP_FORMULA(call, "_value(r, g, b)", r, g, b),
    };
    op_write(call, &call->args[OUTPUT], channels);
}

const struct op op_hsv = {
    .id = RVX_KERNEL_HSV,
    .name = "org.runvx.hsv",
    .arithmetic =
        "Hue, saturation and value, in the places of R, G and B. The value V is the greatest "
        "channel, never -0, and C is V less the least. Saturation is C * white / V, or 0 unless V "
        "is positive; white is 255, 65535 or 1. Hue is n * turn / (6 C), or 0 if C is; a turn is "
        "256, 65536 or 360, and n is G - B (plus 6 C if that is negative) if R is V, B - R + 2 C "
        "if G is, and else R - G + 4 C. Products and quotients are floats, and an integer result "
        "is rounded to nearest even. A whole turn becomes 0. A NaN makes all three NaN.",
    .params = {{IMAGE_IN("input", RGB_FORMATS)}, {IMAGE_OUT("output", RGB_FORMATS)}},
    .check = op_require_one_format,
    .expand = expand,
};

vx_node rvxHsvNode(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_hsv, BY_OBJECT(input), BY_OBJECT(output));
}
