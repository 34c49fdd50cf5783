/* The operators that cut tensors up, join them, or pick from them. */
#include <inttypes.h>

#include "base/arith.h"
#include "onnx/operators.h"

static int64_t slice_bound(int64_t bound, int64_t length, int64_t least, int64_t most)
{
    return max_of(min_of(bound < 0 ? bound + length : bound, most), least);
}

tensor_id import_slice(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    struct list starts = int_list(im, "starts", 1), ends = int_list(im, "ends", 2);
    struct list axes = int_list(im, "axes", 3), steps = int_list(im, NULL, 4);
    if (ends.count != starts.count || (axes.count && axes.count != starts.count) ||
        (steps.count && steps.count != starts.count))
        return refuse(im, "its starts, ends, axes and steps differ in number");
    axis_mask(im, axes, shape.rank);

    for (int i = 0; i < starts.count && !im->is_refused; i++) {
        int axis = axis_of(im, axes.count ? axes.at[i] : i, shape.rank);
        int64_t length = shape.at[axis];
        int64_t step = steps.count ? max_of(min_of(steps.at[i], INT32_MAX), -INT32_MAX) : 1;
        if (step == 0)
            return refuse(im, "a step is 0");
        int64_t most = step < 0 ? length - 1 : length;
        int64_t start = slice_bound(starts.at[i], length, 0, most);
        int64_t end = slice_bound(ends.at[i], length, step < 0 ? -1 : 0, most);
        int64_t span = length == 0 ? 0 : max_of(step < 0 ? start - end : end - start, 0);
        value = slice(im, value, axis, start, divide_up(span, llabs(step)), step);
    }
    return value;
}

tensor_id import_split(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int axis = axis_of(im, int_attribute(im, "axis", 0), shape.rank), count = im->outputs.count;
    struct list lengths = int_list(im, "split", 1);
    bool is_sound =
        (lengths.count ? lengths.count : int_attribute(im, "num_outputs", count)) == count;
    int64_t start = 0;
    for (int i = 0; i < count && is_sound; i++) {
        int64_t rest = shape.at[axis] - start;
        int64_t length =
            lengths.count ? lengths.at[i] : min_of(divide_up(shape.at[axis], count), rest);
        is_sound = length >= 0 && length <= rest;
        if (is_sound)
            set_output(im, i, slice(im, input(im, 0), axis, start, length, 1));
        start += is_sound ? length : 0;
    }
    if (!is_sound || start != shape.at[axis])
        return refuse(im, "its %d parts do not make up axis %d of %s", count, axis,
                      extents_text(shape).text);
    return im->outputs.at[0];
}

tensor_id import_concat(struct importer *im)
{
    int rank = shape_of(im, input(im, 0)).rank;
    int axis = find_attribute(im, "axis") ? axis_of(im, int_attribute(im, "axis", 0), rank)
                                          : refuse(im, "it has no axis");
    return VEC_PUSH(im->inputs, -1) ? concat(im, im->inputs.at, axis) : run_out_of_memory(im);
}

/* Gives the axis. Only indices that are known can be refused. */
static int check_indices(struct importer *im)
{
    struct extents shape = shape_of(im, input(im, 0));
    int axis = axis_of(im, int_attribute(im, "axis", 0), shape.rank);
    require_indices(im, input(im, 1));
    const struct network_tensor *indices = tensor_at(im, input(im, 1));
    for (int64_t i = 0; indices->elements && i < count_of(im, input(im, 1)) && !im->is_refused;
         i++) {
        int64_t index = tensor_element(indices, i);
        if (index < -shape.at[axis] || index >= shape.at[axis])
            refuse(im, "index %" PRId64 " is outside axis %d of %s", index, axis,
                   extents_text(shape).text);
    }
    return axis;
}

tensor_id import_gather(struct importer *im)
{
    int axis = check_indices(im);
    struct network_tensor indices = *tensor_at(im, input(im, 1));
    if (im->is_refused || !indices.elements || indices.shape.rank > 0)
        return gather(im, input(im, 0), axis, input(im, 1));

    /* One known slice is a view. */
    struct extents shape = shape_of(im, input(im, 0));
    int64_t index = tensor_element(&indices, 0);
    tensor_id picked =
        slice(im, input(im, 0), axis, index < 0 ? index + shape.at[axis] : index, 1, 1);
    for (shape.rank--; axis < shape.rank; axis++)
        shape.at[axis] = shape.at[axis + 1];
    return reshape(im, picked, shape);
}

tensor_id import_gather_elements(struct importer *im)
{
    int axis = check_indices(im), rank = shape_of(im, input(im, 0)).rank;
    return require_rank(im, input(im, 1), rank, rank)
               ? gather_elements(im, input(im, 0), axis, input(im, 1))
               : 0;
}

enum extension {
    EXTEND_WRAP,
    EXTEND_EDGE,
    EXTEND_REFLECT,
};

static int64_t extended_index(int64_t index, int64_t length, enum extension how)
{
    if (how == EXTEND_EDGE)
        return max_of(min_of(index, length - 1), 0);
    int64_t period = how == EXTEND_WRAP ? length : max_of(2 * length - 2, 1);
    index = (index % period + period) % period;
    return index < length ? index : period - index;
}

static tensor_id extend(struct importer *im, tensor_id value, int axis, int64_t before,
                        int64_t after, enum extension how)
{
    int64_t length = shape_of(im, value).at[axis];
    if (before == 0 && after == 0)
        return value;
    if (length == 0)
        return refuse(im, "an input has no elements");
    tensor_id list;
    int32_t *indices = new_constant(im, VX_TYPE_INT32, EXTENTS(before + length + after), &list);
    for (int64_t i = 0; indices && i < before + length + after; i++)
        indices[i] = (int32_t)extended_index(i - before, length, how);
    return gather(im, value, axis, list);
}

tensor_id import_tile(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    struct list repeats = int_list(im, NULL, 1);
    if (repeats.count != shape.rank)
        return refuse(im, "it has %d repeats for %s", repeats.count, extents_text(shape).text);
    for (int i = 0; i < shape.rank; i++) {
        if (repeats.at[i] < 0 || repeats.at[i] > INT32_MAX)
            return refuse(im, "it repeats an axis %" PRId64 " times", repeats.at[i]);
        value = repeats.at[i] == 0
                    ? slice(im, value, i, 0, 0, 1)
                    : extend(im, value, i, 0, (repeats.at[i] - 1) * shape.at[i], EXTEND_WRAP);
    }
    return value;
}

static tensor_id pad_value(struct importer *im, vx_enum type)
{
    tensor_id given = input(im, 2);
    if (!given || count_of(im, given) == 0)
        return cast(im, real(im, float_attribute(im, "value", 0)), type);
    require_type(im, given, type);
    return reshape(im, given, (struct extents){0});
}

static tensor_id pad_axis(struct importer *im, tensor_id value, int axis, int64_t before,
                          int64_t after, tensor_id fill)
{
    int64_t length = shape_of(im, value).at[axis];
    if (min_of(before, after) < -INT32_MAX || max_of(before, after) > INT32_MAX ||
        length + before + after < 0)
        return refuse(im, "axis %d cannot be padded by %" PRId64 " and %" PRId64, axis, before,
                      after);

    /* A cut at one end may reach into the padding of the other. */
    int64_t total = length + before + after;
    int64_t kept = max_of(length + min_of(before, 0) + min_of(after, 0), 0);
    value = slice(im, value, axis, -min_of(before, 0), kept, 1);
    before = min_of(max_of(before, 0), total);
    after = total - kept - before;
    if (fill)
        return pad(im, value, axis, before, after, fill);
    return extend(im, value, axis, before, after,
                  attribute_is(im, "mode", "wrap")   ? EXTEND_WRAP
                  : attribute_is(im, "mode", "edge") ? EXTEND_EDGE
                                                     : EXTEND_REFLECT);
}

tensor_id import_pad(struct importer *im)
{
    tensor_id value = input(im, 0);
    int rank = shape_of(im, value).rank;
    struct list pads = int_list(im, "pads", 1), axes = int_list(im, NULL, 3);
    int count = axes.count ? axes.count : rank;
    if (pads.count != 2 * count)
        return refuse(im, "it has %d pads for %d axes", pads.count, count);
    axis_mask(im, axes, rank);
    bool is_filled = !find_attribute(im, "mode") || attribute_is(im, "mode", "constant");
    tensor_id fill = is_filled ? pad_value(im, type_of(im, value)) : 0;

    struct origin origin = {.unpadded = value};
    bool only_adds_zeros =
        tensor_at(im, fill)->elements && tensor_element(tensor_at(im, fill), 0) == 0;
    for (int i = 0; i < count && !im->is_refused; i++) {
        int axis = axes.count ? axis_of(im, axes.at[i], rank) : i;
        origin.before[axis] = pads.at[i];
        only_adds_zeros &= pads.at[i] >= 0 && pads.at[count + i] >= 0;
        value = pad_axis(im, value, axis, pads.at[i], pads.at[count + i], fill);
    }
    if (only_adds_zeros && value != origin.unpadded && count_of(im, origin.unpadded) > 0 && value)
        im->origins.at[value] = origin;
    return value;
}
