/* hsv and color_matrix. */
#include <math.h>

#include "harness/operation.h"

static float channel_at(const struct value *image, int channel, int x, int y)
{
    return (float)level_from_bits(image, sample(image, channel, x, y));
}

static void put(struct value *image, int channel, int x, int y, float number)
{
    struct value depth = {.format = has_floats(image) ? F032 : image->format == RGB4 ? U16 : U8};
    set_sample(image, channel, x, y, nearest_pixel(&depth, number));
}

static void hsv_at(const struct value *input, struct value *output, int x, int y)
{
    float r = channel_at(input, 0, x, y), g = channel_at(input, 1, x, y);
    float b = channel_at(input, 2, x, y);
    float white = has_floats(input) ? 1 : input->format == RGB4 ? 65535 : 255;
    float turn = has_floats(input) ? 360 : white + 1;
    float value = isnan(r) || isnan(g) || isnan(b) ? NAN : fmaxf(r, fmaxf(g, b));
    float chroma = value - fminf(r, fminf(g, b));

    float sixths = r - g + 4 * chroma;
    if (r == value)
        sixths = g < b ? g - b + 6 * chroma : g - b;
    else if (g == value)
        sixths = b - r + 2 * chroma;
    float hue = chroma == 0 ? 0 : sixths * turn / (6 * chroma);
    put(output, 0, x, y, (has_floats(input) ? hue : rintf(hue)) >= turn ? 0 : hue);
    put(output, 1, x, y, value <= 0 ? 0 : chroma * white / value);
    put(output, 2, x, y, value == 0 ? 0 : value);
}

static void hsv(struct call *call)
{
    for (int y = 0; y < call->args[0]->height; y++)
        for (int x = 0; x < call->args[0]->width; x++)
            hsv_at(call->args[0], call->args[1], x, y);
}

static float mixed(const struct value *input, const struct value *matrix, int row, int x, int y)
{
    if (row == 3)
        return channel_at(input, 3, x, y);
    float sum = -0.0F;
    for (int column = 0; column < matrix->width; column++)
        sum += (float)element(matrix, row * matrix->width + column) *
               (column < 3 ? channel_at(input, column, x, y) : 1);
    return sum;
}

static void color_matrix(struct call *call)
{
    const struct value *input = call->args[0];
    for (int c = 0; c < channel_count(input); c++)
        for (int y = 0; y < input->height; y++)
            for (int x = 0; x < input->width; x++)
                put(call->args[2], c, x, y, mixed(input, call->args[1], c, x, y));
}

static const struct op_case hues[] = {
    {.args = {IMAGE_IN(RGB), IMAGE_OUT(RGB)}, BRIEF},
    {.args = {IMAGE_IN(RGB4), IMAGE_OUT(RGB4)}, BRIEF},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), IMAGE_OUT(F332)}, BRIEF},
};

static const struct op_case matrices[] = {
    {.args = {IMAGE_IN(RGBX), MATRIX(F32, 4, 3), IMAGE_OUT(RGBX)}, BRIEF},
    {.args = {IMAGE_IN(F332, REAL_LEVELS), MATRIX(F32, 3, 3), IMAGE_OUT(F332)}, BRIEF},
};

OPERATION(hsv, hues, .kernel = RVX_KERNEL_HSV, .reference = hsv)
OPERATION(color_matrix, matrices, .kernel = RVX_KERNEL_COLOR_MATRIX, .reference = color_matrix)
