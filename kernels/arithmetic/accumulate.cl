INLINE s16v accumulate_square(u8v input, s16v accum, int shift)
{
    return sat_s16(to_s32(accum) + to_s32(to_u16(input) * to_u16(input) >> U16(shift)));
}
