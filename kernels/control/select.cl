INLINE u8v select_u8(int condition, u8v a, u8v b)
{
    return condition ? a : b;
}

INLINE u16v select_u16(int condition, u16v a, u16v b)
{
    return condition ? a : b;
}

INLINE s16v select_s16(int condition, s16v a, s16v b)
{
    return condition ? a : b;
}

INLINE u32v select_u32(int condition, u32v a, u32v b)
{
    return condition ? a : b;
}

INLINE s32v select_s32(int condition, s32v a, s32v b)
{
    return condition ? a : b;
}

INLINE f32v select_f32(int condition, f32v a, f32v b)
{
    return condition ? a : b;
}
