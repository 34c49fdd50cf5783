/* This is one instruction on a CPU, which a formula misses where the range of a term is smaller. */
INLINE s16v laplacian_restore(s16v detail, s16v upsampled)
{
    return sat_s16(to_s32(detail) + to_s32(upsampled & S16(-4)));
}
