PAIRWISE s16v sobel_x_row(const u8v p[3])
{
    return to_s16(p[2]) - to_s16(p[0]);
}

PAIRWISE s16v sobel_x_column(const s16v rows[3])
{
    return rows[0] + rows[1] * S16(2) + rows[2];
}

PAIRWISE s16v sobel_y_row(const u8v p[3])
{
    return to_s16(p[0]) + to_s16(p[1]) * S16(2) + to_s16(p[2]);
}

PAIRWISE s16v sobel_y_column(const s16v rows[3])
{
    return rows[2] - rows[0];
}
