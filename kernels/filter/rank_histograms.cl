/*
 * The median of a rectangle of bytes on a CPU, in constant time, after Perreault and Hebert. Each
 * column has a histogram, and a window's gains one of them and loses another as it moves right.
 * Here a bin counts the pixels up to its level, so the median is the number of bins that are too
 * low, and nothing depends on the picture.
 */
#include "common/samples.cl"
#include "filter/rank_sizes.h"

DEFINE_SAMPLE(bin, SAMPLE_LANE_U8);
DEFINE_SAMPLE(window_bin, SAMPLE_LANE_U16);

#define STEPS (BYTE_LEVELS / LANES)

/* Some bins of the histogram of one pixel. */
INLINE bin_v bins_of(u8 level, int step)
{
    bin_v levels = CONVERT(bin, LANE_INDICES) + REPEATED(bin, step * LANES);
    return SELECT(levels >= REPEATED(bin, level), REPEATED(bin, 1), REPEATED(bin, 0));
}

INLINE int sum_of_counts(bin_v counts)
{
#if VECTOR_LANES
    /* The last bin is never too low, so no sum exceeds a byte. */
    ulong4 words = __builtin_astype(counts, ulong4);
    return (words.x + words.y + words.z + words.w) * 0x0101010101010101 >> 56;
#else
    return counts;
#endif
}

INLINE void rank_row(global u8 *restrict output, int width, global const bin_v *restrict bins,
                     int columns, int rank)
{
    window_bin_v window[STEPS] = {0};
    for (int x = 0; x < columns - 1; x++) {
        UNROLLED_FOR(int i = 0; i < STEPS; i++)
            window[i] += CONVERT(window_bin, bins[x * STEPS + i]);
    }
    for (int x = 0; x < width; x++, bins += STEPS) {
        window_bin_v too_low = REPEATED(window_bin, 0);
        UNROLLED_FOR(int i = 0; i < STEPS; i++) {
            window[i] += CONVERT(window_bin, bins[(columns - 1) * STEPS + i]);
            too_low += SELECT(window[i] <= REPEATED(window_bin, rank), REPEATED(window_bin, 1),
                              REPEATED(window_bin, 0));
            window[i] -= CONVERT(window_bin, bins[i]);
        }
        output[x] = sum_of_counts(CONVERT(bin, too_low));
    }
}

/* A work-item has a tile of the output, and a row of `histograms`. */
kernel void rank_histograms(PLANE_ARG(padded), int rank, int tile_width, int tile_height,
                            PLANE_ARG(histograms), PLANE_ARG(output))
{
    const struct plane padded = PLANE(padded), output = PLANE(output);
    int columns = padded.width - output.width + 1, rows = padded.height - output.height + 1;
    int left = get_global_id(0) * tile_width, top = get_global_id(1) * tile_height;
    int width = min(output.width - left, tile_width), span = width + columns - 1;
    int tile = get_global_id(1) * get_global_size(0) + get_global_id(0);
    global bin_v *bins = ROW(bin_v, PLANE(histograms), tile);

    for (int i = 0; i < span * STEPS; i++)
        bins[i] = REPEATED(bin, 0);
    for (int y = top - rows + 1; y < min(top + tile_height, output.height); y++) {
        global const u8 *entering = ROW(u8, padded, y + rows - 1) + left;
        global const u8 *leaving = ROW(u8, padded, max(y - 1, top)) + left;
        for (int x = 0; x < span; x++) {
            u8 in = entering[x], out = leaving[x];
            UNROLLED_FOR(int i = 0; i < STEPS; i++)
                bins[x * STEPS + i] +=
                    bins_of(in, i) - (y > top ? bins_of(out, i) : REPEATED(bin, 0));
        }
        if (y >= top)
            rank_row(ROW(u8, output, y) + left, width, bins, columns, rank);
    }
}
