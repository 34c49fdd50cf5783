/* The last step of a total that may pass 64 bits: see exact.c. */
#include "reduce/finish.cl"

/* A sign, and a size of 128 bits. */
struct wide_total {
    bool is_negative;
    ulong high, low;
};

/* Only the last sum may be negative. Of four, a size above 2^127 is given as at least that. */
INLINE struct wide_total joined_limbs(long sums[4], int count)
{
    for (int i = 0; i < 3; i++) {
        sums[i + 1] = (i + 1 < count ? sums[i + 1] : 0) + (sums[i] >> 32);
        sums[i] &= UINT_MAX;
    }
    struct wide_total total = {sums[3] < 0, (ulong)min(sums[3], (long)UINT_MAX) << 32 | sums[2],
                               (ulong)sums[1] << 32 | sums[0]};
    if (total.is_negative) {
        total.high = ~total.high + (total.low == 0);
        total.low = -total.low;
    }
    return total;
}

/* Bits that are shifted out stick to the last, where they can still break a tie. */
INLINE float wide_to_float(struct wide_total total)
{
    float scale = total.is_negative ? -1 : 1;
    for (; total.high != 0; total.high >>= 1, scale *= 2)
        total.low = total.high << 63 | total.low >> 1 | (total.low & 1);
    return convert_float_rte(total.low) * scale;
}

/* As rounded_quotient(). A total that is shifted up is below 2^96. */
INLINE long wide_quotient(struct wide_total total, int shift, ulong divisor)
{
    long limit = total.is_negative ? LONG_MIN : LONG_MAX;
    int up = max(shift, 0);
    divisor <<= max(-shift, 0);
    ulong rest = total.high << up | total.low >> 1 >> (63 - up), whole = total.low << up;
    if (rest >= divisor)
        return limit;

    if (rest == 0) {
        rest = whole % divisor;
        whole /= divisor;
    } else {
        for (int bit = 0; bit < 64; bit++) {
            rest = rest << 1 | whole >> 63;
            whole = whole << 1 | (rest >= divisor);
            rest -= rest >= divisor ? divisor : 0;
        }
    }
    whole = add_sat(whole, (ulong)(2 * rest + (whole & 1) > divisor));
    if (whole > LONG_MAX)
        return limit;
    return total.is_negative ? -(long)whole : (long)whole;
}

kernel void reduce_join_limbs(PLANE_ARG(first), PLANE_ARG(second), PLANE_ARG(third),
                              PLANE_ARG(fourth), int count, int shift, int divisor,
                              PLANE_ARG(output), int type)
{
    if (get_global_id(0) >= PLANE(first).width)
        return;
    uint at = get_global_id(0);
    long sums[] = {ROW(long, PLANE(first), 0)[at], ROW(long, PLANE(second), 0)[at],
                   ROW(long, PLANE(third), 0)[at], ROW(long, PLANE(fourth), 0)[at]};
    struct wide_total total = joined_limbs(sums, count);
    if (is_float_type(type))
        store_float(PLANE(output).data, type, at,
                    float_quotient(wide_to_float(total), shift, divisor));
    else
        store_integer(PLANE(output).data, type, at,
                      clamp_to_type(wide_quotient(total, shift, divisor), type));
}

kernel void reduce_least_product(PLANE_ARG(products), PLANE_ARG(sizes), PLANE_ARG(output))
{
    if (get_global_id(0) >= PLANE(products).width)
        return;
    uint at = get_global_id(0);
    long product = ROW(long, PLANE(products), 0)[at];
    bool is_least = product < 0 && ROW(ulong, PLANE(sizes), 0)[at] == 1UL << 63;
    ROW(long, PLANE(output), 0)[at] = is_least ? LONG_MIN : product;
}
