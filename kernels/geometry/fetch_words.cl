/*
 * What fetch.cl does, for more than a byte: a sample of 16 bits, a float, or a whole pixel of three
 * or four bytes. Each comes in the low bytes of a word, whose others may hold anything.
 *
 * Vectors pick them from two windows as there, but by runs of four lanes. Along a row that shrinks
 * no more than twofold, one wider window serves eight.
 */
#include "geometry/fetch.cl"

/* `depth` is from op_top(). */
#define SAMPLE_BYTES(depth) ((depth) ? 2 : 4)

/* Word x of a row is the `size` bytes from `first + x * step` on. */
struct spacing {
    int first, step, size;
};

/* Two by two words, in raster order. */
struct taps {
    s32v at[4];
};

INLINE f32v level_of_word(s32v word, int depth)
{
    if (depth == SHRT_MAX)
        return to_f32(((word & S32(0xffff)) ^ S32(0x8000)) - S32(0x8000));
    return depth ? to_f32(word & S32(depth)) : float_from_bits(word);
}

INLINE global const uchar *tap_origin(struct row_pair rows, int tap, int step)
{
    return (tap < 2 ? rows.upper : rows.lower) + tap % 2 * step;
}

#if VECTOR_LANES

#define LAST_WORD 12 /* where the last four bytes of a window begin */

typedef union {
    s32v all;
    uint8 eights[LANES / 8];
} word_lanes;

/* One of the floats of pixels that have three. The compiler shares the loads among the three. */
INLINE s32v load_from_triples(global const uchar *base, s32v offset, int channel)
{
    word_lanes words;
    UNROLLED_FOR(int k = 0; k < LANES / 8; k++) {
        uint8 pixels[4];
        UNROLLED_FOR(int i = 0; i < 4; i++)
            pixels[i] = (uint8)(AS_VECTOR(global, u32, 4, base + (uint)offset[8 * k + i]),
                                AS_VECTOR(global, u32, 4, base + (uint)offset[8 * k + i + 4]));
#define ZIP_WORDS(a, b, i) \
    __builtin_shufflevector(a, b, i, i + 8, i + 1, i + 9, i + 4, i + 12, i + 5, i + 13)
        uint8 left =
            channel < 2 ? ZIP_WORDS(pixels[0], pixels[1], 0) : ZIP_WORDS(pixels[0], pixels[1], 2);
        uint8 right =
            channel < 2 ? ZIP_WORDS(pixels[2], pixels[3], 0) : ZIP_WORDS(pixels[2], pixels[3], 2);
        words.eights[k] = channel == 1
                              ? __builtin_shufflevector(left, right, 2, 3, 10, 11, 6, 7, 14, 15)
                              : __builtin_shufflevector(left, right, 0, 1, 8, 9, 4, 5, 12, 13);
    }
    return words.all;
}

/* Eight bytes hold a word and the next, unless their pixels are triples of floats. */
INLINE struct taps load_each_word(struct row_pair rows, lane_offsets *offsets, int step)
{
    typedef ulong unaligned __attribute__((aligned(1)));
    typedef ulong pair_lanes VECTOR_OF(LANES);
    pair_lanes pairs[2];
    UNROLLED_FOR(int i = 0; i < LANES; i++) {
        int offset = offsets->each[i];
        if (i % 4 == 0)
            prefetch_below(rows, offset);
        pairs[0][i] = *(global const unaligned *)(rows.upper + offset);
        pairs[1][i] = *(global const unaligned *)(rows.lower + offset);
    }
    struct taps taps;
    UNROLLED_FOR(int tap = 0; tap < 4; tap++)
        taps.at[tap] = to_s32(pairs[tap / 2] >> (ulong)(tap % 2 * step * 8));
    return taps;
}

/* Whether no lane is above `highest`. */
INLINE bool are_up_to(word_lanes places, uint highest)
{
    uint8 most =
        max(max(places.eights[0], places.eights[1]), max(places.eights[2], places.eights[3]));
    return !any_byte(__builtin_astype(most > highest, u8v));
}

INLINE uint8 permute_words(global const uchar *window, uint8 indices)
{
#ifdef __AVX2__
    return as_uint8(
        __builtin_ia32_permvarsi256(AS_VECTOR(global, s32, 8, window), as_int8(indices)));
#else
    return __builtin_shufflevector(AS_VECTOR(global, u32, 8, window), indices);
#endif
}

/* The words at 16 places that are 2 or 4 bytes apart are all in two vectors. */
INLINE uint8 pick_from_sixteen(global const uchar *window, uint8 places, int step)
{
    uint gap = step == 2 ? 2 : sizeof(uint8);
    return (places & gap) != 0 ? permute_words(window + gap, places / 4)
                               : permute_words(window, places / 4);
}

INLINE struct taps taps_of(const word_lanes picked[4])
{
    struct taps taps = {{picked[0].all, picked[1].all, picked[2].all, picked[3].all}};
    return taps;
}

INLINE struct taps gather_words(struct row_pair rows, s32v offset, int step, int is_level)
{
    lane_offsets offsets;
    offsets.all = offset;
    word_lanes own = {offset}, places, is_early, picked[4];
    UNROLLED_FOR(int k = 0; k < LANES / 8; k++)
        places.eights[k] = own.eights[k] - own.eights[k].s0;
    if (is_level && (step == 2 || step == 4) && are_up_to(places, 15 * step)) {
        UNROLLED_FOR(int k = 0; k < LANES / 8; k++) {
            int first = offsets.each[8 * k];
            UNROLLED_FOR(int tap = 0; tap < 4; tap++)
                picked[tap].eights[k] =
                    pick_from_sixteen(tap_origin(rows, tap, step) + first, places.eights[k], step);
        }
        return taps_of(picked);
    }

    UNROLLED_FOR(int k = 0; k < LANES / 8; k++) {
        uint8 early = own.eights[k] - own.eights[k].s00004444;
        places.eights[k] = min(early, own.eights[k] - own.eights[k].s33337777 + LAST_WORD);
        is_early.eights[k] = as_uint8(places.eights[k] == early);
    }
    if (!are_up_to(places, LAST_WORD))
        return load_each_word(rows, &offsets, step);

    UNROLLED_FOR(int k = 0; k < LANES / 8; k++) {
        int firsts[] = {offsets.each[8 * k], offsets.each[8 * k + 4]};
        int lasts[] = {offsets.each[8 * k + 3], offsets.each[8 * k + 7]};
        uchar16 low = as_uchar16(places.eights[k].lo).s000044448888cccc;
        uchar16 high = as_uchar16(places.eights[k].hi).s000044448888cccc;
        ushort16 indices = as_ushort16((uint8)(as_uint4(low), as_uint4(high)) + 0x03020100);
        prefetch_below(rows, firsts[0]);
        UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
            global const uchar *origin = tap_origin(rows, tap, step);
            uint8 early = as_uint8(pick_from_two(origin, firsts, indices));
            uint8 late = as_uint8(pick_from_two(origin - LAST_WORD, lasts, indices));
            picked[tap].eights[k] = as_int8(is_early.eights[k]) ? early : late;
        }
    }
    return taps_of(picked);
}

INLINE struct taps gather_taps(struct row_pair rows, s32v offset, struct spacing words,
                               int is_level)
{
    struct taps taps;
    if (words.step == 3 * sizeof(float)) {
        /* The margin keeps offsets positive, which spares extending their signs. */
        UNROLLED_FOR(int tap = 0; tap < 4; tap++)
            taps.at[tap] = load_from_triples(tap_origin(rows, tap, words.step) - words.step,
                                             offset + S32(words.step), words.first / 4);
        return taps;
    }
    rows.upper += words.first;
    rows.lower += words.first;
    taps = gather_words(rows, offset, words.step, is_level);
    UNROLLED_FOR(int tap = 0; tap < 4 && words.step == 2; tap += 2)
        taps.at[tap + 1] = taps.at[tap] >> S32(16);
    return taps;
}

#else

INLINE struct taps gather_taps(struct row_pair rows, s32v offset, struct spacing words,
                               int is_level)
{
    struct taps taps;
    UNROLLED_FOR(int tap = 0; tap < 4; tap++) {
        global const uchar *bytes = tap_origin(rows, tap, words.step) + words.first + offset;
        taps.at[tap] = words.size == 4   ? *(global const int *)bytes
                       : words.size == 2 ? *(global const ushort *)bytes
                                         : bytes[0] | bytes[1] << 8 | bytes[2] << 16;
    }
    return taps;
}

#endif

/* From (x, y) on. Columns may be in the plane's margin, and the first and last rows repeat. */
INLINE struct taps fetch_taps(struct plane source, struct spacing words, s32v x, s32v y,
                              int is_level)
{
    int last = source.height - 1;
    if (is_level || LANES == 1) {
        struct row_pair rows = {ROW(uchar, source, clamp(first_lane(y), 0, last)),
                                ROW(uchar, source, clamp(first_lane(y) + 1, 0, last)), 0};
        return gather_taps(rows, x * S32(words.step), words, true);
    }
    s32v inner = CLAMP(y, S32(0), S32(max(last - 1, 0)));
    struct row_pair rows = {source.data, ROW(uchar, source, last > 0), source.stride};
    struct taps taps =
        gather_taps(rows, inner * S32(source.stride) + x * S32(words.step), words, false);
    UNROLLED_FOR(int i = 0; i < 2; i++) {
        taps.at[i] = SELECT(y > inner, taps.at[i + 2], taps.at[i]);
        taps.at[i + 2] = SELECT(y < inner, taps.at[i], taps.at[i + 2]);
    }
    return taps;
}
