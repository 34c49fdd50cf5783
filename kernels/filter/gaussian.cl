/*
 * Taps and the result are in 128ths of a level, so that two taps add up in 16 bits. Each product
 * loses half a unit on average, which the sum starts with.
 */
INLINE u16v gaussian_line(const u16v *taps, struct plane weights, int radius)
{
    u16v sum = U16((radius + 1) / 2);
    UNROLLED_FOR(int i = 0; i <= radius; i++)
        sum += product_high(taps[i] + taps[2 * radius - i], U16(ROW(u16, weights, 0)[i]));
    return sum;
}
