/* Reading an image between its pixels. Pixel centres have whole coordinates. */

/* NaN fails the comparison, and so lands before the first pixel. */
INLINE f32v bound_position(f32v position, int lowest, int highest)
{
    return MIN(SELECT(position > F32(lowest), position, F32(lowest)), F32(highest));
}

/* Adding a whole pixel first makes truncation round down. */
INLINE s32v in_256ths(f32v position, int lowest, int highest)
{
    return to_s32(bound_position(position, lowest, highest) * F32(256) + F32(256.5f)) - S32(256);
}

#define IS_BETWEEN(index, start, end) ((index) >= S32(start) && (index) < S32(end))

/*
 * Pixels x and x + 1 of the nearest row. Either may be in the plane's margin. Here and below,
 * `is_level` promises that y is the same in every lane.
 */
INLINE u16v fetch_pair(struct plane plane, s32v x, s32v y, int is_level)
{
    y = CLAMP(y, S32(0), S32(plane.height - 1));
    if (is_level)
        return gather_near_u16(ROW(uchar, plane, first_lane(y)), x);
    return gather_u16(plane.data, y * S32(plane.stride) + x);
}

INLINE u8v fetch_one(struct plane plane, s32v x, s32v y, int is_level)
{
    if (is_level)
        return wrap_u8(fetch_pair(plane, x, y, is_level));
    return gather_u8(plane.data, y * S32(plane.stride) + x);
}

INLINE u16v blend_pair(u16v pair, u16v weight)
{
    return (pair & U16(255)) * (U16(256) - weight) + (pair >> U16(8)) * weight;
}

INLINE u8v blend_quad(u16v upper, u16v lower, s32v x, s32v y)
{
    u16v across = to_u16(x & S32(255));
    s32v above = to_s32(blend_pair(upper, across)), below = to_s32(blend_pair(lower, across));
    return to_u8((above * S32(256) + (below - above) * (y & S32(255)) + S32(32768)) >> S32(16));
}

INLINE u8v nearest_replicated(struct plane source, f32v x, f32v y, int is_level)
{
    s32v column = to_s32(bound_position(x + F32(0.5f), 0, source.width - 1));
    s32v row = to_s32(bound_position(y + F32(0.5f), 0, source.height - 1));
    return fetch_one(source, column, row, is_level);
}

INLINE u8v bilinear_replicated(struct plane source, f32v x, f32v y, int is_level)
{
    s32v fine_x = in_256ths(x, 0, source.width - 1), fine_y = in_256ths(y, 0, source.height - 1);
    s32v column = fine_x >> S32(8), row = fine_y >> S32(8);
    return blend_quad(fetch_pair(source, column, row, is_level),
                      fetch_pair(source, column, row + S32(1), is_level), fine_x, fine_y);
}

/* In these two, every pixel outside the rectangle from (left, top) to (right, bottom) is `fill`. */

INLINE u8v nearest_filled(struct plane source, f32v x, f32v y, int is_level, int fill, int left,
                          int top, int right, int bottom)
{
    x += F32(0.5f);
    y += F32(0.5f);
    s32v column = to_s32(bound_position(x, 0, source.width - 1));
    s32v row = to_s32(bound_position(y, 0, source.height - 1));
    s32v is_inside = x >= F32(left) && x < F32(right) && y >= F32(top) && y < F32(bottom);
    if (LANES > 1 && !any_lane(is_inside))
        return U8(fill);
    return SELECT(is_inside, fetch_one(source, column, row, is_level), U8(fill));
}

INLINE u16v fill_pair(u16v pair, s32v x, s32v y, int fill, struct area area)
{
    u16v kept = SELECT(IS_BETWEEN(x, area.left, area.right), U16(0x00ff), U16(0)) |
                SELECT(IS_BETWEEN(x, area.left - 1, area.right - 1), U16(0xff00), U16(0));
    kept = SELECT(IS_BETWEEN(y, area.top, area.bottom), kept, U16(0));
    return (pair & kept) | (U16(fill * 0x0101) & ~kept);
}

INLINE u8v bilinear_filled(struct plane source, f32v x, f32v y, int is_level, int fill, int left,
                           int top, int right, int bottom)
{
    s32v fine_x = in_256ths(x, -1, source.width), fine_y = in_256ths(y, -1, source.height);
    s32v column = fine_x >> S32(8), row = fine_y >> S32(8);
    bool is_cut =
        any_lane(!IS_BETWEEN(column, left, right - 1) || !IS_BETWEEN(row, top, bottom - 1));
    if (LANES > 1 && is_cut &&
        !any_lane(IS_BETWEEN(column, left - 1, right) && IS_BETWEEN(row, top - 1, bottom)))
        return U8(fill);

    u16v upper = fetch_pair(source, column, row, is_level);
    u16v lower = fetch_pair(source, column, row + S32(1), is_level);
    if (is_cut) {
        struct area area = {left, top, right, bottom};
        upper = fill_pair(upper, column, row, fill, area);
        lower = fill_pair(lower, column, row + S32(1), fill, area);
    }
    return blend_quad(upper, lower, fine_x, fine_y);
}

INLINE u8v round_to_bit(u8v pixel)
{
    return SELECT(pixel >= U8(128), U8(255), U8(0));
}
