#include "statistics/integral_tile.cl"

/* `tops` gets the row of the image's integral that is just above each band. */
kernel void integral_carry_down(PLANE_ARG(bottoms), PLANE_ARG(lefts), PLANE_ARG(tops))
{
    const struct plane bottoms = PLANE(bottoms), lefts = PLANE(lefts), tops = PLANE(tops);
    int x = get_global_id(0), bands = tops.height;
    if (x >= tops.width)
        return;

    int column = x / TILE_SIDE;
    global const uint *beside = ROW(uint, lefts, max(column - 1, 0)) + lefts.width - bands;
    uint sum = 0;
#pragma unroll 8
    for (int band = 0; band < bands; band++) {
        ROW(uint, tops, band)[x] = sum;
        sum += ROW(uint, bottoms, band)[x] + (column > 0) * beside[band];
    }
}
