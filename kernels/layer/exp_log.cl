/* Drivers' own exp() and log() differ in their last bits. */

/* The high part has so few bits that its product with any exponent is exact. */
#define LN2_HIGH 0x1.62e4p-1f
#define LN2_LOW  0x1.7f7d1cp-20f

#define POWER_OF_TWO(n) float_from_bits(((n) + S32(127)) << S32(23))

INLINE f32v layer_exp(f32v x)
{
    /* Beyond these bounds the result is 0 or infinite anyway. */
    f32v bounded = BOUND(x, F32(-104), F32(89));
    f32v n = RINT(bounded * F32(0x1.715476p+0f));
    f32v r = bounded - n * F32(LN2_HIGH) - n * F32(LN2_LOW);

    f32v series = F32(1.0f / 720) + r * F32(1.0f / 5040);
    series = F32(1.0f / 120) + r * series;
    series = F32(1.0f / 24) + r * series;
    series = F32(1.0f / 6) + r * series;
    series = F32(1.0f / 2) + r * series;
    f32v y = F32(1) + (r + r * r * series);

    /* 2^n itself may not be a float. Only the second product rounds. */
    s32v part = to_s32(n) >> S32(1);
    return SELECT(x == x, y * POWER_OF_TWO(part) * POWER_OF_TWO(to_s32(n) - part), x);
}

INLINE f32v layer_log(f32v x)
{
    const int root_of_half = 0x3f3504f3;
    s32v bits = bits_of(SELECT(x < F32(FLT_MIN), x * F32(0x1p23f), x)) & S32(INT_MAX);
    s32v above = bits - S32(root_of_half);
    f32v n = to_f32(above >> S32(23)) - SELECT(x < F32(FLT_MIN), F32(23), F32(0));
    f32v f = float_from_bits((above & S32(0x7fffff)) + S32(root_of_half)) - F32(1);

    /* log(1 + f) = 2 atanh(s), and 2s = f - s * f. */
    f32v s = DIVIDE_F32(f, F32(2) + f), z = s * s;
    f32v series = F32(2.0f / 7) + z * F32(2.0f / 9);
    series = F32(2.0f / 5) + z * series;
    series = F32(2.0f / 3) + z * series;
    f32v y = n * F32(LN2_HIGH) + (f - (s * (f - z * series) - n * F32(LN2_LOW)));

    f32v special = SELECT(x == F32(0), F32(-INFINITY), SELECT(x < F32(0), F32(NAN), x));
    return SELECT(x > F32(0) && x < F32(INFINITY), y, special);
}
