/* Any rank under any mask, of keys that already have their border. */
#include "common/samples.cl"
#include "filter/rank_sizes.h"

DEFINE_SAMPLE(key, CONSTANT_0);
DEFINE_SAMPLE(tally, SAMPLE_LANE_U16);
#define HAS_HOLES CONSTANT_1

/* Several vectors at once share the cost of the loops. */
#define RUN   (SCHEDULE_GPU ? 1 : RANK_RUN_BYTES / (int)sizeof(key))
#define STEPS (RUN / LANES)

struct window {
    struct plane keys; /* from its top left pixel on */
    global const u8 *cells;
    int columns, rows;
};

INLINE void find_extreme(key_v *found, struct window window, bool is_least)
{
    const key lowest = LOWEST(key);
    UNROLLED_FOR(int i = 0; i < STEPS; i++)
        found[i] = REPEATED(key, is_least ? ~lowest : lowest);
    for (int y = 0; y < window.rows; y++) {
        for (int x = 0; x < window.columns; x++) {
            if (HAS_HOLES && !window.cells[y * window.columns + x])
                continue;
            global const key_v *taps = (global const key_v *)(ROW(key, window.keys, y) + x);
            UNROLLED_FOR(int i = 0; i < STEPS; i++)
                found[i] = is_least ? MIN(found[i], taps[i]) : MAX(found[i], taps[i]);
        }
    }
}

/* Each row is counted in the keys' own lanes, which may be bytes. */
INLINE void count_below(tally_v *counts, struct window window, const key_v *guesses)
{
    UNROLLED_FOR(int i = 0; i < STEPS; i++)
        counts[i] = REPEATED(tally, 0);
    for (int y = 0; y < window.rows; y++) {
        key_v in_row[STEPS] = {0};
        for (int x = 0; x < window.columns; x++) {
            if (HAS_HOLES && !window.cells[y * window.columns + x])
                continue;
            global const key_v *taps = (global const key_v *)(ROW(key, window.keys, y) + x);
            UNROLLED_FOR(int i = 0; i < STEPS; i++)
                in_row[i] += SELECT(taps[i] < guesses[i], REPEATED(key, 1), REPEATED(key, 0));
        }
        UNROLLED_FOR(int i = 0; i < STEPS; i++)
            counts[i] += CONVERT(tally, in_row[i]);
    }
}

/* A bit at a time: it is the greatest key that has at most `rank` below it. */
INLINE void find_rank(key_v *found, struct window window, int rank)
{
    UNROLLED_FOR(int i = 0; i < STEPS; i++)
        found[i] = REPEATED(key, LOWEST(key));
    for (uint bit = TOP_BIT(key); bit > 0; bit >>= 1) {
        key_v guesses[STEPS];
        tally_v counts[STEPS];
        UNROLLED_FOR(int i = 0; i < STEPS; i++)
            guesses[i] = found[i] ^ REPEATED(key, bit);
        count_below(counts, window, guesses);
        UNROLLED_FOR(int i = 0; i < STEPS; i++)
            found[i] = SELECT(counts[i] <= REPEATED(tally, rank), guesses[i], found[i]);
    }
}

kernel void rank_counting(PLANE_ARG(padded), PLANE_ARG(cells), int count, int rank,
                          PLANE_ARG(output))
{
    const struct plane padded = PLANE(padded), output = PLANE(output);
    int x = get_global_id(0) * RUN, y = get_global_id(1);
    if (x >= output.width || y >= output.height)
        return;

    struct window window = {padded, PLANE(cells).data, padded.width - output.width + 1,
                            padded.height - output.height + 1};
    window.keys.data = (global u8 *)(ROW(key, padded, y) + x);
    key_v found[STEPS];
    if (rank == 0)
        find_extreme(found, window, true);
    else if (rank == count - 1)
        find_extreme(found, window, false);
    else
        find_rank(found, window, rank);
    UNROLLED_FOR(int i = 0; i < STEPS; i++)
        STORE_WITHIN(key, output, x + i * LANES, y, found[i]);
}
