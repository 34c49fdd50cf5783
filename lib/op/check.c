/* Holds a call against its descriptor. */
#include "op/check.h"

#include "base/names.h"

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

/* Messages */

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

void op_print_list(struct text *text, const vx_enum list[OP_MAX_CHOICES], bool by_name)
{
    int length = op_list_length(list);
    for (int i = 0; i < length; i++) {
        text_printf(text, "%s", text_list_separator(i, length));
        print_value(text, list[i], by_name);
    }
}

/* "is A, expected B, C or D" */
static struct text describe_mismatch(int64_t found, const vx_enum *list, bool by_name)
{
    struct text text = {0};
    text_printf(&text, "is ");
    print_value(&text, found, by_name);
    text_printf(&text, ", expected ");
    op_print_list(&text, list, by_name);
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

static vx_status check_choice(struct op_call *call, int index)
{
    const vx_enum *choices = call->op->params[index].choices;
    if (op_list_length(choices) == 0 || list_has(choices, op_baked_int(call, index)))
        return VX_SUCCESS;

    vx_enum type = op_format(call, index);
    bool by_name = type == VX_TYPE_ENUM || type == VX_TYPE_DF_IMAGE;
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

/* Of the inputs that have or name the format of four channels, whether the last calls it RGBX. */
static bool inputs_say_rgbx(const struct op_call *call)
{
    for (int i = op_param_count(call->op) - 1; i >= 0; i--) {
        const struct op_arg *arg = call->args[i].items ? call->args[i].items : &call->args[i];
        vx_df_image format = format_as_stated(arg->meta.format, arg->meta.says_rgbx);
        if (format == VX_TYPE_DF_IMAGE && arg->contents)
            format = *(const vx_df_image *)arg->contents;
        if (!is_output(call, i) && format_canonical(format) == VX_DF_IMAGE_RGBA)
            return format == VX_DF_IMAGE_RGBX;
    }
    return false;
}

static void default_rgbx(const struct op_call *call, struct meta *output)
{
    if (output->format == VX_DF_IMAGE_VIRT)
        output->says_rgbx = inputs_say_rgbx(call);
}

static void default_output(struct op_call *call, int index)
{
    struct op_arg *arg = &call->args[index];
    default_rgbx(call, &arg->meta);
    for (vx_size i = 0; arg->items && i < arg->meta.count; i++) {
        default_rgbx(call, &arg->items[i].meta);
        arg->items[i].meta.image.valid = meta_whole_image(&arg->items[i].meta);
    }
    if (arg->meta.type != VX_TYPE_IMAGE)
        return;

    vx_rectangle_t *valid = &arg->meta.image.valid;
    if (call->op->params[index].direction != OP_BIDIRECTIONAL)
        *valid = meta_whole_image(&arg->meta);
    int first = first_image(call);
    if (call->op->params[index].has_own_size || first < 0)
        return;

    meta_give_size(&arg->meta, call->args[first].meta.width, call->args[first].meta.height);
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
