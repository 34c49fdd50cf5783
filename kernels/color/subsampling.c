#include "color/subsampling.h"

#include "base/arith.h"
#include "op/check.h"

vx_status require_color_image(struct op_call *call, int param)
{
    const struct meta *image = &call->args[param].meta;
    if (format_is_open(image->format))
        return op_reject(call, param, VX_ERROR_INVALID_FORMAT,
                         "has no format, and none can be inferred; declare one");

    /* The formats of outputs are otherwise checked only after `check`. */
    vx_status status =
        op_check_kind(&call->op->params[param], image, call->args[param].name, call->diag);
    if (status != VX_SUCCESS) {
        call->failed_param = param;
        return status;
    }

    const struct format_channel *chroma = &format_of(call, param)->channels[1];
    if (image->width % (1 << chroma->x_shift) == 0 && image->height % (1 << chroma->y_shift) == 0)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_DIMENSION,
                     "is %ux%u, but its subsampled chroma needs an even %s", image->width,
                     image->height, chroma->y_shift ? "width and height" : "width");
}

vx_rectangle_t samples_inside(vx_rectangle_t area, const struct format_channel *channel)
{
    vx_uint32 right = area.end_x >> channel->x_shift, bottom = area.end_y >> channel->y_shift;
    return (vx_rectangle_t){min_of(divide_up(area.start_x, 1 << channel->x_shift), right),
                            min_of(divide_up(area.start_y, 1 << channel->y_shift), bottom), right,
                            bottom};
}

vx_rectangle_t pixels_of_samples(vx_rectangle_t samples, const struct format_channel *channel)
{
    int x_shift = channel->x_shift, y_shift = channel->y_shift;
    return (vx_rectangle_t){samples.start_x << x_shift, samples.start_y << y_shift,
                            samples.end_x << x_shift, samples.end_y << y_shift};
}
