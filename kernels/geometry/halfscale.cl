/* Weight k, from the centre, of 1; 1 2 1; or 1 4 6 4 1. */
INLINE int binomial_weight(int radius, int k)
{
    if (k == radius || k == -radius)
        return 1;
    return radius == 1 ? 2 : k == 0 ? 6 : 4;
}

/* Filters down the columns: sums[2 + k] is that of source column `column` + k, in each lane. */
INLINE void half_columns(u16v sums[6], struct plane source, int column, int row, int radius,
                         int is_constant, int fill)
{
    UNROLLED_FOR(int k = -radius; k <= radius; k++) {
        int nearest = clamp(row + k, 0, source.height - 1);
        u16v weight = U16(binomial_weight(radius, k));
        UNROLLED_FOR(int i = 0; i < 6; i += 2) {
            u16v pair = load_u16(ROW(uchar, source, nearest) + column + i - 2);
            if (is_constant && nearest != row + k)
                pair = U16(fill * 0x0101);
            sums[i] += (pair & U16(255)) * weight;
            sums[i + 1] += (pair >> U16(8)) * weight;
        }
    }
}

INLINE u8v half_gaussian(struct plane source, s32v x, s32v y, int radius, int is_constant, int fill)
{
    int column = 2 * clamp(first_lane(x), -LANES, source.width / 2);
    u16v sums[6] = {U16(0), U16(0), U16(0), U16(0), U16(0), U16(0)};
    half_columns(sums, source, column, 2 * first_lane(y), radius, is_constant, fill);

    if (column < radius || column + 2 * (LANES - 1) + radius >= source.width) {
        u16v filled = U16(fill << 2 * radius);
        UNROLLED_FOR(int k = 1; k <= radius; k++) {
            u16v before = is_constant ? filled : sums[3 - k];
            u16v after = is_constant ? filled : sums[1 + k];
            sums[2 - k] = SELECT(x + x < S32(k), before, sums[2 - k]);
            sums[2 + k] = SELECT(x + x >= S32(source.width - k), after, sums[2 + k]);
        }
    }

    u16v total = U16(0);
    UNROLLED_FOR(int k = -radius; k <= radius; k++)
        total += sums[2 + k] * U16(binomial_weight(radius, k));
    return to_u8(total >> U16(4 * radius));
}
