/* A work-item's tile, which it crosses in steps of eight pixels. */
#include "statistics/integral_sizes.h"

#define TILE_STEPS (TILE_SIDE / 8)

struct tile {
    int column, band;
    int left, top, bottom;
};

INLINE struct tile find_tile(struct plane pixels)
{
    struct tile tile = {get_global_id(0), get_global_id(1)};
    tile.left = tile.column * TILE_SIDE;
    tile.top = tile.band * TILE_SIDE;
    tile.bottom = min(tile.top + TILE_SIDE, pixels.height);
    return tile;
}

/* It may read past the row's end: such pixels only reach sums that nothing uses. */
INLINE uint8 load_step(struct plane pixels, struct tile tile, int step, int y)
{
    return convert_uint8(vload8(step, ROW(uchar, pixels, y) + tile.left));
}

/* The tile's part of its band's row in a scratch plane. */
INLINE global uint8 *tile_steps(struct plane plane, struct tile tile)
{
    return (global uint8 *)(ROW(uint, plane, tile.band) + tile.left);
}

/* Each element becomes the sum of itself, those before it and `carry`, which moves on. */
INLINE uint8 running_sum(uint8 v, uint8 *carry)
{
    v += (uint8)(0, v.s0, 0, v.s2, 0, v.s4, 0, v.s6);
    v += (uint8)(0, 0, v.s11, 0, 0, v.s55);
    v += (uint8)((uint4)0, v.s3333);
    uint8 sums = v + *carry;
    *carry += v.s77777777;
    return sums;
}
