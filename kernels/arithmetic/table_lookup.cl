INLINE u8v table_lookup_u8(struct plane table, u8v pixel, int last)
{
    return gather_u8(table.data, to_s32(MIN(wrap_u8(pixel), U8(last))));
}

INLINE s16v table_lookup_s16(struct plane table, s16v pixel, int last, int offset)
{
    s32v index = CLAMP(to_s32(pixel) + S32(offset), S32(0), S32(last));
    return wrap_s16(gather_u16(table.data, index + index));
}
