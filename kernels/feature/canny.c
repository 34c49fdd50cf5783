#include "common/examples.h"
#include "common/region.h"
#include "feature/gradient.h"
#include "feature/hysteresis.h"
#include "op/entry.h"

enum {
    INPUT,
    HYSTERESIS,
    GRADIENT_SIZE,
    NORM,
    OUTPUT
};

/* Where edges depend on valid pixels alone. A defined border is valid. */
static vx_rectangle_t edge_region(const struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    int64_t margin = op_baked_int(call, GRADIENT_SIZE) / 2 + 1;
    return call->border.mode == VX_BORDER_UNDEFINED ? region_inset(input->image.valid, margin)
                                                    : region_clear_of_invalid(input, margin);
}

static vx_status check(struct op_call *call)
{
    if (call->args[HYSTERESIS].meta.threshold.kind != VX_THRESHOLD_TYPE_RANGE)
        return op_reject(call, HYSTERESIS, VX_ERROR_INVALID_TYPE,
                         "is a BINARY threshold, expected RANGE");
    call->args[OUTPUT].meta.image.valid = edge_region(call);
    return region_check_size(call);
}

static void expand(struct op_call *call)
{
    int size = op_baked_int(call, GRADIENT_SIZE);
    bool is_l2 = op_baked_int(call, NORM) == VX_NORM_L2, is_narrow = size == 3 && !is_l2;
    struct operand limits = op_data(call, HYSTERESIS), squares = op_constant(is_l2);
    struct operand lower = op_element(limits, THRESHOLD_LOWER);
    struct operand upper = op_element(limits, THRESHOLD_UPPER);

    struct operand taps = op_window(call, op_input(call, INPUT), size, 1);
    struct gradient g = expand_gradient(call, taps, is_narrow ? LANE_S16 : LANE_F32);
    struct operand magnitude = is_narrow ? OP_MAP(call, &cl_canny_magnitude_s16, g.x, g.y)
                                         : OP_MAP(call, &cl_canny_magnitude, g.x, g.y, squares);
    struct operand around = op_window_with(call, magnitude, 3, 3, BORDER_CONSTANT, 0);
    struct operand peaks = is_narrow
                               ? OP_MAP(call, &cl_canny_peak_s16, around, g.x, g.y, lower)
                               : OP_MAP(call, &cl_canny_peak, around, g.x, g.y, lower, squares);
    struct operand strong = is_narrow ? OP_MAP(call, &cl_canny_exceeds_s16, magnitude, upper)
                                      : OP_MAP(call, &cl_canny_exceeds, magnitude, upper, squares);
    op_output(call, OUTPUT, expand_hysteresis(call, peaks, strong, edge_region(call)));
}

const struct op op_canny_edge_detector = {
    .id = VX_KERNEL_CANNY_EDGE_DETECTOR,
    .name = "org.khronos.openvx.canny_edge_detector",
    .family = OP_EDGES,
    .summary = "Finds thin, connected edges by Canny's method",
    .keywords = "edge outline contours hysteresis detection filter",
    .example = EXAMPLE_GREY "let edges = canny_edge_detector(photo, range(40, 90), 3, NORM_L1)\n"
                            "write edges edges.png\n",
    .arithmetic =
        "The Sobel gradient (dx, dy) is exact and not normalised; the rest is in FLOAT32. The "
        "magnitude is |dx| + |dy|, or dx*dx + dy*dy against squared thresholds, and 0 outside "
        "the image. A gradient is horizontal if |dy| < |dx| * 0.41421356, vertical if |dx| < "
        "|dy| * 0.41421356, and otherwise diagonal. A peak exceeds both neighbours along its "
        "gradient, but may equal the one straight to its right or straight below. A peak is an "
        "edge if it is above the lower threshold, and an 8-connected chain of such peaks joins "
        "it to one above the upper. Edges are 255, or 1 in U001. Pixels within size/2 + 1 of an "
        "invalid pixel or an undefined border are 0.",
    .params = {{IMAGE_IN("input", VX_DF_IMAGE_U8)},
               {OBJECT_IN("hyst", VX_TYPE_THRESHOLD, VX_DF_IMAGE_U8, VX_DF_IMAGE_S16)},
               {GRADIENT_SIZE_IN("gradient_size")},
               {CHOICE_IN("norm_type", VX_TYPE_ENUM, VX_NORM_L1, VX_NORM_L2)},
               {IMAGE_OUT("output", VX_DF_IMAGE_U8, VX_DF_IMAGE_U1)}},
    .check = check,
    .expand = expand,
};

vx_node vxCannyEdgeDetectorNode(vx_graph graph, vx_image input, vx_threshold hysteresis,
                                vx_int32 gradient_size, vx_enum norm_type, vx_image output)
{
    return ENTRY_NODE(graph, &op_canny_edge_detector, BY_OBJECT(input), BY_OBJECT(hysteresis),
                      BY_VALUE(VX_TYPE_INT32, gradient_size), BY_VALUE(VX_TYPE_ENUM, norm_type),
                      BY_OBJECT(output));
}

vx_status vxuCannyEdgeDetector(vx_context context, vx_image input, vx_threshold hysteresis,
                               vx_int32 gradient_size, vx_enum norm_type, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_canny_edge_detector, BY_OBJECT(input),
                           BY_OBJECT(hysteresis), BY_VALUE(VX_TYPE_INT32, gradient_size),
                           BY_VALUE(VX_TYPE_ENUM, norm_type), BY_OBJECT(output));
}
