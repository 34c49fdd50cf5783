/* The reference for resize() under OPENCV_LINEAR, on an image of one channel. */
#pragma once

#include <math.h>

#include "harness/operation.h"

struct between {
    int pixels[2];
    double fraction;
};

static inline struct between pixels_round(int index, int from, int to)
{
    double place = (index + 0.5) * from / to - 0.5;
    if (place <= 0 || place >= from - 1)
        return (struct between){{place <= 0 ? 0 : from - 1, place <= 0 ? 0 : from - 1}, 0};
    return (struct between){{(int)place, (int)place + 1}, place - (int)place};
}

static inline float part_way(float from, float to, double fraction)
{
    return (float)fraction == 0 ? from : from + (float)fraction * (to - from);
}

static inline int64_t resized_linearly(const struct value *input, const struct value *output, int x,
                                       int y)
{
    struct between across = pixels_round(x, input->width, output->width);
    struct between down = pixels_round(y, input->height, output->height);
    double s = round(2048 * across.fraction) / 2048, t = round(2048 * down.fraction) / 2048;
    double exact[2];
    float rounded[2];
    for (int k = 0; k < 2; k++) {
        double left = level(input, across.pixels[0], down.pixels[k]);
        double right = level(input, across.pixels[1], down.pixels[k]);
        exact[k] = (1 - s) * left + s * right;
        rounded[k] = part_way((float)left, (float)right, across.fraction);
    }
    if (input->format == U8)
        return (int64_t)((1 - t) * exact[0] + t * exact[1] + 0.5);
    return nearest_pixel(output, part_way(rounded[0], rounded[1], down.fraction));
}
