/*
 * What sample.cl does, for 16 bits and floats. Results are levels that are yet to be rounded. If
 * `is_filled`, the word `fill` is all round the rectangle; otherwise the edge pixels repeat.
 */
#include "geometry/fetch_deep.cl"
#include "geometry/sample.cl"

INLINE f32v nearest_deep(struct plane source, f32v at_x, f32v at_y, int is_level, int depth,
                         int is_filled, int fill, int left, int top, int right, int bottom)
{
    s32v column = locate_pixel(at_x, source.width), row = locate_pixel(at_y, source.height);
    struct row_pair rows = {source.data, source.data, is_level ? 0 : source.stride};
    if (is_level)
        rows.upper = rows.lower = ROW(uchar, source, first_lane(row));
    s32v offset = row * S32(rows.stride) + column * S32(SAMPLE_BYTES(depth));
    s32v word = gather_taps(rows, offset, depth).at[0];

    f32v x = at_x + F32(0.5f), y = at_y + F32(0.5f);
    if (is_filled)
        word = SELECT(IS_BETWEEN(x, F32(left), F32(right)) && IS_BETWEEN(y, F32(top), F32(bottom)),
                      word, S32(fill));
    return level_of_word(word, depth);
}

/* The exceptions only show beside a NaN, an infinity or -0. */
INLINE f32v mix_levels(f32v p, f32v q, f32v share, int depth)
{
    f32v mixed = p + share * (q - p);
    return depth ? mixed : SELECT(share == F32(0) || p == q, p, mixed);
}

INLINE f32v bilinear_deep(struct plane source, f32v at_x, f32v at_y, int is_level, int depth,
                          int is_filled, int fill, int left, int top, int right, int bottom)
{
    at_x = bound_float(at_x, -is_filled, source.width - 1 + is_filled);
    at_y = bound_float(at_y, -is_filled, source.height - 1 + is_filled);
    f32v column = FLOOR(at_x), row = FLOOR(at_y);
    s32v x = to_s32(column), y = to_s32(row);
    struct taps taps = fetch_taps(source, x, y, is_level, depth);

    if (is_filled && !all_inside(at_x, at_y, left, top, max(right - 1, 0), max(bottom - 1, 0))) {
        UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
            s32v is_inside = IS_BETWEEN(x, S32(left - tap % 2), S32(right - tap % 2)) &&
                             IS_BETWEEN(y, S32(top - tap / 2), S32(bottom - tap / 2));
            taps.at[tap] = SELECT(is_inside, taps.at[tap], S32(fill));
        }
    }
    f32v blends[2];
    UNROLLED_FOR(int i = 0; i < 2; i++)
        blends[i] = mix_levels(level_of_word(taps.at[2 * i], depth),
                               level_of_word(taps.at[2 * i + 1], depth), at_x - column, depth);
    return mix_levels(blends[0], blends[1], at_y - row, depth);
}

/* Entry x of a table of one row. Beyond its ends, any float. */
INLINE f32v position_from_table(struct plane table, s32v x)
{
    return float_from_bits(to_s32(table_entry(table, x)));
}
