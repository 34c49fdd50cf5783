INLINE u8v moment_of_bit(u8v pixel)
{
    return pixel & U8(1);
}
