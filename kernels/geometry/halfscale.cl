/* Weight k, from the centre, of 1; 1 2 1; or 1 4 6 4 1. */
INLINE int binomial_weight(int radius, int k)
{
    if (k > radius || k < -radius)
        return 0;
    if (k == radius || k == -radius)
        return 1;
    return radius == 1 ? 2 : k == 0 ? 6 : 4;
}

/* The pixels k and k + 1 from each lane's centre, with their weights. */
INLINE u16v weigh_pair(global const uchar *centre, int radius, int k)
{
    u16v pair = load_u16(centre + k);
    int low = binomial_weight(radius, k), high = binomial_weight(radius, k + 1);
#if VECTOR_LANES && defined(__AVX2__)
    typedef char bytes __attribute__((vector_size(32)));
    if (low && high) {
        bytes weights = (bytes)(ushort16)(low | high << 8);
        pair.lo = as_ushort16(__builtin_ia32_pmaddubsw256((bytes)pair.lo, weights));
        pair.hi = as_ushort16(__builtin_ia32_pmaddubsw256((bytes)pair.hi, weights));
        return pair;
    }
#endif
    return (pair & U16(255)) * U16(low) + (pair >> U16(8)) * U16(high);
}

/* Filters along a row, for centres from `column` on, two apart. */
INLINE u16v half_row(struct plane source, int column, int row, int radius)
{
    u16v sum = U16(0);
    UNROLLED_FOR(int k = -radius; k <= radius; k += 2)
        sum += weigh_pair(ROW(uchar, source, row) + column, radius, k);
    return sum;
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

/* For centres whose taps may lie beyond an edge. Columns go first, to be replaced whole. */
INLINE u16v half_sum_at_edge(struct plane source, s32v x, int column, int row, int radius,
                             int is_constant, int fill)
{
    u16v sums[6] = {U16(0), U16(0), U16(0), U16(0), U16(0), U16(0)};
    half_columns(sums, source, column, row, radius, is_constant, fill);

    u16v filled = U16(fill << 2 * radius);
    UNROLLED_FOR(int k = 1; k <= radius; k++) {
        u16v before = is_constant ? filled : sums[3 - k];
        u16v after = is_constant ? filled : sums[1 + k];
        sums[2 - k] = SELECT(x + x < S32(k), before, sums[2 - k]);
        sums[2 + k] = SELECT(x + x >= S32(source.width - k), after, sums[2 + k]);
    }

    u16v total = U16(0);
    UNROLLED_FOR(int k = -radius; k <= radius; k++)
        total += sums[2 + k] * U16(binomial_weight(radius, k));
    return total;
}

INLINE u8v half_gaussian(struct plane source, s32v x, s32v y, int radius, int is_constant, int fill)
{
    int column = 2 * clamp(first_lane(x), -LANES, source.width / 2), row = 2 * first_lane(y);
    bool is_inside = column >= radius && column + 2 * (LANES - 1) + radius < source.width &&
                     row >= radius && row + radius < source.height;
    u16v total = U16(0);
    if (LANES > 1 && is_inside) {
        UNROLLED_FOR(int k = -radius; k <= radius; k++)
            total += half_row(source, column, row + k, radius) * U16(binomial_weight(radius, k));
    } else {
        total = half_sum_at_edge(source, x, column, row, radius, is_constant, fill);
    }
    return to_u8(total >> U16(4 * radius));
}
