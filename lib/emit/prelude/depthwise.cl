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

INLINE columns take_tap(columns total, global const factor *input, global const factor *weights)
{
    columns tap = COLUMNS_AT(input);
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

/* `input` and `weights` begin at the first column. */
INLINE columns contract(struct contraction c, int4 window, global const factor *input,
                        global const factor *weights)
{
    columns total = CONTRACTION != CONTRACT_MAX ? 0 : FACTOR_IS_FLOAT ? -INFINITY : INT_MIN;
    for (int k = 0; k < c.z.taps; k++) {
        for (int j = 0; j < c.y.taps; j++) {
            int y = j * c.y.dilation, z = k * c.z.dilation;
            if ((uint)(window.y + y) >= c.y.length || (uint)(window.z + z) >= c.z.length)
                continue;
            UNROLLED_FOR(int i = 0; i < ROW_TAPS; i++) {
                int x = i * c.x.dilation, tap = (k * c.y.taps + j) * ROW_TAPS + i;
                if ((uint)(window.x + x) < c.x.length)
                    total = take_tap(total, input + (window.w + offset_of(c, x, y, z)),
                                     weights + tap * c.group_columns);
            }
        }
    }
    return CONTRACTION == CONTRACT_MAX ? total : UNSIGNED_ZERO(total);
}

#define CONTRACT(input_plane, weight_plane, zeros)                    \
    BEGIN_PATCH();                                                    \
    global const factor *input = ROW(factor, input_plane, 0) + x0;    \
    global const factor *weights = ROW(factor, weight_plane, 0) + x0; \
    int4 pixel = pixel_of_row(contraction, y0)

#if SCHEDULE_GPU
#define CONTRACT_ROW(j)                                                                    \
    union {                                                                                \
        columns all;                                                                       \
        factor each[TILE_WIDTH];                                                           \
    } totals = {0};                                                                        \
    if (y < height)                                                                        \
        totals.all = contract(contraction, window_of(contraction, pixel), input, weights); \
    pixel = next_pixel(contraction, pixel)
#define CONTRACTED(i) totals.each[i]
#else
#define CONTRACT_ROW(j)                                \
    const int4 window = window_of(contraction, pixel); \
    pixel = next_pixel(contraction, pixel)
#define CONTRACTED(i) contract(contraction, window, input + (i), weights + (i))
#endif

#endif
