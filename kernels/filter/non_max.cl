/*
 * Pixels are compared by their keys, which are integers. A masked pixel has the lowest key, and so
 * beats nothing that would not have been given the suppressed value anyway.
 */

#define QUIET_NAN 0x7fc00000

/* Floats in order, with one zero, and NaN above all. */
INLINE s32v non_max_float_key(f32v value)
{
    s32v size = bits_of(value) & S32(INT_MAX);
    return SELECT(value != value, S32(QUIET_NAN), SELECT(value < F32(0), -size, size));
}

INLINE u8v non_max_drop_u8(u8v is_dropped, u8v value)
{
    return SELECT(is_dropped != U8(0), U8(0), value);
}

INLINE s16v non_max_drop_s16(u8v is_dropped, s16v value)
{
    return SELECT(is_dropped != U8(0), S16(SHRT_MIN), value);
}

INLINE s32v non_max_drop_s32(u8v is_dropped, s32v value)
{
    return SELECT(is_dropped != U8(0), S32(INT_MIN), value);
}

INLINE f32v non_max_drop_f32(u8v is_dropped, f32v value)
{
    value = SELECT(value != value, float_from_bits(S32(QUIET_NAN)), value);
    return SELECT(is_dropped != U8(0), F32(0), value);
}

INLINE u8v non_max_row_u8(const u8v *keys, int size)
{
    u8v greatest = keys[0];
    UNROLLED_FOR(int i = 1; i < size; i++)
        greatest = MAX(greatest, keys[i]);
    return greatest;
}

INLINE s16v non_max_row_s16(const s16v *keys, int size)
{
    s16v greatest = keys[0];
    UNROLLED_FOR(int i = 1; i < size; i++)
        greatest = MAX(greatest, keys[i]);
    return greatest;
}

INLINE s32v non_max_row_s32(const s32v *keys, int size)
{
    s32v greatest = keys[0];
    UNROLLED_FOR(int i = 1; i < size; i++)
        greatest = MAX(greatest, keys[i]);
    return greatest;
}

#define BEATS(before, key, after) SELECT((before) > (key) || (after) >= (key), U8(255), U8(0))

/* Of the keys in the pixel's own row, and the greatest in each row, those k before and after it. */
#define RING_BEATS(keys, rows, centre, k)                                \
    BEATS(MAX(keys[(centre) - (k)], rows[(centre) - (k)]), keys[centre], \
          MAX(keys[(centre) + (k)], rows[(centre) + (k)]))

INLINE u8v non_max_beaten_u8(const u8v *keys, const u8v *rows, int radius)
{
    u8v is_beaten = U8(0);
    UNROLLED_FOR(int k = 1; k <= radius; k++)
        is_beaten |= RING_BEATS(keys, rows, radius, k);
    return is_beaten;
}

INLINE u8v non_max_beaten_s16(const s16v *keys, const s16v *rows, int radius)
{
    u8v is_beaten = U8(0);
    UNROLLED_FOR(int k = 1; k <= radius; k++)
        is_beaten |= RING_BEATS(keys, rows, radius, k);
    return is_beaten;
}

INLINE u8v non_max_beaten_s32(const s32v *keys, const s32v *rows, int radius)
{
    u8v is_beaten = U8(0);
    UNROLLED_FOR(int k = 1; k <= radius; k++)
        is_beaten |= RING_BEATS(keys, rows, radius, k);
    return is_beaten;
}

/* Windows of any size, from memory. */

INLINE s32v non_max_key_at(struct plane keys, s32v x, int y, int is_constant, int fill)
{
    global const uchar *row = ROW(uchar, keys, CLAMPED(keys, y));
    s32v key = to_s32(gather_u32(row, CLAMP(x, S32(0), S32(keys.width - 1)) * S32(4)));
    return is_constant ? SELECT(IS_INSIDE(keys, x, S32(y)), key, S32(fill)) : key;
}

INLINE s32v non_max_wide_row(struct plane keys, s32v x, s32v y, int radius, int is_constant,
                             int fill)
{
    s32v greatest = S32(INT_MIN);
    for (int k = -radius; k <= radius; k++)
        greatest =
            MAX(greatest, non_max_key_at(keys, x + S32(k), first_lane(y), is_constant, fill));
    return greatest;
}

INLINE u8v non_max_wide_beaten(struct plane keys, struct plane rows, s32v x, s32v y, int radius,
                               int is_constant, int fill)
{
    int row = first_lane(y);
    s32v before = S32(INT_MIN), after = S32(INT_MIN);
    for (int k = 1; k <= radius; k++) {
        before = MAX(before, non_max_key_at(keys, x - S32(k), row, is_constant, fill));
        before = MAX(before, non_max_key_at(rows, x, row - k, is_constant, fill));
        after = MAX(after, non_max_key_at(keys, x + S32(k), row, is_constant, fill));
        after = MAX(after, non_max_key_at(rows, x, row + k, is_constant, fill));
    }
    return BEATS(before, non_max_key_at(keys, x, row, is_constant, fill), after);
}
