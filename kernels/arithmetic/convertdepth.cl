INLINE s16v depth_up(u8v pixel, int shift)
{
    return wrap_s16(to_u16(pixel) << U16(clamp(shift, 0, 15)));
}

INLINE u8v depth_down_wrap(s16v pixel, int shift)
{
    return wrap_u8(pixel >> S16(clamp(shift, 0, 15)));
}

PAIRWISE u8v depth_down_saturate(s16v pixel, int shift)
{
    return shift_sat_u8(pixel, clamp(shift, 0, 15));
}

INLINE u8v depth_u8_to_bit(u8v pixel, int unused_shift)
{
    return SELECT(pixel != U8(0), U8(255), U8(0));
}

INLINE u8v depth_s16_to_bit(s16v pixel, int unused_shift)
{
    return SELECT(pixel != S16(0), U8(255), U8(0));
}

INLINE s16v depth_bit_to_s16(u8v pixel, int unused_shift)
{
    return SELECT(pixel != U8(0), S16(-1), S16(0));
}
