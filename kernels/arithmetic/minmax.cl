INLINE u8v min_u8(u8v a, u8v b)
{
    return MIN(a, b);
}

INLINE s16v min_s16(s16v a, s16v b)
{
    return MIN(a, b);
}

INLINE u8v max_u8(u8v a, u8v b)
{
    return MAX(a, b);
}

INLINE s16v max_s16(s16v a, s16v b)
{
    return MAX(a, b);
}
