#include "geometry/sample.h"

#include "base/arith.h"
#include "common/region.h"
#include "op/check.h"

vx_status check_gatherable(struct op_call *call, int input)
{
    const struct op_arg *image = &call->args[input];
    int bits = image->meta.format == VX_DF_IMAGE_S16 ? 16 : 8;
    /* An ROI has its parent's stride; a U1 or virtual image may be stored anew. */
    int64_t stride =
        max_of(image->storage[0].stride, plane_layout(image->meta.width, 1, bits).stride);
    if (stride * image->meta.height < INT32_MAX)
        return VX_SUCCESS;
    return op_reject(call, input, VX_ERROR_INVALID_DIMENSION,
                     "is %ux%u, too large to resample; its rows must span less than 2 GiB",
                     image->meta.width, image->meta.height);
}

struct operand sample_replicated(struct op_call *call, struct operand source, struct positions at,
                                 vx_enum interpolation)
{
    bool is_bilinear = interpolation == VX_INTERPOLATION_BILINEAR;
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
                             vx_enum interpolation, vx_rectangle_t area)
{
    bool is_bilinear = interpolation == VX_INTERPOLATION_BILINEAR;
    return OP_MAP(call, is_bilinear ? &cl_bilinear_filled : &cl_nearest_filled,
                  op_plane(call, source), at.x, at.y, op_constant(at.is_level),
                  op_int(call, op_border_value(call)), REGION_OPERANDS(call, area));
}

struct operand sample_warped(struct op_call *call, int input, struct positions at,
                             vx_enum interpolation)
{
    const struct meta *image = &call->args[input].meta;
    struct operand source = op_input(call, input);
    if (call->border.mode == VX_BORDER_REPLICATE)
        return sample_replicated(call, source, at, interpolation);

    /* All of the result counts as valid, so a constant border also hides invalid pixels. */
    bool is_constant = call->border.mode == VX_BORDER_CONSTANT;
    return sample_filled(call, source, at, interpolation,
                         is_constant ? image->image.valid : meta_whole_image(image));
}

void output_samples(struct op_call *call, int output, struct operand samples)
{
    if (op_format(call, output) == VX_DF_IMAGE_U1)
        samples = OP_FORMULA(call, "samples >= 128 ? 255 : 0", samples);
    op_output(call, output, samples);
}
