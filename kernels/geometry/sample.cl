/*
 * Reading an image between its pixels. Pixel centres have whole coordinates. `is_level` promises
 * that y is the same in every lane. In the filled kinds, every pixel outside the rectangle from
 * (left, top) to (right, bottom) is `fill`.
 *
 * A stage that fetches must itself bound its coordinates. Those of an earlier stage may have come
 * through memory, where the lanes beyond a row's end hold anything.
 */
#include "geometry/fetch.cl"

#define IS_BETWEEN(value, start, end) ((value) >= (start) && (value) < (end))

/* NaN fails the first comparison, and so lands before the first pixel. */
INLINE f32v bound_float(f32v position, float lowest, float highest)
{
#if VECTOR_LANES
    position = SELECT(position > F32(lowest), position, F32(lowest));
    return SELECT(position < F32(highest), position, F32(highest));
#else
    return fmin(fmax(position, lowest), highest);
#endif
}

INLINE s32v bound_position(f32v position, float lowest, float highest)
{
    return to_s32(bound_float(position, lowest, highest));
}

/* Whether no lane is NaN, or outside an area whose edges are not negative. May miss -0. */
INLINE bool all_inside(f32v x, f32v y, float left, float top, float right, float bottom)
{
#if VECTOR_LANES
    /* Such floats are in the order of their bits, so one comparison tests both ends. */
    uint16 across = max(as_uint16(x.lo) - as_uint(left), as_uint16(x.hi) - as_uint(left));
    uint16 down = max(as_uint16(y.lo) - as_uint(top), as_uint16(y.hi) - as_uint(top));
    int8 outside = (max(across.lo, across.hi) >= sub_sat(as_uint(right), as_uint(left))) |
                   (max(down.lo, down.hi) >= sub_sat(as_uint(bottom), as_uint(top)));
    return !any_byte(__builtin_astype(outside, u8v));
#else
    return IS_BETWEEN(x, left, right) && IS_BETWEEN(y, top, bottom);
#endif
}

INLINE u8v fetch_pixel(struct plane source, s32v x, s32v y, int is_level)
{
    if (is_level)
        return wrap_u8(gather_along(source, x, first_lane(y)));
    struct row_pair rows = {source.data, source.data, source.stride};
    return wrap_u8(gather_square(rows, y * S32(source.stride) + x, false).upper);
}

INLINE s32v locate_pixel(f32v position, int size)
{
    return bound_position(position + F32(0.5f), 0, size - 1);
}

INLINE u8v nearest_replicated(struct plane source, f32v at_x, f32v at_y, int is_level)
{
    return fetch_pixel(source, locate_pixel(at_x, source.width), locate_pixel(at_y, source.height),
                       is_level);
}

INLINE u8v nearest_filled(struct plane source, f32v at_x, f32v at_y, int is_level, int fill,
                          int left, int top, int right, int bottom)
{
    f32v x = at_x + F32(0.5f), y = at_y + F32(0.5f);
    if (LANES > 1 && all_inside(x, y, left, top, right, bottom))
        return fetch_pixel(source, to_s32(x), to_s32(y), is_level);

    s32v is_inside = IS_BETWEEN(x, F32(left), F32(right)) && IS_BETWEEN(y, F32(top), F32(bottom));
    if (LANES > 1 && !any_lane(is_inside))
        return U8(fill);
    return SELECT(is_inside, nearest_replicated(source, at_x, at_y, is_level), U8(fill));
}

/* Bilinear sampling counts in steps of 1/256 pixel, from pixel -1 so that none is negative. */
#define STEPS_TO(pixel) (256 * ((pixel) + 1))

/* Truncating this gives the nearest step. The product is exact, so contraction cannot show. */
INLINE f32v in_steps(f32v position)
{
#pragma OPENCL FP_CONTRACT ON
    return position * F32(256) + F32(STEPS_TO(0) + 0.5f);
}

/* For steps y before the last row. Columns may be in the plane's margin. */
INLINE struct square fetch_inner_square(struct plane source, s32v x, s32v y)
{
    global const uchar *corner = ROW(uchar, source, -1) - 1;
    struct row_pair rows = {corner, corner + (source.height > 1) * source.stride, source.stride};
    return gather_square(rows, (y >> S32(8)) * S32(source.stride) + (x >> S32(8)), false);
}

/* For any y: the first and last rows repeat. */
INLINE struct square fetch_square(struct plane source, s32v x, s32v y, int is_level)
{
    if (is_level || LANES == 1) {
        int lower = first_lane(y) >> 8, last = source.height - 1;
        struct row_pair rows = {ROW(uchar, source, clamp(lower - 1, 0, last)) - 1,
                                ROW(uchar, source, min(lower, last)) - 1, 0};
        return gather_square(rows, x >> S32(8), true);
    }
    s32v inner = CLAMP(y, S32(STEPS_TO(0)), S32(STEPS_TO(max(source.height - 1, 1)) - 1));
    struct square square = fetch_inner_square(source, x, inner);
    struct square repeated = {SELECT(y > inner, square.lower, square.upper),
                              SELECT(y < inner, square.upper, square.lower)};
    return repeated;
}

/* In 256ths of a level. */
INLINE u16v blend_across(u16v pair, u16v across)
{
#if VECTOR_LANES
    /*
     * The sum below, without masking the low byte. Modulo 2^16, the pair's high byte adds -256 *
     * across times itself to the first product, which the second makes up for.
     */
    return pair * (U16(256) - across) + (pair >> U16(8)) * (across * U16(257));
#else
    return (pair & 255) * (256 - across) + (pair >> 8) * across;
#endif
}

INLINE u8v blend_down(u16v above, u16v below, u16v down)
{
#if VECTOR_LANES
    /* The same result as below, with no step that needs more than 16 bits. */
    down <<= U16(8);
    u16v change = product_high(below - above, down) - SELECT(below < above, down, U16(0));
    return to_u8((above + change + U16(128)) >> U16(8));
#else
    return (above * 256 + (below - above) * down + 32768) >> 16;
#endif
}

INLINE u8v blend_square(struct square square, s32v x, s32v y)
{
    u16v across = wrap_u16(x) & U16(255), down = wrap_u16(y) & U16(255);
    return blend_down(blend_across(square.upper, across), blend_across(square.lower, across), down);
}

INLINE s32v locate_step(f32v position, int size)
{
    return bound_position(in_steps(position), STEPS_TO(0), STEPS_TO(size - 1));
}

INLINE u8v bilinear_replicated(struct plane source, f32v at_x, f32v at_y, int is_level)
{
    s32v x = locate_step(at_x, source.width), y = locate_step(at_y, source.height);
    return blend_square(fetch_square(source, x, y, is_level), x, y);
}

/* `bits` where steps fall in the pixels from `start` to `end`, and otherwise none. */
INLINE u16v bits_between(s32v steps, int start, int end, int bits)
{
    return SELECT(IS_BETWEEN(steps, S32(STEPS_TO(start)), S32(STEPS_TO(end))), U16(bits), U16(0));
}

INLINE u8v bilinear_filled(struct plane source, f32v at_x, f32v at_y, int is_level, int fill,
                           int left, int top, int right, int bottom)
{
    at_x = in_steps(at_x);
    at_y = in_steps(at_y);
    if (all_inside(at_x, at_y, STEPS_TO(left), STEPS_TO(top), STEPS_TO(right - 1),
                   STEPS_TO(bottom - 1))) {
        s32v x = to_s32(at_x), y = to_s32(at_y);
        return blend_square(
            is_level ? fetch_square(source, x, y, true) : fetch_inner_square(source, x, y), x, y);
    }

    s32v x = bound_position(at_x, 0, STEPS_TO(source.width));
    s32v y = bound_position(at_y, 0, STEPS_TO(source.height));
    if (!any_lane(IS_BETWEEN(x, S32(STEPS_TO(left - 1) + 1), S32(STEPS_TO(right))) &&
                  IS_BETWEEN(y, S32(STEPS_TO(top - 1) + 1), S32(STEPS_TO(bottom)))))
        return U8(fill);

    u16v columns =
        bits_between(x, left, right, 0x00ff) | bits_between(x, left - 1, right - 1, 0xff00);
    u16v upper = columns & bits_between(y, top, bottom, 0xffff);
    u16v lower = columns & bits_between(y, top - 1, bottom - 1, 0xffff);
    struct square square = fetch_square(source, x, y, is_level);
    square.upper = (square.upper & upper) | (U16(fill * 0x0101) & ~upper);
    square.lower = (square.lower & lower) | (U16(fill * 0x0101) & ~lower);
    return blend_square(square, x, y);
}

/* Entry x of a table of one row. Beyond its ends, anything. */
INLINE u32v row_entry(struct plane table, s32v x)
{
    return load_u32(table.data + 4 * clamp(first_lane(x), -LANES, table.width));
}

INLINE s32v column_from_table(struct plane table, s32v x, int highest)
{
    return to_s32(MIN(row_entry(table, x), U32(highest)));
}

/* The replicated kinds for level lines, whose columns are located already. */

INLINE u8v nearest_by_table(struct plane source, struct plane columns, s32v index, f32v at_y)
{
    s32v x = column_from_table(columns, index, source.width - 1);
    return fetch_pixel(source, x, locate_pixel(at_y, source.height), true);
}

INLINE u8v bilinear_by_table(struct plane source, struct plane columns, s32v index, f32v at_y)
{
    s32v x = column_from_table(columns, index, STEPS_TO(source.width - 1));
    s32v y = locate_step(at_y, source.height);
    return blend_square(fetch_square(source, x, y, true), x, y);
}
