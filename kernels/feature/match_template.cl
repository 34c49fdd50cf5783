/* In the order of vx_comp_metric_e. */
enum match_term {
    MATCH_XOR,
    MATCH_DISTANCE,
    MATCH_SQUARED_DISTANCE,
    MATCH_PRODUCT
};

INLINE u16v match_term(u8v pixel, u8v wanted, int term)
{
    u16v distance = to_u16(MAX(pixel, wanted) - MIN(pixel, wanted));
    if (term == MATCH_XOR)
        return to_u16(pixel ^ wanted);
    if (term == MATCH_DISTANCE)
        return distance;
    if (term == MATCH_SQUARED_DISTANCE)
        return distance * distance;
    return to_u16(pixel) * to_u16(wanted);
}

/* The first pixel of a rectangle at (x, y). */
INLINE global const uchar *match_corner(struct plane source, int width, int height, s32v x, s32v y)
{
    return ROW(uchar, source, clamp(first_lane(y), 0, source.height - height)) +
           clamp(first_lane(x), -LANES, source.width - width);
}

#if VECTOR_LANES && defined(__AVX2__)

/* The terms of two neighbouring pixels of the template, added, for every other lane. */
INLINE uint16 match_two_terms(global const uchar *pixels, u8v wanted, int term)
{
    u16v a = to_u16(load_u8(pixels)), b = to_u16(wanted);
    if (term != MATCH_PRODUCT) {
        a = match_term(load_u8(pixels), wanted, term == MATCH_XOR ? MATCH_XOR : MATCH_DISTANCE);
        b = term == MATCH_SQUARED_DISTANCE ? a : U16(1);
    }
    return (uint16)(as_uint8(__builtin_ia32_pmaddwd256(as_short16(a.lo), as_short16(b.lo))),
                    as_uint8(__builtin_ia32_pmaddwd256(as_short16(a.hi), as_short16(b.hi))));
}

/* The sum over the template's first `columns`, an even number. */
INLINE u32v match_pairs(global const uchar *pixels, int stride, struct plane pattern, int columns,
                        int term)
{
    typedef ushort unaligned __attribute__((aligned(1)));
    uint16 even = 0, odd = 0;
    for (int row = 0; row < pattern.height; row++, pixels += stride) {
        for (long i = 0; i < columns; i += 2) {
            ushort16 pair = ROW(unaligned, pattern, row)[i >> 1];
            even += match_two_terms(pixels + i, __builtin_astype(pair, u8v), term);
            odd += match_two_terms(pixels + i + 1, __builtin_astype(pair, u8v), term);
        }
    }
    u32v sum;
    sum.even = even;
    sum.odd = odd;
    return sum;
}

#endif

/* No sum over 65,535 pixels overflows. */
INLINE u32v match_sum(struct plane source, struct plane pattern, s32v x, s32v y, int term)
{
    global const uchar *pixels = match_corner(source, pattern.width, pattern.height, x, y);
#if VECTOR_LANES && defined(__AVX2__)
    int done = pattern.width & ~1;
    u32v sum = match_pairs(pixels, source.stride, pattern, done, term);
#else
    int done = 0;
    u32v sum = U32(0);
#endif
    for (int row = 0; row < pattern.height; row++, pixels += source.stride) {
        global const uchar *wanted = ROW(uchar, pattern, row);
        for (int i = done; i < pattern.width; i++)
            sum += to_u32(match_term(load_u8(pixels + i), U8(wanted[i]), term));
    }
    return sum;
}

INLINE u16v match_square(u8v pixel)
{
    return to_u16(pixel) * to_u16(pixel);
}

/* The sum of the squares of `count` pixels, rightwards from (x, y). */
INLINE u32v match_row_squares(struct plane source, s32v x, s32v y, int count)
{
    global const uchar *pixels = match_corner(source, count, 1, x, y);
    u32v sum = U32(0);
    for (int i = 0; i < count; i++)
        sum += to_u32(match_square(load_u8(pixels + i)));
    return sum;
}

/* The sum of `count` of those, downwards. */
INLINE u32v match_squares(struct plane rows, s32v x, s32v y, int count)
{
    int top = clamp(first_lane(y), 0, rows.height - count);
    int left = clamp(first_lane(x), -LANES, rows.width - 1);
    u32v sum = U32(0);
    for (int i = 0; i < count; i++)
        sum += load_u32(ROW(uchar, rows, top + i) + 4 * left);
    return sum;
}

INLINE s16v match_mean(u32v sum, int count)
{
    return to_s16(MIN(sum / U32(count), U32(SHRT_MAX)));
}

INLINE s16v match_normalize(u32v sum, u32v source_squares, uint pattern_squares)
{
    f32v norm = MAX(SQRT(to_f32(source_squares) * F32(pattern_squares)), F32(1));
    return to_s16(to_s32(MIN(DIVIDE_F32(to_f32(sum) * F32(32768), norm), F32(SHRT_MAX))));
}
