#include "common/unordered.cl"

/* Even a rough root, rounded down, is the answer or one less: (r + 1/2)^2 tells which. */
INLINE s32v magnitude_corrected(f32v rough, u32v square)
{
    s32v root = to_s32(rough);
    return SELECT(to_u32(root * root + root) < square, root + S32(1), root);
}

#if UNORDERED_LANES
INLINE s32v round_to_s32(f32v x)
{
    s32v nearest;
    nearest.lo = (int16)(__builtin_ia32_cvtps2dq256(x.lo.lo), __builtin_ia32_cvtps2dq256(x.lo.hi));
    nearest.hi = (int16)(__builtin_ia32_cvtps2dq256(x.hi.lo), __builtin_ia32_cvtps2dq256(x.hi.hi));
    return nearest;
}
#endif

/*
 * For parts up to 1023, and so a root r below 1448. It falls short of a half by at least 1 / 8r, or
 * passes it by at least 3 / 8r, which leaves room for the error of a float.
 */
INLINE s16v magnitude_small(s16v x, s16v y)
{
    s32v square = dot_pairs(x, x, y, y);
#if UNORDERED_LANES
    return narrow_dots(round_to_s32(SQRT(to_f32(square))));
#elif defined(__NV_CL_C_VERSION)
    /* Its rough root is within 2^-23. The factor centres that, and the sum rounds. */
    return bits_of(fma(rough_sqrt(to_f32(square)), 1 - 0x1p-24f, 0x1p23f)) - bits_of(0x1p23f);
#else
    return to_s16(magnitude_corrected(rough_sqrt(to_f32(square)), to_u32(square)));
#endif
}

INLINE s16v magnitude(s16v x, s16v y)
{
#if UNORDERED_LANES
    /* The one sum that overflows, 2^31, has a root of NaN, which converts to INT_MIN. */
    s32v square = dot_pairs(x, x, y, y);
    f32v root = SQRT(to_f32(square));

    /* As above, a correctly rounded root needs no correction below 2048. */
    s16v small = narrow_dots(round_to_s32(root));
    if (__builtin_ia32_ptestz256(as_long4(small.lo | small.hi), as_long4((short16)-2048)))
        return small;
    return narrow_dots(magnitude_corrected(root < F32(32767) ? root : F32(32767), to_u32(square)));
#else
    u32v square = to_u32(to_s32(x) * to_s32(x)) + to_u32(to_s32(y) * to_s32(y));
    square = MIN(square, U32(32767 * 32767));
    return to_s16(magnitude_corrected(rough_sqrt(to_f32(to_s32(square))), square));
#endif
}
