/* AMD's layers that have coefficients for each channel. */
#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <string.h>

#include "harness/operation.h"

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
