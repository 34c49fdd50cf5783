INLINE u8v moment_of_bit(u8v pixel)
{
    return pixel & U8(1);
}

INLINE u16v moment_square(u8v pixel)
{
    return to_u16(pixel) * to_u16(pixel);
}
