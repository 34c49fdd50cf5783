/* Convolutions, pooling and matrix products in models, by the rules in docs/networks.md. */
#include <math.h>
#include <sys/param.h>

#include "harness/network.h"
#include "harness/operation.h"

/* Axes are in ONNX's order, and lists end at the first 0 of `size`. */
struct layer {
    int batch, channels, columns, groups;
    int size[3], taps[3], steps[3], dilations[3], before[3], after[3];
    bool is_transposed;
};

static int axes_of(const struct layer *layer)
{
    return !!layer->size[0] + !!layer->size[1] + !!layer->size[2];
}

static struct layer with_defaults(struct layer layer)
{
    layer.groups = MAX(layer.groups, 1);
    for (int i = 0; i < 3; i++) {
        layer.steps[i] = MAX(layer.steps[i], 1);
        layer.dilations[i] = MAX(layer.dilations[i], 1);
    }
    return layer;
}

static const char *listed(const int *numbers, int count)
{
    return count == 1 ? scratch_printf("%d", *numbers)
                      : scratch_printf("%d,%s", *numbers, listed(numbers + 1, count - 1));
}

static const char *window_attributes(const struct layer *layer)
{
    int axes = axes_of(layer);
    return scratch_printf("kernel_shape=[%s] strides=[%s] dilations=[%s] pads=[%s,%s]",
                          listed(layer->taps, axes), listed(layer->steps, axes),
                          listed(layer->dilations, axes), listed(layer->before, axes),
                          listed(layer->after, axes));
}

static struct value *input_of(const struct layer *layer, vx_enum type)
{
    const int *size = layer->size;
    return ONNX_TENSOR(type, layer->batch, layer->channels, size[0], size[1], size[2]);
}

static struct value *weights_of(const struct layer *layer, vx_enum type)
{
    int first = layer->is_transposed ? layer->channels : layer->columns;
    int second = layer->is_transposed ? layer->columns : layer->channels;
    const int *taps = layer->taps;
    return ONNX_TENSOR(type, first, second / layer->groups, taps[0], taps[1], taps[2]);
}

static struct value *output_of(const struct layer *layer, vx_enum type)
{
    int size[3] = {0};
    for (int i = 0; i < axes_of(layer); i++) {
        int span = (layer->taps[i] - 1) * layer->dilations[i] + 1;
        int padding = layer->before[i] + layer->after[i];
        size[i] = layer->is_transposed ? (layer->size[i] - 1) * layer->steps[i] + span - padding
                                       : (layer->size[i] + padding - span) / layer->steps[i] + 1;
    }
    return ONNX_TENSOR(type, layer->batch, layer->columns, size[0], size[1], size[2]);
}

/* One pixel under the window of a result. Indices are fastest first, as in the harness. */
struct tap {
    struct indices input, weight;
    bool is_inside;
};

/* They are numbered in the raster order of the input. */
static struct tap find_tap(const struct layer *layer, struct indices result, int number)
{
    struct tap tap = {result, .is_inside = true};
    for (int d = 0, i = axes_of(layer) - 1; i >= 0; d++, number /= layer->taps[i--]) {
        int k = number % layer->taps[i], place;
        if (layer->is_transposed) {
            k = layer->taps[i] - 1 - k;
            place = result.at[d] + layer->before[i] - k * layer->dilations[i];
            place = place % layer->steps[i] ? -1 : place / layer->steps[i];
        } else {
            place = result.at[d] * layer->steps[i] + k * layer->dilations[i] - layer->before[i];
        }
        tap.input.at[d] = place, tap.weight.at[d] = k;
        tap.is_inside &= place >= 0 && place < layer->size[i];
    }
    return tap;
}

static int tap_count(const struct layer *layer)
{
    return layer->taps[0] * MAX(layer->taps[1], 1) * MAX(layer->taps[2], 1);
}

/* Integers are summed exactly, after `zero` is taken from each input. */
static double chain(const struct layer *layer, const struct value *input,
                    const struct value *weights, struct indices result, int zero)
{
    int axis = axes_of(layer), channels = layer->channels / layer->groups;
    int columns = layer->columns / layer->groups, column = result.at[axis];
    double sum = 0;
    for (int t = 0; t < tap_count(layer); t++) {
        struct tap tap = find_tap(layer, result, t);
        for (int c = 0; c < channels && tap.is_inside; c++) {
            tap.input.at[axis] = column / columns * channels + c;
            tap.weight.at[axis] = layer->is_transposed ? column % columns : c;
            tap.weight.at[axis + 1] = layer->is_transposed ? tap.input.at[axis] : column;
            double a = element_at(input, tap.input), b = element_at(weights, tap.weight);
            sum = is_float(input->format) ? fmaf((float)a, (float)b, (float)sum)
                                          : (a - zero) * b + sum;
        }
    }
    return sum + 0.0;
}

static int check_convolution(struct layer layer)
{
    struct rng rng = {layer.channels};
    layer = with_defaults(layer);
    struct value *input = with_random_elements(input_of(&layer, F32), &rng);
    struct value *weights = with_random_elements(weights_of(&layer, F32), &rng);
    struct value *bias = with_random_elements(ONNX_TENSOR(F32, layer.columns), &rng);
    struct value *other = with_random_elements(output_of(&layer, F32), &rng);
    struct value *output = output_of(&layer, F32);
    for (int i = 0; i < element_count(output); i++) {
        struct indices result = position_of(output, i);
        float sum = (float)chain(&layer, input, weights, result, 0) +
                    (float)element(bias, result.at[axes_of(&layer)]) + (float)element(other, i);
        set_element(output, i, sum < 0 ? 0.25F * sum : sum);
    }
    const char *text = scratch_printf(
        "input x FLOAT %s\nconst w FLOAT %s *\nconst b FLOAT %s *\nconst other FLOAT %s *\n"
        "sums = %s x w b group=%d %s\nmore = Add sums other\ny = LeakyRelu more alpha=0.25\n"
        "output y",
        onnx_shape(input), onnx_shape(weights), onnx_shape(bias), onnx_shape(other),
        layer.is_transposed ? "ConvTranspose" : "Conv", layer.groups, window_attributes(&layer));
    const void *elements[] = {weights->data, bias->data, other->data};
    return CHECK_MODEL(write_model("m.onnx", text, elements), input, output);
}

static void small_convolutions(void)
{
    check_convolution((struct layer){2, 8, 20, 1, {6, 5}, {3, 3}, {1, 2}, {1}, {1, 1}, {1, 0}, 0});
    check_convolution((struct layer){1, 3, 5, 1, {4, 9}, {2, 3}, {1}, {1, 2}, {0, 2}, {1, 2}, 0});
    check_convolution((struct layer){1, 6, 6, 6, {7, 6}, {3, 3}, {2, 1}, {1}, {1, 1}, {1, 1}, 0});
}

TEST(a_convolution_is_one_chain_in_raster_order)
{
    under_both_schedules(small_convolutions);
}

static void awkward_convolutions(void)
{
    static const struct layer layers[] = {
        {3, 24, 70, 1, {17, 13}, {3, 3}, .before = {1, 1}, .after = {1, 1}},
        {1, 1100, 17, 1, {3, 4}, {1, 2}, .steps = {1}},
        {2, 12, 130, 1, {19, 20}, {1, 1}, .steps = {1}},
        {1, 3, 8, 1, {30, 31}, {7, 7}, {2, 2}, .before = {3, 3}, .after = {3, 3}},
        {1, 12, 54, 3, {9, 8}, {3, 1}, .dilations = {3, 1}, .before = {4, 0}},
        {1, 4, 8, 4, {6, 6}, {3, 3}, .after = {2, 2}},
        {2, 600, 600, 600, {5, 9}, {3, 3}, .dilations = {1, 2}, .before = {1, 2}},
        {2, 4, 9, 1, {41}, {5}, {3}, .before = {2}},
        {1, 4, 7, 1, {4, 5, 6}, {2, 3, 2}, {1, 2, 1}, .before = {1, 1, 0}},
        {2, 8, 6, 2, {5, 7}, {4, 3}, {2, 3}, {1, 2}, {1, 0}, {2, 1}, true},
    };
    for (size_t i = 0; i < ARRAY_COUNT(layers); i++)
        check_convolution(layers[i]);
}

LARGE_TEST(no_shape_changes_that_order)
{
    under_both_schedules(awkward_convolutions);
}

/* The other two move the channels last, and back. */
LARGE_TEST(a_bias_a_residual_and_an_activation_join_the_convolution)
{
    struct layer layer = {3, 24, 70, 1, {17, 13}, {3, 3}, .before = {1, 1}, .after = {1, 1}};
    assert_int_equal(check_convolution(layer), 3);
}

static void pooling(void)
{
    const struct layer layer = with_defaults(
        (struct layer){2, 5, 5, 1, {7, 8}, {3, 2}, {2, 1}, .before = {1, 1}, .after = {2, 0}});
    struct value *input = input_of(&layer, F32);
    input->has_specials = true;
    with_random_elements(input, &(struct rng){1});
    struct value *greatest = output_of(&layer, F32), *mean = output_of(&layer, F32);
    for (int i = 0; i < element_count(mean); i++) {
        float peak = -INFINITY, sum = 0, count = 0;
        for (int t = 0; t < tap_count(&layer); t++) {
            struct tap tap = find_tap(&layer, position_of(mean, i), t);
            if (!tap.is_inside)
                continue;
            float sample = (float)element_at(input, tap.input);
            peak = sample > peak || isnan(sample) ? sample : peak;
            sum += sample, count++;
        }
        set_element(greatest, i, peak + 0.0F);
        set_element(mean, i, sum / count);
    }
    const char *text = scratch_printf(
        "opset 19\ninput x FLOAT %s\na = MaxPool x %s\nb = AveragePool x %s\noutput a b",
        onnx_shape(input), window_attributes(&layer), window_attributes(&layer));
    CHECK_MODEL(write_model("m.onnx", text, NULL), input, greatest, mean);
}

TEST(pooling_leaves_out_the_padding_and_lets_a_nan_through)
{
    under_both_schedules(pooling);
}

/* The first is repeated for the second's slowest axis, and the second for the first's next. */
static void batched_product(void)
{
    struct rng rng = {2};
    struct value *a = with_random_elements(ONNX_TENSOR(F32, 3, 7, 20), &rng);
    struct value *b = with_random_elements(ONNX_TENSOR(F32, 2, 1, 20, 18), &rng);
    struct value *product = ONNX_TENSOR(F32, 2, 3, 7, 18);
    for (int i = 0; i < element_count(product); i++) {
        const struct indices p = position_of(product, i);
        float sum = 0;
        for (int k = 0; k < 20; k++)
            sum = fmaf((float)element_at(a, (struct indices){{k, p.at[1], p.at[2]}}),
                       (float)element_at(b, (struct indices){{p.at[0], k, 0, p.at[3]}}), sum);
        set_element(product, i, sum);
    }
    const char *text =
        "input a FLOAT [3,7,20]\ninput b FLOAT [2,1,20,18]\nc = MatMul a b\noutput c";
    CHECK_MODEL(write_model("m.onnx", text, NULL), a, b, product);
}

TEST(a_matrix_product_is_one_chain_too)
{
    under_both_schedules(batched_product);
}

/* Sums pass 2^24, which floats would round. */
static void quantised_convolution(void)
{
    const struct layer layer =
        with_defaults((struct layer){1, 400, 3, 1, {4, 5}, {3, 3}, .before = {1, 1}});
    const float scales[] = {0.011F, 0.013F, 0.017F}, input_scale = 0.3F, output_scale = 2001;
    struct rng rng = {3};
    struct value *input = with_random_elements(input_of(&layer, VX_TYPE_UINT8), &rng);
    struct value *weights = weights_of(&layer, VX_TYPE_INT8);
    weights->low = -10, weights->high = 127;
    with_random_elements(weights, &rng);
    struct value *sums = output_of(&layer, VX_TYPE_INT32);
    struct value *levels = output_of(&layer, VX_TYPE_UINT8);
    for (int i = 0; i < element_count(sums); i++) {
        struct indices result = position_of(sums, i);
        set_element(sums, i, chain(&layer, input, weights, result, 7));
        float ratio = input_scale * scales[result.at[2]] / output_scale;
        set_element(levels, i, fmin(rintf((float)element(sums, i) * ratio) + 100, 255));
    }
    const char *window = window_attributes(&layer);
    const char *text = scratch_printf(
        "input x UINT8 %s\nconst w INT8 %s *\nconst sw FLOAT [3] *\nconst zw INT8 [3] 0 0 0\n"
        "const sx FLOAT [] *\nconst zx UINT8 [] 7\nconst sy FLOAT [] *\nconst zy UINT8 [] 100\n"
        "a = ConvInteger x w zx %s\nb = QLinearConv x sx zx w sw zw sy zy %s\n"
        "fx = DequantizeLinear x sx zx\nfw = DequantizeLinear w sw zw axis=0\n"
        "fy = Conv fx fw %s\nc = QuantizeLinear fy sy zy\noutput a b c",
        onnx_shape(input), onnx_shape(weights), window, window, window);
    const void *elements[] = {weights->data, scales, &input_scale, &output_scale};
    CHECK_MODEL(write_model("m.onnx", text, elements), input, sums, levels, levels);
}

LARGE_TEST(quantised_sums_are_exact_however_the_model_spells_them)
{
    under_both_schedules(quantised_convolution);
}
