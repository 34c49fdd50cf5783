#include "harness/operation.h"

enum {
    INPUT,
    MATRIX,
    OUTPUT
};

static int64_t convolve(const struct call *call, int x, int y)
{
    const struct value *matrix = call->args[MATRIX], *output = call->args[OUTPUT];
    double exact = 0;
    float rounded = -0.0F;
    for (int l = matrix->height - 1; l >= 0; l--) {
        for (int k = matrix->width - 1; k >= 0; k--) {
            double weight = element(matrix, l * matrix->width + k);
            double tap = bordered_level(call, call->args[INPUT], x + matrix->width / 2 - k,
                                        y + matrix->height / 2 - l);
            exact += weight * tap;
            rounded += (float)weight * (float)tap;
        }
    }
    if (has_floats(call->args[INPUT]))
        return nearest_pixel(output, rounded / (float)matrix->scale);
    if (has_floats(output))
        return float_bits((float)exact / (float)matrix->scale);
    return saturate(output->format, (int64_t)exact / (int64_t)matrix->scale);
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
    {.args = {IMAGE_IN(RGB), CONVOLUTION(3, 3, .scale = 16, .low = -6, .high = 9), IMAGE_OUT(RGB)},
     BRIEF},
    {.args = {IMAGE_IN(U16), CONVOLUTION(3, 5, .scale = 1 << 17), IMAGE_OUT(S16)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), CONVOLUTION(5, 3, .scale = 8), IMAGE_OUT(F032)}, BRIEF},
    {.args = {IMAGE_IN(S16), CONVOLUTION(3, 3, .scale = 2), IMAGE_OUT(F032)}, BRIEF},
    {.args = {IMAGE_IN(F032, REAL_LEVELS), CONVOLUTION(3, 3, .scale = 1 << 14), IMAGE_OUT(U8)},
     BRIEF},
    {.args = {IMAGE_IN(U8), CONVOLUTION(31, 31, .scale = 1 << 14), IMAGE_OUT(S16)},
     .width = 70,
     .height = 35},
};

OPERATION(custom_convolution, cases, .kernel = VX_KERNEL_CUSTOM_CONVOLUTION, .pixel = convolve,
          PER_CHANNEL, .reference = convolve_valid, .undefined_border = VX_BORDER_REPLICATE)
