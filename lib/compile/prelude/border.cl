/*
 * Borders, for generated kernels. A window's taps are first read as if the image had no edge, and
 * then those that fell outside are replaced. So every reader of a value can have its own border,
 * and a fused value is cut off at its own edge exactly as a stored one would be.
 */

#if VECTOR_LANES
/* Whether each lane, from column x on, is outside. Counting lanes takes only bytes. */
#define LANES_BEFORE(column) U8(min(max(column, 0), LANES))
#define IS_OUTSIDE(x, width) \
    (to_u8(LANE_INDICES) < LANES_BEFORE(-(x)) || to_u8(LANE_INDICES) >= LANES_BEFORE((width) - (x)))
#else
#define IS_OUTSIDE(x, width) ((uint)(x) >= (uint)(width))
#endif

#define FILL_BORDER(taps, columns, rows, x, y, fill)                             \
    UNROLLED_FOR(int t = 0; t < (columns) * (rows); t++) {                       \
        int dx = t % (columns) - (columns) / 2, dy = t / (columns) - (rows) / 2; \
        if (dx != 0)                                                             \
            taps[t] = SELECT(IS_OUTSIDE((x) + dx, width), fill, taps[t]);        \
        if (dy != 0)                                                             \
            taps[t] = (uint)((y) + dy) >= (uint)height ? (fill) : taps[t];       \
    }

/* The k-th of the offsets -1, 1, -2, 2, ...: outwards, so that the inner neighbour is done. */
#define OUTWARDS(k) ((k) % 2 ? (k) / 2 + 1 : -((k) / 2 + 1))
#define INWARDS(k)  ((k) % 2 ? -1 : 1)

#define REPLICATE_BORDER(taps, columns, rows, x, y)                                                \
    UNROLLED_FOR(int k = 0; k < (columns)-1; k++) {                                                \
        UNROLLED_FOR(int t = (columns) / 2 + OUTWARDS(k); t < (columns) * (rows); t += (columns))  \
            taps[t] = SELECT(IS_OUTSIDE((x) + OUTWARDS(k), width), taps[t + INWARDS(k)], taps[t]); \
    }                                                                                              \
    UNROLLED_FOR(int k = 0; k < (rows)-1; k++) {                                                   \
        UNROLLED_FOR(int c = 0; c < (columns); c++) {                                              \
            int t = ((rows) / 2 + OUTWARDS(k)) * (columns) + c;                                    \
            if ((uint)((y) + OUTWARDS(k)) >= (uint)height)                                         \
                taps[t] = taps[t + INWARDS(k) * (columns)];                                        \
        }                                                                                          \
    }

#define CLAMPED(plane, y) clamp(y, 0, (plane).height - 1)

/* Line buffers are rings of rows; `age` counts back from the row that this turn computes. */
#define LINE_OF(lines, age) lines[(turn - (age)) % (sizeof lines / sizeof lines[0])]
