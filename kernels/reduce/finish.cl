/* From totals or indices to the elements of a tensor, or the pixels of an image, of any type. */
#include "tensor/element.cl"

/* total * 2^shift / divisor, to nearest even, and saturated. */
INLINE long rounded_quotient(long total, int shift, ulong divisor)
{
    if (shift == 0 && divisor == 1)
        return total;
    int up = max(shift, 0);
    divisor <<= max(-shift, 0);
    ulong size = abs(total), rest = size % divisor << up;
    ulong whole = (min(size / divisor, 1UL << (63 - up)) << up) + rest / divisor;
    whole += 2 * (rest % divisor) + (whole & 1) > divisor;
    if (whole > LONG_MAX)
        return total < 0 ? LONG_MIN : LONG_MAX;
    return total < 0 ? -(long)whole : (long)whole;
}

INLINE float float_quotient(float total, int shift, int divisor)
{
    return float_divide(total, (float)divisor) * as_float((127 + shift) << 23);
}

INLINE long clamp_to_type(long x, int type)
{
    if (type == TYPE_S64)
        return x;
    int bits = 8 << (type - TYPE_S8) / 2;
    bool is_signed = type == TYPE_S8 || type == TYPE_S16 || type == TYPE_S32;
    long lowest = is_signed ? -(1L << (bits - 1)) : 0;
    return clamp(x, lowest, lowest + (1L << bits) - 1);
}

kernel void reduce_finish(PLANE_ARG(totals), int total_type, int shift, int divisor,
                          PLANE_ARG(output), int type)
{
    const struct plane totals = PLANE(totals), output = PLANE(output);
    if (get_global_id(0) >= totals.width)
        return;
    uint at = get_global_id(0), x = at % output.width;
    global uchar *row = ROW(uchar, output, at / output.width);
    bool is_float = is_float_type(type);

    if (total_type != TYPE_F32 && !is_float) {
        long total = load_integer(totals.data, total_type, at);
        store_integer(row, type, x, clamp_to_type(rounded_quotient(total, shift, divisor), type));
        return;
    }
    float total = total_type == TYPE_F32 ? ROW(float, totals, 0)[at]
                                         : (float)load_integer(totals.data, total_type, at);
    float result = float_quotient(total, shift, divisor);
    if (is_float)
        store_float(row, type, x, result);
    else
        store_integer(row, type, x,
                      result != result ? 0 : clamp_to_type(convert_long_sat_rte(result), type));
}
