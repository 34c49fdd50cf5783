#include "filter/rank_sizes.h"

/* Finds the median a bit at a time, in far less code than a large network. */
INLINE u8v median_by_counting(const u8v *values, int count)
{
    u8v median = U8(0);
    _Pragma("nounroll") for (int bit = 128; bit > 0; bit >>= 1)
    {
        u8v guess = median | U8(bit), reaching = U8(0);
        UNROLLED_FOR(int i = 0; i < count; i++)
            reaching += SELECT(values[i] >= guess, U8(1), U8(0));
        median = SELECT(reaching >= U8(count - count / 2), guess, median);
    }
    return median;
}

/*
 * take_cells: the mask begins at tap `first` of a window that is `pitch` wide. Its cells are the
 * set bits of `upper`, `middle` and `lower`, three rows in each.
 *
 * pick_rank: the first, the middle or the last in rising order. A median is by Batcher's merge
 * exchange, for up to MAX_SORTED values, and what it does not need is dead code.
 */
#define DEFINE_RANKING(T)                                                                        \
    INLINE void take_cells_##T(T##v *values, const T##v *taps, int first, int pitch, int upper,  \
                               int middle, int lower)                                            \
    {                                                                                            \
        UNROLLED_FOR(int cell = 0; cell < MASK_SIDE * MASK_SIDE; cell++) {                       \
            int row = cell / MASK_SIDE, word = row / MASK_ROWS_PER_WORD;                         \
            int bits = word == 0 ? upper : word == 1 ? middle : lower;                           \
            if (bits >> cell % (MASK_ROWS_PER_WORD * MASK_SIDE) & 1)                             \
                *values++ = taps[first + row * pitch + cell % MASK_SIDE];                        \
        }                                                                                        \
    }                                                                                            \
    INLINE T##v pick_rank_##T(T##v *values, int count, int rank)                                 \
    {                                                                                            \
        if (rank == 0 || rank == count - 1) {                                                    \
            T##v extreme = values[0];                                                            \
            UNROLLED_FOR(int i = 1; i < count; i++)                                              \
                extreme = rank == 0 ? MIN(extreme, values[i]) : MAX(extreme, values[i]);         \
            return extreme;                                                                      \
        }                                                                                        \
        UNROLLED_FOR(int pass = 0; pass < 25; pass++) {                                          \
            int bit = 16 >> pass / 5, span = 32 >> pass % 5;                                     \
            bool is_first = span == 32;                                                          \
            int distance = is_first ? bit : span - bit;                                          \
            UNROLLED_FOR(int i = 0; i < count; i++) {                                            \
                if (distance > 0 && i + distance < count && (i & bit) == (is_first ? 0 : bit)) { \
                    T##v lower = MIN(values[i], values[i + distance]);                           \
                    values[i + distance] = MAX(values[i], values[i + distance]);                 \
                    values[i] = lower;                                                           \
                }                                                                                \
            }                                                                                    \
        }                                                                                        \
        return values[rank];                                                                     \
    }

DEFINE_RANKING(u8)
DEFINE_RANKING(u16)
DEFINE_RANKING(s16)
DEFINE_RANKING(s32)

INLINE u8v masked_rank_u8(const u8v *taps, int first, int pitch, int upper, int middle, int lower,
                          int count, int rank)
{
    u8v values[MASK_SIDE * MASK_SIDE];
    take_cells_u8(values, taps, first, pitch, upper, middle, lower);
    if (count > MAX_SORTED && rank == count / 2)
        return median_by_counting(values, count);
    return pick_rank_u8(values, count, rank);
}

INLINE u16v masked_rank_u16(const u16v *taps, int first, int pitch, int upper, int middle,
                            int lower, int count, int rank)
{
    u16v values[MASK_SIDE * MASK_SIDE];
    take_cells_u16(values, taps, first, pitch, upper, middle, lower);
    return pick_rank_u16(values, count, rank);
}

INLINE s16v masked_rank_s16(const s16v *taps, int first, int pitch, int upper, int middle,
                            int lower, int count, int rank)
{
    s16v values[MASK_SIDE * MASK_SIDE];
    take_cells_s16(values, taps, first, pitch, upper, middle, lower);
    return pick_rank_s16(values, count, rank);
}

INLINE s32v masked_rank_s32(const s32v *taps, int first, int pitch, int upper, int middle,
                            int lower, int count, int rank)
{
    s32v values[MASK_SIDE * MASK_SIDE];
    take_cells_s32(values, taps, first, pitch, upper, middle, lower);
    return pick_rank_s32(values, count, rank);
}
