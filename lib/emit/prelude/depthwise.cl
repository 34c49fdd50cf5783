/* The contractions in which each column reads its own channel: a vector of columns at a time. */
#if CONTRACTION != CONTRACT_DENSE

#if SCHEDULE_GPU
typedef FACTORS(8) columns;
#define COLUMNS_AT(address)                                                   \
    (HAS_ALIGNED_INPUT ? (columns)(((global const FACTORS(4) *)(address))[0], \
                                   ((global const FACTORS(4) *)(address))[1]) \
                       : vload8(0, address))
#elif VECTOR_LANES
typedef factorv columns;
#define COLUMNS_AT(address) AS_VECTOR(global, factor, LANES, address)
#else
typedef factor columns;
#define COLUMNS_AT(address) (*(address))
#endif

/* The planes, from the tile's first column on. */
struct sources {
    global const factor *input, *weights, *padding;
};

INLINE columns take_tap(columns total, global const factor *samples, global const factor *weights)
{
    columns tap = COLUMNS_AT(samples);
#if CONTRACTION == CONTRACT_MAX
    return tap > total || tap != tap ? tap : total;
#elif CONTRACTION == CONTRACT_SUM
    return total + tap;
#elif VECTOR_LANES && FACTOR_IS_FLOAT
    return FMA(tap, COLUMNS_AT(weights), total);
#else
    return MULTIPLY_ADD(tap, COLUMNS_AT(weights), total);
#endif
}

INLINE global const factor *find_tap(struct contraction c, struct sources sources, int4 window,
                                     int x, int y, int z)
{
    bool is_inside = (uint)(window.x + x) < c.x.length & (uint)(window.y + y) < c.y.length &
                     (uint)(window.z + z) < c.z.length;
    return is_inside ? sources.input + (window.w + offset_of(c, x, y, z)) : sources.padding;
}

#define NO_TAPS      ((columns)(CONTRACTION == CONTRACT_MAX ? -INFINITY : 0))
#define ENDED(total) (CONTRACTION == CONTRACT_MAX ? (total) : UNSIGNED_ZERO(total))

INLINE columns contract(struct contraction c, struct sources sources, int4 window, int column)
{
    columns total = NO_TAPS;
    global const factor *weights = sources.weights + column;
    for (struct link tap = {0, 0, 0, 0}; tap.z < c.z.taps * c.z.dilation; tap = next_tap(c, tap)) {
        total =
            take_tap(total, find_tap(c, sources, window, tap.x, tap.y, tap.z) + column, weights);
        weights += c.group_columns;
    }
    return ENDED(total);
}

#define CONTRACT(input, weights, padding)                                                     \
    BEGIN_PATCH();                                                                            \
    const struct sources sources = {ROW(factor, input, 0) + x0, ROW(factor, weights, 0) + x0, \
                                    ROW(factor, padding, 0)};                                 \
    int4 pixel = pixel_of_row(contraction, y0)

#define NEXT_WINDOW()                                  \
    const int4 window = window_of(contraction, pixel); \
    pixel = next_pixel(contraction, pixel)

#if SCHEDULE_GPU

#define CONTRACT_ROW(j)          \
    NEXT_WINDOW();               \
    union {                      \
        columns all;             \
        factor each[TILE_WIDTH]; \
    } totals = {NO_TAPS};        \
    if (y < height)              \
    totals.all = contract(contraction, sources, window, 0)
#define CONTRACTED(i) totals.each[i]

#elif defined(TAPS_ACROSS) /* a small window of two axes, whose taps are found once for a row */

#define TAPS (TAPS_ACROSS * TAPS_DOWN)

INLINE void find_taps(global const factor **taps, struct contraction c, struct sources sources,
                      int4 window)
{
    bool is_inside = window.x >= 0 && window.x + (TAPS_ACROSS - 1) * c.x.dilation < c.x.length &&
                     window.y >= 0 && window.y + (TAPS_DOWN - 1) * c.y.dilation < c.y.length &&
                     (uint)window.z < c.z.length;
    if (is_inside) {
        UNROLLED_FOR(int t = 0; t < TAPS; t++)
            taps[t] =
                sources.input + window.w +
                offset_of(c, t % TAPS_ACROSS * c.x.dilation, t / TAPS_ACROSS * c.y.dilation, 0);
        return;
    }
    UNROLLED_FOR(int t = 0; t < TAPS; t++)
        taps[t] = find_tap(c, sources, window, t % TAPS_ACROSS * c.x.dilation,
                           t / TAPS_ACROSS * c.y.dilation, 0);
}

INLINE columns take_taps(global const factor **taps, global const factor *weights, long pitch,
                         long column)
{
    columns total = NO_TAPS;
    UNROLLED_FOR(int t = 0; t < TAPS; t++)
        total = take_tap(total, taps[t] + column, weights + t * pitch + column);
    return ENDED(total);
}

#define CONTRACT_ROW(j)              \
    NEXT_WINDOW();                   \
    global const factor *taps[TAPS]; \
    find_taps(taps, contraction, sources, window)
#define CONTRACTED(i) take_taps(taps, sources.weights, contraction.group_columns, i)

#else

#define CONTRACT_ROW(j) NEXT_WINDOW()
#define CONTRACTED(i)   contract(contraction, sources, window, i)

#endif
#endif
