INLINE u16v pyramid_blur_row(const u8v p[5])
{
    return to_u16(p[0]) + to_u16(p[4]) + (to_u16(p[1]) + to_u16(p[3])) * U16(4) +
           to_u16(p[2]) * U16(6);
}

INLINE u8v pyramid_blur_column(const u16v rows[5])
{
    return to_u8((rows[0] + rows[4] + (rows[1] + rows[3]) * U16(4) + rows[2] * U16(6)) >> U16(8));
}
