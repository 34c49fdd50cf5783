/* Building a Laplacian pyramid, and the way back. Both ignore the node's border. */
#include "common/depths.h"
#include "common/examples.h"
#include "geometry/halfscale.h"
#include "geometry/sample.h"
#include "op/entry.h"

enum {
    BUILD_INPUT,
    BUILD_PYRAMID,
    BUILD_OUTPUT
};

enum {
    RESTORE_PYRAMID,
    RESTORE_INPUT,
    RESTORE_OUTPUT
};

/* No format has four floats, and so there is no RGBA. */
#define PICTURES                                                                           \
    VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, VX_DF_IMAGE_U16, VX_DF_IMAGE_RGB, RVX_DF_IMAGE_RGB48, \
        FLOAT_PIXELS
#define DETAILS  VX_DF_IMAGE_S16, FLOAT_PIXELS
#define SMALLEST VX_DF_IMAGE_U8, VX_DF_IMAGE_S16, FLOAT_PIXELS

/* The format of the levels that go with an image. */
static vx_enum details_of(vx_enum format)
{
    if (format == VX_DF_IMAGE_U8 || format == VX_DF_IMAGE_S16)
        return VX_DF_IMAGE_S16;
    return (vx_enum)format_with(VX_TYPE_FLOAT32, format_find(format)->channel_count);
}

static bool has_floats(const struct op_call *call, int pyramid)
{
    return op_format(call, pyramid) != VX_DF_IMAGE_S16;
}

/* The pyramid must halve, and `smallest` be the level that would follow its last. */
static vx_status check_levels(struct op_call *call, int pyramid, int smallest)
{
    const struct meta *meta = &call->args[pyramid].meta;
    if (meta->pyramid.scale != VX_SCALE_PYRAMID_HALF)
        return op_reject(call, pyramid, VX_ERROR_INVALID_VALUE, "must have a scale of one half");

    vx_uint32 width = meta->width, height = meta->height;
    for (vx_size i = 0; i < meta->count; i++) {
        width = half_of(width);
        height = half_of(height);
    }
    return op_require_size(call, smallest, width, height);
}

/*
 * 1 4 6 4 1 over pixels with zeros between them is 1 3 3 1 over pixels that are doubled. Of
 * integers, this is up() but for the two lowest bits, which a caller clears more cheaply, in its
 * wider lanes.
 */
static struct operand upsample(struct op_call *call, struct operand small, const struct meta *level)
{
    struct operand doubled = op_enlarge(call, small, 1, 1);
    /* A level with an odd side has no room for the last copy. */
    doubled.width = level->width;
    doubled.height = level->height;
    doubled = OP_FORMULA(call, "doubled", doubled); /* or the centre tap would be enlarged again */
    return OP_FORMULA(call,
                      "let rows = doubled[-1, 0] + doubled[2, 0] + 3 * (doubled + doubled[1, 0])\n"
                      "let mean = _halved(rows[0, -1] + rows[0, 2] + 3 * (rows + rows[0, 1]), 6)\n"
                      "return _if(_is_float(doubled), mean, s16(mean))",
                      doubled);
}

static struct operand downsample(struct op_call *call, struct operand large)
{
    return has_floats(call, BUILD_PYRAMID) ? scale_half_to_floats(call, large, 2, BORDER_REPLICATE)
                                           : scale_half(call, large, 2, BORDER_REPLICATE);
}

static vx_status check_build(struct op_call *call)
{
    const struct meta *input = &call->args[BUILD_INPUT].meta;
    vx_enum details = details_of(input->format);
    vx_status status = op_require_size(call, BUILD_PYRAMID, input->width, input->height);
    if (status == VX_SUCCESS)
        status = check_gatherable(call, BUILD_INPUT);
    if (status == VX_SUCCESS)
        status = check_levels(call, BUILD_PYRAMID, BUILD_OUTPUT);
    if (status == VX_SUCCESS)
        status = op_require_format(call, BUILD_PYRAMID, details);
    if (status == VX_SUCCESS)
        status = op_require_format(call, BUILD_OUTPUT,
                                   has_floats(call, BUILD_PYRAMID) ? details : input->format);
    return status;
}

static struct operand detail_of(struct op_call *call, struct operand large, struct operand small,
                                const struct meta *level)
{
    struct operand upsampled = upsample(call, small, level);
    return has_floats(call, BUILD_PYRAMID)
               ? OP_FORMULA(call, "large - upsampled", large, upsampled)
               : OP_FORMULA(call, "s16(large - (upsampled & -4))", large, upsampled);
}

/* Each step is taken for all channels before the next, so that they share a launch. */
static void expand_build(struct op_call *call)
{
    const struct op_arg *pyramid = &call->args[BUILD_PYRAMID], *output = &call->args[BUILD_OUTPUT];
    int channels = format_of(call, BUILD_INPUT)->channel_count;
    struct operand large[FORMAT_MAX_CHANNELS], small[FORMAT_MAX_CHANNELS];
    for (int c = 0; c < channels; c++) {
        large[c] = op_read(call, &call->args[BUILD_INPUT], c);
        small[c] = op_load(call, op_plane(call, large[c]));
    }
    for (vx_size i = 0; i < pyramid->meta.count; i++) {
        bool is_last = i + 1 == pyramid->meta.count;
        for (int c = 0; c < channels; c++)
            small[c] = downsample(call, small[c]);
        if (is_last)
            op_write(call, output, small);
        for (int c = 0; c < channels; c++)
            small[c] = op_load(call, op_plane(call, is_last ? op_read(call, output, c) : small[c]));

        struct operand details[FORMAT_MAX_CHANNELS];
        for (int c = 0; c < channels; c++) {
            details[c] = detail_of(call, large[c], small[c], &pyramid->items[i].meta);
            large[c] = small[c];
        }
        op_write(call, &pyramid->items[i], details);
    }
}

static vx_status check_restore(struct op_call *call)
{
    const struct meta *pyramid = &call->args[RESTORE_PYRAMID].meta;
    vx_status status = check_levels(call, RESTORE_PYRAMID, RESTORE_INPUT);
    if (status == VX_SUCCESS)
        status = op_require_size(call, RESTORE_OUTPUT, pyramid->width, pyramid->height);
    if (status == VX_SUCCESS)
        status =
            op_require_format(call, RESTORE_PYRAMID, details_of(op_format(call, RESTORE_INPUT)));
    if (status != VX_SUCCESS)
        return status;
    if (has_floats(call, RESTORE_PYRAMID))
        return require_channels_of(call, RESTORE_OUTPUT, RESTORE_INPUT, VX_TYPE_FLOAT32);
    return op_require_format(call, RESTORE_OUTPUT, op_format(call, RESTORE_INPUT));
}

static void expand_restore(struct op_call *call)
{
    const struct op_arg *pyramid = &call->args[RESTORE_PYRAMID];
    struct operand pixels = op_input(call, RESTORE_INPUT);
    for (vx_size i = pyramid->meta.count; i-- > 0;) {
        const struct op_arg *level = &pyramid->items[i];
        struct operand upsampled = upsample(call, pixels, &level->meta);
        struct operand detail = op_read(call, level, 0);
        pixels = has_floats(call, RESTORE_PYRAMID)
                     ? OP_FORMULA(call, "detail + upsampled", detail, upsampled)
                     : OP_MAP(call, &cl_laplacian_restore, detail, upsampled);
    }
    if (pixels.lane != op_lane(call, RESTORE_OUTPUT)) {
        struct operand top = op_top(call, RESTORE_OUTPUT);
        pixels = OP_FORMULA(call, "_sample_of(pixels, top)", pixels, top);
    }
    op_output(call, RESTORE_OUTPUT, pixels);
}

const struct op op_laplacian_pyramid = {
    .id = VX_KERNEL_LAPLACIAN_PYRAMID,
    .name = "org.khronos.openvx.laplacian_pyramid",
    .family = OP_PYRAMIDS,
    .summary = "Splits an image into its detail at each size, and a small remainder",
    .keywords = "multiscale bandpass decompose",
    .example = EXAMPLE_GREY "data details = pyramid:2,half,320,240,S016\n"
                            "data rest = image:80,60,U008\n"
                            "let details, rest = laplacian_pyramid(photo)\n"
                            "write details detail-%d.npy\n",
    .arithmetic =
        "Level i is G(i) - up(G(i + 1)), saturated, where G is the half-scale gaussian_pyramid "
        "under REPLICATE; the output is the last G. up() replicates the border, puts zeros in "
        "the odd rows and columns, applies the same filter, rounding down, and multiplies by 4. "
        "The node's border is ignored, and every result is wholly valid.\n"
        "For any input but U008 and S016, the levels, each G and the output are floats, and "
        "nothing is rounded down. up() then doubles each pixel, takes p[-1] + p[2] + 3 * (p[0] + "
        "p[1]) along the rows and then down, and divides by 64.",
    .params = {{IMAGE_IN("input", PICTURES)},
               {OBJECT_OUT("laplacian", VX_TYPE_PYRAMID, DETAILS)},
               {IMAGE_OUT("output", SMALLEST), .has_own_size = true}},
    .check = check_build,
    .expand = expand_build,
};

const struct op op_laplacian_reconstruct = {
    .id = VX_KERNEL_LAPLACIAN_RECONSTRUCT,
    .name = "org.khronos.openvx.laplacian_reconstruct",
    .family = OP_PYRAMIDS,
    .summary = "Puts an image together again from its Laplacian pyramid",
    .keywords = "pyrUp multiscale collapse",
    .example = EXAMPLE_GREY "data details = pyramid:2,half,320,240,S016\n"
                            "data rest = image:80,60,U008\n"
                            "let details, rest = laplacian_pyramid(photo)\n"
                            "let again = laplacian_reconstruct(details, rest)\n"
                            "write again again.png\n",
    .arithmetic =
        "From the last level to the first, the image so far goes through the up() of "
        "laplacian_pyramid and the level is added, saturating to S16. The result saturates to the "
        "output's format. A pyramid of floats is added in floats, and the output may have any "
        "depth, to which it is rounded to nearest even.",
    .params = {{OBJECT_IN("laplacian", VX_TYPE_PYRAMID, DETAILS)},
               {IMAGE_IN("input", SMALLEST), .has_own_size = true},
               {IMAGE_OUT("output", PICTURES), .has_own_size = true}},
    .check = check_restore,
    .is_per_channel = true,
    .expand = expand_restore,
};

vx_node vxLaplacianPyramidNode(vx_graph graph, vx_image input, vx_pyramid laplacian,
                               vx_image output)
{
    return ENTRY_NODE(graph, &op_laplacian_pyramid, BY_OBJECT(input), BY_OBJECT(laplacian),
                      BY_OBJECT(output));
}

vx_status vxuLaplacianPyramid(vx_context context, vx_image input, vx_pyramid laplacian,
                              vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_laplacian_pyramid, BY_OBJECT(input), BY_OBJECT(laplacian),
                           BY_OBJECT(output));
}

vx_node vxLaplacianReconstructNode(vx_graph graph, vx_pyramid laplacian, vx_image input,
                                   vx_image output)
{
    return ENTRY_NODE(graph, &op_laplacian_reconstruct, BY_OBJECT(laplacian), BY_OBJECT(input),
                      BY_OBJECT(output));
}

vx_status vxuLaplacianReconstruct(vx_context context, vx_pyramid laplacian, vx_image input,
                                  vx_image output)
{
    return ENTRY_IMMEDIATE(context, &op_laplacian_reconstruct, BY_OBJECT(laplacian),
                           BY_OBJECT(input), BY_OBJECT(output));
}
