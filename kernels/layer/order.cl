INLINE f32v layer_extreme_f32(f32v a, f32v b, int is_max)
{
    return SELECT((is_max ? b > a : b < a) || b != b, b, a);
}

INLINE s32v layer_extreme_s32(s32v a, s32v b, int is_max)
{
    return is_max ? MAX(a, b) : MIN(a, b);
}

INLINE u32v layer_extreme_u32(u32v a, u32v b, int is_max)
{
    return is_max ? MAX(a, b) : MIN(a, b);
}

/* Bits 0 to 3 of `accepted` are the answers for less, equal, greater and unordered. */
#define ANSWER(accepted, bit) U8((accepted) >> (bit)&1)
#define COMPARE(a, b, accepted)                    \
    SELECT((a) < (b), ANSWER(accepted, 0),         \
           SELECT((a) == (b), ANSWER(accepted, 1), \
                  SELECT((a) > (b), ANSWER(accepted, 2), ANSWER(accepted, 3))))

INLINE u8v layer_compare_f32(f32v a, f32v b, int accepted)
{
    return COMPARE(a, b, accepted);
}

INLINE u8v layer_compare_s32(s32v a, s32v b, int accepted)
{
    return COMPARE(a, b, accepted);
}

INLINE u8v layer_compare_u32(u32v a, u32v b, int accepted)
{
    return COMPARE(a, b, accepted);
}
