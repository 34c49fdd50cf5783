/*
 * On a GPU, the image is cut into tiles of CONSTANT_0 words by CONSTANT_1 rows, a work-group each.
 * A run is pending if only other tiles can tell whether it is an edge. Each tile lists its own in a
 * row of `lists`: their number, and then the place in the tile of each one's first pixel.
 *
 * Pending runs are the nodes of a union-find, numbered in raster order. All edges share one more. A
 * link is ROOT, or else names another node of the same set. No other run's link is ever touched.
 */
#include "feature/edge_bits.cl"

#define TILE_WORDS CONSTANT_0
#define TILE_ROWS  CONSTANT_1

#define ROOT      (UINT_MAX - 1)
#define EDGE_NODE UINT_MAX

INLINE global ushort *tile_list(struct plane lists)
{
    return ROW(ushort, lists, get_group_id(1) * get_num_groups(0) + get_group_id(0));
}

/* The pixel at a place in the work-group's tile, which counts pixels in raster order. */
INLINE int2 tile_pixel(uint place)
{
    return (int2)(get_group_id(0) * TILE_WORDS * 32 + place % (TILE_WORDS * 32),
                  get_group_id(1) * TILE_ROWS + place / (TILE_WORDS * 32));
}

/* Runs in a word start at least two pixels apart. */
INLINE uint node_of_run(struct plane peaks, int2 start)
{
    return (uint)start.y * words_across(peaks) * 16 + start.x / 2;
}

INLINE bool has_word(struct plane bits, int x, int y)
{
    return (uint)x < (uint)words_across(bits) && (uint)y < (uint)bits.height;
}
