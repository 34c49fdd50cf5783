INLINE u8v bitwise_and(u8v a, u8v b)
{
    return a & b;
}

INLINE u8v bitwise_or(u8v a, u8v b)
{
    return a | b;
}

INLINE u8v bitwise_xor(u8v a, u8v b)
{
    return a ^ b;
}

INLINE u8v bitwise_not(u8v a)
{
    return a ^ U8(255);
}
