/* Sobel filters, as a slope along one axis and a binomial along the other. */

INLINE s16v gradient_slope_row(const u8v p[], int size)
{
    s16v outer = to_s16(p[size - 1]) - to_s16(p[0]);
    if (size == 3)
        return outer;
    s16v inner = to_s16(p[size - 2]) - to_s16(p[1]);
    if (size == 5)
        return outer + inner * S16(2);
    return outer + inner * S16(4) + (to_s16(p[4]) - to_s16(p[2])) * S16(5);
}

INLINE s16v gradient_smooth_row(const u8v p[], int size)
{
    s16v outer = to_s16(p[0]) + to_s16(p[size - 1]), centre = to_s16(p[size / 2]);
    if (size == 3)
        return outer + centre * S16(2);
    s16v inner = to_s16(p[1]) + to_s16(p[size - 2]);
    if (size == 5)
        return outer + inner * S16(4) + centre * S16(6);
    return outer + inner * S16(6) + (to_s16(p[2]) + to_s16(p[4])) * S16(15) + centre * S16(20);
}

/* In both columns, only the last step of size 7 outgrows 16 bits. */

INLINE f32v gradient_slope_column(const s16v rows[], int size)
{
    s16v outer = rows[size - 1] - rows[0];
    if (size == 3)
        return to_f32(outer);
    s16v inner = rows[size - 2] - rows[1];
    if (size == 5)
        return to_f32(outer + inner * S16(2));
    return to_f32(outer) + to_f32(inner) * F32(4) + to_f32(rows[4] - rows[2]) * F32(5);
}

INLINE f32v gradient_smooth_column(const s16v rows[], int size)
{
    s16v outer = rows[0] + rows[size - 1], centre = rows[size / 2];
    if (size == 3)
        return to_f32(outer + centre * S16(2));
    s16v inner = rows[1] + rows[size - 2];
    if (size == 5)
        return to_f32(outer + inner * S16(4) + centre * S16(6));
    s16v fifth = (rows[2] + rows[4]) * S16(3) + centre * S16(4);
    return to_f32(outer) + to_f32(inner) * F32(6) + to_f32(fifth) * F32(5);
}
