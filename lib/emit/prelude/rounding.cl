/*
 * Correctly rounded division and square root, for a device whose own are loose. The generator
 * defines LOOSE_ROUNDING for such a device. Both take and give denormals.
 */

/* A finite size above 0 is the result * 2^(*exponent - 23), where the result has 24 bits. */
INLINE uint soft_significand(uint size, int *exponent)
{
    int shift = size < 0x800000 ? clz(size) - 8 : 0;
    *exponent = max((int)(size >> 23), 1) - 127 - shift;
    return (size << shift & 0x7fffff) | 0x800000;
}

/* The bits of the float nearest to top * 2^(exponent - 24), where `top` has 25 bits. */
INLINE uint soft_nearest(uint top, bool is_inexact, int exponent)
{
    if (exponent > 127)
        return 0x7f800000;
    int dropped = clamp(-125 - exponent, 1, 26);
    uint rest = top & ((1u << dropped) - 1), tie = 1u << (dropped - 1), kept = top >> dropped;
    kept += rest > tie || (rest == tie && (is_inexact || (kept & 1)));
    return ((uint)max(exponent + 126, 0) << 23) + kept;
}

INLINE float soft_divide(float a, float b)
{
    uint x = as_uint(a) & INT_MAX, y = as_uint(b) & INT_MAX;
    uint sign = (as_uint(a) ^ as_uint(b)) & 0x80000000;
    if (max(x, y) > 0x7f800000 || (x == y && (x == 0 || x == 0x7f800000)))
        return as_float(0x7fc00000);
    if (x == 0 || y == 0x7f800000)
        return as_float(sign);
    if (y == 0 || x == 0x7f800000)
        return as_float(sign | 0x7f800000);

    int x_exponent, y_exponent;
    x = soft_significand(x, &x_exponent);
    y = soft_significand(y, &y_exponent);
    int is_below_one = x < y;
    ulong dividend = (ulong)x << (24 + is_below_one);
    return as_float(sign | soft_nearest(dividend / y, dividend % y != 0,
                                        x_exponent - y_exponent - is_below_one));
}

INLINE float soft_root(float a)
{
    uint x = as_uint(a);
    if ((x & INT_MAX) == 0 || x == 0x7f800000)
        return a;
    if (x > 0x7f800000)
        return as_float(0x7fc00000);

    int exponent;
    ulong square = soft_significand(x, &exponent);
    square <<= 25 + (exponent & 1);
    ulong root = 0;
    for (uint bit = 1u << 24; bit > 0; bit /= 2)
        root |= (root | bit) * (root | bit) <= square ? bit : 0;
    return as_float(soft_nearest(root, root * root != square, exponent >> 1));
}

#ifndef LOOSE_ROUNDING
#define float_divide(a, b) ((a) / (b))
#define float_root(x)      sqrt(x)
#elif NATIVE_CPU /* a double's are never loose, and have enough bits to be rounded again */
#define float_divide(a, b) ((float)((double)(a) / (double)(b)))
#define float_root(x)      ((float)sqrt((double)(x)))
#else
#define float_divide(a, b) soft_divide(a, b)
#define float_root(x)      soft_root(x)
#endif
