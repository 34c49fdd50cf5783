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
    if (format_is_open(result->format)) {
        result->image.space = source->image.space;
        result->image.range = source->image.range;
    }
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

struct positions reflect_into(struct op_call *call, struct operand source, struct positions at)
{
    at.x = reflect(call, at.x, source.width);
    at.y = reflect(call, at.y, source.height);
    return at;
}

/* `area` is NULL if edge pixels repeat. */
static struct operand sample_deep(struct op_call *call, struct operand source, struct positions at,
                                  bool is_bilinear, const vx_rectangle_t *area, int32_t fill)
{
    const struct cl_function *function = is_bilinear ? &cl_bilinear_deep : &cl_nearest_deep;
    struct operand plane = op_plane(call, source), none = op_constant(0);
    if (at.x.height != at.y.height)
        at.x = OP_MAP(call, &cl_position_from_table, op_plane(call, at.x),
                      op_x(at.y.width, at.y.height));
    struct operand levels =
        area ? OP_MAP(call, function, plane, at.x, at.y, op_constant(at.is_level), depth_of(source),
                      op_constant(true), op_int(call, fill), REGION_OPERANDS(call, *area))
             : OP_MAP(call, function, plane, at.x, at.y, op_constant(at.is_level), depth_of(source),
                      op_constant(false), none, none, none, none, none);
    return round_like(call, levels, source);
}

struct operand sample_replicated(struct op_call *call, struct operand source, struct positions at,
                                 vx_enum interpolation)
{
    bool is_bilinear = interpolation == VX_INTERPOLATION_BILINEAR;
    if (source.lane != LANE_U8)
        return sample_deep(call, source, at, is_bilinear, NULL, 0);
    if (at.x.height == at.y.height)
        return OP_MAP(call, is_bilinear ? &cl_bilinear_replicated : &cl_nearest_replicated,
                      op_plane(call, source), at.x, at.y, op_constant(at.is_level));

    struct operand columns =
        op_plane(call, OP_MAP(call, is_bilinear ? &cl_locate_step : &cl_locate_pixel, at.x,
                              op_int(call, source.width)));
    return OP_MAP(call, is_bilinear ? &cl_bilinear_by_table : &cl_nearest_by_table,
                  op_plane(call, source), columns, op_x(at.y.width, at.y.height), at.y);
}

struct operand sample_filled(struct op_call *call, struct operand source, struct positions at,
                             vx_enum interpolation, vx_rectangle_t area, int32_t fill)
{
    bool is_bilinear = interpolation == VX_INTERPOLATION_BILINEAR;
    if (source.lane != LANE_U8)
        return sample_deep(call, source, at, is_bilinear, &area, fill);
    return OP_MAP(call, is_bilinear ? &cl_bilinear_filled : &cl_nearest_filled,
                  op_plane(call, source), at.x, at.y, op_constant(at.is_level), op_int(call, fill),
                  REGION_OPERANDS(call, area));
}

void output_samples(struct op_call *call, int output, struct operand samples)
{
    if (op_format(call, output) == VX_DF_IMAGE_U1)
        samples = OP_FORMULA(call, "samples >= 128 ? 255 : 0", samples);
    op_output(call, output, samples);
}
