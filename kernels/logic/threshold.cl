/* Limits have 32 bits, and so may lie beyond any pixel. */

INLINE u8v threshold_u8_binary(u8v pixel, int value, int unused_upper, int yes, int no)
{
    return SELECT(pixel > U8(clamp(value, 0, UCHAR_MAX)), U8(yes), U8(value < 0 ? yes : no));
}

INLINE u8v threshold_u8_range(u8v pixel, int lower, int upper, int yes, int no)
{
    return SELECT(pixel >= U8(max(lower, 0)) && pixel <= U8(min(upper, UCHAR_MAX)),
                  U8(lower > UCHAR_MAX || upper < 0 ? no : yes), U8(no));
}

INLINE u8v threshold_s16_binary(s16v pixel, int value, int unused_upper, int yes, int no)
{
    return SELECT(pixel > S16(clamp(value, SHRT_MIN, SHRT_MAX)), U8(yes),
                  U8(value < SHRT_MIN ? yes : no));
}

INLINE u8v threshold_s16_range(s16v pixel, int lower, int upper, int yes, int no)
{
    return SELECT(pixel >= S16(max(lower, SHRT_MIN)) && pixel <= S16(min(upper, SHRT_MAX)),
                  U8(lower > SHRT_MAX || upper < SHRT_MIN ? no : yes), U8(no));
}
