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

INLINE u8v canny_exceeds(f32v magnitude, int threshold, int is_l2)
{
    return to_u8(SELECT(magnitude > F32(canny_limit(threshold, is_l2)), S32(255), S32(0)));
}

/* The pixels above `lower` whose magnitude peaks along the gradient. */
INLINE u8v canny_peak(const f32v m[9], f32v dx, f32v dy, int lower, int is_l2)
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
    return to_u8(SELECT(m[4] > rival && m[4] >= follower, S32(255), S32(0)));
}

/* The same three for the usual case, size 3 and L1, with twice the pixels in a register. */

INLINE s16v canny_magnitude_s16(s16v dx, s16v dy)
{
    return MAX(dx, -dx) + MAX(dy, -dy);
}

INLINE s16v canny_limit_s16(int threshold)
{
    return S16(min(max(threshold, 0), SHRT_MAX));
}

INLINE u8v canny_exceeds_s16(s16v magnitude, int threshold)
{
    return to_u8(SELECT(magnitude > canny_limit_s16(threshold), S16(255), S16(0)));
}

INLINE u8v canny_peak_s16(const s16v m[9], s16v dx, s16v dy, int lower)
{
    /*
     * With t for TAN_EIGHTH_PI, one part is below t times the other if it is below t / (1 + t) of
     * their sum. This is the largest such part for every sum that occurs: even, and up to 1,530.
     */
    s16v slight = to_s16(to_s32(m[4]) * S32(19195) >> S32(16));

    s16v rival = SELECT((dx ^ dy) < S16(0), MAX(m[2], m[6]), MAX(m[0], m[8]));
    rival = SELECT(MAX(dy, -dy) > slight, rival, MAX(m[3], m[5] - S16(1)));
    rival = SELECT(MAX(dx, -dx) > slight, rival, MAX(m[1], m[7] - S16(1)));
    return to_u8(SELECT(m[4] > MAX(rival, canny_limit_s16(lower)), S16(255), S16(0)));
}
