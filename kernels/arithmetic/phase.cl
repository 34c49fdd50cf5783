INLINE u16v phase_distance(s16v x)
{
    return SELECT(x < S16(0), wrap_u16(U16(0) - wrap_u16(x)), wrap_u16(x));
}

INLINE u8v phase(s16v x, s16v y)
{
    u16v across = phase_distance(x), down = phase_distance(y);
    f32v t = DIVIDE_F32(to_f32(MIN(across, down)), to_f32(MAX(MAX(across, down), U16(1))));
    f32v s = t * t;

    /* The arctangent in the first octant, in 256ths of a turn, to within 0.004. */
    f32v arc = t * (F32(40.7117f) + s * (F32(-13.0861f) + s * (F32(5.9598f) + s * F32(-1.5887f))));
    s16v angle = to_s16(to_s32(arc + F32(0.5f)));
    angle = SELECT(down > across, S16(64) - angle, angle);
    angle = SELECT(x < S16(0), S16(128) - angle, angle);
    return wrap_u8(SELECT(y < S16(0), -angle, angle));
}
