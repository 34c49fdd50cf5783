#include "feature/edge_state.cl"

#define TAN_EIGHTH_PI 0.41421356f

INLINE f32v canny_absolute(f32v x)
{
    return float_from_bits(bits_of(x) & S32(INT_MAX));
}

/* The L2 norm stays squared. */
INLINE f32v canny_magnitude(f32v dx, f32v dy, int is_l2)
{
    return is_l2 ? dx * dx + dy * dy : canny_absolute(dx) + canny_absolute(dy);
}

INLINE float canny_limit(float threshold, int is_l2)
{
    return is_l2 && threshold > 0 ? threshold * threshold : threshold;
}

/* Keeps the pixels whose magnitude peaks along the gradient, as weak or strong. */
INLINE u8v canny_suppress(const f32v m[9], f32v dx, f32v dy, int lower, int upper, int is_l2)
{
    f32v across = canny_absolute(dx), down = canny_absolute(dy);
    s32v signs = bits_of(dx) ^ bits_of(dy);

    /* A peak must exceed `rival`, and at least equal `follower`. */
    f32v rival = SELECT(signs < S32(0), MAX(m[2], m[6]), MAX(m[0], m[8])), follower = rival;
    rival = SELECT(down < across * F32(TAN_EIGHTH_PI), m[3], rival);
    follower = SELECT(down < across * F32(TAN_EIGHTH_PI), m[5], follower);
    rival = SELECT(across < down * F32(TAN_EIGHTH_PI), m[1], rival);
    follower = SELECT(across < down * F32(TAN_EIGHTH_PI), m[7], follower);
    rival = MAX(rival, F32(canny_limit(lower, is_l2)));

    s32v state = SELECT(m[4] > F32(canny_limit(upper, is_l2)), S32(EDGE_STRONG), S32(EDGE_WEAK));
    return to_u8(SELECT(m[4] > rival && m[4] >= follower, state, S32(EDGE_NONE)));
}

/* The same two for the usual case, size 3 and L1, with twice the pixels in a register. */

INLINE s16v canny_magnitude_s16(s16v dx, s16v dy)
{
    return MAX(dx, -dx) + MAX(dy, -dy);
}

/* Up to 1,020, this is exactly the largest integer below x * TAN_EIGHTH_PI. */
INLINE s16v canny_rise_s16(s16v x)
{
    return to_s16(to_s32(x) * S32(27146) >> S32(16));
}

INLINE u8v canny_suppress_s16(const s16v m[9], s16v dx, s16v dy, int lower, int upper)
{
    s16v across = MAX(dx, -dx), down = MAX(dy, -dy);
    s16v rival = SELECT((dx ^ dy) < S16(0), MAX(m[2], m[6]), MAX(m[0], m[8]));
    rival = SELECT(down > canny_rise_s16(across), rival, MAX(m[3], m[5] - S16(1)));
    rival = SELECT(across > canny_rise_s16(down), rival, MAX(m[1], m[7] - S16(1)));

    lower = min(max(lower, 0), SHRT_MAX);
    upper = min(max(upper, 0), SHRT_MAX);
    s16v state = SELECT(m[4] > S16(upper), S16(EDGE_STRONG), S16(EDGE_WEAK));
    return to_u8(SELECT(m[4] > MAX(rival, S16(lower)), state, S16(EDGE_NONE)));
}

/* A seed with no weak neighbour leads nowhere, and so is finished at once. */
INLINE u8v canny_seed(const u8v s[9])
{
    u8v around = s[0] | s[1] | s[2] | s[3] | s[5] | s[6] | s[7] | s[8];
    u8v reached = SELECT(around == U8(EDGE_STRONG), U8(EDGE_STRONG), U8(EDGE_SEED));
    return SELECT(s[4] == U8(EDGE_WEAK) && around >= U8(EDGE_STRONG), reached, s[4]);
}

INLINE u8v canny_edge(u8v state)
{
    return SELECT(state == U8(EDGE_STRONG), U8(255), U8(0));
}
