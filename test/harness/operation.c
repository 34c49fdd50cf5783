#include "harness/operation.h"

#include <sys/param.h>

#include "harness/channels.h"

static VEC(const struct operation *) operations;

void operation_register(const struct operation *operation)
{
    if (!VEC_PUSH(operations, operation))
        abort();
}

const struct operation *operation_find(vx_enum kernel)
{
    VEC_EACH(operation, operations) {
        if ((*operation)->kernel == kernel)
            return *operation;
    }
    FAIL("kernel %#x has no reference in test/ops", kernel);
}

const struct operation *operation_at(int index)
{
    return operations.at[index];
}

int operation_count(void)
{
    return operations.count;
}

int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

int64_t integer_arg(const struct call *call, int index)
{
    return (int64_t)element(call->args[index], 0);
}

static int reflected(int place, int size)
{
    while (size > 1 && (place < 0 || place >= size))
        place = place < 0 ? -place : 2 * (size - 1) - place;
    return size > 1 ? place : 0;
}

int64_t bordered(const struct call *call, const struct value *image, int x, int y)
{
    if (call->border == RVX_BORDER_MIRROR)
        return pixel(image, reflected(x, image->width), reflected(y, image->height));
    int inside_x = MAX(0, MIN(x, image->width - 1)), inside_y = MAX(0, MIN(y, image->height - 1));
    if (inside_x != x || inside_y != y) {
        if (call->border == VX_BORDER_CONSTANT)
            return call->border_constant;
        if (call->border == VX_BORDER_UNDEFINED &&
            call->operation->undefined_border == VX_BORDER_CONSTANT)
            return 0;
    }
    return pixel(image, inside_x, inside_y);
}

double bordered_level(const struct call *call, const struct value *image, int x, int y)
{
    return level_from_bits(image, bordered(call, image, x, y));
}

static vx_rectangle_t rectangle(int left, int top, int right, int bottom)
{
    bool is_empty = left >= right || top >= bottom;
    return is_empty ? (vx_rectangle_t){0} : (vx_rectangle_t){left, top, right, bottom};
}

void shrink_valid(const struct call *call, struct value *image, int radius_x, int radius_y)
{
    vx_rectangle_t valid = image->valid;
    if (call->border == VX_BORDER_UNDEFINED)
        image->valid = rectangle((int)valid.start_x + radius_x, (int)valid.start_y + radius_y,
                                 (int)valid.end_x - radius_x, (int)valid.end_y - radius_y);
}

static bool is_image(const struct value *value)
{
    return value && value->type == VX_TYPE_IMAGE;
}

static void inherit_valid(const struct call *call, uint32_t outputs, struct value *output)
{
    vx_rectangle_t valid = output->is_in_place ? output->valid : whole_image(output);
    for (int i = 0; i < MAX_ARGS && !call->operation->resets_valid_region; i++) {
        const struct value *input = call->args[i];
        if (!is_image(input) || outputs >> i & 1 || input->width != output->width ||
            input->height != output->height)
            continue;
        valid = rectangle(
            MAX(valid.start_x, input->valid.start_x), MAX(valid.start_y, input->valid.start_y),
            MIN(valid.end_x, input->valid.end_x), MIN(valid.end_y, input->valid.end_y));
    }
    output->valid = valid;
    shrink_valid(call, output, call->operation->radius, call->operation->radius);
}

uint32_t operation_outputs(const struct operation *operation)
{
    uint32_t outputs = 0;
    for (int c = 0; c < operation->case_count; c++)
        for (int i = 0; i < MAX_ARGS; i++)
            outputs |= (uint32_t)operation->cases[c].args[i].is_output << i;
    return outputs;
}

static void compute_pixels(const struct call *call, struct value *output)
{
    for (int y = 0; y < output->height; y++)
        for (int x = 0; x < output->width; x++)
            set_pixel(output, x, y, call->operation->pixel(call, x, y));
}

void call_reference(struct call *call)
{
    if (call->operation->is_per_channel && has_colour(call)) {
        call_for_each_channel(call);
        return;
    }
    uint32_t outputs = operation_outputs(call->operation);
    for (int i = 0; i < MAX_ARGS; i++) {
        struct value *output = outputs >> i & 1 ? call->args[i] : NULL;
        if (is_image(output)) {
            inherit_valid(call, outputs, output);
            if (call->operation->pixel)
                compute_pixels(call, output);
        } else if (output && output->type == VX_TYPE_TENSOR && call->operation->element) {
            for (int k = 0; k < element_count(output); k++)
                set_element(output, k, call->operation->element(call, k));
        } else if (output && output->type == VX_TYPE_ARRAY) {
            output->count = 0;
        } else if (output && output->type == VX_TYPE_DISTRIBUTION) {
            value_allocate(output);
        }
    }
    if (call->operation->reference)
        call->operation->reference(call);
}
