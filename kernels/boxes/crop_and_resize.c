#include "boxes/list.h"
#include "common/examples.h"
#include "op/entry.h"

enum {
    INPUT,
    BOXES,
    WIDTH,
    HEIGHT,
    OUTPUT
};

enum {
    TABLE_COLUMNS = 5 /* as in edges.cl */
};

static int channels_of_input(const struct op_call *call)
{
    return format_find(op_format(call, INPUT))->channel_count;
}

static vx_status check(struct op_call *call)
{
    vx_status status = box_list_check(call, BOXES);
    for (int param = WIDTH; param <= HEIGHT && status == VX_SUCCESS; param++)
        status = op_require_between(call, param, 1, RVX_MAX_SIDE);
    if (status != VX_SUCCESS)
        return status;

    int64_t height = op_baked_int(call, HEIGHT), room = box_list_room(call, BOXES);
    if (height * room > RVX_MAX_SIDE)
        return op_reject(call, BOXES, VX_ERROR_INVALID_DIMENSION,
                         "has room for %d boxes, expected at most %d at this height; nms takes a "
                         "limit, and an array can be declared with one",
                         (int)room, (int)(RVX_MAX_SIDE / height));
    struct tensor_shape shape = {
        4, {op_baked_int(call, WIDTH), height, channels_of_input(call), room, 1, 1}};
    return op_require_shape(call, OUTPUT, &shape);
}

static void expand(struct op_call *call)
{
    int width = (int)op_baked_int(call, WIDTH), height = (int)op_baked_int(call, HEIGHT);
    int room = box_list_room(call, BOXES);
    struct box_list list = box_list_read(call, BOXES);
    struct operand table = op_scratch(call, LANE_F32, TABLE_COLUMNS * room, 1);
    OP_LAUNCH(call, &cl_box_edges, launch_by_rows(room, 1, 64), table, BOX_LIST_OPERANDS(list));

    for (int c = 0; c < channels_of_input(call); c++) {
        struct operand crops = op_formula(
            call,
            "a, edges, column, row, width, height:\n"
            "let box = row // height\n"
            "let u = _crop_place(edges[5 * box], edges[5 * box + 2], column, width)\n"
            "let v = _crop_place(edges[5 * box + 1], edges[5 * box + 3], row - box * height, height)\n"
            "return edges[5 * box + 4] == 0 ? 0 : a.sample(u, v)",
            OPERANDS(op_source(op_read(call, &call->args[INPUT], c)), op_read_only(table),
                     op_x(width, height * room), op_y(width, height * room), op_int(call, width),
                     op_int(call, height)));
        op_tensor_write_channel(call, OUTPUT, c, crops);
    }
}

const struct op op_crop_and_resize = {
    .id = RVX_KERNEL_CROP_AND_RESIZE,
    .name = "org.runvx.crop_and_resize",
    .family = OP_AROUND_NETWORKS,
    .summary = "Cuts boxes out of an image into a batch of one size",
    .keywords = "RoiAlign roi align patches detection",
    .example = EXAMPLE_BOXES "let crops = crop_and_resize(photo, boxes, 64, 64)\n"
                             "write crops crops.npy\n",
    .arithmetic =
        "A FLOAT32 tensor of {width,height,channels,N} with the part of the image in each box, "
        "where N is the capacity of the list; the crops after its last box are zeros. N times "
        "the height is at most 262,144. " BOX_LISTS
        " Column i is taken at left + (i + 0.5) * ((right - left) / width) - 0.5, and rows "
        "likewise, as a.sample() takes them: bilinearly, and with the edge replicated.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_RGB, VX_DF_IMAGE_RGBA,
                         VX_DF_IMAGE_U16, VX_DF_IMAGE_S16, RVX_DF_IMAGE_RGB48, RVX_DF_IMAGE_F32,
                         RVX_DF_IMAGE_F32X3)},
               {BOXES_IN("boxes")},
               {SCALAR_IN("width", VX_TYPE_INT32), .is_baked = true, .is_size = true},
               {SCALAR_IN("height", VX_TYPE_INT32), .is_baked = true, .is_size = true},
               {TENSOR_OUT("output", VX_TYPE_FLOAT32)}},
    .check = check,
    .expand = expand,
};

vx_node rvxCropAndResizeNode(vx_graph graph, vx_image input, vx_reference boxes, vx_int32 width,
                             vx_int32 height, vx_tensor output)
{
    return ENTRY_NODE(graph, &op_crop_and_resize, BY_OBJECT(input), BY_OBJECT(boxes),
                      BY_VALUE(VX_TYPE_INT32, width), BY_VALUE(VX_TYPE_INT32, height),
                      BY_OBJECT(output));
}
