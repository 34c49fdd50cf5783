/* What an operation's own `check` is written with. */
#include "base/names.h"
#include "op/check.h"

void op_report(struct diag *diag, vx_status status, const char *label, const char *name,
               const char *format, va_list args)
{
    struct text rest = {0};
    text_vprintf(&rest, format, args);
    if (name)
        diag_report(diag, status, "%s '%s' %s", label, name, text_string(&rest));
    else
        diag_report(diag, status, "%s %s", label, text_string(&rest));
    text_free(&rest);
}

vx_status op_reject(struct op_call *call, int param, vx_status status, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    op_report(call->diag, status, call->op->params[param].name, call->args[param].name, format,
              args);
    va_end(args);
    call->failed_param = param;
    return status;
}

vx_status op_require_format(struct op_call *call, int param, vx_enum format)
{
    struct meta *meta = &call->args[param].meta;
    if (!op_has(call, param))
        return VX_SUCCESS;
    if (format_is_open(meta->format))
        meta->format = format;
    if (meta->format != format)
        return op_reject(call, param, format_fault(meta->type), "is %s, expected %s",
                         name_of(meta->format).text, name_of(format).text);
    return VX_SUCCESS;
}

vx_status op_require_one_format(struct op_call *call)
{
    vx_enum format = 0;
    vx_status status = VX_SUCCESS;
    for (int i = 0; i < op_param_count(call->op) && status == VX_SUCCESS; i++) {
        if (call->args[i].meta.type != VX_TYPE_IMAGE)
            continue;
        format = format ? format : op_format(call, i);
        status = op_require_format(call, i, format);
    }
    return status;
}

void op_pass_colour(struct op_call *call, int input, int output)
{
    const struct meta *from = &call->args[input].meta;
    struct meta *to = &call->args[output].meta;
    if (!format_find(from->format)->is_yuv)
        return;
    if (!to->image.has_set_space)
        to->image.space = from->image.space;
    if (!to->image.has_set_range)
        to->image.range = from->image.range;
}

vx_status op_require_size(struct op_call *call, int param, vx_uint32 width, vx_uint32 height)
{
    struct meta *meta = &call->args[param].meta;
    if (!op_has(call, param))
        return VX_SUCCESS;
    meta_give_size(meta, width, height);
    if (meta->width != width || meta->height != height)
        return op_reject(call, param, VX_ERROR_INVALID_DIMENSION, "is %ux%u, expected %ux%u",
                         meta->width, meta->height, width, height);
    return VX_SUCCESS;
}

vx_status op_require_between(struct op_call *call, int param, int64_t low, int64_t high)
{
    int64_t value = op_has(call, param) ? op_baked_int(call, param) : low;
    if (value >= low && value <= high)
        return VX_SUCCESS;
    return op_reject(call, param, VX_ERROR_INVALID_VALUE, "is %lld, expected %lld to %lld",
                     (long long)value, (long long)low, (long long)high);
}

const struct op_arg *op_first_picture(const struct op_call *call)
{
    const struct op_arg *arg = call->args;
    while (arg->meta.type != VX_TYPE_IMAGE && arg->meta.type != VX_TYPE_PYRAMID)
        arg++;
    return arg;
}

void op_shrink_valid(struct op_call *call, int param, int radius_x, int radius_y)
{
    if (call->border.mode != VX_BORDER_UNDEFINED)
        return;
    vx_rectangle_t *valid = &call->args[param].meta.image.valid;
    *valid = rectangle_clip(*valid, (int64_t)valid->start_x + radius_x,
                            (int64_t)valid->start_y + radius_y, (int64_t)valid->end_x - radius_x,
                            (int64_t)valid->end_y - radius_y);
}

int64_t op_baked_int(const struct op_call *call, int param)
{
    const void *value = call->args[param].contents;
    switch (op_format(call, param)) {
    case VX_TYPE_CHAR:
    case VX_TYPE_INT8:
        return *(const int8_t *)value;
    case VX_TYPE_UINT8:
        return *(const uint8_t *)value;
    case VX_TYPE_INT16:
        return *(const int16_t *)value;
    case VX_TYPE_UINT16:
        return *(const uint16_t *)value;
    case VX_TYPE_UINT32:
        return *(const uint32_t *)value;
    case VX_TYPE_DF_IMAGE:
        return format_canonical(*(const vx_df_image *)value);
    case VX_TYPE_INT64:
    case VX_TYPE_UINT64:
        return *(const int64_t *)value;
    case VX_TYPE_SIZE:
        return (int64_t)(*(const vx_size *)value);
    default:
        return *(const int32_t *)value;
    }
}

float op_baked_float(const struct op_call *call, int param)
{
    return *(const float *)call->args[param].contents;
}
