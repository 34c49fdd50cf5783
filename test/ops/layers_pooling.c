/* The layers that look at a window and have no weights. */
#include <VX/vx_compatibility.h>
#include <sys/param.h>

#include "layers.h"

static double greater(double best, double v)
{
    return v > best || isnan(v) ? v : best;
}

static bool is_set(const struct call *call, int arg)
{
    return call->args[arg] && integer_arg(call, arg);
}

static double pool(const struct call *call, int index)
{
    const struct value *input = call->args[0], *output = call->args[7];
    struct indices at = position_of(output, index);
    int start[2], size[2], count = 1;
    for (int i = 0; i < 2; i++) {
        int pad = (int)integer_arg(call, 4 + i), length = extent(input, i);
        size[i] = (int)integer_arg(call, 2 + i);
        start[i] = at.at[i] * stride_for(output, i, length + 2 * pad - size[i],
                                         (vx_enum)integer_arg(call, 6)) -
                   pad;
        int margin = is_set(call, 8) ? 0 : is_float(input->format) ? pad : 1000;
        count *= MIN(start[i] + size[i], length + margin) - MAX(start[i], -margin);
    }

    double best = -INFINITY;
    float sum = 0;
    for (int y = start[1]; y < start[1] + size[1]; y++) {
        for (int x = start[0]; x < start[0] + size[0]; x++) {
            if (!has_pixel(input, x, y))
                continue;
            double v = element_at(input, (struct indices){{x, y, at.at[2], at.at[3]}});
            best = greater(best, v);
            sum += (float)v;
        }
    }
    double result = integer_arg(call, 1) == VX_NN_POOLING_MAX
                        ? stored_as(output, real_of(input, best))
                    : is_float(input->format) ? sum / (float)count
                                              : trunc((double)sum / count);
    return is_set(call, 9) && result < 0 ? 0 : result;
}

#define MAXIMUM ENUM(VX_NN_POOLING_MAX)
#define MEAN    ENUM(VX_NN_POOLING_AVG)
#define POOL(across, down, left, top, rounding) \
    SIZE(across), SIZE(down), SIZE(left), SIZE(top), ENUM(rounding)

static const struct op_case pooling_cases[] = {
    {.args = {TENSOR_IN(F32, SPECIALS, SHAPED(8, 5, 19, 2)), MAXIMUM, POOL(3, 2, 0, 1, CEILING),
              TENSOR_OUT(F32, SHAPED(4, 6, 19, 2))},
     ONE_SIZE},
    /* The last window of each row reaches beyond the padding. */
    {.args = {TENSOR_IN(F32, SHAPED(8, 4, 3)), MEAN, POOL(3, 3, 1, 1, CEILING),
              TENSOR_OUT(F32, SHAPED(5, 4, 3))},
     ONE_SIZE,
     BRIEF},
    {.args = {TENSOR_IN(F16, SHAPED(5, 4, 3)), MEAN, POOL(3, 3, 1, 1, FLOOR),
              TENSOR_OUT(F16, SHAPED(5, 4, 3)), INT(1), INT(1)},
     ONE_SIZE,
     BRIEF},
    {.args = {TENSOR_IN(Q78, SHAPED(8, 4, 3)), MEAN, POOL(3, 3, 1, 1, CEILING),
              TENSOR_OUT(Q78, SHAPED(5, 4, 3))},
     ONE_SIZE,
     BRIEF},
    /* Each table of counts is repeated over far more results than it has entries. */
    {.args = {TENSOR_IN(F32, SHAPED(40, 30, 24)), MEAN, POOL(3, 3, 1, 1, FLOOR),
              TENSOR_OUT(F32, SHAPED(40, 30, 24)), INT(1)},
     ONE_SIZE,
     BRIEF},
    /* A table that is read in whole rows, of which the second goes beyond its end. */
    {.args = {TENSOR_IN(F32, SHAPED(4100, 1, 1)), MEAN, POOL(3, 1, 1, 0, FLOOR),
              TENSOR_OUT(F32, SHAPED(4100, 1, 1)), INT(1)},
     ONE_SIZE,
     BRIEF},
    /* Some windows are all padding. */
    {.args = {TENSOR_IN(I8, SHAPED(4, 3, 2)), MAXIMUM, POOL(2, 2, 2, 0, FLOOR),
              TENSOR_OUT(I8, SHAPED(7, 2, 2))},
     ONE_SIZE,
     BRIEF},
};

OPERATION(pooling_layer, pooling_cases, .kernel = VX_KERNEL_POOLING_LAYER, .element = pool)

static double pool_box(const struct call *call, int index)
{
    const struct value *input = call->args[0], *rois = call->args[1], *output = call->args[3];
    struct indices at = position_of(output, index);
    int begin[2], end[2];
    for (int i = 0; i < 2; i++) {
        double first = rint(element_at(rois, (struct indices){{i, at.at[3], at.at[4]}}));
        double size =
            fmax(rint(element_at(rois, (struct indices){{2 + i, at.at[3], at.at[4]}})) - first, 0) +
            1;
        begin[i] = (int)(first + floor(at.at[i] * size / extent(output, i)));
        end[i] = (int)(first + ceil((at.at[i] + 1) * size / extent(output, i)));
        if (begin[i] < 0 && !is_float(input->format))
            return 0;
    }
    double best = -INFINITY;
    bool is_empty = true;
    for (int y = begin[1]; y < end[1]; y++) {
        for (int x = begin[0]; x < end[0]; x++) {
            if (!has_pixel(input, x, y))
                continue;
            best = greater(best, element_at(input, (struct indices){{x, y, at.at[2], at.at[4]}}));
            is_empty = false;
        }
    }
    return is_empty ? 0 : best;
}

#define BOXES(...) .low = -3, .high = 12, SHAPED(4, __VA_ARGS__)
#define BY_MAXIMUM STRUCT_IN(VX_TYPE_NN_ROI_POOL_PARAMS, vx_nn_roi_pool_params_t, VX_NN_POOLING_MAX)

static const struct op_case box_cases[] = {
    {.args = {TENSOR_IN(F32, SPECIALS, SHAPED(10, 9, 2, 2)), TENSOR_IN(F32, BOXES(9, 2)),
              BY_MAXIMUM, TENSOR_OUT(F32, SHAPED(3, 2, 2, 9, 2))},
     ONE_SIZE},
    {.args = {TENSOR_IN(Q78, SHAPED(10, 9, 2)), TENSOR_IN(Q78, BOXES(20)), BY_MAXIMUM,
              TENSOR_OUT(Q78, SHAPED(2, 4, 2, 20))},
     ONE_SIZE},
};

OPERATION(roi_pooling_layer, box_cases, .kernel = VX_KERNEL_ROI_POOLING_LAYER, .element = pool_box)

/* The cases have 16 bits, to which the C library's pow() rounds as ours does. */
static double normalize(const struct call *call, int index)
{
    const struct value *input = call->args[0];
    const struct value *bias =
        call->args[call->operation->kernel == VX_KERNEL_NORMALIZATION_LAYER ? 6 : 5];
    bool is_across = integer_arg(call, 1) == VX_NN_NORMALIZATION_ACROSS_MAPS;
    int size = (int)integer_arg(call, 2), count = is_across ? size : size * size;
    double total = 0;
    for (int k = 0; k < count; k++) {
        struct indices at = position_of(input, index);
        at.at[is_across ? 2 : 0] += k % size - (size - 1) / 2;
        at.at[1] += is_across ? 0 : k / size - (size - 1) / 2;
        if (has_pixel(input, at.at[0], at.at[1]) && at.at[2] >= 0 && at.at[2] < extent(input, 2))
            total += pow(real_of(input, element_at(input, at)), 2);
    }
    double base = (bias ? element(bias, 0) : 1) + element(call->args[3], 0) / count * total;
    return stored_as(input,
                     real_of(input, element(input, index)) / pow(base, element(call->args[4], 0)));
}

#define RESPONSES Q78, .low = -900, .high = 900, SHAPED(5, 4, 6, 2)
#define DAMPING(type, size) \
    ENUM(VX_NN_NORMALIZATION_##type), SIZE(size), FIXED(F32, 0.5), FIXED(F32, 0.75)

static const struct op_case present_cases[] = {
    {.args = {TENSOR_IN(RESPONSES), DAMPING(ACROSS_MAPS, 5), FIXED(F32, 2), TENSOR_OUT(RESPONSES)},
     ONE_SIZE,
     BRIEF},
};

static const struct op_case earlier_cases[] = {
    {.args = {TENSOR_IN(RESPONSES), DAMPING(SAME_MAP, 3), TENSOR_OUT(RESPONSES)}, ONE_SIZE, BRIEF},
    {.args = {TENSOR_IN(RESPONSES), DAMPING(ACROSS_MAPS, 5), TENSOR_OUT(RESPONSES), FIXED(F32, 3)},
     ONE_SIZE,
     BRIEF},
};

OPERATION(local_response_normalization_layer, present_cases,
          .kernel = VX_KERNEL_LOCAL_RESPONSE_NORMALIZATION_LAYER, .element = normalize)
OPERATION(normalization_layer, earlier_cases, .kernel = VX_KERNEL_NORMALIZATION_LAYER,
          .element = normalize)
