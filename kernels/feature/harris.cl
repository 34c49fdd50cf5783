#include "feature/peak.cl"

INLINE f32v harris_product(f32v a, f32v b)
{
    return a * b;
}

INLINE f32v harris_sum(const f32v terms[], int count)
{
    f32v sum = terms[0] + terms[1] + terms[2];
    if (count > 3)
        sum = sum + terms[3] + terms[4];
    if (count > 5)
        sum = sum + terms[5] + terms[6];
    return sum;
}

INLINE f32v harris_score(f32v xx, f32v xy, f32v yy, float sensitivity, float scale, float threshold)
{
    f32v trace = xx + yy;
    f32v score = (xx * yy - xy * xy - F32(sensitivity) * (trace * trace)) * F32(scale);
    return SELECT(score > F32(threshold < 0 ? 0 : threshold), score, F32(0));
}

INLINE u8v harris_suppress(const f32v scores[9])
{
    return SELECT(IS_PEAK(scores), U8(1), U8(0));
}
