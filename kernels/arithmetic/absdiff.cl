INLINE u8v absdiff_u8(u8v a, u8v b)
{
    return MAX(a, b) - MIN(a, b);
}

INLINE s16v absdiff_s16(s16v a, s16v b)
{
    return sat_s16(to_s32(MAX(a, b)) - to_s32(MIN(a, b)));
}
