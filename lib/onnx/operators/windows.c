/* Where the windows of a convolution or a pooling lie. */
#include <inttypes.h>

#include "base/arith.h"
#include "onnx/operators/contractions.h"

enum {
    MAX_WINDOW_NUMBER = 1 << 24, /* so that no coordinate leaves an int */
    MAX_WINDOW_LENGTH = 1 << 30,
};

void read_axis_list(struct importer *im, const char *attribute, int count, int least, int *numbers)
{
    struct list list = int_list(im, attribute, -1);
    if (list.count > 0 && list.count != count)
        refuse(im, "%s has %d number(s), expected %d", attribute, list.count, count);
    for (int i = 0; i < list.count && !im->is_refused; i++) {
        if (list.at[i] < least || list.at[i] > MAX_WINDOW_NUMBER)
            refuse(im, "%s has %" PRId64 ", expected %d to %d", attribute, list.at[i], least,
                   MAX_WINDOW_NUMBER);
        else
            numbers[i] = (int)list.at[i];
    }
}

bool read_windows(struct importer *im, tensor_id input, tensor_id weights, struct windows *out)
{
    struct extents shape = shape_of(im, input), kernel = shape_of(im, weights);
    if (!require_rank(im, input, 3, 2 + CONTRACTION_AXES) ||
        (weights && !require_rank(im, weights, shape.rank, shape.rank)))
        return false;
    *out = (struct windows){
        shape.rank - 2, {.steps = {1, 1, 1}, .dilations = {1, 1, 1}}, .result = shape};
    int pads[2 * CONTRACTION_AXES] = {0}, axes = out->axes;
    for (int i = 0; weights && i < axes; i++)
        out->step.taps[i] = (int)kernel.at[2 + i];
    read_axis_list(im, "kernel_shape", axes, 1, out->step.taps);
    read_axis_list(im, "strides", axes, 1, out->step.steps);
    read_axis_list(im, "dilations", axes, 1, out->step.dilations);
    if (!find_attribute(im, "auto_pad") || attribute_is(im, "auto_pad", "NOTSET"))
        read_axis_list(im, "pads", 2 * axes, 0, pads);

    int64_t taps = 1;
    for (int i = 0; i < axes && !im->is_refused; i++) {
        out->step.paddings[i] = pads[i];
        out->after[i] = pads[axes + i];
        taps *= out->step.taps[i];
        if (taps == 0 || (weights && out->step.taps[i] != kernel.at[2 + i]))
            refuse(im, "its kernel_shape is missing, or is not that of its weights");
        if (max_of(window_span(out, i), taps) > MAX_WINDOW_NUMBER)
            refuse(im, "its window is larger than %d pixels", MAX_WINDOW_NUMBER);
        if (shape.at[2 + i] > MAX_WINDOW_LENGTH)
            refuse(im, "its input is longer than %d pixels", MAX_WINDOW_LENGTH);
    }
    return !im->is_refused;
}

bool place_windows(struct importer *im, struct windows *windows)
{
    bool is_lower = attribute_is(im, "auto_pad", "SAME_LOWER");
    bool is_same = is_lower || attribute_is(im, "auto_pad", "SAME_UPPER");
    bool rounds_up = int_attribute(im, "ceil_mode", 0) && !is_same;
    for (int i = 0; i < windows->axes; i++) {
        int64_t *length = &windows->result.at[2 + i], step = windows->step.steps[i];
        int64_t span = window_span(windows, i);
        int *before = &windows->step.paddings[i];
        if (is_same) {
            int total = (int)max_of((divide_up(*length, step) - 1) * step + span - *length, 0);
            *before = (total + is_lower) / 2;
            windows->after[i] = total - *before;
        }
        int64_t room = *before + *length + windows->after[i] - span + (rounds_up ? step - 1 : 0);
        if (room < 0)
            return refuse(im, "a window of %" PRId64 " pixels does not fit an axis of %" PRId64,
                          span, *length);
        /* Rounding up makes no window that would begin in the padding. */
        *length = room / step + !(rounds_up && room / step * step >= *before + *length);
    }
    return !im->is_refused;
}

tensor_id contract(struct importer *im, const struct windows *windows, tensor_id input,
                   tensor_id weights)
{
    return add_step(im, (struct step){STEP_WINDOW, .window = windows->step}, type_of(im, input),
                    windows->result, weights ? TENSORS(input, weights) : TENSORS(input));
}
