#include "arithmetic/unordered.cl"

/* Even a rough root, rounded down, is the answer or one less: (r + 1/2)^2 tells which. */
INLINE s32v magnitude_corrected(f32v rough, u32v square)
{
    s32v root = to_s32(rough);
    return SELECT(to_u32(root * root + root) < square, root + S32(1), root);
}

INLINE s16v magnitude(s16v x, s16v y)
{
#if UNORDERED_LANES
    /* The one sum that overflows, 2^31, has a root of NaN, which converts to INT_MIN. */
    s32v square = dot_pairs(x, x, y, y), nearest;
    f32v root = SQRT(to_f32(square));
    nearest.lo =
        (int16)(__builtin_ia32_cvtps2dq256(root.lo.lo), __builtin_ia32_cvtps2dq256(root.lo.hi));
    nearest.hi =
        (int16)(__builtin_ia32_cvtps2dq256(root.hi.lo), __builtin_ia32_cvtps2dq256(root.hi.hi));

    /* A root r misses a half by at least 1 / 8r. Below 2048, that is more than a float's error. */
    s16v small = narrow_dots(nearest);
    if (__builtin_ia32_ptestz256(as_long4(small.lo | small.hi), as_long4((short16)-2048)))
        return small;
    return narrow_dots(magnitude_corrected(root < F32(32767) ? root : F32(32767), to_u32(square)));
#else
    u32v square = to_u32(to_s32(x) * to_s32(x)) + to_u32(to_s32(y) * to_s32(y));
    square = MIN(square, U32(32767 * 32767));
    return to_s16(magnitude_corrected(rough_sqrt(to_f32(to_s32(square))), square));
#endif
}
