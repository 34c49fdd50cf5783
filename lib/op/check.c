#include "op/check.h"

#include "base/arith.h"
#include "base/names.h"
#include "op/tensor.h"

int op_param_count(const struct op *op)
{
    int count = 0;
    while (count < OP_MAX_PARAMS && op->params[count].name)
        count++;
    return count;
}

int op_list_length(const vx_enum list[OP_MAX_CHOICES])
{
    int length = OP_MAX_CHOICES;
    while (length > 0 && list[length - 1] == 0)
        length--;
    return length;
}

static bool list_has(const vx_enum list[OP_MAX_CHOICES], int64_t value)
{
    int length = op_list_length(list);
    for (int i = 0; i < length; i++) {
        if (list[i] == value)
            return true;
    }
    return false;
}

static bool list_allows(const vx_enum list[OP_MAX_CHOICES], int64_t value)
{
    return list_has(list, value) || op_list_length(list) == 0;
}

const char *meta_lacks(const struct meta *meta)
{
    switch (meta->type) {
    case VX_TYPE_IMAGE:
    case VX_TYPE_PYRAMID:
        if (meta->width == 0 || meta->height == 0)
            return "size";
        return format_is_open(meta->format) ? "format" : NULL;
    case VX_TYPE_ARRAY:
        if (meta->count == 0)
            return "capacity";
        return format_is_open(meta->format) ? "item type" : NULL;
    case VX_TYPE_TENSOR:
        if (tensor_count(&meta->tensor.shape) == 0)
            return "shape";
        return format_is_open(meta->format) ? "element type" : NULL;
    case VX_TYPE_SCALAR:
        return format_is_open(meta->format) ? "type" : NULL;
    default:
        return NULL;
    }
}

vx_rectangle_t rectangle_clip(vx_rectangle_t bounds, int64_t left, int64_t top, int64_t right,
                              int64_t bottom)
{
    left = min_of(max_of(left, bounds.start_x), bounds.end_x);
    top = min_of(max_of(top, bounds.start_y), bounds.end_y);
    right = max_of(min_of(right, bounds.end_x), left);
    bottom = max_of(min_of(bottom, bounds.end_y), top);
    return (vx_rectangle_t){left, top, right, bottom};
}

/* Messages */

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

PRINTF_LIKE(5, 6)
static vx_status reject(struct diag *diag, vx_status status, const char *label, const char *name,
                        const char *format, ...)
{
    va_list args;
    va_start(args, format);
    op_report(diag, status, label, name, format, args);
    va_end(args);
    return status;
}

static void print_value(struct text *text, int64_t value, bool by_name)
{
    if (by_name)
        text_printf(text, "%s", name_of((vx_enum)value).text);
    else
        text_printf(text, "%lld", (long long)value);
}

/* "is A, expected B, C or D" */
static struct text describe_mismatch(int64_t found, const vx_enum *list, bool by_name)
{
    struct text text = {0};
    text_printf(&text, "is ");
    print_value(&text, found, by_name);
    text_printf(&text, ", expected ");
    int length = op_list_length(list);
    for (int i = 0; i < length; i++) {
        text_printf(&text, "%s", text_list_separator(i, length));
        print_value(&text, list[i], by_name);
    }
    return text;
}

static const char *format_advice(const struct op_param *param, vx_enum found)
{
    const struct format *format = format_find(found);
    if (param->type != VX_TYPE_IMAGE || param->direction != VX_INPUT || !format)
        return "";
    bool takes_u8 = list_has(param->formats, VX_DF_IMAGE_U8);
    bool takes_s16 = list_has(param->formats, VX_DF_IMAGE_S16);
    if (takes_u8 && format->channel_count > 1 && format->sample_type == VX_TYPE_UINT8)
        return "; extract a channel first";
    if ((takes_u8 || takes_s16) &&
        (found == VX_DF_IMAGE_U1 || found == VX_DF_IMAGE_U8 || found == VX_DF_IMAGE_S16))
        return "; convert its depth first";
    return "";
}

vx_status format_fault(vx_enum type)
{
    bool has_pixels = type == VX_TYPE_IMAGE || type == VX_TYPE_PYRAMID;
    return has_pixels ? VX_ERROR_INVALID_FORMAT : VX_ERROR_INVALID_TYPE;
}

/* Single arguments */

vx_status op_check_kind(const struct op_param *param, const struct meta *meta, const char *name,
                        struct diag *diag)
{
    if (meta->type != param->type && param->type != VX_TYPE_REFERENCE)
        return reject(diag, VX_ERROR_INVALID_TYPE, param->name, name, "is of type %s, expected %s",
                      name_of(meta->type).text, name_of(param->type).text);
    if (format_is_open(meta->format) || list_allows(param->formats, meta->format))
        return VX_SUCCESS;

    struct text text = describe_mismatch(meta->format, param->formats, true);
    vx_status status = reject(diag, format_fault(meta->type), param->name, name, "%s%s",
                              text_string(&text), format_advice(param, meta->format));
    text_free(&text);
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

static void give_size(struct meta *meta, vx_uint32 width, vx_uint32 height)
{
    if (meta->width != 0 && meta->height != 0)
        return;
    meta->width = meta->width ? meta->width : width;
    meta->height = meta->height ? meta->height : height;
    meta->image.valid = meta_whole_image(meta);
}

vx_status op_require_size(struct op_call *call, int param, vx_uint32 width, vx_uint32 height)
{
    struct meta *meta = &call->args[param].meta;
    if (!op_has(call, param))
        return VX_SUCCESS;
    give_size(meta, width, height);
    if (meta->width != width || meta->height != height)
        return op_reject(call, param, VX_ERROR_INVALID_DIMENSION, "is %ux%u, expected %ux%u",
                         meta->width, meta->height, width, height);
    return VX_SUCCESS;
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
    case VX_TYPE_DF_IMAGE:
        return *(const uint32_t *)value;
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

static vx_status check_choice(struct op_call *call, int index)
{
    const vx_enum *choices = call->op->params[index].choices;
    if (op_list_length(choices) == 0 || list_has(choices, op_baked_int(call, index)))
        return VX_SUCCESS;

    bool by_name = op_format(call, index) == VX_TYPE_ENUM;
    struct text text = describe_mismatch(op_baked_int(call, index), choices, by_name);
    vx_status status = op_reject(call, index, VX_ERROR_INVALID_VALUE, "%s", text_string(&text));
    text_free(&text);
    return status;
}

/* Whole calls */

static bool is_input_image(const struct op_call *call, int index)
{
    return call->op->params[index].direction == VX_INPUT &&
           call->args[index].meta.type == VX_TYPE_IMAGE;
}

/* The first input image, or -1. */
static int first_image(const struct op_call *call)
{
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        if (is_input_image(call, i))
            return i;
    }
    return -1;
}

static bool same_size(const struct meta *a, const struct meta *b)
{
    return a->width == b->width && a->height == b->height;
}

static vx_status check_size(struct op_call *call, int index)
{
    const struct meta *meta = &call->args[index].meta;
    int first = first_image(call);
    if (meta->type != VX_TYPE_IMAGE || call->op->params[index].has_own_size || first < 0)
        return VX_SUCCESS;

    const struct meta *model = &call->args[first].meta;
    if (same_size(meta, model))
        return VX_SUCCESS;
    return op_reject(call, index, VX_ERROR_INVALID_DIMENSION, "is %ux%u, expected %ux%u like %s",
                     meta->width, meta->height, model->width, model->height,
                     call->op->params[first].name);
}

static vx_status check_argument(struct op_call *call, int index)
{
    const struct op_arg *arg = &call->args[index];
    vx_status status = op_check_kind(&call->op->params[index], &arg->meta, arg->name, call->diag);
    if (status != VX_SUCCESS) {
        call->failed_param = index;
        return status;
    }
    const char *lack = meta_lacks(&arg->meta);
    if (lack)
        return op_reject(call, index, VX_ERROR_INVALID_PARAMETERS,
                         "has no %s, and none can be inferred; declare one", lack);
    status = check_size(call, index);
    return status == VX_SUCCESS ? check_choice(call, index) : status;
}

static vx_status check_input(struct op_call *call, int index)
{
    const struct op_param *param = &call->op->params[index];
    if (!op_has(call, index) && !param->is_optional)
        return op_reject(call, index, VX_ERROR_NOT_SUFFICIENT, "is missing");
    if (!op_has(call, index) || param->direction != VX_INPUT)
        return VX_SUCCESS;
    return check_argument(call, index);
}

static bool is_output(const struct op_call *call, int index)
{
    return op_has(call, index) && call->op->params[index].direction != VX_INPUT;
}

static void default_output(struct op_call *call, int index)
{
    struct op_arg *arg = &call->args[index];
    for (vx_size i = 0; arg->items && i < arg->meta.count; i++)
        arg->items[i].meta.image.valid = meta_whole_image(&arg->items[i].meta);
    if (arg->meta.type != VX_TYPE_IMAGE)
        return;

    vx_rectangle_t *valid = &arg->meta.image.valid;
    if (call->op->params[index].direction != OP_BIDIRECTIONAL)
        *valid = meta_whole_image(&arg->meta);
    int first = first_image(call);
    if (call->op->params[index].has_own_size || first < 0)
        return;

    give_size(&arg->meta, call->args[first].meta.width, call->args[first].meta.height);
    for (int i = first; i < OP_MAX_PARAMS; i++) {
        const vx_rectangle_t *input = &call->args[i].meta.image.valid;
        if (is_input_image(call, i) && same_size(&call->args[i].meta, &arg->meta))
            *valid =
                rectangle_clip(*valid, input->start_x, input->start_y, input->end_x, input->end_y);
    }
    op_shrink_valid(call, index, call->op->radius, call->op->radius);
}

static vx_status check_output(struct op_call *call, int index)
{
    struct meta *meta = &call->args[index].meta;
    vx_enum usual = call->op->params[index].formats[0];
    if (format_is_open(meta->format) && usual != 0)
        meta->format = usual;
    return check_argument(call, index);
}

vx_status op_check(struct op_call *call)
{
    int count = op_param_count(call->op);
    vx_status status = VX_SUCCESS;
    call->failed_param = -1;

    for (int i = 0; i < count && status == VX_SUCCESS; i++)
        status = check_input(call, i);
    for (int i = 0; i < count && status == VX_SUCCESS; i++) {
        if (is_output(call, i))
            default_output(call, i);
    }
    if (status == VX_SUCCESS && call->op->check)
        status = call->op->check(call);
    for (int i = 0; i < count && status == VX_SUCCESS; i++) {
        if (is_output(call, i))
            status = check_output(call, i);
    }
    return status;
}
