/* The two calling conventions of docs/user-kernels.md. */
#include "op/user.h"

#include <string.h>

#include "base/names.h"
#include "op/expand_tensor.h"

enum {
    /* These fit the 1,024 bytes of arguments that every device takes. */
    MAX_PLANES = 24,
};

static vx_enum type_of(const struct op_call *call, int param)
{
    return call->args[param].meta.type;
}

static vx_enum direction_of(const struct op_call *call, int param)
{
    return call->op->params[param].direction;
}

static bool is_image(const struct op_call *call, int param)
{
    return type_of(call, param) == VX_TYPE_IMAGE;
}

static const struct format *image_format(const struct op_call *call, int param)
{
    return format_find(op_format(call, param));
}

static int plane_count(const struct op_call *call, int param)
{
    return is_image(call, param) ? image_format(call, param)->plane_count : op_has(call, param);
}

/* Each channel that a function takes may come from a plane of its own, once it has been fused. */
static int channel_count(const struct op_call *call, int param)
{
    return is_image(call, param) ? image_format(call, param)->channel_count : op_has(call, param);
}

/* The first parameter that is present and written, or -1. */
static int first_output(const struct op_call *call)
{
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        if (op_has(call, i) && direction_of(call, i) != VX_INPUT)
            return i;
    }
    return -1;
}

/* Checking */

static bool has_lane(vx_enum type)
{
    return type == VX_TYPE_UINT8 || type == VX_TYPE_UINT16 || type == VX_TYPE_INT16 ||
           type == VX_TYPE_UINT32 || type == VX_TYPE_INT32 || type == VX_TYPE_FLOAT32 ||
           type == VX_TYPE_ENUM || type == VX_TYPE_BOOL;
}

static bool has_whole_chroma(const struct op_call *call, int param)
{
    const struct meta *meta = &call->args[param].meta;
    const struct format *format = image_format(call, param);
    const struct format_channel *last = &format->channels[format->channel_count - 1];
    return meta->width % (1 << last->x_shift) == 0 && meta->height % (1 << last->y_shift) == 0;
}

static vx_status check_function_argument(struct op_call *call, int param, int output)
{
    const struct meta *meta = &call->args[param].meta, *grid = &call->args[output].meta;
    if (param != output && direction_of(call, param) != VX_INPUT)
        return op_reject(call, param, VX_ERROR_NOT_SUPPORTED,
                         "is a second output; a function has one, so emit a whole kernel");

    vx_enum sample = is_image(call, param) ? image_format(call, param)->sample_type : meta->format;
    if ((is_image(call, param) || meta->type == VX_TYPE_SCALAR) && !has_lane(sample))
        return op_reject(call, param, VX_ERROR_NOT_SUPPORTED,
                         "is %s, which has no lane type; emit a whole kernel",
                         name_of(meta->format).text);
    if (!is_image(call, param))
        return VX_SUCCESS;
    if (!has_whole_chroma(call, param))
        return op_reject(call, param, VX_ERROR_INVALID_DIMENSION,
                         "is %ux%u, which leaves pixels of %s without chroma", meta->width,
                         meta->height, name_of(meta->format).text);
    return op_require_size(call, param, grid->width, grid->height);
}

static vx_status check_function(struct op_call *call)
{
    int output = first_output(call), images = 0;
    for (int i = 0; i < OP_MAX_PARAMS; i++)
        images += is_image(call, i) && direction_of(call, i) == VX_INPUT;
    if (images == 0 || output < 0)
        return diag_error(call->diag, VX_ERROR_NOT_SUPPORTED,
                          "a function needs an input image and an output; emit a whole kernel");
    if (!is_image(call, output) || direction_of(call, output) != VX_OUTPUT ||
        image_format(call, output)->channel_count > 1)
        return op_reject(call, output, VX_ERROR_NOT_SUPPORTED,
                         "is not an output image of one channel; emit a whole kernel");

    vx_status status = VX_SUCCESS;
    for (int i = 0; i < OP_MAX_PARAMS && status == VX_SUCCESS; i++) {
        if (op_has(call, i))
            status = check_function_argument(call, i, output);
    }
    return status;
}

vx_status user_code_check(struct op_call *call, const struct user_code *code)
{
    int planes = 0;
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        vx_enum type = type_of(call, i);
        if (type == VX_TYPE_PYRAMID || type == VX_TYPE_OBJECT_ARRAY || type == VX_TYPE_DELAY)
            return op_reject(call, i, VX_ERROR_NOT_SUPPORTED,
                             "is of type %s; pass its items, or replicate the node",
                             name_of(type).text);
        planes += code->is_whole ? plane_count(call, i) : channel_count(call, i);
    }
    if (planes > MAX_PLANES)
        return diag_error(call->diag, VX_ERROR_NOT_SUPPORTED,
                          "the arguments have %d %s, expected at most %d", planes,
                          code->is_whole ? "planes" : "channels", MAX_PLANES);
    return code->is_whole ? VX_SUCCESS : check_function(call);
}

/* Expanding */

static struct operand plane_of(struct op_call *call, int param, int index)
{
    if (is_image(call, param))
        return op_image_plane(call, param, index);
    if (type_of(call, param) != VX_TYPE_TENSOR)
        return op_data(call, param);

    /* An output too starts from its contents, since the kernel need not write all of it. */
    struct operand elements = op_tensor_input(call, param);
    elements.is_written = direction_of(call, param) != VX_INPUT;
    return elements;
}

/* What a kernel leaves unwritten must not be whatever a shared temporary held before. */
static void keep_outputs(struct ir *ir, const struct operand *operands)
{
    for (const struct operand *plane = operands; plane->kind && !ir->failed; plane++) {
        int buffer = ir_operand_buffer(ir, plane);
        if (plane->is_written && ir->bindings.at[buffer].storage)
            ir->buffers.at[buffer].is_transient = false;
    }
}

static void expand_kernel(struct op_call *call, const struct user_code *code)
{
    struct operand operands[MAX_PLANES + 1] = {0};
    int first[OP_MAX_PARAMS], count = 0;
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        first[i] = count;
        for (int plane = 0; plane < plane_count(call, i); plane++)
            operands[count++] = plane_of(call, i, plane);
    }
    keep_outputs(call->ir, operands);
    op_launch(call, code->function, code->shape, operands);

    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        if (type_of(call, i) == VX_TYPE_TENSOR && direction_of(call, i) != VX_INPUT)
            op_tensor_end(call, i, operands[first[i]]);
    }
}

static struct operand channel_of(struct op_call *call, const struct user_code *code, int param,
                                 int channel)
{
    const struct format *format = image_format(call, param);
    const struct format_channel *place = &format->channels[channel];
    struct operand value = op_read(call, &call->args[param], channel);
    value = op_enlarge(call, value, place->x_shift, place->y_shift);
    if (code->window_width == 0)
        return value;

    if (format->channel_count == 1)
        return op_window(call, value, code->window_width, code->window_height);

    int32_t fill = 0; /* its low bytes come first */
    size_t size = lane_size(value.lane);
    memcpy(&fill, call->border.constant_value.reserved + channel * size, size);
    return op_window_with(call, value, code->window_width, code->window_height, op_border(call),
                          fill);
}

static void expand_function(struct op_call *call, const struct user_code *code)
{
    struct operand operands[MAX_PLANES + 1] = {0};
    int output = first_output(call), count = 0;
    for (int i = 0; i < OP_MAX_PARAMS; i++) {
        if (i == output || !op_has(call, i))
            continue;
        if (is_image(call, i)) {
            for (int channel = 0; channel < channel_count(call, i); channel++)
                operands[count++] = channel_of(call, code, i, channel);
        } else {
            bool is_scalar = type_of(call, i) == VX_TYPE_SCALAR;
            operands[count++] = is_scalar ? op_scalar(call, i) : plane_of(call, i, 0);
        }
    }
    op_output(call, output, op_map_to(call, code->function, op_lane(call, output), operands));
}

vx_status user_code_expand(struct op_call *call, const struct user_code *code)
{
    (code->is_whole ? expand_kernel : expand_function)(call, code);
    return call->ir->failed ? diag_no_memory(call->diag) : VX_SUCCESS;
}
