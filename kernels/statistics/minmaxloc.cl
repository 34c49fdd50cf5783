/* Exclusive or with 0x8000 orders S16 pixels upwards as U16; with 0x7fff, downwards. */
INLINE u16v minmax_rank(s16v pixel, int flip)
{
    return wrap_u16(pixel) ^ U16(flip);
}

INLINE u8v minmax_mark(s16v pixel, int flip, uint best_rank)
{
    return SELECT(pixel == S16(best_rank ^ flip), U8(255), U8(0));
}
