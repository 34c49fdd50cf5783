#include <inttypes.h>

#include "base/arith.h"
#include "onnx/operators/contractions.h"

static int64_t tap_place(const struct windows *windows, int axis, int64_t result, int64_t tap)
{
    const struct step_window *step = &windows->step;
    return result * step->steps[axis] + tap * step->dilations[axis] - step->paddings[axis];
}

/* How many taps of a window lie before `end`. */
static int64_t taps_before(const struct windows *windows, int axis, int64_t result, int64_t end)
{
    int64_t room = max_of(end - tap_place(windows, axis, result, 0), 0);
    return min_of(divide_up(room, windows->step.dilations[axis]), windows->step.taps[axis]);
}

/* How many pixels each window has along an axis: one number, if all have the same. */
static tensor_id count_taps(struct importer *im, const struct windows *windows, int axis)
{
    bool counts_padding = int_attribute(im, "count_include_pad", 0);
    int64_t first = counts_padding ? -windows->step.paddings[axis] : 0;
    int64_t end =
        shape_of(im, input(im, 0)).at[2 + axis] + (counts_padding ? windows->after[axis] : 0);
    int64_t results = windows->result.at[2 + axis];
    tensor_id list;
    float *counts = new_constant(im, VX_TYPE_FLOAT32, EXTENTS(results), &list);
    bool are_equal = counts != NULL;
    for (int64_t i = 0; counts && i < results; i++) {
        counts[i] =
            (float)(taps_before(windows, axis, i, end) - taps_before(windows, axis, i, first));
        are_equal &= counts[i] == counts[0];
    }
    return are_equal ? real(im, counts[0]) : along_axis(im, list, 2 + axis, windows->result.rank);
}

tensor_id import_average_pool(struct importer *im)
{
    struct windows windows;
    if (!read_windows(im, input(im, 0), 0, &windows) || !place_windows(im, &windows))
        return 0;
    windows.step.kind = CONTRACT_SUM;
    tensor_id counts = count_taps(im, &windows, 0);
    for (int i = 1; i < windows.axes; i++)
        counts = MAP(im, VX_TYPE_FLOAT32, "a, b: a * b", counts, count_taps(im, &windows, i));
    return MAP(im, VX_TYPE_FLOAT32, "total, n: total / n", contract(im, &windows, input(im, 0), 0),
               counts);
}

/*
 * The index of the input pixel under one tap of a result's window, or under the nearest tap that is
 * inside the input. `is_reversed` makes axis 0 the fastest.
 */
static int32_t pixel_of_tap(const struct windows *windows, const struct extents *shape,
                            int64_t result, int64_t tap, bool is_reversed)
{
    int64_t index = 0;
    for (int i = windows->axes - 1; i >= 0; i--) {
        int64_t own = result % windows->result.at[2 + i], length = shape->at[2 + i];
        int64_t inside =
            min_of(max_of(tap % windows->step.taps[i], taps_before(windows, i, own, 0)),
                   taps_before(windows, i, own, length) - 1);
        int64_t place = max_of(min_of(tap_place(windows, i, own, inside), length - 1), 0);
        index += place * (is_reversed ? extents_product(shape, 2, 2 + i)
                                      : extents_product(shape, 3 + i, shape->rank));
        result /= windows->result.at[2 + i];
        tap /= windows->step.taps[i];
    }
    return (int32_t)index;
}

static tensor_id list_taps(struct importer *im, const struct windows *windows, bool is_reversed)
{
    struct extents shape = shape_of(im, input(im, 0));
    int64_t results = extents_product(&windows->result, 2, shape.rank), taps = 1;
    for (int i = 0; i < windows->axes; i++)
        taps *= windows->step.taps[i];
    tensor_id list;
    int32_t *pixels = new_constant(im, VX_TYPE_INT32, EXTENTS(1, results, taps), &list);
    for (int64_t i = 0; pixels && i < results * taps; i++)
        pixels[i] = pixel_of_tap(windows, &shape, i / taps, i % taps, is_reversed);
    return list;
}

static tensor_id indices_of_maxima(struct importer *im, const struct windows *windows)
{
    struct extents shape = shape_of(im, input(im, 0));
    int64_t planes = shape.at[0] * shape.at[1], pixels = extents_product(&shape, 2, shape.rank);
    tensor_id samples = reshape(im, input(im, 0), EXTENTS(planes, pixels));
    samples = gather(im, samples, 1, list_taps(im, windows, false));
    tensor_id winners = find_extremes(im, samples, 3, RVX_REDUCE_ARG_MAX, 1);

    tensor_id places = list_taps(im, windows, int_attribute(im, "storage_order", 0));
    places = gather_elements(im, expand(im, places, shape_of(im, samples)), 3, winners);
    tensor_id starts = along_axis(im, progression(im, 0, pixels, planes), 0, 4);
    return reshape(im, MAP(im, VX_TYPE_INT64, "a, b: a + b", places, starts), windows->result);
}

tensor_id import_max_pool(struct importer *im)
{
    struct windows windows;
    vx_enum type = type_of(im, input(im, 0));
    if (type != VX_TYPE_FLOAT32 && tensor_element_size(type) > 2)
        return refuse(im, "integers of over 16 bits are not supported");
    if (!read_windows(im, input(im, 0), 0, &windows) || !place_windows(im, &windows))
        return 0;
    windows.step.kind = CONTRACT_MAX;
    tensor_id maxima =
        cast(im, contract(im, &windows, cast(im, input(im, 0), VX_TYPE_FLOAT32), 0), type);
    if (maxima && wants_output(im, 1))
        set_output(im, 1, indices_of_maxima(im, &windows));
    return maxima;
}

/* Its window runs along the channels, so those change places with the pixels. */
tensor_id import_lrn(struct importer *im)
{
    tensor_id value = input(im, 0);
    struct extents shape = shape_of(im, value);
    int64_t size = int_attribute(im, "size", 0);
    if (size < 1 || size > INT16_MAX)
        return refuse(im, "size is %" PRId64 ", expected 1 to %d", size, INT16_MAX);
    if (!require_rank(im, value, 2, TENSOR_MAX_DIMS))
        return 0;
    tensor_id squares = MAP(im, VX_TYPE_FLOAT32, "v: v * v", value);
    squares = reshape(im, squares,
                      EXTENTS(shape.at[0], shape.at[1], extents_product(&shape, 2, shape.rank)));
    squares = TRANSPOSE(im, squares, 0, 2, 1);
    struct windows windows = {1,
                              {CONTRACT_SUM, {(int)size}, {1}, {1}, {(int)(size - 1) / 2}},
                              .result = shape_of(im, squares)};
    tensor_id sums = reshape(im, TRANSPOSE(im, contract(im, &windows, squares, 0), 0, 2, 1), shape);

    tensor_id alpha = real(im, float_attribute(im, "alpha", 0.0001F) / (float)size);
    tensor_id beta = real(im, float_attribute(im, "beta", 0.75F));
    return MAP(im, VX_TYPE_FLOAT32,
               "v, total, alpha, beta, bias: v / pow(bias + alpha * total, beta)", value, sums,
               alpha, beta, real(im, float_attribute(im, "bias", 1)));
}
