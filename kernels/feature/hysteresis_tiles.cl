/*
 * Hysteresis for many slow threads, first step: a work-group floods a tile in local memory, from
 * its strong pixels and then from its rim. What only the second flood reaches is pending.
 */
#include "feature/pending_runs.cl"

/* A work-item takes a cell, a column of words, at a time. */
#define CELL_ROWS  8
#define CELLS      (TILE_WORDS * TILE_ROWS / CELL_ROWS)
#define CELL_GUARD (TILE_WORDS + 1)

/* Cells are in raster order, between guards that stay 0. */
struct cells {
    uint words[CELL_ROWS][CELL_GUARD + CELLS + CELL_GUARD];
};

#define WORD(cells, cell, row) (cells)->words[row][CELL_GUARD + (cell)]

/* A round reads one of each pair and writes the other, so it takes a single barrier. */
struct flooding {
    struct cells passable, reached[2];
    int last_growth[2]; /* a round */
    int pending_count;
};

INLINE int place_in_tile(int cell, int row)
{
    return ((cell / TILE_WORDS * CELL_ROWS + row) * TILE_WORDS + cell % TILE_WORDS) * 32;
}

/* A row of a cell, joined with those above and below it. */
INLINE uint three_rows(local const struct cells *cells, int cell, int row)
{
    uint above =
        row > 0 ? WORD(cells, cell, row - 1) : WORD(cells, cell - TILE_WORDS, CELL_ROWS - 1);
    uint below =
        row < CELL_ROWS - 1 ? WORD(cells, cell, row + 1) : WORD(cells, cell + TILE_WORDS, 0);
    return above | WORD(cells, cell, row) | below;
}

/* The pixels in a row of a cell that are reached, or touch one that is. */
INLINE uint touched(local const struct cells *reached, int cell, int row)
{
    uint x = cell % (uint)TILE_WORDS;
    uint left = three_rows(reached, cell - 1, row), right = three_rows(reached, cell + 1, row);
    uint middle = three_rows(reached, cell, row);
    return WIDENED(x > 0 ? left : 0, middle, x < TILE_WORDS - 1 ? right : 0);
}

/* Takes in what touches a cell, and carries that down it and up. Returns whether there was any. */
INLINE bool grow_cell(local struct cells *to, local const struct cells *from,
                      local const struct cells *passable, int cell)
{
    uint words[CELL_ROWS], open[CELL_ROWS], gains = 0;
    UNROLLED_FOR(int row = 0; row < CELL_ROWS; row++) {
        open[row] = WORD(passable, cell, row);
        words[row] = open[row] & touched(from, cell, row);
        gains |= words[row] ^ WORD(from, cell, row);
    }
    if (gains) {
        UNROLLED_FOR(int row = 1; row < CELL_ROWS; row++) {
            uint seeds = words[row] | (WIDENED(0u, words[row - 1], 0u) & open[row]);
            words[row] = FILLED_RIGHT(seeds, open[row]);
        }
        UNROLLED_FOR(int row = CELL_ROWS - 1; row >= 0; row--) {
            uint below = row + 1 < CELL_ROWS ? words[row + 1] : 0;
            words[row] = filled(words[row] | (WIDENED(0u, below, 0u) & open[row]), open[row]);
        }
    }
    UNROLLED_FOR(int row = 0; row < CELL_ROWS; row++)
        WORD(to, cell, row) = words[row];
    return gains != 0;
}

/* Grows reached[round % 2] until both copies agree. Returns the next round. */
INLINE int flood_tile(local struct flooding *tile, int round)
{
    GROUP_BARRIER();
    do {
        round++;
        for (int cell = GROUP_ITEM; cell < CELLS; cell += GROUP_ITEMS) {
            if (grow_cell(&tile->reached[round & 1], &tile->reached[~round & 1], &tile->passable,
                          cell))
                atomic_max(&tile->last_growth[round & 1], round);
        }
        GROUP_BARRIER();
    } while (tile->last_growth[round & 1] == round);
    return round;
}

INLINE void clear_tile(local struct flooding *tile)
{
    for (int i = GROUP_ITEM; i < 2 * CELL_GUARD; i += GROUP_ITEMS) {
        int guard = i < CELL_GUARD ? i - CELL_GUARD : i - CELL_GUARD + CELLS;
        UNROLLED_FOR(int row = 0; row < CELL_ROWS; row++)
            WORD(&tile->reached[0], guard, row) = WORD(&tile->reached[1], guard, row) = 0;
    }
    if (GROUP_ITEM == 0)
        tile->last_growth[0] = tile->last_growth[1] = tile->pending_count = 0;
}

INLINE void load_cell(local struct flooding *tile, int cell, struct plane peaks, struct plane edges,
                      struct area region)
{
    int2 pixel = tile_pixel(place_in_tile(cell, 0));
    int x = min(pixel.x / 32, words_across(peaks) - 1);
    UNROLLED_FOR(int row = 0; row < CELL_ROWS; row++) {
        uint inside = pixels_inside(region, pixel.x / 32, pixel.y + row);
        int y = pixel.y + row;
        uint word = inside ? ROW(uint, peaks, y)[x] & inside : 0;
        WORD(&tile->passable, cell, row) = word;
        WORD(&tile->reached[0], cell, row) = inside ? ROW(uint, edges, y)[x] & word : 0;
    }
}

INLINE uint rim_pixels(int cell, int row)
{
    int x = cell % TILE_WORDS, y = cell / TILE_WORDS * CELL_ROWS + row;
    if (y == 0 || y == TILE_ROWS - 1)
        return UINT_MAX;
    return (x == 0 ? 1 : 0) | (x == TILE_WORDS - 1 ? 1u << 31 : 0);
}

/* Stores a cell's peaks and edges, and sets up the flood of its other peaks from the rim. */
INLINE void store_cell(local struct flooding *tile, int cell, local struct cells *reached,
                       struct plane peaks, struct plane edges)
{
    int2 pixel = tile_pixel(place_in_tile(cell, 0));
    UNROLLED_FOR(int row = 0; row < CELL_ROWS; row++) {
        if (has_word(peaks, pixel.x / 32, pixel.y + row)) {
            ROW(uint, peaks, pixel.y + row)[pixel.x / 32] = WORD(&tile->passable, cell, row);
            ROW(uint, edges, pixel.y + row)[pixel.x / 32] = WORD(reached, cell, row);
        }
        WORD(&tile->passable, cell, row) &= ~WORD(reached, cell, row);
        WORD(reached, cell, row) = WORD(&tile->passable, cell, row) & rim_pixels(cell, row);
    }
}

INLINE void list_cell(local struct flooding *tile, int cell, struct plane peaks,
                      global ushort *list, global uint *links)
{
    UNROLLED_FOR(int row = 0; row < CELL_ROWS; row++) {
        uint pending = WORD(&tile->reached[0], cell, row);
        for (uint starts = pending & ~(pending << 1); starts; starts &= starts - 1) {
            int place = place_in_tile(cell, row) + 31 - clz(starts & -starts);
            list[1 + atomic_inc(&tile->pending_count)] = place;
            links[node_of_run(peaks, tile_pixel(place))] = ROOT;
        }
    }
}

kernel void hysteresis_flood_tiles(PLANE_ARG(peaks), PLANE_ARG(edges), PLANE_ARG(lists),
                                   PLANE_ARG(links), int left, int top, int right, int bottom)
{
    const struct plane peaks = PLANE(peaks), edges = PLANE(edges);
    global ushort *list = tile_list(PLANE(lists));
    local struct flooding tile;

    clear_tile(&tile);
    for (int cell = GROUP_ITEM; cell < CELLS; cell += GROUP_ITEMS)
        load_cell(&tile, cell, peaks, edges, (struct area){left, top, right, bottom});
    int round = flood_tile(&tile, 0);
    for (int cell = GROUP_ITEM; cell < CELLS; cell += GROUP_ITEMS)
        store_cell(&tile, cell, &tile.reached[round & 1], peaks, edges);
    flood_tile(&tile, round);
    for (int cell = GROUP_ITEM; cell < CELLS; cell += GROUP_ITEMS)
        list_cell(&tile, cell, peaks, list, ROW(uint, PLANE(links), 0));
    GROUP_BARRIER();
    if (GROUP_ITEM == 0)
        list[0] = tile.pending_count;
}
