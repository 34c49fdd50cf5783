INLINE u8v weighted_average(u8v a, u8v b, float alpha)
{
    return to_u8(to_s32(F32(1.0f - alpha) * to_f32(b) + F32(alpha) * to_f32(a)));
}

/* The same for an alpha of weight / 256, with which no step of the float sum rounds. */
INLINE u8v weighted_average_256ths(u8v a, u8v b, int weight)
{
    return to_u8((to_u16(b) * U16(256 - weight) + to_u16(a) * U16(weight)) >> U16(8));
}
