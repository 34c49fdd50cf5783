#include "base/arith.h"
#include "common/examples.h"
#include "common/region.h"
#include "op/entry.h"

enum {
    INPUT,
    LEVEL
};

enum {
    DEEP_LEVELS = 1 << 16,
    GPU_ROW_PIXELS = 16, /* for each work-item that counts */
    GPU_SEARCHERS = 256,
};

static vx_status check(struct op_call *call)
{
    if (op_format(call, LEVEL) == VX_TYPE_INT32)
        return VX_SUCCESS;
    return op_require_format(call, LEVEL, format_find(op_format(call, INPUT))->sample_type);
}

/* Too many counts for local memory. Each core of a CPU fills a row of its own. */
static struct operand count_deep_levels(struct op_call *call, struct operand pixel,
                                        vx_rectangle_t area, int lowest)
{
    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    int bands = min_of(call->target->compute_units, 8);
    struct operand counts = is_gpu ? op_zeroed_scratch(call, LANE_U32, DEEP_LEVELS)
                                   : op_scratch(call, LANE_U32, DEEP_LEVELS, bands);
    struct launch_shape shape =
        is_gpu ? launch_by_rows(divide_up(pixel.width, GPU_ROW_PIXELS), pixel.height, 64)
               : (struct launch_shape){.items = {bands}, .group_size = {1}};
    OP_LAUNCH(call, &cl_otsu_count, shape, op_plane(call, pixel), REGION_OPERANDS(call, area),
              op_int(call, lowest), counts, op_constant(GPU_ROW_PIXELS));
    return op_read_only(counts);
}

static void expand(struct op_call *call)
{
    vx_rectangle_t valid = call->args[INPUT].meta.image.valid;
    struct operand pixel = op_input(call, INPUT);
    int lowest = pixel.lane == LANE_S16 ? INT16_MIN : 0;
    struct operand counts = pixel.lane == LANE_U8 ? op_reduce(call, REDUCE_HISTOGRAM, pixel, valid)
                                                  : count_deep_levels(call, pixel, valid, lowest);

    int most = call->target->schedule == SCHEDULE_GPU ? GPU_SEARCHERS : 1;
    int items = pixel.lane == LANE_U8 ? (int)min_of(most, 32) : most;
    struct launch_shape shape = {.groups = {1}, .group_size = {items}};
    OP_LAUNCH(call, &cl_otsu_search, shape, counts, op_int(call, lowest), op_data(call, LEVEL),
              op_int(call, lane_size(op_lane(call, LEVEL))), op_constant(most));
}

const struct op op_otsu = {
    .id = RVX_KERNEL_OTSU,
    .name = "org.runvx.otsu",
    .family = OP_MASKS,
    .summary = "Finds the threshold that best parts dark from bright",
    .keywords = "threshold automatic binarize binary segment",
    .example = EXAMPLE_GREY "let bright = threshold(photo, otsu(photo))\n"
                            "write bright bright.png\n",
    .arithmetic =
        "A level divides the valid pixels into two classes: n0 pixels at or below it, whose mean "
        "is m0, and n1 above it, whose mean is m1. The result is the level with the greatest n0 "
        "* n1 * (m1 - m0)^2, compared exactly, or the lowest such level if there are several. "
        "So a flat image gives the lowest level of its format. The scalar has the type of a "
        "pixel, or is INT32.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8, VX_DF_IMAGE_U16, VX_DF_IMAGE_S16)},
               {SCALAR_OUT("level", VX_TYPE_UINT8, VX_TYPE_UINT16, VX_TYPE_INT16, VX_TYPE_INT32)}},
    .check = check,
    .expand = expand,
};

vx_node rvxOtsuNode(vx_graph graph, vx_image input, vx_scalar level)
{
    return ENTRY_NODE(graph, &op_otsu, BY_OBJECT(input), BY_OBJECT(level));
}
