/*
 * A CPU adds with saturation in one instruction. This is no formula, since that would drop a bound
 * that its ranges make needless, and the driver would then not recognise the instruction.
 */
INLINE s16v laplacian_restore(s16v detail, s16v upsampled)
{
    return sat_s16(to_s32(detail) + to_s32(upsampled & S16(-4)));
}
