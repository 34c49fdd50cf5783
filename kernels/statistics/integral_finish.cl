#include "statistics/integral_tile.cl"

/* A row's end, and an ROI's rows, may not suit a vector. */
INLINE void store_step(struct plane output, int x, int y, uint8 sums)
{
    global uint *p = ROW(uint, output, y) + x;
    if (x + 8 <= output.width && (size_t)p % sizeof sums == 0) {
        *(global uint8 *)p = sums;
        return;
    }
    for (int i = 0; i < min(output.width - x, 8); i++, sums = sums.s12345670)
        p[i] = sums.s0;
}

/* Each tile moves its part of `tops` down as it goes. */
kernel void integral_finish(PLANE_ARG(pixels), PLANE_ARG(lefts), PLANE_ARG(tops), PLANE_ARG(output))
{
    const struct plane pixels = PLANE(pixels);
    const struct tile tile = find_tile(pixels);
    if (tile.left >= pixels.width)
        return;

    global uint8 *above = tile_steps(PLANE(tops), tile);
    for (int y = tile.top; y < tile.bottom; y++) {
        uint8 carry = tile.column > 0 ? ROW(uint, PLANE(lefts), tile.column - 1)[y] : 0;
        for (int i = 0; i < TILE_STEPS; i++) {
            above[i] += running_sum(load_step(pixels, tile, i, y), &carry);
            store_step(PLANE(output), tile.left + 8 * i, y, above[i]);
        }
    }
}
