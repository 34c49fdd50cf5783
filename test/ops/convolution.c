#include "harness/operation.h"

enum {
    INPUT,
    MATRIX,
    OUTPUT
};

static int64_t convolve(const struct call *call, int x, int y)
{
    const struct value *matrix = call->args[MATRIX];
    int64_t sum = 0;
    for (int l = 0; l < matrix->height; l++)
        for (int k = 0; k < matrix->width; k++)
            sum += (int64_t)element(matrix, l * matrix->width + k) *
                   bordered(call, call->args[INPUT], x + matrix->width / 2 - k,
                            y + matrix->height / 2 - l);
    return saturate(call->args[OUTPUT]->format, sum / (int64_t)matrix->scale);
}

static void convolve_valid(struct call *call)
{
    const struct value *matrix = call->args[MATRIX];
    shrink_valid(call, call->args[OUTPUT], matrix->width / 2, matrix->height / 2);
}

static const struct op_case cases[] = {
    {.args = {IMAGE_IN(U8), CONVOLUTION(3, 3, .scale = 16, .low = -6, .high = 9), IMAGE_OUT(U8)}},
    {.args = {IMAGE_IN(U8), CONVOLUTION(3, 5, .scale = 512), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), CONVOLUTION(9, 3, .scale = 1, .low = -50, .high = 50), IMAGE_OUT(S16)}},
    {.args = {IMAGE_IN(U8), CONVOLUTION(9, 9, .scale = 65536), IMAGE_OUT(U8)}},
};

OPERATION(custom_convolution, cases, .kernel = VX_KERNEL_CUSTOM_CONVOLUTION, .pixel = convolve,
          .reference = convolve_valid, .undefined_border = VX_BORDER_REPLICATE)
