/* A scalar of any type, without loss. */
#include "control/number_kinds.h"

/* An integer has a sign and 128 bits, and `real` is the float nearest to it. */
struct number {
    bool is_float, is_negative;
    ulong high, low;
    float real;
};

INLINE struct number number_of_float(float real)
{
    struct number number = {true, real < 0, 0, 0, real};
    return number;
}

INLINE struct number number_of_integer(bool is_negative, ulong high, ulong low)
{
    /* Bits that are shifted out stick to the last, where they can still break a tie. */
    ulong top = low;
    float scale = 1;
    for (ulong rest = high; rest != 0; rest >>= 1, scale *= 2)
        top = rest << 63 | top >> 1 | (top & 1);
    float size = convert_float_rte(top) * scale;

    is_negative = is_negative && top != 0;
    struct number number = {false, is_negative, high, low, is_negative ? -size : size};
    return number;
}

INLINE struct number number_load(global const uchar *bytes, int kind, int size)
{
    ulong bits = 0;
    for (int i = 0; i < size; i++)
        bits |= (ulong)bytes[i] << 8 * i;
    if (kind == NUMBER_FLOAT)
        return number_of_float(as_float((uint)bits));
    if (kind == NUMBER_SIGNED && bytes[size - 1] >= 128)
        return number_of_integer(true, 0, (1UL << 8 * size) - bits);
    return number_of_integer(false, 0, kind == NUMBER_BOOL ? bits != 0 : bits);
}

/* Integers wrap; floats are cut towards zero, and saturate. */
INLINE ulong number_bits(struct number number, int kind, int size)
{
    if (kind == NUMBER_FLOAT)
        return isnan(number.real) ? 0x7fc00000 : as_uint(number.real);
    if (number.is_float) {
        ulong most = ULONG_MAX >> (64 - 8 * size + (kind == NUMBER_SIGNED));
        if (number.is_negative)
            most = kind == NUMBER_SIGNED ? most + 1 : 0;
        float distance = isnan(number.real) ? 0 : fabs(number.real);
        number.low = distance < 0x1p64f ? min((ulong)distance, most) : most;
    }
    return number.is_negative ? -number.low : number.low;
}

INLINE void number_store(global uchar *bytes, int kind, int size, struct number number)
{
    ulong bits = number_bits(number, kind, size);
    for (int i = 0; i < size; i++)
        bytes[i] = bits >> 8 * i;
}

/* Exact, for any two that were loaded. */
INLINE bool number_is_less(struct number a, struct number b)
{
    if (a.real != b.real || (a.is_float && b.is_float))
        return a.real < b.real;

    /* They round to one whole number, which only a float can hold if it is 2^64. */
    if (a.real == 0x1p64f && a.is_float != b.is_float)
        return b.is_float;
    ulong a_size = a.is_float ? (ulong)fabs(a.real) : a.low;
    ulong b_size = b.is_float ? (ulong)fabs(b.real) : b.low;
    return a.is_negative ? a_size > b_size : a_size < b_size;
}
