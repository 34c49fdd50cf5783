/*
 * The median of a rectangle of bytes on a GPU, after Huang. A work-item moves one histogram down a
 * column, and each median is found from the one before.
 */
#include "filter/rank_sizes.h"

#define BIN(level) bins[level][get_local_id(0)]

kernel void rank_sliding(PLANE_ARG(padded), int rank, int tile_height, PLANE_ARG(output))
{
    const struct plane padded = PLANE(padded), output = PLANE(output);
    local ushort bins[BYTE_LEVELS][RANK_GROUP];
    int columns = padded.width - output.width + 1, rows = padded.height - output.height + 1;
    int x = get_global_id(0), top = get_global_id(1) * tile_height;
    if (x >= output.width)
        return;

    for (int level = 0; level < BYTE_LEVELS; level++)
        BIN(level) = 0;
    int median = 0, below = 0;
    for (int y = top - rows + 1; y < min(top + tile_height, output.height); y++) {
        global const u8 *entering = ROW(u8, padded, y + rows - 1) + x;
        for (int i = 0; i < columns; i++) {
            BIN(entering[i])++;
            below += entering[i] < median;
        }
        if (y < top)
            continue;

        while (below > rank)
            below -= BIN(--median);
        while (below + BIN(median) <= rank)
            below += BIN(median++);
        ROW(u8, output, y)[x] = median;

        global const u8 *leaving = ROW(u8, padded, y) + x;
        for (int i = 0; i < columns; i++) {
            BIN(leaving[i])--;
            below -= leaving[i] < median;
        }
    }
}
