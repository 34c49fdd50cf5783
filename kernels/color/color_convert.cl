#include "common/unordered.cl"

/* Three ways to weigh three channels, by the width that they need. `bias` includes rounding. */

/* Weights in 1/256, which are positive and add up to 1. */
INLINE u8v color_mix_luma(u8v a, u8v b, u8v c, int wa, int wb, int wc, int bias)
{
    return to_u8((to_u16(a) * U16(wa) + to_u16(b) * U16(wb) + to_u16(c) * U16(wc) + U16(bias)) >>
                 U16(8));
}

/* Weights in 1/64. Every partial sum fits, in this order, from full-range YUV to RGB. */
INLINE u8v color_mix_narrow(u8v a, u8v b, u8v c, int wa, int wb, int wc, int bias)
{
    s16v sum = S16(bias) + to_s16(b) * S16(wb) + to_s16(c) * S16(wc) + to_s16(a) * S16(wa);
    return sat_u8(sum >> S16(6));
}

/* Each channel is the sum of one, two or four samples. */
INLINE u8v color_mix_wide(u16v a, u16v b, u16v c, int wa, int wb, int wc, int bias, int shift)
{
    if (UNORDERED_LANES && max(max(abs(wa), abs(wb)), abs(wc)) <= SHRT_MAX) {
        s32v sum = dot_pairs(to_s16(a), S16(wa), to_s16(b), S16(wb)) +
                   dot_pairs(to_s16(c), S16(wc), S16(0), S16(0)) + S32(bias);
        return sat_u8(narrow_dots(sum >> S32(shift)));
    }
    s32v sum = to_s32(a) * S32(wa) + to_s32(b) * S32(wb) + to_s32(c) * S32(wc) + S32(bias);
    return sat_u8(to_s16(sum >> S32(shift)));
}

INLINE u16v color_add_sample(u16v sum, u8v sample)
{
    return sum + to_u16(sample);
}

INLINE u8v color_mean(u16v sum, int shift)
{
    return to_u8(sum >> U16(shift));
}

/* The operand only gives the result its size. */
INLINE u8v color_opaque(u8v any)
{
    return U8(255);
}
