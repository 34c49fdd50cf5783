#include "common/depths.h"
#include "filter/rank_keys.h"
#include "op/entry.h"

enum {
    INPUT,
    OUTPUT
};

/* With each row sorted, only three of the nine can be the median. */
static void expand(struct op_call *call)
{
    struct operand a = rank_keys_bordered(call, op_input(call, INPUT), NAN_IS_GREATEST);
    struct operand on_gpu = op_constant(call->target->schedule == SCHEDULE_GPU);
    struct operand median =
        OP_FORMULA(call,
                   "let least = _with_border_of(a, min(a[-1, 0], a, a[1, 0]))\n"
                   "let greatest = _with_border_of(a, max(a[-1, 0], a, a[1, 0]))\n"
                   "let middle = _with_border_of(a, _middle(a[-1, 0], a, a[1, 0], on_gpu))\n"
                   "return _middle(max(j = -1..1, least[0, j]), min(j = -1..1, greatest[0, j]),\n"
                   "               _middle(middle[0, -1], middle, middle[0, 1], on_gpu), on_gpu)",
                   a, on_gpu);
    op_output(call, OUTPUT, rank_pixels(call, median, op_lane(call, OUTPUT)));
}

const struct op op_median3x3 = {
    .id = VX_KERNEL_MEDIAN_3x3,
    .name = "org.khronos.openvx.median_3x3",
    .arithmetic =
        "The fifth of the 3x3 window's nine pixels, in order of value. -0 comes before 0, and NaN last.",
    .params = {{IMAGE_IN("input", ANY_PIXELS, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", ANY_PIXELS, VX_DF_IMAGE_U1)}},
    .radius = 1,
    .check = op_require_one_format,
    .is_per_channel = true,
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
