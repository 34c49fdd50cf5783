#include "base/names.h"
#include "color/subsampling.h"
#include "common/examples.h"
#include "common/region.h"
#include "op/check.h"
#include "op/entry.h"
#include "op/expand.h"

/* The planes come first, each under the index of its channel. */
enum {
    OUTPUT = FORMAT_MAX_CHANNELS
};

static vx_status check_plane(struct op_call *call, int plane)
{
    const struct format *format = format_of(call, OUTPUT);
    if (op_has(call, plane) != (plane < format->channel_count))
        return op_reject(call, plane, VX_ERROR_INVALID_PARAMETERS, "is %s, but %s has %d channels",
                         op_has(call, plane) ? "given" : "missing", name_of(format->code).text,
                         format->channel_count);
    if (!op_has(call, plane))
        return VX_SUCCESS;

    struct meta *output = &call->args[OUTPUT].meta;
    const struct format_channel *channel = &format->channels[plane];
    vx_rectangle_t valid = pixels_of_samples(call->args[plane].meta.image.valid, channel);
    output->image.valid = region_overlap(output->image.valid, valid);
    return op_require_size(call, plane, output->width >> channel->x_shift,
                           output->height >> channel->y_shift);
}

static vx_status check(struct op_call *call)
{
    vx_status status =
        op_require_size(call, OUTPUT, call->args[0].meta.width, call->args[0].meta.height);
    if (status == VX_SUCCESS)
        status = require_color_image(call, OUTPUT);
    for (int plane = 0; plane < FORMAT_MAX_CHANNELS && status == VX_SUCCESS; plane++)
        status = check_plane(call, plane);
    return status;
}

static void expand(struct op_call *call)
{
    struct operand channels[FORMAT_MAX_CHANNELS];
    for (int c = 0; c < format_of(call, OUTPUT)->channel_count; c++)
        channels[c] = op_input(call, c);
    op_write(call, &call->args[OUTPUT], channels);
}

const struct op op_channel_combine = {
    .id = VX_KERNEL_CHANNEL_COMBINE,
    .name = "org.khronos.openvx.channel_combine",
    .family = OP_COLOUR,
    .summary = "Joins grey planes into a colour image",
    .keywords = "merge interleave",
    .example = EXAMPLE_TWO_GREYS "data colour = image:320,240,RGB2\n"
                                 "let colour = channel_combine(photo, other, other)\n"
                                 "write colour colour.png\n",
    .arithmetic = "A copy of each plane into its channel: R, G, B and A, or Y, U and V. Each plane "
                  "has its channel's own size, so chroma must already be subsampled.",
    .params = {{IMAGE_IN("plane0", VX_DF_IMAGE_U8)},
               {IMAGE_IN("plane1", VX_DF_IMAGE_U8), .has_own_size = true},
               {IMAGE_IN("plane2", VX_DF_IMAGE_U8), .has_own_size = true, .is_optional = true},
               {IMAGE_IN("plane3", VX_DF_IMAGE_U8), .is_optional = true},
               {IMAGE_OUT("output", COLOR_FORMATS)}},
    .check = check,
    .expand = expand,
};

vx_node vxChannelCombineNode(vx_graph graph, vx_image plane0, vx_image plane1, vx_image plane2,
                             vx_image plane3, vx_image output)
{
    return ENTRY_NODE(graph, &op_channel_combine, BY_OBJECT(plane0), BY_OBJECT(plane1),
                      BY_OBJECT(plane2), BY_OBJECT(plane3), BY_OBJECT(output));
}

vx_status vxuChannelCombine(vx_context context, vx_image plane0, vx_image plane1, vx_image plane2,
                            vx_image plane3, vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_channel_combine, BY_OBJECT(plane0), BY_OBJECT(plane1),
                           BY_OBJECT(plane2), BY_OBJECT(plane3), BY_OBJECT(output));
}
