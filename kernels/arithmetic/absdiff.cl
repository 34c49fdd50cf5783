PAIRWISE u8v absdiff_u8(u8v a, u8v b)
{
    return max_of_bytes(a, b) - min_of_bytes(a, b);
}

INLINE s16v absdiff_s16(s16v a, s16v b)
{
    return to_s16(MIN(wrap_u16(wrap_u16(MAX(a, b)) - wrap_u16(MIN(a, b))), U16(SHRT_MAX)));
}
