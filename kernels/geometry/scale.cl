#include "geometry/fetch_words.cl"

/* Where output pixel `index` begins in the source, whose own pixels begin at whole numbers. */
INLINE f32v area_edge(s32v index, int from, int to, int size)
{
    return CLAMP(DIVIDE_F32(to_f32(index) * F32(from), F32(to)), F32(0), F32(size));
}

INLINE f32v area_overlap(s32v pixel, f32v start, f32v end)
{
    return MAX(MIN(to_f32(pixel + S32(1)), end) - MAX(to_f32(pixel), start), F32(0));
}

/* A pixel with no weight counts for nothing, even if it is NaN or infinite. */
INLINE f32v area_term(s32v word, f32v weight, int depth)
{
    f32v term = level_of_word(word, depth) * weight;
    return depth ? term : SELECT(weight > F32(0), term, F32(0));
}

/* Only the upper two count. */
INLINE struct taps area_pair(struct plane source, s32v x, int y, int depth)
{
    struct spacing words = {0, SAMPLE_BYTES(depth), SAMPLE_BYTES(depth)};
    if (depth != UCHAR_MAX)
        return fetch_taps(source, words, x, S32(y), true);
    s32v pair = to_s32(gather_along(source, x, y));
    struct taps taps = {{pair & S32(255), pair >> S32(8)}};
    return taps;
}

/* Takes two columns a turn. Lanes that are done before the others add zeros. */
INLINE f32v area_row(struct plane source, int row, f32v left, f32v right, int depth)
{
    f32v sum = F32(0);
    for (s32v column = to_s32(left); any_lane(to_f32(column) < right); column += S32(2)) {
        struct taps pair = area_pair(source, MIN(column, S32(source.width)), row, depth);
        sum += area_term(pair.at[0], area_overlap(column, left, right), depth);
        sum += area_term(pair.at[1], area_overlap(column + S32(1), left, right), depth);
    }
    return sum;
}

INLINE f32v area_mean(struct plane source, s32v x, s32v y, int x_from, int x_to, int y_from,
                      int y_to, int depth)
{
    f32v left = area_edge(x, x_from, x_to, source.width);
    f32v right = area_edge(x + S32(1), x_from, x_to, source.width);
    f32v top = area_edge(y, y_from, y_to, source.height);
    f32v bottom = area_edge(y + S32(1), y_from, y_to, source.height);
    f32v sum = F32(0);
    for (int row = first_lane(top); row < first_lane(bottom); row++)
        sum += area_row(source, row, left, right, depth) * area_overlap(S32(row), top, bottom);
    return DIVIDE_F32(sum, MAX((right - left) * (bottom - top), F32(FLT_MIN)));
}

INLINE u8v area_byte(f32v mean)
{
    return to_u8(mean + F32(0.5f));
}
