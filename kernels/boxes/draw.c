#include "base/arith.h"
#include "boxes/list.h"
#include "common/examples.h"
#include "op/entry.h"

enum {
    INPUT,
    BOXES,
    THICKNESS,
    OUTPUT
};

enum {
    USUAL_THICKNESS = 2,
    GPU_RUN = 8,
};

static vx_status check(struct op_call *call)
{
    vx_status status = box_list_check(call, BOXES);
    if (status == VX_SUCCESS)
        status = op_require_between(call, THICKNESS, 1, RVX_MAX_SIDE);
    return status == VX_SUCCESS ? op_require_one_format(call) : status;
}

static void expand(struct op_call *call)
{
    const struct meta *image = &call->args[INPUT].meta;
    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    int run = is_gpu ? GPU_RUN : (int)image->width;
    int thickness = op_has(call, THICKNESS) ? (int)op_baked_int(call, THICKNESS) : USUAL_THICKNESS;
    struct launch_shape shape =
        launch_by_rows((int)divide_up(image->width, run), (int)image->height, is_gpu ? 64 : 1);
    struct box_list list = box_list_read(call, BOXES);
    OP_LAUNCH(call, &cl_draw_boxes, shape, op_constant(format_find(image->format)->channel_count),
              op_data(call, OUTPUT), op_data(call, INPUT), BOX_LIST_OPERANDS(list),
              op_int(call, thickness), op_int(call, run));
}

#define DRAWN_FORMATS VX_DF_IMAGE_RGB, VX_DF_IMAGE_RGBA, VX_DF_IMAGE_U8

const struct op op_draw_boxes = {
    .id = RVX_KERNEL_DRAW_BOXES,
    .name = "org.runvx.draw_boxes",
    .family = OP_AROUND_NETWORKS,
    .summary = "Draws the outlines of boxes on an image",
    .keywords = "rectangle bounding overlay annotate visualize detection",
    .example = EXAMPLE_BOXES "let drawn = draw_boxes(photo, boxes, 3)\n"
                             "write drawn drawn.png\n",
    .arithmetic =
        "The input with the outline of each box, 2 pixels thick unless `thickness` says "
        "otherwise, with earlier boxes drawn over later ones. " BOX_LISTS
        " Edges are rounded to nearest even, and an outline lies inside them. A box that is "
        "inside out, or has a NaN, is not drawn. On U008 outlines are 255. In colour they are "
        "opaque, and the last digit of the label, from 0 to 9, chooses the RGB colour 00e040, "
        "ff4030, 30a0ff, ffd000, ff50e0, 00e0e0, ff8c00, a070ff, b0ff60 or ffffff; only a BOX "
        "has a label other than 0.",
    .params = {{IMAGE_IN("input", DRAWN_FORMATS)},
               {BOXES_IN("boxes")},
               {SCALAR_IN("thickness", VX_TYPE_INT32), .is_baked = true, .is_optional = true},
               {IMAGE_OUT("output", DRAWN_FORMATS)}},
    .check = check,
    .expand = expand,
};

vx_node rvxDrawBoxesNode(vx_graph graph, vx_image input, vx_reference boxes, vx_int32 thickness,
                         vx_image output)
{
    return ENTRY_NODE(graph, &op_draw_boxes, BY_OBJECT(input), BY_OBJECT(boxes),
                      BY_VALUE(VX_TYPE_INT32, thickness), BY_OBJECT(output));
}
