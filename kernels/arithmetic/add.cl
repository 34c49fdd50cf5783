INLINE u8v add_u8_wrap(u8v a, u8v b)
{
    return wrap_u8(a + b);
}

INLINE u8v add_u8_saturate(u8v a, u8v b)
{
    return MIN(a, b ^ U8(255)) + b;
}

PAIRWISE s16v add_s16_exact(s16v a, s16v b)
{
    return a + b;
}

INLINE s16v add_s16_wrap(s16v a, s16v b)
{
    return wrap_s16(to_s32(a) + to_s32(b));
}

INLINE s16v add_s16_saturate(s16v a, s16v b)
{
    return sat_s16(to_s32(a) + to_s32(b));
}

INLINE u8v subtract_u8_wrap(u8v a, u8v b)
{
    return wrap_u8(a - b);
}

PAIRWISE u8v subtract_u8_saturate(u8v a, u8v b)
{
    return max_of_bytes(a, b) - b;
}

PAIRWISE s16v subtract_s16_exact(s16v a, s16v b)
{
    return a - b;
}

INLINE s16v subtract_s16_wrap(s16v a, s16v b)
{
    return wrap_s16(to_s32(a) - to_s32(b));
}

INLINE s16v subtract_s16_saturate(s16v a, s16v b)
{
    return sat_s16(to_s32(a) - to_s32(b));
}
