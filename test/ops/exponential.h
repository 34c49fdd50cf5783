/* The manual's formulas for exp and log. */
#pragma once

#include <math.h>

static const float ln2_high = 0x1.62e4p-1f, ln2_low = (float)(M_LN2 - 0x1.62e4p-1);

static inline float stated_exp(float x)
{
    if (!(fabsf(x) < 200))
        return expf(x);
    float n = rintf(x * (float)M_LOG2E), r = x - n * ln2_high - n * ln2_low, series = 0;
    for (int k = 7, factorial = 5040; k >= 2; factorial /= k--)
        series = 1 / (float)factorial + r * series;
    return ldexpf(1 + (r + r * r * series), (int)n);
}

static inline float stated_log(float x)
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
