#include "common/depths.h"
#include "common/examples.h"
#include "filter/square.h"
#include "op/entry.h"

enum {
    INPUT,
    OUTPUT
};

static void expand_erode(struct op_call *call)
{
    square_fold(call, FOLD_MIN, INPUT, 3, OUTPUT);
}

static void expand_dilate(struct op_call *call)
{
    square_fold(call, FOLD_MAX, INPUT, 3, OUTPUT);
}

const struct op op_erode3x3 = {
    .id = VX_KERNEL_ERODE_3x3,
    .name = "org.khronos.openvx.erode_3x3",
    .family = OP_MORPHOLOGY,
    .summary = "Shrinks bright areas by one pixel",
    .keywords = "morphology morphologyEx erosion open close minimum",
    .example = EXAMPLE_MASK "let thin = erode_3x3(squares)\n"
                            "write thin thin.png\n",
    .arithmetic =
        "The least pixel of the 3x3 window. -0 is less than 0, and a NaN in the window makes the "
        "result NaN.",
    .params = {{IMAGE_IN("input", ANY_PIXELS, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", ANY_PIXELS, VX_DF_IMAGE_U1)}},
    .radius = 1,
    .check = op_require_one_format,
    .is_per_channel = true,
    .expand = expand_erode,
};

const struct op op_dilate3x3 = {
    .id = VX_KERNEL_DILATE_3x3,
    .name = "org.khronos.openvx.dilate_3x3",
    .family = OP_MORPHOLOGY,
    .summary = "Grows bright areas by one pixel",
    .keywords = "morphology morphologyEx open close maximum",
    .example = EXAMPLE_MASK "let thick = dilate_3x3(squares)\n"
                            "write thick thick.png\n",
    .arithmetic =
        "The greatest pixel of the 3x3 window. -0 is less than 0, and a NaN in the window makes "
        "the result NaN.",
    .params = {{IMAGE_IN("input", ANY_PIXELS, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", ANY_PIXELS, VX_DF_IMAGE_U1)}},
    .radius = 1,
    .check = op_require_one_format,
    .is_per_channel = true,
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
