/*
 * Fetching samples of 16 bits or floats, from byte offsets that often follow a gentle line. `depth`
 * is from op_top(). A sample travels as a word: an integer's value, or the bits of a float.
 *
 * Vectors go by runs of eight lanes. If each lane of a run is among the eight samples that begin at
 * the run's first lane, or the eight that end at its last, shuffles pick them out of those two
 * windows. That covers a line that crosses from one row into the next, and one that shrinks a row
 * up to twofold. Otherwise each lane is loaded by itself.
 */
#include "geometry/fetch.cl"

#define SAMPLE_BYTES(depth) ((depth) ? 2 : 4)

/* Two by two samples, in raster order. */
struct taps {
    s32v at[4];
};

INLINE f32v level_of_word(s32v word, int depth)
{
    return depth ? to_f32(word) : float_from_bits(word);
}

INLINE global const uchar *tap_origin(struct row_pair rows, int tap, int depth)
{
    return (tap < 2 ? rows.upper : rows.lower) + tap % 2 * SAMPLE_BYTES(depth);
}

#if VECTOR_LANES

INLINE struct taps load_each_deep(struct row_pair rows, lane_offsets *offsets, int depth)
{
    typedef ulong unaligned __attribute__((aligned(1)));
    typedef ulong wide VECTOR_OF(LANES);
    wide pairs[2];
    UNROLLED_FOR(int i = 0; i < LANES; i++) {
        int offset = offsets->each[i];
        if (i % 4 == 0)
            prefetch_below(rows, offset);
        pairs[0][i] = *(global const unaligned *)(rows.upper + offset);
        pairs[1][i] = *(global const unaligned *)(rows.lower + offset);
    }
    struct taps taps;
    UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
        s32v word = depth ? to_s32(pairs[tap / 2]) >> S32(tap % 2 * 16)
                          : to_s32(pairs[tap / 2] >> (ulong)(tap % 2 * 32));
        taps.at[tap] = !depth ? word : depth == SHRT_MAX ? word << 16 >> 16 : word & S32(0xffff);
    }
    return taps;
}

INLINE int8 pick_from_run(global const uchar *window, int8 places, int depth)
{
    int8 words = !depth ? AS_VECTOR(global, s32, RUN_LANES, window)
                 : depth == SHRT_MAX
                     ? __builtin_convertvector(AS_VECTOR(global, s16, RUN_LANES, window), int8)
                     : __builtin_convertvector(AS_VECTOR(global, u16, RUN_LANES, window), int8);
#ifdef __AVX2__
    return __builtin_ia32_permvarsi256(words, places);
#else
    return __builtin_shufflevector(words, places);
#endif
}

INLINE struct taps gather_taps(struct row_pair rows, s32v offset, int depth)
{
    const int size = SAMPLE_BYTES(depth), back = (RUN_LANES - 1) * size;
    lane_offsets offsets;
    offsets.all = offset;
    union {
        s32v all;
        int8 runs[4];
    } own = {offset}, is_early, places, picked[4];
    int firsts[4], lasts[4];
    uint8 farthest = 0;
    UNROLLED_FOR(int run = 0; run < 4; run++) {
        firsts[run] = offsets.each[run * RUN_LANES];
        lasts[run] = offsets.each[run * RUN_LANES + RUN_LANES - 1] - back;
        uint8 early = as_uint8(own.runs[run]) - (uint)firsts[run];
        uint8 place = min(early, as_uint8(own.runs[run]) - (uint)lasts[run]);
        is_early.runs[run] = place == early;
        places.runs[run] = as_int8(place / (uint)size);
        farthest |= as_uint8(places.runs[run]);
    }
    if (any_byte(__builtin_astype(farthest & (uint)-RUN_LANES, u8v)))
        return load_each_deep(rows, &offsets, depth);

    struct taps taps;
    prefetch_below(rows, firsts[0]);
    prefetch_below(rows, firsts[2]);
    UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
        global const uchar *origin = tap_origin(rows, tap, depth);
        UNROLLED_FOR(int run = 0; run < 4; run++) {
            int8 early = pick_from_run(origin + firsts[run], places.runs[run], depth);
            int8 late = pick_from_run(origin + lasts[run], places.runs[run], depth);
            picked[tap].runs[run] = is_early.runs[run] ? early : late;
        }
        taps.at[tap] = picked[tap].all;
    }
    return taps;
}

#else

INLINE struct taps gather_taps(struct row_pair rows, s32v offset, int depth)
{
    struct taps taps;
    UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
        global const uchar *sample = tap_origin(rows, tap, depth) + offset;
        taps.at[tap] = !depth              ? *(global const int *)sample
                       : depth == SHRT_MAX ? *(global const short *)sample
                                           : *(global const ushort *)sample;
    }
    return taps;
}

#endif

/* From (x, y) on. Columns may be in the plane's margin, and the first and last rows repeat. */
INLINE struct taps fetch_taps(struct plane source, s32v x, s32v y, int is_level, int depth)
{
    int last = source.height - 1;
    x *= S32(SAMPLE_BYTES(depth));
    if (is_level || LANES == 1) {
        struct row_pair rows = {ROW(uchar, source, clamp(first_lane(y), 0, last)),
                                ROW(uchar, source, clamp(first_lane(y) + 1, 0, last)), 0};
        return gather_taps(rows, x, depth);
    }
    s32v inner = CLAMP(y, S32(0), S32(max(last - 1, 0)));
    struct row_pair rows = {source.data, ROW(uchar, source, last > 0), source.stride};
    struct taps taps = gather_taps(rows, inner * S32(source.stride) + x, depth);
    UNROLLED_FOR(int i = 0; i < 2; i++) {
        taps.at[i] = SELECT(y > inner, taps.at[i + 2], taps.at[i]);
        taps.at[i + 2] = SELECT(y < inner, taps.at[i], taps.at[i + 2]);
    }
    return taps;
}
