/*
 * Widening that leaves lanes in an order of its own, since keeping their order costs AVX2 more than
 * the arithmetic does. Such a value may only meet its like and numbers that every lane shares,
 * until the narrowing function that goes with it puts the lanes back. It may leave a function only
 * as the rows of op_separable(), which the compiler never sends through a plane.
 */
#if VECTOR_LANES && defined(__AVX2__)
#define UNORDERED_LANES 1

/* p[0] + p[1] * centre + p[2] of a window's row: all even lanes, and then all odd ones. */
INLINE u16v weigh_row(const u8v p[3], int centre)
{
    /* A lane's centre is its right neighbour's left tap, and its left neighbour's right tap. */
    typedef char bytes __attribute__((vector_size(32)));
    bytes left = __builtin_astype(p[0], bytes), right = __builtin_astype(p[2], bytes);
    bytes rising = __builtin_astype((short16)(1 | centre << 8), bytes);
    bytes falling = __builtin_astype((short16)(centre | 1 << 8), bytes);
    u16v sum;
    sum.lo = as_ushort16(__builtin_ia32_pmaddubsw256(left, rising)) +
             (as_ushort16(right) & (ushort16)0xff);
    sum.hi = as_ushort16(__builtin_ia32_pmaddubsw256(right, falling)) +
             (as_ushort16(left) >> (ushort16)8);
    return sum;
}

/* x >> shift, which must fit, for what came from weigh_row(). */
INLINE u8v narrow_rows(u16v x, int shift)
{
    ushort16 even = x.lo >> (ushort16)shift, odd = x.hi << (ushort16)(8 - shift);
    return __builtin_astype(even | (shift ? odd & (ushort16)0xff00 : odd), u8v);
}

#define LOW_PAIRS(a, b) \
    __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27)
#define HIGH_PAIRS(a, b) \
    __builtin_shufflevector(a, b, 4, 20, 5, 21, 6, 22, 7, 23, 12, 28, 13, 29, 14, 30, 15, 31)

INLINE int16 dot_half(short16 a, short16 b, short16 c, short16 d)
{
    return (int16)(__builtin_ia32_pmaddwd256(LOW_PAIRS(a, c), LOW_PAIRS(b, d)),
                   __builtin_ia32_pmaddwd256(HIGH_PAIRS(a, c), HIGH_PAIRS(b, d)));
}

/* a * b + c * d */
INLINE s32v dot_pairs(s16v a, s16v b, s16v c, s16v d)
{
    s32v sum;
    sum.lo = dot_half(a.lo, b.lo, c.lo, d.lo);
    sum.hi = dot_half(a.hi, b.hi, c.hi, d.hi);
    return sum;
}

/* sat_s16() for what came from dot_pairs(). */
INLINE s16v narrow_dots(s32v x)
{
    s16v result;
    result.lo = __builtin_ia32_packssdw256(x.lo.lo, x.lo.hi);
    result.hi = __builtin_ia32_packssdw256(x.hi.lo, x.hi.hi);
    return result;
}

#else
#define UNORDERED_LANES 0

#define weigh_row(p, centre)  (to_u16(p[0]) + to_u16(p[1]) * U16(centre) + to_u16(p[2]))
#define narrow_rows(x, shift) shift_to_u8(x, shift)
#define dot_pairs(a, b, c, d) (to_s32(a) * to_s32(b) + to_s32(c) * to_s32(d))
#define narrow_dots(x)        sat_s16(x)

#endif
