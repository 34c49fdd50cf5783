#include <assert.h>
#include <inttypes.h>

#include "base/arith.h"
#include "onnx/operators/contractions.h"

/* `weights` are [columns, channels of a group, taps]. */
static tensor_id apply_weights(struct importer *im, struct windows *windows, tensor_id input,
                               tensor_id weights, int64_t groups)
{
    struct extents kernel = shape_of(im, weights);
    int64_t columns = kernel.at[0], channels = kernel.at[1];
    int64_t taps = extents_product(&kernel, 2, kernel.rank);
    windows->result.at[1] = columns;
    if (groups > 1 && channels == 1 && columns == groups) {
        windows->step.kind = CONTRACT_DEPTHWISE;
        weights = TRANSPOSE(im, reshape(im, weights, EXTENTS(columns, taps)), 1, 0);
    } else {
        weights = reshape(im, weights, EXTENTS(groups, columns / groups, channels, taps));
        weights = in_panels(im, TRANSPOSE(im, weights, 0, 3, 2, 1));
    }
    return contract(im, windows, input, weights);
}

/* Zeros that a Pad has put round the input are padding like any other, and need no copy. */
static tensor_id without_zeros(const struct importer *im, tensor_id input, struct windows *windows)
{
    const struct origin *origin = &im->origins.at[input];
    struct extents padded = shape_of(im, input), bare = shape_of(im, origin->unpadded);
    if (!origin->unpadded || bare.at[0] != padded.at[0] || bare.at[1] != padded.at[1])
        return input;
    for (int i = 0; i < windows->axes; i++)
        windows->step.paddings[i] += (int)origin->before[2 + i];
    return origin->unpadded;
}

static tensor_id refuse_weights(struct importer *im, tensor_id input, tensor_id weights,
                                int64_t groups)
{
    return refuse(im, "weights of %s do not suit an input of %s in %" PRId64 " group(s)",
                  extents_text(shape_of(im, weights)).text, extents_text(shape_of(im, input)).text,
                  groups);
}

tensor_id convolve(struct importer *im, tensor_id input, tensor_id weights)
{
    struct windows windows;
    if (!require_type(im, weights, type_of(im, input)) ||
        !read_windows(im, input, weights, &windows) || !place_windows(im, &windows))
        return 0;
    struct extents kernel = shape_of(im, weights);
    int64_t groups = int_attribute(im, "group", 1);
    if (groups < 1 || kernel.at[0] % groups != 0 || kernel.at[1] * groups != windows.result.at[1])
        return refuse_weights(im, input, weights, groups);
    return apply_weights(im, &windows, without_zeros(im, input, &windows), weights, groups);
}

static tensor_id add_bias(struct importer *im, tensor_id sums)
{
    struct extents shape = shape_of(im, sums);
    tensor_id bias = input(im, 2);
    if (!bias || !require_type(im, bias, VX_TYPE_FLOAT32) || !require_count(im, bias, shape.at[1]))
        return sums;
    return MAP(im, VX_TYPE_FLOAT32, "a, b: a + b", sums, along_axis(im, bias, 1, shape.rank));
}

tensor_id import_conv(struct importer *im)
{
    struct extents kernel = shape_of(im, input(im, 1));
    struct factors factors = integer_factors(im, input(im, 0), input(im, 1), 0,
                                             extents_product(&kernel, 1, kernel.rank));
    if (factors.a)
        return dequantise_sums(im, &factors, convolve(im, factors.a, factors.b), input(im, 2), 1);
    return add_bias(im, convolve(im, input(im, 0), input(im, 1)));
}

/*
 * A transposed convolution is an ordinary one for each phase of its strides. All phases are made at
 * once, as more columns, and then dealt out to their pixels.
 */
struct phases {
    struct windows given;    /* whose result is the node's */
    struct windows ordinary; /* with a tap for each input pixel that reaches a result */
    int64_t count, taps;
};

static bool place_transposed(struct importer *im, struct windows *windows)
{
    int extra[CONTRACTION_AXES] = {0}, wanted[2 + CONTRACTION_AXES] = {0};
    int skipped = int_list(im, "output_shape", -1).count == 2 + windows->axes ? 2 : 0;
    read_axis_list(im, "output_padding", windows->axes, 0, extra);
    read_axis_list(im, "output_shape", skipped + windows->axes, 1, wanted);
    bool is_upper = attribute_is(im, "auto_pad", "SAME_UPPER");
    bool is_same = is_upper || attribute_is(im, "auto_pad", "SAME_LOWER");
    for (int i = 0; i < windows->axes && !im->is_refused; i++) {
        int64_t *length = &windows->result.at[2 + i], step = windows->step.steps[i];
        int64_t whole = step * (*length - 1) + extra[i] + window_span(windows, i);
        if (wanted[skipped + i] || is_same) {
            *length = wanted[skipped + i] ? wanted[skipped + i] : *length * step;
            windows->step.paddings[i] =
                (int)min_of((max_of(whole - *length, 0) + !is_upper) / 2, INT32_MAX);
        } else {
            *length = whole - windows->step.paddings[i] - windows->after[i];
        }
        if (*length < 1 || whole > INT32_MAX / 2)
            refuse(im, "its result would have an axis of %" PRId64 " pixels",
                   *length < 1 ? *length : whole);
    }
    return !im->is_refused;
}

static void find_phases(struct phases *phases)
{
    const struct windows *given = &phases->given;
    struct windows *ordinary = &phases->ordinary;
    *ordinary = (struct windows){
        given->axes, {.steps = {1, 1, 1}, .dilations = {1, 1, 1}}, .result = given->result};
    phases->count = phases->taps = 1;
    for (int i = 0; i < given->axes; i++) {
        int step = given->step.steps[i];
        ordinary->step.taps[i] = (int)divide_up(window_span(given, i), step);
        ordinary->step.paddings[i] = ordinary->step.taps[i] - 1;
        ordinary->result.at[2 + i] =
            divide_up(given->step.paddings[i] + given->result.at[2 + i], step);
        phases->count = min_of(phases->count * step, INT32_MAX);
        phases->taps = min_of(phases->taps * ordinary->step.taps[i], INT32_MAX);
    }
}

/* Which of the node's weights an ordinary tap of one phase has. */
static int32_t weight_index(const struct phases *phases, int64_t phase, int64_t tap)
{
    const struct step_window *given = &phases->given.step;
    int64_t index = 0, stride = 1;
    for (int i = phases->given.axes - 1; i >= 0; i--) {
        int taps = phases->ordinary.step.taps[i];
        assert(taps > 0);
        int64_t distance = (taps - 1 - tap % taps) * given->steps[i] + phase % given->steps[i];
        if (distance % given->dilations[i] != 0 || distance / given->dilations[i] >= given->taps[i])
            return NO_INDEX;
        index += distance / given->dilations[i] * stride;
        stride *= given->taps[i];
        tap /= taps;
        phase /= given->steps[i];
    }
    return (int32_t)index;
}

/* Among [ordinary results, phases], the one that a pixel is. */
static int32_t result_index(const struct phases *phases, int64_t pixel)
{
    int64_t result = 0, results = 1, phase = 0, count = 1;
    for (int i = phases->given.axes - 1; i >= 0; i--) {
        int64_t length = phases->given.result.at[2 + i], step = phases->given.step.steps[i];
        int64_t place = pixel % length + phases->given.step.paddings[i];
        result += place / step * results;
        phase += place % step * count;
        results *= phases->ordinary.result.at[2 + i];
        count *= step;
        pixel /= length;
    }
    return (int32_t)(result * count + phase);
}

static tensor_id weights_of_phases(struct importer *im, const struct phases *phases,
                                   tensor_id weights, int64_t groups)
{
    struct extents kernel = shape_of(im, weights);
    int64_t channels = kernel.at[0] / groups, columns = kernel.at[1];
    tensor_id list;
    int32_t *indices = new_constant(im, VX_TYPE_INT32, EXTENTS(phases->count, phases->taps), &list);
    for (int64_t i = 0; indices && i < phases->count * phases->taps; i++)
        indices[i] = weight_index(phases, i / phases->taps, i % phases->taps);

    weights = reshape(im, weights,
                      EXTENTS(groups, channels, columns, extents_product(&kernel, 2, kernel.rank)));
    weights = TRANSPOSE(im, gather(im, weights, 3, list), 0, 3, 2, 1, 4);
    return im->is_refused
               ? 0
               : reshape(im, weights,
                         EXTENTS(groups * phases->count * columns, channels, phases->taps));
}

static tensor_id deal_phases(struct importer *im, const struct phases *phases, tensor_id sums,
                             int64_t groups)
{
    struct extents made = shape_of(im, sums), shape = phases->given.result;
    int64_t images = shape.at[0], columns = shape.at[1],
            results = extents_product(&made, 2, made.rank);
    sums = reshape(im, sums, EXTENTS(images, groups, phases->count, columns / groups, results));
    sums = reshape(im, TRANSPOSE(im, sums, 0, 4, 2, 1, 3),
                   EXTENTS(images, results * phases->count, columns));

    struct extents pixels = {.rank = phases->given.axes};
    memcpy(pixels.at, shape.at + 2, pixels.rank * sizeof *pixels.at);
    tensor_id list;
    int32_t *indices = new_constant(im, VX_TYPE_INT32, pixels, &list);
    for (int64_t i = 0; indices && i < extents_count(&pixels); i++)
        indices[i] = result_index(phases, i);
    return move_axis(im, gather(im, sums, 1, list), shape.rank - 1, 1);
}

tensor_id import_conv_transpose(struct importer *im)
{
    tensor_id image = input(im, 0), weights = input(im, 1);
    struct phases phases;
    if (!require_type(im, weights, VX_TYPE_FLOAT32) ||
        !read_windows(im, image, weights, &phases.given) || !place_transposed(im, &phases.given))
        return 0;
    struct extents kernel = shape_of(im, weights);
    int64_t groups = int_attribute(im, "group", 1);
    if (groups < 1 || kernel.at[0] % groups != 0 || kernel.at[0] != phases.given.result.at[1])
        return refuse_weights(im, image, weights, groups);
    phases.given.result.at[1] = kernel.at[1] * groups;
    find_phases(&phases);

    weights = weights_of_phases(im, &phases, weights, groups);
    tensor_id sums = weights ? apply_weights(im, &phases.ordinary, image, weights, groups) : 0;
    return sums ? add_bias(im, deal_phases(im, &phases, sums, groups)) : 0;
}
