/* AMD's kernels that compute each element from those at the same place. */
#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <string.h>

#include "harness/pipeline.h"

#define SPECIALS .has_specials = true

/* Images */

static float affine(const struct call *call, double x)
{
    return (float)x * (float)element(call->args[2], 0) + (float)element(call->args[3], 0);
}

static void convert(struct call *call)
{
    bool to_image = call->args[1]->type == VX_TYPE_IMAGE;
    struct value *image = call->args[to_image], *tensor = call->args[!to_image];
    for (int i = 0; i < element_count(tensor); i++) {
        const struct indices p = position_of(tensor, i);
        int x = p.at[0], y = p.at[3] * extent(tensor, 1) + p.at[1];
        int channel = integer_arg(call, 4) ? extent(tensor, 2) - 1 - p.at[2] : p.at[2];
        if (to_image)
            set_sample(image, channel, x, y,
                       lrint(fmin(fmax(affine(call, element(tensor, i)), 0), 255)));
        else
            set_element(tensor, i, affine(call, (double)sample(image, channel, x, y)));
    }
}

static void like_image(struct call *call)
{
    bool to_image = call->args[1]->type == VX_TYPE_IMAGE;
    const struct value *image = call->args[to_image];
    int batch = image->format == U8 && image->height % 2 == 0 ? 2 : 1;
    int dims[MAX_DIMS] = {image->width, image->height / batch, image->format == U8 ? 1 : 3, batch};
    memcpy(call->args[!to_image]->dims, dims, sizeof dims);
}

static void batch_of_colour(struct call *call)
{
    like_image(call);
    call->args[0]->height *= call->args[1]->dims[3] = 2;
}

#define AFFINE(reverse) SCALAR_IN(F32), SCALAR_IN(F32), FIXED(VX_TYPE_BOOL, reverse)

static void halves(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i += 2)
        set_element(tensor, i, (double)rng_int(call->rng, -4, 520) / 2);
}

static const struct op_case to_tensor_cases[] = {
    {.args = {IMAGE_IN(U8), TENSOR_OUT(F16), AFFINE(0)}},
    {.args = {IMAGE_IN(RGB), TENSOR_OUT(F32), AFFINE(1)}},
    {.args = {IMAGE_IN(RGB), TENSOR_OUT(F32), AFFINE(0)}, .shape = batch_of_colour},
};

static const struct op_case to_image_cases[] = {
    {.args = {TENSOR_IN(F32, SPECIALS, .fill = halves), IMAGE_OUT(U8), FIXED(F32, 1), FIXED(F32, 0),
              FIXED(VX_TYPE_BOOL, 0)}},
    {.args = {TENSOR_IN(F16, .low = -400, .high = 400), IMAGE_OUT(RGB), AFFINE(1)}},
};

OPERATION(image_to_tensor, to_tensor_cases, .kernel = RVX_KERNEL_CONVERT_IMAGE_TO_TENSOR,
          .reference = convert, .shape = like_image)
OPERATION(tensor_to_image, to_image_cases, .kernel = RVX_KERNEL_CONVERT_TENSOR_TO_IMAGE,
          .reference = convert, .shape = like_image)

/* Order */

static double order(const struct call *call, int index)
{
    double a = broadcast_element(call->args[0], call->args[2], index);
    double b = broadcast_element(call->args[1], call->args[2], index);
    if (call->operation->kernel == RVX_KERNEL_TENSOR_COMPARE) {
        bool answers[] = {(a < b), (a > b), a <= b, a >= b, a == b, a != b};
        return answers[integer_arg(call, 3)];
    }
    if (isnan(a) || isnan(b))
        return NAN;
    return (call->operation->kernel == RVX_KERNEL_TENSOR_MIN ? a <= b : a >= b) ? a : b;
}

static void one_column(struct call *call)
{
    call->args[1]->dims[0] = 1;
}

static void with_ties(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i += 3)
        set_element(tensor, i, element(call->args[0], i));
}

#define PAIR(...)             TENSOR_IN(__VA_ARGS__), TENSOR_IN(__VA_ARGS__, .fill = with_ties)
#define COMPARISON(mode, ...) .args = {PAIR(__VA_ARGS__), TENSOR_OUT(VX_TYPE_UINT8), INT(mode)}

static const struct op_case min_cases[] = {
    {.args = {PAIR(F32, SPECIALS), TENSOR_OUT(F32)}},
    {.args = {PAIR(VX_TYPE_INT8), TENSOR_OUT(VX_TYPE_INT8)}, .shape = one_column},
};

static const struct op_case max_cases[] = {
    {.args = {PAIR(VX_TYPE_UINT32), TENSOR_OUT(VX_TYPE_UINT32)}},
    {.args = {PAIR(F16, SPECIALS), TENSOR_OUT(F16)}},
};

static const struct op_case compare_cases[] = {
    {COMPARISON(0, VX_TYPE_UINT32)}, {COMPARISON(3, VX_TYPE_INT16)}, {COMPARISON(0, F32, SPECIALS)},
    {COMPARISON(1, F32, SPECIALS)},  {COMPARISON(2, F32, SPECIALS)}, {COMPARISON(3, F32, SPECIALS)},
    {COMPARISON(4, F32, SPECIALS)},  {COMPARISON(5, F32, SPECIALS)},
};

OPERATION(tensor_min, min_cases, .kernel = RVX_KERNEL_TENSOR_MIN, .element = order)
OPERATION(tensor_max, max_cases, .kernel = RVX_KERNEL_TENSOR_MAX, .element = order)
OPERATION(tensor_compare, compare_cases, .kernel = RVX_KERNEL_TENSOR_COMPARE, .element = order)

/* Exponentials and logarithms: the manual's formulas, each checked against the C library's. */

static const float ln2_high = 0x1.62e4p-1f, ln2_low = (float)(M_LN2 - 0x1.62e4p-1);

static float stated_exp(float x)
{
    if (!(fabsf(x) < 200))
        return expf(x);
    float n = rintf(x * (float)M_LOG2E), r = x - n * ln2_high - n * ln2_low, series = 0;
    for (int k = 7, factorial = 5040; k >= 2; factorial /= k--)
        series = 1 / (float)factorial + r * series;
    return ldexpf(1 + (r + r * r * series), (int)n);
}

static float stated_log(float x)
{
    if (!(x > 0 && x < INFINITY))
        return logf(x);
    int exponent;
    float mantissa = frexpf(x, &exponent);
    bool is_low = mantissa < (float)M_SQRT1_2;
    float n = (float)(exponent - is_low), f = (is_low ? 2 * mantissa : mantissa) - 1;
    float s = f / (2 + f), z = s * s, series = 0;
    for (int k = 9; k >= 3; k -= 2)
        series = z * (2 / (float)k + series);
    return n * ln2_high + (f - (s * (f - series) - n * ln2_low));
}

static double ulps_between(float found, double exact)
{
    if (found == (float)exact && !isfinite(found))
        return 0;
    return fabs(found - exact) / ldexp(1, ilogb(fmax(fabs(exact), 0x1p-126)) - 23);
}

static double exp_or_log(const struct call *call, int index)
{
    bool is_exp = call->operation->kernel == RVX_KERNEL_TENSOR_EXP;
    double x = element(call->args[0], index), exact = is_exp ? exp(x) : log(x);
    float found = is_exp ? stated_exp((float)x) : stated_log((float)x);
    if (isnan(found) != isnan(exact) || ulps_between(found, exact) > (is_exp ? 1.03 : 0.96))
        FAIL("the formula gives %a for %a, but the true value is %a", found, x, exact);
    return found;
}

static void every_magnitude(struct value *tensor, struct call *call)
{
    for (int i = 0; i < element_count(tensor); i += 2)
        set_element(tensor, i, ldexp(element(tensor, i), (int)rng_int(call->rng, -150, 128)));
}

static const struct op_case exp_cases[] = {
    {.args = {TENSOR_IN(F32, .low = -110, .high = 95, SPECIALS), TENSOR_OUT(F32)}},
    {.args = {TENSOR_IN(F16, .low = -18, .high = 12, SPECIALS), TENSOR_OUT(F16)}},
};

static const struct op_case log_cases[] = {
    {.args = {TENSOR_IN(F32, .low = -0.1, .high = 2, SPECIALS, .fill = every_magnitude),
              TENSOR_OUT(F32)}},
};

OPERATION(tensor_exp, exp_cases, .kernel = RVX_KERNEL_TENSOR_EXP, .element = exp_or_log)
OPERATION(tensor_log, log_cases, .kernel = RVX_KERNEL_TENSOR_LOG, .element = exp_or_log)

/* Casts */

static double cast(const struct call *call, int index)
{
    double x = element(call->args[0], index);
    vx_enum type = call->args[2]->format;
    if (is_float(type) || !is_float(call->args[0]->format))
        return x;
    if (isnan(x))
        return 0;
    if (type == VX_TYPE_INT64)
        return trunc(x);
    return fmin(fmax(trunc(x), (double)lowest(type)), (double)highest(type));
}

#define CAST(onnx, to, ...) .args = {TENSOR_IN(__VA_ARGS__), INT(onnx), TENSOR_OUT(to)}

static const struct op_case cast_cases[] = {
    {CAST(6, VX_TYPE_INT32, F32, .low = -3e9, .high = 3e9, SPECIALS)},
    {CAST(7, VX_TYPE_INT64, F32, .low = -1e12, .high = 1e12)},
    {CAST(1, F32, VX_TYPE_INT64, .low = -1e12, .high = 1e12)},
    {CAST(6, VX_TYPE_INT32, VX_TYPE_INT64, .low = -1e12, .high = 1e12)},
    {CAST(7, VX_TYPE_INT64, VX_TYPE_UINT32)},
    {CAST(VX_TYPE_FLOAT32, F32, VX_TYPE_UINT32)},
    {CAST(4, VX_TYPE_UINT16, VX_TYPE_INT8)},
};

OPERATION(cast_layer, cast_cases, .kernel = RVX_KERNEL_CAST_LAYER, .element = cast)

/* Coefficients for each channel */

static int channel_dimension(const struct call *call)
{
    return tensor_rank(call->args[0]) < 3 ? 0 : 2;
}

static float coefficient(const struct call *call, int arg, int index)
{
    int channel = position_of(call->args[0], index).at[channel_dimension(call)];
    return (float)element(call->args[arg], channel);
}

static double scaled(const struct call *call, int factor, int index, float x)
{
    x *= coefficient(call, factor, index);
    return call->args[factor + 1] ? x + coefficient(call, factor + 1, index) : x;
}

static double scale(const struct call *call, int index)
{
    return scaled(call, 1, index, (float)element(call->args[0], index));
}

static double normalize(const struct call *call, int index)
{
    float centred = (float)element(call->args[0], index) - coefficient(call, 1, index);
    float variance = coefficient(call, 2, index) + (float)element(call->args[5], 0);
    return scaled(call, 3, index, centred / sqrtf(variance));
}

/* The first list lies along dimension 1, and the others along dimension 0. */
static void per_channel(struct call *call)
{
    for (int arg = 1; arg < MAX_ARGS; arg++) {
        struct value *list = call->args[arg];
        if (!list || list->type != VX_TYPE_TENSOR || list->is_output)
            continue;
        memcpy(list->dims, (int[MAX_DIMS]){1, 1}, sizeof list->dims);
        list->dims[arg == 1] = extent(call->args[0], channel_dimension(call));
    }
}

static const struct op_case scale_cases[] = {
    {.args = {TENSOR_IN(F16, SPECIALS), TENSOR_IN(F16), ABSENT, TENSOR_OUT(F16)}},
    {.args = {TENSOR_IN(F32), TENSOR_IN(F32), TENSOR_IN(F32), TENSOR_OUT(F32)}},
};

static const struct op_case normalize_cases[] = {
    {.args = {TENSOR_IN(F32, SPECIALS), TENSOR_IN(F32), TENSOR_IN(F32, .low = 0, .high = 4),
              TENSOR_IN(F32), TENSOR_IN(F32), FIXED(F32, 1e-5), TENSOR_OUT(F32)}},
};

OPERATION(scale_layer, scale_cases, .kernel = RVX_KERNEL_SCALE_LAYER, .element = scale,
          .shape = per_channel)
OPERATION(batch_normalization_layer, normalize_cases,
          .kernel = RVX_KERNEL_BATCH_NORMALIZATION_LAYER, .element = normalize,
          .shape = per_channel)

/* Fusion */

#define NODE(kernel, ...) PIPELINE_NODE(pipeline, kernel, VX_BORDER_UNDEFINED, __VA_ARGS__)

static struct value *picture_tensor(struct pipeline *pipeline, vx_enum format,
                                    enum placement placement)
{
    struct value tensor =
        TENSOR_IN(F32, .dims = {pipeline->width, pipeline->height, format == RGB ? 3 : 1, 1});
    return pipeline_object(pipeline, tensor, placement);
}

/* A filter or a colour conversion, to a tensor, exp and max, and back to an image to work on. */
static int launches_through_tensors(const char *schedule, vx_enum format)
{
    struct pipeline *pipeline = pipeline_new(schedule, true, (struct size){70, 10}, format);
    struct value *before = pipeline_image(pipeline, format, VIRTUAL);
    struct value *after = pipeline_image(pipeline, format, VIRTUAL);
    struct value *logs = picture_tensor(pipeline, format, VIRTUAL);
    struct value *powers = picture_tensor(pipeline, format, VIRTUAL);
    struct value *bounded = picture_tensor(pipeline, format, VIRTUAL);
    struct value *bias = OBJECT(pipeline, FIXED(F32, -2)),
                 *reverse = OBJECT(pipeline, FIXED(VX_TYPE_BOOL, 1));

    vx_enum outer = format == RGB ? RGBX : U8;
    vx_enum kernel = format == RGB ? VX_KERNEL_COLOR_CONVERT : VX_KERNEL_BOX_3x3;
    NODE(kernel, pipeline_image(pipeline, outer, REAL), before);
    NODE(RVX_KERNEL_CONVERT_IMAGE_TO_TENSOR, before, logs, OBJECT(pipeline, FIXED(F32, 0.01)), bias,
         reverse);
    NODE(RVX_KERNEL_TENSOR_EXP, logs, powers);
    NODE(RVX_KERNEL_TENSOR_MAX, powers, picture_tensor(pipeline, format, REAL), bounded);
    NODE(RVX_KERNEL_CONVERT_TENSOR_TO_IMAGE, bounded, after, OBJECT(pipeline, FIXED(F32, 150)),
         bias, reverse);
    NODE(kernel, after, pipeline_image(pipeline, outer, REAL));
    return pipeline_check(pipeline);
}

TEST(images_and_tensors_fuse_into_one_launch)
{
    for (size_t i = 0; i < ARRAY_COUNT(schedules); i++) {
        assert_int_equal(launches_through_tensors(schedules[i], U8), 1);
        assert_int_equal(launches_through_tensors(schedules[i], RGB), 1);
    }
}
