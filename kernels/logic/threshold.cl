INLINE u8v threshold_u8_binary(u8v pixel, int value, int unused_upper, int yes, int no)
{
    return SELECT(pixel > U8(value), U8(yes), U8(no));
}

INLINE u8v threshold_u8_range(u8v pixel, int lower, int upper, int yes, int no)
{
    return SELECT(pixel >= U8(lower) && pixel <= U8(upper), U8(yes), U8(no));
}

INLINE u8v threshold_s16_binary(s16v pixel, int value, int unused_upper, int yes, int no)
{
    return SELECT(pixel > S16(value), U8(yes), U8(no));
}

INLINE u8v threshold_s16_range(s16v pixel, int lower, int upper, int yes, int no)
{
    return SELECT(pixel >= S16(lower) && pixel <= S16(upper), U8(yes), U8(no));
}
