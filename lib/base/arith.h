/* Small integer helpers. */
#pragma once

#include <stdint.h>
#include <stdlib.h>

static inline int64_t min_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_of(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t divide_up(int64_t value, int64_t divisor)
{
    return (value + divisor - 1) / divisor;
}

static inline int64_t round_up(int64_t value, int64_t multiple)
{
    return divide_up(value, multiple) * multiple;
}

/* The greatest, which is never negative. */
static inline int64_t common_divisor(int64_t a, int64_t b)
{
    return b ? common_divisor(b, a % b) : llabs(a);
}

/* The least n for which 2^n is at least `value`. */
static inline int log2_up(int64_t value)
{
    int n = 0;
    while ((int64_t)1 << n < value)
        n++;
    return n;
}
