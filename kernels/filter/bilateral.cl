/* Samples are filtered as they lie, channels interleaved, from a copy that has its border. */

INLINE u16v bilateral_samples(global const uchar *data, s32v index, int is_wide)
{
    if (LANES == 1 || any_lane(index != S32(first_lane(index)) + LANE_INDICES))
        return is_wide ? gather_u16(data, index + index) : to_u16(gather_u8(data, index));
    return is_wide ? load_u16(data + 2 * first_lane(index))
                   : to_u16(load_u8(data + first_lane(index)));
}

/* Adds `margin` pixels on every side, and makes INT16 unsigned. */
INLINE u16v bilateral_pad(struct plane source, s32v x, s32v y, int width, int height, int margin,
                          int channels, int is_signed, int is_constant, int fill)
{
    s32v pixel = x / S32(channels),
         channel = CLAMP(x - pixel * S32(channels), S32(0), S32(channels - 1));
    s32v column = CLAMP(pixel - S32(margin), S32(0), S32(width - 1));
    s32v row = CLAMP(y - S32(margin), S32(0), S32(height - 1));
    s32v index = (row * S32(width) + column) * S32(channels) + channel;
    u16v value = bilateral_samples(source.data, index, is_signed);
    if (is_constant)
        value = SELECT(column == pixel - S32(margin) && row == y - S32(margin), value, U16(fill));
    return is_signed ? value ^ U16(0x8000) : value;
}

/* 2^-t to within 0.02%, for t from 0 on; never less than 2^-64. */
INLINE f32v bilateral_weight(f32v t)
{
    t = SELECT(t > F32(64), F32(64), t);
    s32v whole = to_s32(t + F32(0.5f));
    f32v f = to_f32(whole) - t;
    f32v power = F32(1) + f * (F32(0.693283f) + f * (F32(0.242211f) + f * F32(0.055009f)));
    return float_from_bits(bits_of(power) - (whole << S32(23)));
}

/*
 * The sum of the differences of the samples up to `reach` away. If a pixel has several channels,
 * only its own samples count.
 */
INLINE f32v bilateral_distance(global const ushort *a, global const ushort *b, u16v channel,
                               int channels, int reach)
{
    s32v sum = S32(0);
    UNROLLED_FOR(int k = -reach; k <= reach; k++) {
        u16v p = load_u16((global const uchar *)(a + k)),
             q = load_u16((global const uchar *)(b + k));
        u16v distance = MAX(p, q) - MIN(p, q);
        if (channels > 1)
            distance = SELECT(wrap_u16(channel + U16(k)) < U16(channels), distance, U16(0));
        sum += to_s32(distance);
    }
    return to_f32(sum);
}

INLINE s32v bilateral(struct plane padded, s32v x, s32v y, int radius, int channels, int reach,
                      float space_rate, float value_rate, int bias)
{
    int margin = radius + 1;
    global const ushort *centre =
        ROW(ushort, padded, clamp(first_lane(y), 0, padded.height - 2 * margin - 1) + margin) +
        clamp(first_lane(x), -LANES, padded.width - 2 * margin * channels - 1) + margin * channels;
    u16v channel = wrap_u16(x % S32(channels));
    s32v own = to_s32(load_u16((global const uchar *)centre));

    f32v sum = F32(0), weights = F32(0);
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            if (dx * dx + dy * dy > radius * radius)
                continue;
            if (dx == 0 && dy == 0) {
                weights += F32(1);
                continue;
            }
            global const ushort *tap = centre + dy * (padded.stride / 2) + dx * channels;
            f32v step = to_f32(to_s32(load_u16((global const uchar *)tap)) - own);
            f32v distance =
                reach ? bilateral_distance(centre, tap, channel, channels, reach) : step;
            f32v weight = bilateral_weight(distance * distance * F32(value_rate) +
                                           F32((dx * dx + dy * dy) * space_rate));
            sum += weight * step;
            weights += weight;
        }
    }
    return own + to_s32(FLOOR(DIVIDE_F32(sum, weights) + F32(0.5f))) - S32(bias);
}
