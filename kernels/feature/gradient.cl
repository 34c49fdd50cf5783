/* Sobel filters, as a slope along one axis and a binomial along the other. */

PAIRWISE s16v gradient_slope_row(const u8v p[], int size)
{
    s16v outer = to_s16(p[size - 1]) - to_s16(p[0]);
    if (size == 3)
        return outer;
    s16v inner = to_s16(p[size - 2]) - to_s16(p[1]);
    if (size == 5)
        return outer + inner * S16(2);
    return outer + inner * S16(4) + (to_s16(p[4]) - to_s16(p[2])) * S16(5);
}

PAIRWISE s16v gradient_smooth_row(const u8v p[], int size)
{
    s16v outer = to_s16(p[0]) + to_s16(p[size - 1]), centre = to_s16(p[size / 2]);
    if (size == 3)
        return outer + centre * S16(2);
    s16v inner = to_s16(p[1]) + to_s16(p[size - 2]);
    if (size == 5)
        return outer + inner * S16(4) + centre * S16(6);
    return outer + inner * S16(6) + (to_s16(p[2]) + to_s16(p[4])) * S16(15) + centre * S16(20);
}

PAIRWISE s16v gradient_slope_column(const s16v rows[], int size)
{
    s16v outer = rows[size - 1] - rows[0];
    return size == 3 ? outer : outer + (rows[3] - rows[1]) * S16(2);
}

PAIRWISE s16v gradient_smooth_column(const s16v rows[], int size)
{
    s16v outer = rows[0] + rows[size - 1];
    if (size == 3)
        return outer + rows[1] * S16(2);
    return outer + (rows[1] + rows[3]) * S16(4) + rows[2] * S16(6);
}

/* The columns of size 7 outgrow 16 bits, but only in their last step. */

INLINE f32v gradient_slope_column7(const s16v rows[7])
{
    return to_f32(rows[6] - rows[0]) + to_f32(rows[5] - rows[1]) * F32(4) +
           to_f32(rows[4] - rows[2]) * F32(5);
}

INLINE f32v gradient_smooth_column7(const s16v rows[7])
{
    s16v fifth = (rows[2] + rows[4]) * S16(3) + rows[3] * S16(4);
    return to_f32(rows[0] + rows[6]) + to_f32(rows[1] + rows[5]) * F32(6) + to_f32(fifth) * F32(5);
}
