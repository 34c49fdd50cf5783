/* Every function here is exact. The first three are short cuts for the usual scales. */

INLINE u16v multiply_bytes_shifted(u8v a, u8v b, int shift)
{
    return to_u16(a) * to_u16(b) >> U16(shift);
}

/* To the nearest. No quotient is so near a half that the float's own error could show. */
INLINE u16v multiply_bytes_over_255(u8v a, u8v b)
{
    u16v biased = to_u16(a) * to_u16(b) + U16(128);
    return (biased + (biased >> U16(8))) >> U16(8);
}

INLINE s32v multiply_shifted(s16v a, s16v b, int shift)
{
    s32v product = to_s32(a) * to_s32(b);
    return (product + (product >> S32(31) & S32((1 << shift) - 1))) >> S32(shift);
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
