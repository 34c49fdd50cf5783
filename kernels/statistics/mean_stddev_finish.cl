/* From sums to results, in integers, since not every device has double precision. */

/* Appends `bits` binary digits of remainder / divisor to `whole`. The divisor is below 2^63. */
INLINE ulong append_fraction(ulong whole, ulong remainder, ulong divisor, int bits)
{
    for (int i = 0; i < bits; i++) {
        remainder *= 2;
        whole = whole * 2 + (remainder >= divisor);
        remainder -= remainder >= divisor ? divisor : 0;
    }
    return whole;
}

INLINE uint integer_sqrt(ulong square)
{
    ulong root = 0;
    for (ulong bit = 1u << 31; bit > 0; bit /= 2)
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    return root;
}

/* In units of 2^-48. Centred on the mean's whole part, so that nothing outgrows 64 bits. */
INLINE ulong variance_of(ulong sum, ulong squares, ulong count)
{
    ulong mean = sum / count, excess = sum % count;
    ulong centred = squares + mean * mean * count - 2 * mean * sum;
    ulong whole = centred / count, remainder = centred % count * count;
    if (remainder < excess * excess) {
        whole--;
        remainder += count * count;
    }
    return append_fraction(whole, remainder - excess * excess, count * count, 48);
}

kernel void mean_stddev_finish(PLANE_ARG(moments), int pixels, PLANE_ARG(mean), PLANE_ARG(stddev))
{
    ulong sum = ROW(ulong, PLANE(moments), 0)[0], count = max(pixels, 1);
    ulong variance = variance_of(sum, ROW(ulong, PLANE(moments), 0)[1], count);
    uint fixed_mean = append_fraction(sum / count, sum % count, count, 24);
    *ROW(float, PLANE(mean), 0) = convert_float_rte(fixed_mean) * 0x1p-24f;
    *ROW(float, PLANE(stddev), 0) = convert_float_rte(integer_sqrt(variance)) * 0x1p-24f;
}
