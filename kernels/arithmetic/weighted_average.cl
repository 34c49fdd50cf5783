INLINE u8v weighted_average(u8v a, u8v b, float alpha)
{
    return to_u8(to_s32(F32(1.0f - alpha) * to_f32(b) + F32(alpha) * to_f32(a)));
}
