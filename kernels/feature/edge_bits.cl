/*
 * Hysteresis works on two planes of bits, 32 pixels to a word with the leftmost lowest. `peaks` has
 * the pixels that may be edges. `edges` starts as those above the upper threshold, and grows along
 * the peaks. A run is a stretch of peaks within one word.
 */

/* The pixels of `word`, and those beside them or beside its neighbours'. Also for vectors. */
#define WIDENED(left, word, right) \
    ((word) | (word) << 1 | (word) >> 1 | (left) >> 31 | (right) << 31)

/* `seeds`, which are peaks, and the rest of their runs to the right: a carry ripples along each. */
#define FILLED_RIGHT(seeds, peaks) ((seeds) | ((peaks) & ~((peaks) + (seeds))))

/* The same, and up to seven pixels to the left, where no carry goes. */
INLINE uint filled(uint seeds, uint peaks)
{
    seeds = FILLED_RIGHT(seeds, peaks);
    UNROLLED_FOR(int step = 1; step < 8; step *= 2) {
        seeds |= seeds >> step & peaks;
        peaks &= peaks >> step;
    }
    return seeds;
}

INLINE int words_across(struct plane bits)
{
    return (bits.width + 31) / 32;
}

/* The pixels of word `x` that are left of `column`. */
INLINE uint pixels_before(int x, int column)
{
    int count = column - 32 * x;
    return count <= 0 ? 0 : count >= 32 ? UINT_MAX : (1u << count) - 1;
}

INLINE uint pixels_inside(struct area region, int x, int y)
{
    uint columns = pixels_before(x, region.right) & ~pixels_before(x, region.left);
    return y >= region.top && y < region.bottom ? columns : 0;
}
