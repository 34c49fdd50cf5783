INLINE u16v gaussian3x3_row(const u8v p[3])
{
    return to_u16(p[0]) + to_u16(p[1]) * U16(2) + to_u16(p[2]);
}

INLINE u8v gaussian3x3_column(const u16v rows[3])
{
    return to_u8((rows[0] + rows[1] * U16(2) + rows[2]) >> U16(4));
}
