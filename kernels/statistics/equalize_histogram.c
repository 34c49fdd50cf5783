#include "base/arith.h"
#include "common/examples.h"
#include "op/entry.h"
#include "op/expand.h"

enum {
    INPUT,
    OUTPUT
};

/* Up to so many pixels, each work-group of a GPU makes the table itself, to save a launch. */
enum {
    SMALL_IMAGE = 1 << 23
};

static void expand(struct op_call *call)
{
    struct operand pixel = op_input(call, INPUT);
    struct operand counts =
        op_reduce(call, REDUCE_HISTOGRAM, pixel, call->args[INPUT].meta.image.valid);

    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    if (is_gpu && (int64_t)pixel.width * pixel.height <= SMALL_IMAGE) {
        struct launch_shape runs = {.items = {divide_up(pixel.width, 16), pixel.height},
                                    .group_size = {32, 8}};
        OP_LAUNCH(call, &cl_equalize_pixels, runs, counts, op_plane(call, pixel),
                  op_data(call, OUTPUT));
        return;
    }

    struct operand table = op_scratch(call, LANE_U8, 256, 1);
    struct launch_shape shape = {.groups = {1}, .group_size = {is_gpu ? 256 : 1}};
    OP_LAUNCH(call, &cl_equalize_table, shape, counts, table);
    table = op_read_only(table);
    op_output(call, OUTPUT, OP_FORMULA(call, "table[pixel]", table, pixel));
}

const struct op op_equalize_histogram = {
    .id = VX_KERNEL_EQUALIZE_HISTOGRAM,
    .name = "org.khronos.openvx.equalize_histogram",
    .family = OP_STATISTICS,
    .summary = "Raises contrast by spreading the levels of the whole image evenly",
    .keywords = "equalizeHist equalization normalize enhance",
    .example = EXAMPLE_GREY "let even = equalize_histogram(photo)\n"
                            "write even even.png\n",
    .arithmetic =
        "Let n count the valid pixels that are brighter than the darkest valid one. Each pixel, "
        "valid or not, becomes 255 * r / n, rounded half up, where r counts those of the n that "
        "are no brighter than it. If n is 0, the image is copied.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)}, {IMAGE_OUT("output", VX_DF_IMAGE_U8)}},
    .expand = expand,
};

vx_node vxEqualizeHistNode(vx_graph graph, vx_image input, vx_image output)
{
    return ENTRY_NODE(graph, &op_equalize_histogram, BY_OBJECT(input), BY_OBJECT(output));
}

vx_status vxuEqualizeHist(vx_context context, vx_image input, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_equalize_histogram, BY_OBJECT(input), BY_OBJECT(output));
}
