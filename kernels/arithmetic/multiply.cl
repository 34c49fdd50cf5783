/* Every function here is exact. The first three are short cuts for the usual scales. */

/* To round, the shift must be at least 1. Just under a half is added, or a half to an odd result.
 */
INLINE u16v multiply_bytes_shifted(u8v a, u8v b, int shift, int rounds)
{
    u16v product = to_u16(a) * to_u16(b), result = product >> U16(shift);
    if (!rounds)
        return result;
    u16v rest = product & U16((1 << shift) - 1);
    return result + ((rest + (result & U16(1)) + U16((1 << (shift - 1)) - 1)) >> U16(shift));
}

/* The float is a little over 1 / 255, but by too little to change any result. */
INLINE u16v multiply_bytes_over_255(u8v a, u8v b, int rounds)
{
    u16v biased = to_u16(a) * to_u16(b) + U16(rounds ? 128 : 1);
    return (biased + (biased >> U16(8))) >> U16(8);
}

INLINE s32v multiply_shifted(s16v a, s16v b, int shift, int rounds)
{
    s32v product = to_s32(a) * to_s32(b);
    s32v bias = rounds ? (product >> S32(shift) & S32(1)) + S32((1 << (shift - 1)) - 1)
                       : product >> S32(31) & S32((1 << shift) - 1);
    return (product + bias) >> S32(shift);
}

/*
 * The scale is whole + fraction / 2^(32 + shift). Where the whole part alone makes the result
 * overflow, `limit` keeps it large, for saturation, or else only its low 16 bits are right.
 */
INLINE s32v multiply_scaled(s16v a, s16v b, int whole, int fraction, int shift, int limit,
                            int rounds)
{
    s32v product = to_s32(a) * to_s32(b);
    u32v size = to_u32(MAX(product, -product));
    u32v high = MUL_HIGH(size + size, U32(fraction)), low = (size + size) * U32(fraction);
    u32v halves = high >> U32(shift);
    u32v result = MIN(size, U32(limit)) * U32(whole) + (halves >> U32(1));
    if (rounds) {
        u32v is_past_half = MIN(low | (high & U32((1u << shift) - 1)), U32(1));
        result += halves & (is_past_half | result) & U32(1);
    }
    return to_s32(SELECT(product < S32(0), U32(0) - result, result));
}

INLINE u16v multiply_saturate_u16(u16v result, int highest)
{
    return MIN(result, U16(highest));
}

INLINE s32v multiply_saturate_s32(s32v result, int highest)
{
    return CLAMP(result, S32(-highest - 1), S32(highest));
}
