#define HOG_TURN (1 << 23)

/* In parts of HOG_TURN: exact at every eighth of a turn, and elsewhere to within one part. */
INLINE s32v hog_angle(f32v x, f32v y)
{
    f32v across = MAX(x, -x), down = MAX(y, -y);
    f32v t = DIVIDE_F32(MIN(across, down), MAX(MAX(across, down), F32(1)));
    const float series[] = {-0.0161657367f, 0.0429096138f, -0.07528964f,   0.1065626393f,
                            -0.1420889944f, 0.1999355085f, -0.3333314528f, 1};
    f32v sum = F32(0.0028662257f);
    UNROLLED_FOR(int i = 0; i < 8; i++)
        sum = sum * (t * t) + F32(series[i]);

    s32v angle = to_s32(sum * t * F32(HOG_TURN / (2 * M_PI_F)) + F32(0.5f));
    angle = SELECT(t == F32(1), S32(HOG_TURN / 8), angle);
    angle = SELECT(down > across, S32(HOG_TURN / 4) - angle, angle);
    angle = SELECT(x < F32(0), S32(HOG_TURN / 2) - angle, angle);
    return SELECT(y < F32(0), S32(HOG_TURN) - angle, angle);
}

/* A pixel's bin in the low byte, and its vote above that. */
INLINE u32v hog_vote(const u8v p[9], int bins, float area)
{
    f32v x = to_f32(to_s32(p[5]) - to_s32(p[3])), y = to_f32(to_s32(p[7]) - to_s32(p[1]));
    s32v vote = to_s32(DIVIDE_F32(SQRT(x * x + y * y), F32(area)));
    return to_u32(vote << S32(8) | hog_angle(x, y) * S32(bins) >> S32(23));
}
