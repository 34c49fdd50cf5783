/*
 * Borders, for generated kernels. A window's taps are first read as if the image had no edge, and
 * then those that fell outside are replaced. So every reader of a value can have its own border,
 * and a fused value is cut off at its own edge exactly as a stored one would be.
 */

#ifdef TILE_WIDTH
/*
 * Whether the tap `d` away from position `i` of a tile is outside. If the image ends flush with a
 * tile, only the few taps that cross the tile's side can be, and unrolling leaves only their tests.
 */
INLINE bool tap_is_outside(int start, int i, int d, int tile_size, int size, bool is_flush)
{
    if (d < 0)
        return is_flush ? i >= 0 && i + d < 0 && start == 0 : i + d < 0 && start + i + d < 0;
    return is_flush ? i < tile_size && i + d >= tile_size && start + tile_size == size
                    : i + d >= size - start;
}

#define COLUMN_IS_OUTSIDE(i, dx) tap_is_outside(x0, i, dx, TILE_WIDTH, width, is_flush)
#define ROW_IS_OUTSIDE(j, dy)    tap_is_outside(y0, j, dy, TILE_HEIGHT, height, is_flush)
#else
#if VECTOR_LANES
/* Whether each lane, from column x on, is outside. Counting lanes takes only bytes. */
#define LANES_BEFORE(column) U8(min(max(column, 0), LANES))
#define IS_OUTSIDE(x) \
    (to_u8(LANE_INDICES) < LANES_BEFORE(-(x)) || to_u8(LANE_INDICES) >= LANES_BEFORE(width - (x)))
#else
#define IS_OUTSIDE(x) ((uint)(x) >= (uint)width)
#endif

#define COLUMN_IS_OUTSIDE(i, dx) IS_OUTSIDE(x0 + (i) + (dx))
#define ROW_IS_OUTSIDE(j, dy)    ((uint)(y0 + (j) + (dy)) >= (uint)height)
#endif

#define IF_COLUMN_OUTSIDE(i, dx, outside, inside) SELECT(COLUMN_IS_OUTSIDE(i, dx), outside, inside)

#define FILL_BORDER(taps, columns, rows, i, j, IF_OUTSIDE, fill)                 \
    UNROLLED_FOR(int t = 0; t < (columns) * (rows); t++) {                       \
        int dx = t % (columns) - (columns) / 2, dy = t / (columns) - (rows) / 2; \
        if (dx != 0)                                                             \
            taps[t] = IF_OUTSIDE(i, dx, fill, taps[t]);                          \
        if (dy != 0)                                                             \
            taps[t] = ROW_IS_OUTSIDE(j, dy) ? (fill) : taps[t];                  \
    }

/*
 * A tap takes another's value if what is `d` from `place` is outside. In columns LLVM would turn a
 * choice between two taps into an index, which is slow, and which Intel's compiler gets wrong.
 */
#ifdef COLUMNS
#define REPLACE(tap, other, IF_OUTSIDE, place, d) \
    if (IF_OUTSIDE(place, d, true, false))        \
    tap = other
#else
#define REPLACE(tap, other, IF_OUTSIDE, place, d) tap = IF_OUTSIDE(place, d, other, tap)
#endif

/*
 * Along one line of taps, of which TAP(d) is `d` from the centre. Reflecting about the edge, `e`
 * from the centre, gives a tap that is nearer and so done, or else the one opposite. That is done
 * too, unless the image is a single pixel.
 */
#define MIRROR_LINE(taps, centre, spacing, radius, IF_OUTSIDE, place)                            \
    UNROLLED_FOR(int d = 1; d <= (radius); d++) {                                                \
        UNROLLED_FOR(int k = 2 * d - 3; k >= 0; k--) {                                           \
            int side = k % 2 ? 1 : -1, e = k / 2 + 1, t = (centre) + side * d * (spacing);       \
            REPLACE(taps[t], taps[(centre) + side * (2 * e - d) * (spacing)], IF_OUTSIDE, place, \
                    side *(e + 1));                                                              \
        }                                                                                        \
        int before = (centre)-d * (spacing), after = (centre) + d * (spacing);                   \
        REPLACE(taps[after], taps[centre], IF_OUTSIDE, place, 1);                                \
        REPLACE(taps[before], taps[after], IF_OUTSIDE, place, -1);                               \
        REPLACE(taps[after], taps[before], IF_OUTSIDE, place, 1);                                \
    }

#define IF_ROW_OUTSIDE(j, dy, outside, inside) (ROW_IS_OUTSIDE(j, dy) ? (outside) : (inside))

#define MIRROR_BORDER(taps, columns, rows, i, j, IF_OUTSIDE)                                  \
    UNROLLED_FOR(int r = 0; r < (rows); r++) {                                                \
        MIRROR_LINE(taps, r *(columns) + (columns) / 2, 1, (columns) / 2, IF_OUTSIDE, i)      \
    }                                                                                         \
    UNROLLED_FOR(int c = 0; c < (columns); c++) {                                             \
        MIRROR_LINE(taps, (rows) / 2 * (columns) + c, columns, (rows) / 2, IF_ROW_OUTSIDE, j) \
    }

#define CLAMPED(plane, y) clamp(y, 0, (plane).height - 1)

/* Line buffers are rings of rows; `age` counts back from the row that this turn computes. */
#define LINE_OF(lines, age) lines[(turn - (age)) % (sizeof lines / sizeof lines[0])]
