#include "geometry/warping.h"

#include "op/floats.h"

enum {
    NO_CHROMA = 128
};

/* Whatever must be stored is, before any is sampled, so that one launch can sample them all. */
static void keep_sources(struct op_call *call, int input)
{
    const struct op_arg *image = &call->args[input];
    if (image->colour)
        image = image->colour;
    for (int c = 0; c < format_find(image->meta.format)->channel_count; c++)
        call->kept[KEPT_SOURCES + c] = sample_source(call, op_read(call, image, c));
}

static struct operand in_chroma(struct op_call *call, struct operand place)
{
    return OP_FORMULA(call, "(place - 0.5) * 0.5", place);
}

/* A channel takes the positions of the one before it, if that has its size. */
static struct positions positions_of(struct op_call *call, int output, struct operand source,
                                     locator locate)
{
    const struct meta *meta = &call->args[output].meta;
    struct grid grid = {meta->width, meta->height, op_channel_place(call, output).x_shift};
    struct positions at = {.x = call->kept[KEPT_X], .y = call->kept[KEPT_Y]};
    if (at.x.width == grid.width)
        return at;

    at = locate(call, grid);
    if (grid.is_halved) {
        at.x = in_chroma(call, at.x);
        at.y = in_chroma(call, at.y);
    }
    at = positions_in(call, source, at);
    call->kept[KEPT_X] = at.x;
    call->kept[KEPT_Y] = at.y;
    return at;
}

static struct surround surround_of(const struct op_call *call, const struct op_arg *image)
{
    /* All of the result counts as valid, so a constant border also hides invalid pixels. */
    if (call->border.mode == VX_BORDER_CONSTANT)
        return (struct surround){true, op_border_value(call), image->meta.image.valid};
    if (call->border.mode != VX_BORDER_UNDEFINED)
        return EDGE_PIXELS;
    bool is_chroma = call->channel > 0 && format_find(image->colour->meta.format)->is_yuv;
    return (struct surround){true, is_chroma ? NO_CHROMA : 0, meta_whole_image(&image->meta)};
}

void warp_channel(struct op_call *call, int input, int output, vx_enum interpolation,
                  locator locate)
{
    if (call->channel == 0) {
        /* Only a byte's coordinates are rounded so coarsely that flushing cannot show. */
        if (interpolation == VX_INTERPOLATION_BILINEAR && op_lane(call, input) != LANE_U8)
            floats_need_denormals(call, input, "blended in floats");
        keep_sources(call, input);
    }
    struct operand source = call->kept[KEPT_SOURCES + call->channel];
    struct positions at = positions_of(call, output, source, locate);
    output_samples(
        call, output,
        sample_between(call, source, at, interpolation, surround_of(call, &call->args[input])));
}
