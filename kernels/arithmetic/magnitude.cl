INLINE s16v magnitude(s16v x, s16v y)
{
    u32v squares = to_u32(to_s32(x) * to_s32(x)) + to_u32(to_s32(y) * to_s32(y));
    s32v square = to_s32(MIN(squares, U32(32767 * 32767)));

    /* Even a rough root, rounded down, is the answer or one less: (r + 1/2)^2 tells which. */
    s32v root = to_s32(rough_sqrt(to_f32(square)));
    return to_s16(SELECT(root * root + root < square, root + S32(1), root));
}
