#include <math.h>
#include <sys/param.h>

#include "harness/image.h"
#include "ops/resize_linear.h"
#include "ops/sampling.h"

enum {
    INPUT,
    WIDTH,
    HEIGHT,
    METHOD,
    OUTPUT
};

enum {
    TRIANGLE = RVX_INTERPOLATION_PILLOW_BILINEAR,
    BICUBIC = RVX_INTERPOLATION_PILLOW_BICUBIC,
    LANCZOS = RVX_INTERPOLATION_PILLOW_LANCZOS,
    CV_LINEAR = RVX_INTERPOLATION_OPENCV_LINEAR,
    CV_CUBIC = RVX_INTERPOLATION_OPENCV_CUBIC,
    CV_AREA = RVX_INTERPOLATION_OPENCV_AREA,
};

static int method(const struct call *call)
{
    return (int)integer_arg(call, METHOD);
}

static bool is_pillows(const struct call *call)
{
    return method(call) == TRIANGLE || method(call) == BICUBIC || method(call) == LANCZOS;
}

static bool is_fixed(const struct call *call)
{
    return is_pillows(call) && call->args[INPUT]->format == U8;
}

static bool grows(const struct call *call)
{
    const struct value *input = call->args[INPUT], *output = call->args[OUTPUT];
    return output->width > input->width || output->height > input->height;
}

static double keys(double x, double a)
{
    if (x < 1)
        return (a + 2) * x * x * x - (a + 3) * x * x + 1;
    return x < 2 ? a * x * x * x - 5 * a * x * x + 8 * a * x - 4 * a : 0;
}

static double lanczos(double x)
{
    return x == 0 ? 1 : x < 3 ? 3 * sin(M_PI * x) * sin(M_PI * x / 3) / pow(M_PI * x, 2) : 0;
}

static double area_weight(const struct call *call, int x, int pixel, int from, int to)
{
    if (!grows(call))
        return fmax(0, fmin((pixel + 1.0) * to, (x + 1.0) * from) -
                           fmax((double)pixel * to, (double)x * from));
    double r = (double)to / from, p = floor(x * (1 / r));
    double beyond = fmaxf(0, (float)(x + 1 - (p + 1) * r)), share = beyond - floor(beyond);
    return pixel == p ? 1 - share : pixel == p + 1 ? share : 0;
}

static double weight(const struct call *call, int x, int pixel, int from, int to)
{
    double ratio = (double)from / to, distance = fabs(pixel + 0.5 - (x + 0.5) * ratio);
    switch (method(call)) {
    case TRIANGLE:
        return fmax(0, 1 - distance / fmax(1, ratio));
    case BICUBIC:
        return keys(distance / fmax(1, ratio), -0.5);
    case LANCZOS:
        return lanczos(distance / fmax(1, ratio));
    case CV_CUBIC:
        return keys(distance, -0.75);
    default:
        return area_weight(call, x, pixel, from, to);
    }
}

/* Sets weights[pixel] for every pixel of the span that it returns, whose ends are not 0. */
static struct span find_weights(const struct call *call, int x, int from, int to, double *weights)
{
    int middle = (int)((x + 0.5) * from / to), reach = 3 * (from / to) + 6;
    struct span span = {MAX(middle - reach, 0), MIN(middle + reach, from - 1)};
    double total = 0;
    for (int64_t k = span.first; k <= span.last; k++)
        weights[k] = 0;
    for (int k = middle - reach; k <= middle + reach; k++) {
        if (!is_pillows(call) || (k >= 0 && k < from))
            weights[MAX(0, MIN(k, from - 1))] += weight(call, x, k, from, to);
    }
    for (int64_t k = span.first; k <= span.last; k++)
        total += weights[k];

    double unit = is_fixed(call) ? 0x1p22 : 0x1p40;
    for (int64_t k = span.first; k <= span.last; k++)
        weights[k] = round(weights[k] / total * unit) / unit;
    while (weights[span.first] == 0)
        span.first++;
    while (weights[span.last] == 0)
        span.last--;
    return span;
}

/* One pass, into floats. */
static struct value *pass(const struct call *call, const struct value *image, bool is_across)
{
    struct value *result = new_image(F032, is_across ? call->args[OUTPUT]->width : image->width,
                                     is_across ? image->height : call->args[OUTPUT]->height);
    int from = is_across ? image->width : image->height;
    int to = is_across ? result->width : result->height;
    double *weights = scratch_alloc(from * sizeof *weights);
    for (int i = 0; i < to; i++) {
        struct span span = find_weights(call, i, from, to, weights);
        for (int line = 0; line < (is_across ? image->height : image->width); line++) {
            double exact = 0;
            float sum = -0.0F;
            for (int k = (int)span.first; k <= span.last; k++) {
                double sample = is_across ? level(image, k, line) : level(image, line, k);
                exact += weights[k] * sample;
                sum += (float)weights[k] * (float)sample;
            }
            if (is_fixed(call))
                sum = (float)fmax(0, fmin(floor(exact + 0.5), 255));
            set_pixel(result, is_across ? i : line, is_across ? line : i, float_bits(sum));
        }
    }
    return result;
}

static void two_passes(const struct call *call)
{
    struct value *input = call->args[INPUT], *output = call->args[OUTPUT];
    int shorter = input->height - output->height, narrower = input->width - output->width;
    bool is_across_first =
        is_fixed(call) ? !(shorter > 0 && shorter > 2 * narrower) : shorter < 0 && narrower > 0;
    struct value *result = pass(call, pass(call, input, is_across_first), !is_across_first);
    for (int y = 0; y < output->height; y++)
        for (int x = 0; x < output->width; x++)
            set_pixel(output, x, y, nearest_pixel(output, level(result, x, y)));
}

static void blend_four(const struct value *input, struct value *output)
{
    for (int y = 0; y < output->height; y++)
        for (int x = 0; x < output->width; x++)
            set_pixel(output, x, y, resized_linearly(input, output, x, y));
}

static struct span needs(const struct call *call, int index, int from, int to)
{
    if (from == to)
        return (struct span){index, index};
    if (method(call) == CV_AREA)
        return (struct span){(int64_t)floor(((double)index * from - 0.5 * grows(call)) / to),
                             ((index + 1LL) * from - 1) / to};
    /* The pixels whose centres are within reach, in units of 1 / to. */
    int lobes = method(call) == LANCZOS                               ? 3
                : method(call) == BICUBIC || method(call) == CV_CUBIC ? 2
                                                                      : 1;
    double centre = (index + 0.5) * from, reach = lobes * (is_pillows(call) ? fmax(from, to) : to);
    return (struct span){(int64_t)floor((centre - reach) / to + 0.5),
                         (int64_t)ceil((centre + reach) / to - 1.5)};
}

static void resize(struct call *call)
{
    struct call other = *call;
    if (VX_VENDOR(method(call)) == VX_ID_KHRONOS) {
        other.operation = operation_find(VX_KERNEL_SCALE_IMAGE);
        other.args[1] = call->args[OUTPUT];
        other.args[2] = call->args[METHOD];
        other.args[3] = other.args[4] = NULL;
        call_reference(&other);
        return;
    }
    if (method(call) == CV_LINEAR)
        blend_four(call->args[INPUT], call->args[OUTPUT]);
    else
        two_passes(call);
    other.border = VX_BORDER_REPLICATE;
    find_valid(&other, call->args[INPUT], call->args[OUTPUT], needs);
}

static void set_size(struct call *call, int width, int height)
{
    const struct layout *layout = layout_find(call->args[INPUT]->format);
    double *sides = scratch_alloc(2 * sizeof *sides);
    sides[0] = call->args[OUTPUT]->width = roundup(width, layout_x_unit(layout));
    sides[1] = call->args[OUTPUT]->height = roundup(height, layout_y_unit(layout));
    call->args[WIDTH]->values = &sides[0];
    call->args[HEIGHT]->values = &sides[1];
}

static int scaled_side(struct call *call, int side, double least, double most)
{
    return (int)ceil(side * rng_real(call->rng, least, most));
}

static void scale_sides(struct call *call, double least, double most)
{
    int width = scaled_side(call, call->args[INPUT]->width, least, most);
    set_size(call, width, scaled_side(call, call->args[INPUT]->height, least, most));
}

static void any_ratio(struct call *call)
{
    scale_sides(call, 0.05, 1.7);
}

static void shrunk(struct call *call)
{
    scale_sides(call, 0.05, 0.9);
}

static void enlarged(struct call *call)
{
    scale_sides(call, 1.01, 2.2);
}

/* Many weights are then 0. */
static void by_three(struct call *call)
{
    set_size(call, call->args[INPUT]->width, call->args[INPUT]->height);
    call->args[INPUT]->width *= 3;
    call->args[INPUT]->height *= 3;
}

/* A window may then be too long for a CPU's bands. */
static void three_columns(struct call *call)
{
    set_size(call, 3, call->args[INPUT]->height);
}

#define RESIZE(format, how, ...) \
    .args = {IMAGE_IN(format, __VA_ARGS__), INT(0), INT(0), ENUM(how), IMAGE_OUT(format)}

/* Brief cases alternate between the CPU's schedule and the GPU's. */
static const struct op_case cases[] = {
    {RESIZE(RGB, BICUBIC, )},
    {RESIZE(U8, LANCZOS, ), BRIEF},
    {RESIZE(NV12, TRIANGLE, ), BRIEF},
    {RESIZE(S16, CV_CUBIC, ), BRIEF, .shape = shrunk},
    {RESIZE(RGBX, LANCZOS, ), BRIEF, .shape = three_columns},
    {RESIZE(F032, CV_AREA, REAL_LEVELS), BRIEF, .shape = enlarged},
    {RESIZE(F332, BICUBIC, REAL_LEVELS), BRIEF, .shape = by_three},
    {RESIZE(NV21, VX_INTERPOLATION_AREA, ), BRIEF, .shape = by_three},
    {RESIZE(RGB4, LANCZOS, ), BRIEF, .shape = enlarged},
    {RESIZE(U16, CV_LINEAR, ), BRIEF, .shape = by_three},
    {RESIZE(IYUV, CV_AREA, ), BRIEF, .shape = shrunk},
    {RESIZE(F032, CV_LINEAR, REAL_LEVELS), BRIEF, .shape = shrunk},
    {RESIZE(U8, CV_CUBIC, ), BRIEF},
    {RESIZE(U8, CV_LINEAR, ), BRIEF, .shape = enlarged},
};

OPERATION(resize, cases, .kernel = RVX_KERNEL_RESIZE, .reference = resize, PER_CHANNEL,
          .undefined_border = VX_BORDER_REPLICATE, .shape = any_ratio)
