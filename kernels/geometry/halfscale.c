#include "geometry/halfscale.h"
#include "common/examples.h"

#include "common/depths.h"
#include "geometry/sample.h"
#include "geometry/valid.h"
#include "op/entry.h"

enum {
    INPUT,
    OUTPUT,
    KERNEL_SIZE
};

static struct operand halve(struct op_call *call, const struct cl_function *function,
                            struct operand source, int radius, enum border border)
{
    int width = half_of(source.width), height = half_of(source.height);
    return OP_MAP(call, function, op_plane(call, source), op_x(width, height), op_y(width, height),
                  op_constant(radius), op_constant(border), op_int(call, op_border_value(call)),
                  depth_of(source));
}

struct operand scale_half_to_floats(struct op_call *call, struct operand source, int radius,
                                    enum border border)
{
    struct operand means = halve(call, &cl_half_levels, source, radius, border);
    return OP_FORMULA(call, "means", means); /* for the canonical NaN */
}

struct operand scale_half(struct op_call *call, struct operand source, int radius,
                          enum border border)
{
    if (source.lane == LANE_U8)
        return halve(call, &cl_half_bytes, source, radius, border);
    struct operand means = scale_half_to_floats(call, source, radius, border);
    if (source.lane == LANE_F32)
        return means;
    return round_like(call, OP_FORMULA(call, "floor(means)", means), source);
}

static vx_status check(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    vx_status status = op_require_size(call, OUTPUT, half_of(input->width), half_of(input->height));
    struct footprint needs = halving_footprint(op_baked_int(call, KERNEL_SIZE) / 2);
    resample_valid(input, &call->args[OUTPUT].meta, needs, needs, call->border.mode);
    return status == VX_SUCCESS ? op_require_one_format(call) : status;
}

static void expand(struct op_call *call)
{
    int radius = op_baked_int(call, KERNEL_SIZE) / 2;
    output_samples(call, OUTPUT, scale_half(call, op_input(call, INPUT), radius, op_border(call)));
}

const struct op op_halfscale_gaussian = {
    .id = VX_KERNEL_HALFSCALE_GAUSSIAN,
    .name = "org.khronos.openvx.halfscale_gaussian",
    .family = OP_GEOMETRY,
    .summary = "Blurs an image and halves its width and height",
    .keywords = "pyrDown resize scale downscale downsample shrink decimate half",
    .example = EXAMPLE_GREY "let half = halfscale_gaussian(photo, 5)\n"
                            "write half half.png\n",
    .arithmetic =
        "Pixel (x, y) is the mean round input pixel (2x, 2y), rounded down, with weights in each "
        "direction of 1, 1 2 1 or 1 4 6 4 1, for a kernel_size of 1, 3 or 5. Floats are "
        "weighted and added down each column, those sums are weighted and added from the left, "
        "and the quotient is a float. U1 pixels count as 0 and 255, and a result of 128 or more is set.",
    .params = {{IMAGE_IN("input", ANY_PIXELS, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", ANY_PIXELS, VX_DF_IMAGE_U1), .has_own_size = true},
               {CHOICE_IN("kernel_size", VX_TYPE_INT32, 1, 3, 5)}},
    .check = check,
    .is_per_channel = true,
    .expand = expand,
};

vx_node vxHalfScaleGaussianNode(vx_graph graph, vx_image input, vx_image output,
                                vx_int32 kernel_size)
{
    return ENTRY_NODE(graph, &op_halfscale_gaussian, BY_OBJECT(input), BY_OBJECT(output),
                      BY_VALUE(VX_TYPE_INT32, kernel_size));
}

vx_status vxuHalfScaleGaussian(vx_context context, vx_image input, vx_image output,
                               vx_int32 kernel_size)
{
    return ENTRY_IMMEDIATE(context, &op_halfscale_gaussian, BY_OBJECT(input), BY_OBJECT(output),
                           BY_VALUE(VX_TYPE_INT32, kernel_size));
}
