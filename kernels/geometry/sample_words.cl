/*
 * What sample.cl does, for words. If `is_filled`, the word `fill` is all round the rectangle;
 * otherwise the edge pixels repeat.
 */
#include "geometry/fetch_words.cl"
#include "geometry/sample.cl"

INLINE s32v nearest_word(struct plane source, int first, int step, int size, f32v at_x, f32v at_y,
                         int is_level, int is_filled, int fill, int left, int top, int right,
                         int bottom)
{
    s32v column = locate_pixel(at_x, source.width), row = locate_pixel(at_y, source.height);
    global const uchar *start = ROW(uchar, source, is_level ? first_lane(row) : 0);
    struct spacing words = {first, step, size};
    struct row_pair rows = {start, start, is_level ? 0 : source.stride};
    s32v word =
        gather_taps(rows, row * S32(rows.stride) + column * S32(step), words, is_level).at[0];
    if (!is_filled)
        return word;
    f32v x = at_x + F32(0.5f), y = at_y + F32(0.5f);
    return SELECT(IS_BETWEEN(x, F32(left), F32(right)) && IS_BETWEEN(y, F32(top), F32(bottom)),
                  word, S32(fill));
}

/* The taps from pixel (x, y) on, which is no more than one pixel outside the plane. */
INLINE struct taps bordered_taps(struct plane source, struct spacing words, s32v x, s32v y,
                                 int is_level, int is_filled, int fill, struct area area)
{
    struct taps taps = fetch_taps(source, words, x, y, is_level);
    if (!is_filled || all_inside(to_f32(x), to_f32(y), area.left, area.top, max(area.right - 1, 0),
                                 max(area.bottom - 1, 0)))
        return taps;
    UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
        s32v is_inside = IS_BETWEEN(x + S32(tap % 2), S32(area.left), S32(area.right)) &&
                         IS_BETWEEN(y + S32(tap / 2), S32(area.top), S32(area.bottom));
        taps.at[tap] = SELECT(is_inside, taps.at[tap], S32(fill));
    }
    return taps;
}

/* Byte `index` of two words, as a pair of pixels. */
INLINE u16v pair_of_words(s32v left, s32v right, int index)
{
    return wrap_u16((left >> S32(8 * index) & S32(255)) | (right >> S32(8 * index) & S32(255))
                                                              << S32(8));
}

/* Each of a pixel's bytes, as sample.cl blends it. */
INLINE u32v bilinear_bytes(struct plane source, int first, int step, int size, f32v at_x, f32v at_y,
                           int is_level, int is_filled, int fill, int left, int top, int right,
                           int bottom)
{
    s32v x =
        bound_position(in_steps(at_x), STEPS_TO(-is_filled), STEPS_TO(source.width - !is_filled));
    s32v y =
        bound_position(in_steps(at_y), STEPS_TO(-is_filled), STEPS_TO(source.height - !is_filled));
    struct area area = {left, top, right, bottom};
    struct spacing words = {first, step, size};
    struct taps taps = bordered_taps(source, words, (x >> S32(8)) - S32(1), (y >> S32(8)) - S32(1),
                                     is_level, is_filled, fill, area);
    u32v blends = U32(0);
    UNROLLED_FOR(int i = 0; i < size; i++) {
        struct square square = {pair_of_words(taps.at[0], taps.at[1], i),
                                pair_of_words(taps.at[2], taps.at[3], i)};
        blends |= to_u32(blend_square(square, x, y)) << U32(8 * i);
    }
    return blends;
}

/* The exceptions only show beside a NaN, an infinity or -0. */
INLINE f32v mix_levels(f32v p, f32v q, f32v share, int depth)
{
    f32v mixed = p + share * (q - p);
    return depth ? mixed : SELECT(share == F32(0) || p == q, p, mixed);
}

#if VECTOR_LANES

/* The eight pixels of three floats at `offsets`, four lanes apart. */
INLINE f32v load_quads(global const uchar *row, uint8 offsets)
{
#define QUAD(i) AS_VECTOR(global, f32, 4, row + offsets[i])
    f32v quads;
    quads.lo = (float16)(QUAD(0), QUAD(1), QUAD(2), QUAD(3));
    quads.hi = (float16)(QUAD(4), QUAD(5), QUAD(6), QUAD(7));
    return quads;
}

#define EVERY_FOURTH(quads, first)                                                             \
    __builtin_shufflevector((quads)[0], (quads)[1], EIGHT_LANES(SAMPLE_INDEX, 0, first, 4, 0), \
                            EIGHT_LANES(SAMPLE_INDEX, 8, first, 4, 0))

INLINE float16 channel_of_quads(const f32v quads[2], int channel)
{
    return channel == 0   ? EVERY_FOURTH(quads, 0)
           : channel == 1 ? EVERY_FOURTH(quads, 1)
                          : EVERY_FOURTH(quads, 2);
}

/*
 * Pixels of three floats along one line. They are blended whole, which the compiler shares among
 * the channels, and only then taken apart: splitting all four taps would overflow the registers.
 */
INLINE f32v blend_triples(struct plane source, int channel, s32v x, f32v across, int y, f32v down)
{
    const int step = 3 * sizeof(float);
    global const uchar *rows[] = {ROW(uchar, source, y),
                                  ROW(uchar, source, min(y + 1, source.height - 1))};
    word_lanes offsets = {x * S32(step)}, shares = {bits_of(across)};
    f32v quads[LANES / 8], blends[2], channels;
    UNROLLED_FOR(int k = 0; k < LANES / 8; k++) {
        float8 eight = as_float8(shares.eights[k]);
        f32v share = __builtin_shufflevector(eight, eight, EACH_LANE(SAMPLE_INDEX, 0, 1, 2));
        UNROLLED_FOR(int i = 0; i < 2; i++)
            blends[i] = mix_levels(load_quads(rows[i], offsets.eights[k]),
                                   load_quads(rows[i] + step, offsets.eights[k]), share, 0);
        quads[k] = mix_levels(blends[0], blends[1], F32(first_lane(down)), 0);
    }
    channels.lo = channel_of_quads(quads, channel);
    channels.hi = channel_of_quads(quads + 2, channel);
    return channels;
}

#endif

/* Of 16 bits or floats, and not yet rounded. */
INLINE f32v bilinear_level(struct plane source, int first, int step, int depth, f32v at_x,
                           f32v at_y, int is_level, int is_filled, int fill, int left, int top,
                           int right, int bottom)
{
    at_x = bound_float(at_x, -is_filled, source.width - !is_filled);
    at_y = bound_float(at_y, -is_filled, source.height - !is_filled);
    f32v column = FLOOR(at_x), row = FLOOR(at_y), blends[2];
#if VECTOR_LANES
    if (step == 3 * sizeof(float) && is_level && !is_filled)
        return blend_triples(source, first / 4, to_s32(column), at_x - column, first_lane(row),
                             at_y - row);
#endif
    struct area area = {left, top, right, bottom};
    struct spacing words = {first, step, SAMPLE_BYTES(depth)};
    struct taps taps =
        bordered_taps(source, words, to_s32(column), to_s32(row), is_level, is_filled, fill, area);
    UNROLLED_FOR(int i = 0; i < 2; i++)
        blends[i] = mix_levels(level_of_word(taps.at[2 * i], depth),
                               level_of_word(taps.at[2 * i + 1], depth), at_x - column, depth);
    return mix_levels(blends[0], blends[1], at_y - row, depth);
}

/* Entry x of a table of one row. Beyond its ends, any float. */
INLINE f32v position_from_table(struct plane table, s32v x)
{
    return float_from_bits(to_s32(row_entry(table, x)));
}
