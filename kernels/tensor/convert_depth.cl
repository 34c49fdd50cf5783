/* The units are powers of two: what a raw 1 is worth in the input, and what 1 is in the output. */
INLINE f32v tensor_normalize(f32v x, float input_unit, float offset, float norm, float output_unit)
{
    return DIVIDE_F32(x * F32(input_unit) - F32(offset), F32(norm)) * F32(output_unit);
}

INLINE u32v tensor_with_sign_of(f32v x, u32v size)
{
    return SELECT(x < F32(0), U32(0) - size, size);
}

/* The low 32 bits of the whole part. From 2^56 on they are all 0, as for an infinity or a NaN. */
INLINE u32v tensor_cut_wrap(f32v x)
{
    f32v size = float_from_bits(bits_of(x) & S32(INT_MAX));
    size = SELECT(size < F32(0x1p56f), size, F32(0));
    return tensor_with_sign_of(x, to_u32(size - FLOOR(size * F32(0x1p-32f)) * F32(0x1p32f)));
}

/* For limits of at most 16 bits, which floats hold exactly. */
INLINE s32v tensor_cut_narrow(f32v x, float lowest, float highest)
{
    return to_s32(BOUND(SELECT(x == x, x, F32(0)), F32(lowest), F32(highest)));
}

/* The limits are the bits of the largest sizes on either side of zero. */
INLINE u32v tensor_cut_saturate(f32v x, int below, int above)
{
    f32v size = float_from_bits(bits_of(x) & S32(INT_MAX));
    u32v whole = to_u32(SELECT(size < F32(0x1p32f), size, F32(0)));
    whole = SELECT(size >= F32(0x1p32f), U32(UINT_MAX), whole);
    return tensor_with_sign_of(x, MIN(whole, SELECT(x < F32(0), U32(below), U32(above))));
}
