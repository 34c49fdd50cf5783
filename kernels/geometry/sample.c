#include "geometry/sample.h"

#include "base/arith.h"
#include "base/names.h"
#include "common/region.h"
#include "op/check.h"

/* An ROI has its parent's stride; a U1 or virtual image may be stored anew. */
static int64_t plane_span(const struct op_arg *image, int index)
{
    const struct format_plane *plane = &format_find(image->meta.format)->planes[index];
    struct plane_layout anew =
        plane_layout(image->meta.width >> plane->x_shift, 1, max_of(plane->bits, 8));
    return max_of(image->storage[index].stride, anew.stride) *
           (image->meta.height >> plane->y_shift);
}

vx_status check_gatherable(struct op_call *call, int input)
{
    const struct op_arg *image = &call->args[input];
    for (int i = 0; i < format_find(image->meta.format)->plane_count; i++) {
        if (plane_span(image, i) >= INT32_MAX)
            return op_reject(call, input, VX_ERROR_INVALID_DIMENSION,
                             "is %ux%u, too large to resample; its rows must span less than 2 GiB",
                             image->meta.width, image->meta.height);
    }
    return VX_SUCCESS;
}

vx_status check_resampled(struct op_call *call, int input, int output)
{
    const struct meta *source = &call->args[input].meta;
    struct meta *result = &call->args[output].meta;
    op_pass_colour(call, input, output);
    vx_status status = check_gatherable(call, input);
    if (status == VX_SUCCESS)
        status = op_require_format(call, output, source->format);

    bool is_halved = format_find(source->format)->channels[1].x_shift;
    if (status != VX_SUCCESS || !is_halved || (result->width | result->height) % 2 == 0)
        return status;
    return op_reject(call, output, VX_ERROR_INVALID_DIMENSION,
                     "is %ux%u, but %s needs an even width and height, such as %ux%u",
                     result->width, result->height, name_of(source->format).text,
                     result->width + result->width % 2, result->height + result->height % 2);
}

struct operand depth_of(struct operand value)
{
    return op_constant(value.lane == LANE_F32 ? 0 : (int)lane_range(value.lane).high);
}

struct operand round_like(struct op_call *call, struct operand levels, struct operand source)
{
    struct operand top = depth_of(source);
    return OP_FORMULA(call, "_sample_of(levels, top)", levels, top);
}

/* Each step but the count of periods is exact, and min() mends a count that is one out. */
static struct operand reflect(struct op_call *call, struct operand place, int size)
{
    struct operand period = op_float(call, 2 * (float)(size - 1));
    struct operand inverse = op_float(call, size > 1 ? 0.5F / (float)(size - 1) : 0);
    return OP_FORMULA(call,
                      "let far = _bound(abs(place), 0, 0x1p24)\n"
                      "let phase = abs(far - round(far * inverse) * period)\n"
                      "return min(phase, period - phase)",
                      place, period, inverse);
}

/* Whether a value is one channel of a plane of several, which gathers can reach. */
static bool is_interleaved(const struct op_call *call, struct operand value)
{
    return value.sampling.step > 1 && op_pixels_of(call, value).kind;
}

/* An earlier node may have left an image's channels anywhere. */
static bool is_all_in(struct op_call *call, const struct op_arg *image, int plane)
{
    for (int c = 0; c < format_find(image->meta.format)->channel_count; c++) {
        struct operand channel = op_read(call, image, c);
        if (!is_interleaved(call, channel) || channel.index != plane || channel.sampling.first != c)
            return false;
    }
    return true;
}

/* Whether it is a channel of the call's own RGB2 or RGBA image, whose pixels each fit a word. */
static bool is_packed(struct op_call *call, struct operand value)
{
    const struct op_arg *colour = op_first_picture(call)->colour;
    return colour && value.lane == LANE_U8 && !format_find(colour->meta.format)->is_yuv &&
           is_interleaved(call, value) && is_all_in(call, colour, value.index);
}

struct operand sample_source(struct op_call *call, struct operand value)
{
    bool is_read_in_place =
        value.lane == LANE_U8 ? is_packed(call, value) : is_interleaved(call, value);
    return is_read_in_place ? value : op_load(call, op_plane(call, value));
}

struct positions positions_in(struct op_call *call, struct operand source, struct positions at)
{
    if (call->border.mode == RVX_BORDER_MIRROR) {
        at.x = reflect(call, at.x, source.width);
        at.y = reflect(call, at.y, source.height);
    }
    /* Plain bytes have a faster table of their own. */
    if (at.x.height != at.y.height && (source.lane != LANE_U8 || is_packed(call, source)))
        at.x = OP_MAP(call, &cl_position_from_table, op_plane(call, at.x),
                      op_x(at.y.width, at.y.height));
    return at;
}

/* Calls a function of sample_words.cl. `kind` is the size or the depth that it takes. */
static struct operand map_words(struct op_call *call, const struct cl_function *function,
                                struct operand source, struct operand kind, struct positions at,
                                struct surround outside)
{
    int size = lane_size(source.lane);
    return OP_MAP(call, function, op_pixels_of(call, source),
                  op_constant(source.sampling.first * size),
                  op_constant(source.sampling.step * size), kind, at.x, at.y,
                  op_constant(at.is_level), op_constant(outside.is_filled),
                  op_int(call, outside.fill), REGION_OPERANDS(call, outside.area));
}

/* The first channel samples whole pixels for all. */
static struct operand sample_packed(struct op_call *call, struct operand source,
                                    struct positions at, bool is_bilinear, struct surround outside)
{
    if (call->channel == 0) {
        if (call->border.mode == VX_BORDER_CONSTANT)
            outside.fill = call->border.constant_value.S32;
        call->kept[KEPT_SAMPLED] =
            map_words(call, is_bilinear ? &cl_bilinear_bytes : &cl_nearest_word, source,
                      op_constant(source.sampling.step), at, outside);
    }
    struct operand pixel = call->kept[KEPT_SAMPLED], shift = op_constant(8 * call->channel);
    return OP_FORMULA(call, "wrap_u8(pixel >> shift)", pixel, shift);
}

static struct operand sample_deep(struct op_call *call, struct operand source, struct positions at,
                                  bool is_bilinear, struct surround outside)
{
    if (is_bilinear)
        return round_like(
            call, map_words(call, &cl_bilinear_level, source, depth_of(source), at, outside),
            source);
    struct operand word =
        map_words(call, &cl_nearest_word, source, op_constant(lane_size(source.lane)), at, outside);
    return source.lane == LANE_F32 ? OP_FORMULA(call, "_float(word)", word)
                                   : op_convert(call, word, source.lane);
}

static struct operand sample_bytes(struct op_call *call, struct operand source, struct positions at,
                                   bool is_bilinear, struct surround outside)
{
    struct operand plane = op_plane(call, source), is_level = op_constant(at.is_level);
    if (outside.is_filled)
        return OP_MAP(call, is_bilinear ? &cl_bilinear_filled : &cl_nearest_filled, plane, at.x,
                      at.y, is_level, op_int(call, outside.fill),
                      REGION_OPERANDS(call, outside.area));
    if (at.x.height == at.y.height)
        return OP_MAP(call, is_bilinear ? &cl_bilinear_replicated : &cl_nearest_replicated, plane,
                      at.x, at.y, is_level);

    struct operand columns =
        op_plane(call, OP_MAP(call, is_bilinear ? &cl_locate_step : &cl_locate_pixel, at.x,
                              op_int(call, source.width)));
    return OP_MAP(call, is_bilinear ? &cl_bilinear_by_table : &cl_nearest_by_table, plane, columns,
                  op_x(at.y.width, at.y.height), at.y);
}

struct operand sample_between(struct op_call *call, struct operand source, struct positions at,
                              vx_enum interpolation, struct surround outside)
{
    bool is_bilinear = interpolation == VX_INTERPOLATION_BILINEAR;
    if (source.lane != LANE_U8)
        return sample_deep(call, source, at, is_bilinear, outside);
    return (is_packed(call, source) ? sample_packed : sample_bytes)(call, source, at, is_bilinear,
                                                                    outside);
}

void output_samples(struct op_call *call, int output, struct operand samples)
{
    if (op_format(call, output) == VX_DF_IMAGE_U1)
        samples = OP_FORMULA(call, "samples >= 128 ? 255 : 0", samples);
    op_output(call, output, samples);
}
