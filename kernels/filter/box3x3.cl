INLINE u16v box3x3_row(const u8v p[3])
{
    return to_u16(p[0]) + to_u16(p[1]) + to_u16(p[2]);
}

INLINE u8v box3x3_column(const u16v rows[3])
{
    /* Multiplying by 7282 / 65536 divides by 9 exactly, for every sum up to 9 * 255. */
    return to_u8(to_u32(rows[0] + rows[1] + rows[2]) * U32(7282) >> U32(16));
}
