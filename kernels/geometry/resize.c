#include <VX/vx_ext_runvx.h>

#include "base/arith.h"
#include "common/examples.h"
#include "geometry/resize_linear.h"
#include "geometry/resize_passes.h"
#include "geometry/sample.h"
#include "geometry/scale.h"
#include "op/channels.h"
#include "op/entry.h"

enum {
    INPUT,
    WIDTH,
    HEIGHT,
    METHOD,
    OUTPUT
};

static vx_enum method_of(const struct op_call *call)
{
    return (vx_enum)op_baked_int(call, METHOD);
}

static bool is_scale_images(vx_enum method)
{
    return method == VX_INTERPOLATION_NEAREST_NEIGHBOR || method == VX_INTERPOLATION_BILINEAR ||
           method == VX_INTERPOLATION_AREA;
}

static bool has_passes(vx_enum method)
{
    return !is_scale_images(method) && method != RVX_INTERPOLATION_OPENCV_LINEAR;
}

static enum resize_filter filter_of(const struct op_call *call)
{
    const struct meta *input = &call->args[INPUT].meta, *output = &call->args[OUTPUT].meta;
    switch (method_of(call)) {
    case RVX_INTERPOLATION_PILLOW_BILINEAR:
        return FILTER_TRIANGLE;
    case RVX_INTERPOLATION_PILLOW_BICUBIC:
        return FILTER_CUBIC;
    case RVX_INTERPOLATION_PILLOW_LANCZOS:
        return FILTER_LANCZOS;
    case RVX_INTERPOLATION_OPENCV_CUBIC:
        return FILTER_FOUR_TAPS;
    default:
        return output->width > input->width || output->height > input->height ? FILTER_TWO_TAPS
                                                                              : FILTER_OVERLAP;
    }
}

static struct footprint footprint(const struct op_call *call, vx_uint32 from, vx_uint32 to)
{
    vx_enum method = method_of(call);
    if (has_passes(method))
        return resize_footprint((struct resize_axis){filter_of(call), (int)from, (int)to});
    return scaling_footprint(from, to, is_scale_images(method) ? method : VX_INTERPOLATION_BILINEAR,
                             0);
}

static vx_status check(struct op_call *call)
{
    int64_t width = op_baked_int(call, WIDTH), height = op_baked_int(call, HEIGHT);
    vx_status status = op_require_between(call, WIDTH, 1, RVX_MAX_SIDE);
    if (status == VX_SUCCESS)
        status = op_require_between(call, HEIGHT, 1, min_of(RVX_MAX_SIDE, RVX_MAX_PIXELS / width));
    if (status == VX_SUCCESS)
        status = op_require_size(call, OUTPUT, width, height);
    if (status != VX_SUCCESS)
        return status;
    status = check_resampled(call, INPUT, OUTPUT);
    if (status == VX_ERROR_INVALID_DIMENSION && call->failed_param == OUTPUT) /* an odd side */
        call->failed_param = width % 2 ? WIDTH : HEIGHT;
    if (status != VX_SUCCESS)
        return status;

    const struct meta *input = &call->args[INPUT].meta;
    resample_valid(input, &call->args[OUTPUT].meta, footprint(call, input->width, width),
                   footprint(call, input->height, height),
                   is_scale_images(method_of(call)) ? call->border.mode : VX_BORDER_REPLICATE);
    return VX_SUCCESS;
}

static void expand_channel(struct op_call *call)
{
    int width = (int)call->args[OUTPUT].meta.width, height = (int)call->args[OUTPUT].meta.height;
    struct operand source = op_input(call, INPUT);
    op_output(call, OUTPUT,
              is_scale_images(method_of(call))
                  ? scale_to(call, source, width, height, method_of(call))
                  : resize_linear(call, source, width, height));
}

/* The passes take interleaved samples as they lie. */
static void expand(struct op_call *call)
{
    if (!has_passes(method_of(call))) {
        expand_each_channel(call, expand_channel);
        return;
    }
    const struct format *format = format_of(call, INPUT);
    for (int i = 0; i < format->plane_count; i++) {
        struct operand source = op_image_plane(call, INPUT, i);
        resize_plane(call, filter_of(call), source, op_image_plane(call, OUTPUT, i),
                     format->planes[i].bits / 8 / (int)lane_size(source.lane));
    }
}

const struct op op_resize = {
    .id = RVX_KERNEL_RESIZE,
    .name = "org.runvx.resize",
    .family = OP_GEOMETRY,
    .summary = "Resizes an image, as Pillow, OpenCV or OpenVX would",
    .keywords =
        "scale resample downscale upscale downsample upsample shrink enlarge zoom interpolation "
        "bilinear bicubic lanczos nearest thumbnail letterbox",
    .example = EXAMPLE_COLOUR "let small = resize(photo, 224, 168, PILLOW_BICUBIC)\n"
                              "write small small.png\n",
    .arithmetic =
        "Each channel is resized alone: unlike in Pillow, alpha is not premultiplied, and chroma "
        "is an image of its own size. NEAREST_NEIGHBOR, BILINEAR and AREA are scale_image's; "
        "the other methods ignore the node's border. Below, N is the length of a side before, n "
        "its length after, and x a pixel of the output.\n" RESIZE_LINEAR_ARITHMETIC "\n"
        "The remaining methods make a pass along each side, and weigh pixels by how far their "
        "centres are from (x + 0.5) * N / n. PILLOW_BILINEAR, PILLOW_BICUBIC and PILLOW_LANCZOS "
        "are a triangle, Keys's cubic with a = -0.5 and three lobes of Lanczos, widened by N / n "
        "if that is over 1, and cut at the edge. OPENCV_CUBIC is the cubic with a = -0.75, and "
        "repeats the edge. OPENCV_AREA weighs by overlap, as AREA does; but if either side "
        "grows, with r = n / N, it blends pixel p = floor(x * (1 / r)) with the next, whose "
        "share is the fraction of max(0, x + 1 - (p + 1) * r) as a float. Weights are doubles, "
        "divided by their sum.\n"
        "For 8 bits, the PILLOW_ methods give the bytes of Pillow 13: weights are rounded to 22 "
        "fractional bits, each pass is rounded half up and saturated, and the horizontal one is "
        "first unless the height shrinks, and by more than twice as many pixels as the width. "
        "Otherwise weights are rounded to 40 fractional bits and then to floats, and products "
        "are added as floats, from the first weight that is not 0 to the last. The vertical pass "
        "is then first unless the height grows and the width shrinks, and only the second "
        "rounds an integer, to nearest even, and saturates it. For 8 bits, the OPENCV_ methods "
        "are within 1 of OpenCV's.",
    .params = {{IMAGE_IN("input", RESAMPLED_PIXELS)},
               {SCALAR_IN("width", VX_TYPE_INT32), .is_baked = true, .is_size = true},
               {SCALAR_IN("height", VX_TYPE_INT32), .is_baked = true, .is_size = true},
               {CHOICE_IN("method", VX_TYPE_ENUM, VX_INTERPOLATION_NEAREST_NEIGHBOR,
                          VX_INTERPOLATION_BILINEAR, VX_INTERPOLATION_AREA,
                          RVX_INTERPOLATION_PILLOW_BILINEAR, RVX_INTERPOLATION_PILLOW_BICUBIC,
                          RVX_INTERPOLATION_PILLOW_LANCZOS, RVX_INTERPOLATION_OPENCV_LINEAR,
                          RVX_INTERPOLATION_OPENCV_CUBIC, RVX_INTERPOLATION_OPENCV_AREA)},
               {IMAGE_OUT("output", RESAMPLED_PIXELS), .has_own_size = true}},
    .check = check,
    .expand = expand,
};

vx_node rvxResizeNode(vx_graph graph, vx_image input, vx_int32 width, vx_int32 height,
                      vx_enum method, vx_image output)
{
    return ENTRY_NODE(graph, &op_resize, BY_OBJECT(input), BY_VALUE(VX_TYPE_INT32, width),
                      BY_VALUE(VX_TYPE_INT32, height), BY_VALUE(VX_TYPE_ENUM, method),
                      BY_OBJECT(output));
}
