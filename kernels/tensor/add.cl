INLINE f32v tensor_add_float(f32v a, f32v b, int subtracts)
{
    return subtracts ? a - b : a + b;
}

INLINE s32v tensor_add_wrap(s32v a, s32v b, int subtracts)
{
    return to_s32(subtracts ? to_u32(a) - to_u32(b) : to_u32(a) + to_u32(b));
}

/* It overflowed if both terms have one sign, and the result the other. */
INLINE s32v tensor_add_s32_saturate(s32v a, s32v b, int subtracts)
{
    s32v result = tensor_add_wrap(a, b, subtracts), term = subtracts ? ~b : b;
    return SELECT(((a ^ result) & (term ^ result)) < S32(0), a >> S32(31) ^ S32(INT_MAX), result);
}

INLINE u32v tensor_add_u32_saturate(u32v a, u32v b, int subtracts)
{
    return subtracts ? MAX(a, b) - b : MIN(a, ~b) + b;
}
