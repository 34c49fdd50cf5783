/* A work-item's tile, which it crosses in steps of eight pixels. */
#define GPU_TILE_SIDE 16

struct tile {
    int column, band;
    int left, top, bottom, steps;
};

INLINE struct tile find_tile(struct plane pixels, int height)
{
    struct tile tile = {get_global_id(0), get_global_id(1)};
    tile.left = tile.column * GPU_TILE_SIDE;
    tile.top = tile.band * height;
    tile.bottom = min(tile.top + height, pixels.height);
    tile.steps = SCHEDULE_GPU ? GPU_TILE_SIDE / 8 : (pixels.width + 7) / 8;
    return tile;
}

/* It may read past the row's end: such pixels only reach sums that nothing uses. */
INLINE uint8 load_step(struct plane pixels, struct tile tile, int step, int y)
{
    global const uchar *p = ROW(uchar, pixels, y) + tile.left + 8 * step;
#if NATIVE_CPU
    typedef uchar8 unaligned __attribute__((aligned(1)));
    return __builtin_convertvector(*(global const unaligned *)p, uint8);
#else
    return convert_uint8(vload8(0, p));
#endif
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
