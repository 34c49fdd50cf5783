/* The matrix is turned by half a circle, as convolution asks. */
INLINE s32v convolve(const u8v *taps, int count, struct plane matrix)
{
    s32v sum = S32(0);
    UNROLLED_FOR(int i = 0; i < count; i++)
        sum += to_s32(taps[i]) * S32(ROW(s16, matrix, 0)[count - 1 - i]);
    return sum;
}

INLINE u8v convolution_to_u8(s32v sum, int shift)
{
    return sat_u8(sum >> S32(shift));
}

INLINE s16v convolution_to_s16(s32v sum, int shift)
{
    s32v towards_zero = (sum >> S32(31)) & S32((1u << shift) - 1);
    return sat_s16((sum + towards_zero) >> S32(shift));
}
