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

/*
 * sums[2 + k] is of the column that is k from each lane's centre. This replaces those that lie
 * beyond an edge, where a column of the border's constant would give `filled`.
 */
#define APPLY_BORDER(sums, x, width, radius, border, filled)               \
    do {                                                                   \
        bool is_constant = border == BORDER_CONSTANT;                      \
        bool is_mirror = border == BORDER_MIRROR && width > 1;             \
        UNROLLED_FOR(int k = 1; k <= radius; k++)                          \
            sums[2 + k] = SELECT(x + x >= S32(width - k),                  \
                                 is_constant                ? filled       \
                                 : !is_mirror               ? sums[1 + k]  \
                                 : k == 2 && width % 2 == 0 ? sums[2]      \
                                                            : sums[2 - k], \
                                 sums[2 + k]);                             \
        UNROLLED_FOR(int k = 1; k <= radius; k++)                          \
            sums[2 - k] = SELECT(x + x < S32(k),                           \
                                 is_constant ? filled                      \
                                 : is_mirror ? sums[2 + k]                 \
                                             : sums[3 - k],                \
                                 sums[2 - k]);                             \
    } while (0)

/* Filters down the columns: sums[2 + k] is that of source column `column` + k, in each lane. */
INLINE void half_columns(u16v sums[6], struct plane source, int column, int row, int radius,
                         int border, int fill)
{
    UNROLLED_FOR(int k = -radius; k <= radius; k++) {
        int nearest = place_within(row + k, source.height, border);
        u16v weight = U16(binomial_weight(radius, k));
        UNROLLED_FOR(int i = 0; i < 6; i += 2) {
            u16v pair = load_u16(ROW(uchar, source, nearest) + column + i - 2);
            if (border == BORDER_CONSTANT && nearest != row + k)
                pair = U16(fill * 0x0101);
            sums[i] += (pair & U16(255)) * weight;
            sums[i + 1] += (pair >> U16(8)) * weight;
        }
    }
}

/* For centres whose taps may lie beyond an edge. Columns go first, to be replaced whole. */
INLINE u16v half_sum_at_edge(struct plane source, s32v x, int column, int row, int radius,
                             int border, int fill)
{
    u16v sums[6] = {U16(0), U16(0), U16(0), U16(0), U16(0), U16(0)};
    half_columns(sums, source, column, row, radius, border, fill);
    APPLY_BORDER(sums, x, source.width, radius, border, U16(fill << 2 * radius));

    u16v total = U16(0);
    UNROLLED_FOR(int k = -radius; k <= radius; k++)
        total += sums[2 + k] * U16(binomial_weight(radius, k));
    return total;
}

INLINE int first_centre(struct plane source, s32v x)
{
    return 2 * clamp(first_lane(x), -LANES, source.width / 2);
}

INLINE bool are_taps_in_row(struct plane source, int column, int radius)
{
    return column >= radius && column + 2 * (LANES - 1) + radius < source.width;
}

INLINE u8v half_bytes(struct plane source, s32v x, s32v y, int radius, int border, int fill,
                      int top)
{
    int column = first_centre(source, x), row = 2 * first_lane(y);
    bool is_inside =
        are_taps_in_row(source, column, radius) && row >= radius && row + radius < source.height;
    u16v total = U16(0);
    if (LANES > 1 && is_inside) {
        UNROLLED_FOR(int k = -radius; k <= radius; k++)
            total += half_row(source, column, row + k, radius) * U16(binomial_weight(radius, k));
    } else {
        total = half_sum_at_edge(source, x, column, row, radius, border, fill);
    }
    return to_u8(total >> U16(4 * radius));
}

/* Other depths. `top` is the highest sample, or 0 for floats. */

INLINE f32v load_run(struct plane source, int column, int row, int top)
{
    if (top == UCHAR_MAX)
        return to_f32(LOAD_LANES(u8, ROW(u8, source, row) + column));
    if (top == SHRT_MAX)
        return to_f32(LOAD_LANES(s16, ROW(s16, source, row) + column));
    if (top == USHRT_MAX)
        return to_f32(LOAD_LANES(u16, ROW(u16, source, row) + column));
    return LOAD_LANES(f32, ROW(f32, source, row) + column);
}

/* Filters down adjacent columns, from `column` on. */
INLINE f32v half_run(struct plane source, int column, int row, int radius, int border, f32v fill,
                     int top)
{
    f32v sum = F32(-0.0f);
    UNROLLED_FOR(int k = -radius; k <= radius; k++) {
        int nearest = place_within(row + k, source.height, border);
        f32v levels = load_run(source, column, nearest, top);
        sum += (border == BORDER_CONSTANT && nearest != row + k ? fill : levels) *
               F32(binomial_weight(radius, k));
    }
    return sum;
}

/* Every other lane of consecutive vectors, from lane `first` of the first. */
#if VECTOR_LANES
#define RUNS 3
#define EVERY_OTHER(runs, first)                                                             \
    __builtin_shufflevector(                                                                 \
        __builtin_shufflevector(runs[0], runs[1], EACH_LANE(SAMPLE_INDEX, first % 2, 2, 0)), \
        __builtin_shufflevector(runs[2], runs[2], EACH_LANE(SAMPLE_INDEX, first % 2, 2, 0)), \
        EACH_LANE(SAMPLE_INDEX, first / 2, 1, 0))
#else
#define RUNS                     5
#define EVERY_OTHER(runs, first) runs[first]
#endif

INLINE f32v half_levels(struct plane source, s32v x, s32v y, int radius, int border, int fill,
                        int top)
{
    int column = first_centre(source, x), row = 2 * first_lane(y);
    f32v constant_level = F32(top ? fill : as_float(fill)), runs[RUNS];
    UNROLLED_FOR(int i = 0; i < RUNS; i++)
        runs[i] =
            half_run(source, column - 2 + i * LANES, row, radius, border, constant_level, top);
    f32v sums[5] = {EVERY_OTHER(runs, 0), EVERY_OTHER(runs, 1), EVERY_OTHER(runs, 2),
                    EVERY_OTHER(runs, 3), EVERY_OTHER(runs, 4)};
    if (!are_taps_in_row(source, column, radius)) {
        f32v filled = F32(-0.0f);
        UNROLLED_FOR(int k = -radius; k <= radius; k++)
            filled += constant_level * F32(binomial_weight(radius, k));
        APPLY_BORDER(sums, x, source.width, radius, border, filled);
    }

    f32v total = F32(-0.0f);
    UNROLLED_FOR(int k = -radius; k <= radius; k++)
        total += sums[2 + k] * F32(binomial_weight(radius, k));
    return total * F32(radius == 0 ? 1.0f : radius == 1 ? 0x1p-4f : 0x1p-8f);
}
