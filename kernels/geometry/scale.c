#include "geometry/scale.h"

#include "base/arith.h"
#include "common/examples.h"
#include "geometry/sample.h"
#include "geometry/valid.h"
#include "op/check.h"
#include "op/entry.h"

enum {
    INPUT,
    OUTPUT,
    INTERPOLATION
};

/* Shrinking by a whole factor up to this reads rows in order, and gives what gathering would. */
enum {
    MAX_BLOCK = 4
};

/* The factor by which both sides shrink, or 0 if there is no small one. */
static int block_side(struct operand source, int width, int height)
{
    int side = source.width / width;
    return side <= MAX_BLOCK && source.width == side * width && source.height == side * height
               ? side
               : 0;
}

static struct operand add(struct op_call *call, struct operand sum, struct operand term,
                          struct operand top)
{
    return OP_FORMULA(
        call,
        "_if(top == 0, sum + term, _if(top == 255, wrap_u16(sum + term), wrap_s32(sum + term)))",
        sum, term, top);
}

/* The mean of the `count` x `count` pixels in the middle of each block, summed as AREA sums. */
static struct operand mean_of_blocks(struct op_call *call, struct operand source, int side,
                                     int count)
{
    int first = (side - count + 1) / 2;
    source = op_load(call, op_plane(call, source));
    struct operand top = depth_of(source), total = op_constant(0);
    for (int j = first; j < first + count; j++) {
        struct operand row = op_constant(0);
        for (int i = first; i < first + count; i++)
            row = add(call, row, op_decimate(call, source, side, side, i, j), top);
        total = add(call, total, row, top);
    }
    struct operand area = op_constant(count * count);
    return OP_FORMULA(
        call, "_if(top == 255, u8((total + area // 2) // area), _sample_of(total / area, top))",
        total, area, top);
}

static struct operand halfway(struct op_call *call, struct operand p, struct operand q)
{
    return OP_FORMULA(call, "p == q ? p : p + 0.5 * (q - p)", p, q);
}

/* The four floats in the middle of each block, blended as BILINEAR blends. */
static struct operand blend_of_blocks(struct op_call *call, struct operand source, int side)
{
    int first = side / 2 - 1;
    source = op_load(call, op_plane(call, source));
    struct operand rows[2];
    for (int j = 0; j < 2; j++)
        rows[j] = halfway(call, op_decimate(call, source, side, side, first, first + j),
                          op_decimate(call, source, side, side, first + 1, first + j));
    return halfway(call, rows[0], rows[1]);
}

/* Reading these by blocks would first split the whole image into channels, so gathering wins. */
static bool has_wide_pixels(struct operand source)
{
    return source.sampling.step * lane_size(source.lane) > 4;
}

/* Lowest terms keep the products exact in a float, for all the usual sizes. */
struct ratio {
    struct operand from, to;
};

static struct ratio ratio_of(struct op_call *call, int from, int to)
{
    int divisor = (int)common_divisor(from, to);
    struct ratio ratio;
    ratio.from = op_int(call, from / divisor);
    ratio.to = op_int(call, to / divisor);
    return ratio;
}

static struct operand centre(struct op_call *call, struct operand index, struct ratio ratio)
{
    struct operand from = ratio.from, to = ratio.to;
    return OP_FORMULA(call, "(index + 0.5) * from / max(to, 1) - 0.5", index, from, to);
}

static struct positions centres(struct op_call *call, struct operand source, int width, int height,
                                bool is_filled)
{
    /* A CPU gains by working out the columns once; on a GPU the extra launch would cost more. */
    int x_rows = call->target->schedule == SCHEDULE_CPU && !is_filled ? 1 : height;
    struct ratio across = ratio_of(call, source.width, width);
    struct ratio down = ratio_of(call, source.height, height);
    struct positions at = {.is_level = true};
    at.x = centre(call, op_x(width, x_rows), across);
    at.y = centre(call, op_y(width, height), down);
    return positions_in(call, source, at);
}

struct operand scale_nearest(struct op_call *call, struct operand source, int width, int height)
{
    int side = block_side(source, width, height);
    if (side && !has_wide_pixels(source)) {
        struct operand pixel = op_decimate(call, source, side, side, side / 2, side / 2);
        return source.lane == LANE_F32 ? round_like(call, pixel, source) : pixel; /* for its NaN */
    }
    source = sample_source(call, source);
    return sample_between(call, source, centres(call, source, width, height, false),
                          VX_INTERPOLATION_NEAREST_NEIGHBOR, EDGE_PIXELS);
}

static struct operand scale_bilinear(struct op_call *call, struct operand source, int width,
                                     int height)
{
    int side = block_side(source, width, height);
    if (side % 2)
        return scale_nearest(call, source, width, height);
    if (side && source.lane != LANE_F32)
        return mean_of_blocks(call, source, side, 2);
    if (side && !has_wide_pixels(source))
        return blend_of_blocks(call, source, side);

    struct surround outside = EDGE_PIXELS;
    if (call->border.mode == VX_BORDER_CONSTANT)
        outside =
            (struct surround){true, op_border_value(call), {0, 0, source.width, source.height}};
    source = sample_source(call, source);

    /* Channels that lie together are fetched together, if they have the very same positions. */
    struct positions at = {call->kept[KEPT_X], call->kept[KEPT_Y], .is_level = true};
    if (at.y.width != width)
        at = centres(call, source, width, height, outside.is_filled);
    call->kept[KEPT_X] = at.x;
    call->kept[KEPT_Y] = at.y;
    return sample_between(call, source, at, VX_INTERPOLATION_BILINEAR, outside);
}

static struct operand scale_area(struct op_call *call, struct operand source, int width, int height)
{
    int side = block_side(source, width, height);
    if (side == 1 && source.lane != LANE_F32)
        return source;
    if (side)
        return mean_of_blocks(call, source, side, side);

    struct ratio across = ratio_of(call, source.width, width);
    struct ratio down = ratio_of(call, source.height, height);
    struct operand mean =
        OP_MAP(call, &cl_area_mean, op_plane(call, source), op_x(width, height),
               op_y(width, height), across.from, across.to, down.from, down.to, depth_of(source));
    return source.lane == LANE_U8 ? OP_MAP(call, &cl_area_byte, mean)
                                  : round_like(call, mean, source);
}

struct operand scale_to(struct op_call *call, struct operand source, int width, int height,
                        vx_enum interpolation)
{
    if (interpolation == VX_INTERPOLATION_BILINEAR)
        return scale_bilinear(call, source, width, height);
    if (interpolation == VX_INTERPOLATION_AREA)
        return scale_area(call, source, width, height);
    return scale_nearest(call, source, width, height);
}

/* Whether enlarge.cl serves. It fuses with nothing, but gains more than storing its bytes costs. */
static bool enlarges_bytes(const struct op_call *call, struct operand source, int width, int height)
{
    vx_enum border = call->border.mode;
    return call->target->schedule == SCHEDULE_CPU && source.lane == LANE_U8 &&
           !op_first_picture(call)->colour && op_format(call, OUTPUT) != VX_DF_IMAGE_U1 &&
           border != VX_BORDER_CONSTANT && border != RVX_BORDER_MIRROR && width >= source.width &&
           height > source.height;
}

static void enlarge_bytes(struct op_call *call, struct operand source, int width, int height)
{
    enum {
        STRIP_WIDTH = 2048,
        STRIP_ROWS = 64
    };
    struct ratio across = ratio_of(call, source.width, width);
    struct ratio down = ratio_of(call, source.height, height);
    struct launch_shape strips = {
        .items = {divide_up(width, STRIP_WIDTH), divide_up(height, STRIP_ROWS)}};
    OP_LAUNCH(call, &cl_enlarge_bytes, strips, op_constant(STRIP_WIDTH), op_constant(STRIP_ROWS),
              op_plane(call, source), op_data(call, OUTPUT), across.from, across.to, down.from,
              down.to);
}

static void expand(struct op_call *call)
{
    struct operand source = op_input(call, INPUT);
    int width = call->args[OUTPUT].meta.width, height = call->args[OUTPUT].meta.height;
    vx_enum interpolation = op_baked_int(call, INTERPOLATION);
    if (interpolation == VX_INTERPOLATION_BILINEAR && enlarges_bytes(call, source, width, height))
        enlarge_bytes(call, source, width, height);
    else
        output_samples(call, OUTPUT, scale_to(call, source, width, height, interpolation));
}

static vx_status check(struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta;
    struct meta *output = &call->args[OUTPUT].meta;
    if (output->width == 0 || output->height == 0)
        return op_reject(call, OUTPUT, VX_ERROR_INVALID_DIMENSION,
                         "has no size; give it the width and height to scale to");

    vx_enum interpolation = op_baked_int(call, INTERPOLATION);
    resample_valid(input, output, scaling_footprint(input->width, output->width, interpolation, 0),
                   scaling_footprint(input->height, output->height, interpolation, 0),
                   call->border.mode);
    return check_resampled(call, INPUT, OUTPUT);
}

const struct op op_scale_image = {
    .id = VX_KERNEL_SCALE_IMAGE,
    .name = "org.khronos.openvx.scale_image",
    .family = OP_GEOMETRY,
    .summary = "Resizes an image to the size of a declared output",
    .keywords = "resize scale resample downscale upscale downsample upsample shrink enlarge zoom "
                "interpolation bilinear nearest",
    .example = EXAMPLE_GREY "data small = image:160,120,U008\n"
                            "let small = scale_image(photo, BILINEAR)\n"
                            "write small small.png\n",
    .arithmetic =
        "With N / n the ratio of the input's size to the output's, in lowest terms, "
        "NEAREST_NEIGHBOR and BILINEAR sample the source as in remap at (x + 0.5) * N / n - 0.5, "
        "in floats; an UNDEFINED border is REPLICATE. AREA is the mean from x * N / n to (x + 1) "
        "* N / n, with each pixel weighted by its overlap, summed in floats along each row and "
        "then down; 8 bits round half up, and 16 to nearest even. Halved chroma is scaled as an "
        "image of its own size, which keeps it centred among its pixels. U1 pixels count as 0 and "
        "255, and a result of 128 or more is set.",
    .params = {{IMAGE_IN("input", RESAMPLED_PIXELS, VX_DF_IMAGE_U1)},
               {IMAGE_OUT("output", RESAMPLED_PIXELS, VX_DF_IMAGE_U1), .has_own_size = true},
               {CHOICE_IN("interpolation", VX_TYPE_ENUM, VX_INTERPOLATION_NEAREST_NEIGHBOR,
                          VX_INTERPOLATION_BILINEAR, VX_INTERPOLATION_AREA)}},
    .is_per_channel = true,
    .check = check,
    .expand = expand,
};

vx_node vxScaleImageNode(vx_graph graph, vx_image src, vx_image dst, vx_enum type)
{
    return ENTRY_NODE(graph, &op_scale_image, BY_OBJECT(src), BY_OBJECT(dst),
                      BY_VALUE(VX_TYPE_ENUM, type));
}

vx_status vxuScaleImage(vx_context context, vx_image src, vx_image dst, vx_enum type)
{
    return ENTRY_IMMEDIATE(context, &op_scale_image, BY_OBJECT(src), BY_OBJECT(dst),
                           BY_VALUE(VX_TYPE_ENUM, type));
}
