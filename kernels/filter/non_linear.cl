#include "filter/non_linear.h"

/* Batcher's merge exchange, for up to 32 values. What the median does not need is dead code. */
INLINE u8v median_by_sorting(u8v *values, int count)
{
    UNROLLED_FOR(int pass = 0; pass < 25; pass++) {
        int bit = 16 >> pass / 5, span = 32 >> pass % 5;
        bool is_first = span == 32;
        int distance = is_first ? bit : span - bit;
        UNROLLED_FOR(int i = 0; i < count; i++) {
            if (distance > 0 && i + distance < count && (i & bit) == (is_first ? 0 : bit)) {
                u8v lower = MIN(values[i], values[i + distance]);
                values[i + distance] = MAX(values[i], values[i + distance]);
                values[i] = lower;
            }
        }
    }
    return values[count / 2];
}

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
 * The mask begins at tap `first` of a window that is `pitch` wide. Its `count` cells are the set
 * bits of `upper`, `middle` and `lower`, three rows in each. Of the pixels under them, in rising
 * order, this gives number `rank`: the first, the middle one or the last.
 */
INLINE u8v masked_rank(const u8v *taps, int first, int pitch, int upper, int middle, int lower,
                       int count, int rank)
{
    u8v values[MASK_SIDE * MASK_SIDE];
    int taken = 0;
    UNROLLED_FOR(int cell = 0; cell < MASK_SIDE * MASK_SIDE; cell++) {
        int row = cell / MASK_SIDE, word = row / MASK_ROWS_PER_WORD;
        int bits = word == 0 ? upper : word == 1 ? middle : lower;
        if (bits >> cell % (MASK_ROWS_PER_WORD * MASK_SIDE) & 1)
            values[taken++] = taps[first + row * pitch + cell % MASK_SIDE];
    }
    if (rank > 0 && rank < count - 1)
        return count <= 32 ? median_by_sorting(values, count) : median_by_counting(values, count);

    u8v extreme = values[0];
    UNROLLED_FOR(int i = 1; i < count; i++)
        extreme = rank == 0 ? MIN(extreme, values[i]) : MAX(extreme, values[i]);
    return extreme;
}
