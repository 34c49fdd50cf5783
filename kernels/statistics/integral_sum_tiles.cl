#include "statistics/integral_tile.cl"

/* `bottoms` gets the last row of each tile's own integral. */
kernel void integral_sum_tiles(PLANE_ARG(pixels), PLANE_ARG(rows), PLANE_ARG(bottoms))
{
    const struct plane pixels = PLANE(pixels);
    const struct tile tile = find_tile(pixels);
    if (tile.left >= pixels.width)
        return;

    global uint *row_sums = ROW(uint, PLANE(rows), tile.column);
    global uint8 *bottom = tile_steps(PLANE(bottoms), tile);
    for (int i = 0; i < TILE_STEPS; i++)
        bottom[i] = 0;
    for (int y = tile.top; y < tile.bottom; y++) {
        uint8 sum = 0;
        for (int i = 0; i < TILE_STEPS; i++) {
            uint8 step = load_step(pixels, tile, i, y);
            bottom[i] += step;
            sum += step;
        }
        uint4 halves = sum.lo + sum.hi;
        row_sums[y] = halves.x + halves.y + halves.z + halves.w;
    }

    uint8 carry = 0;
    for (int i = 0; i < TILE_STEPS; i++)
        bottom[i] = running_sum(bottom[i], &carry);
    row_sums[pixels.height + tile.band] = carry.s0;
}
