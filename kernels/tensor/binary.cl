INLINE s32v tensor_clamp(s32v x, int lowest, int highest)
{
    return CLAMP(x, S32(lowest), S32(highest));
}
