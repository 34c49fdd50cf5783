/*
 * A dense contraction under the CPU schedule. A block of sums stays in registers while a stretch of
 * the chain runs over it. All blocks of a patch take that stretch in turn, so its weights are
 * fetched from memory once.
 */
#if CONTRACTION == CONTRACT_DENSE && !SCHEDULE_GPU

#if NATIVE_CPU && defined(__AVX512F__)
#define HELD_PANELS 4
#else
#define HELD_PANELS 1
#endif

typedef FACTORS(16) panel_row;

/* The windows of a patch's rows. There is room for a load of eight from the last block on. */
struct windows {
    int x[PATCH_ROWS + 8], y[PATCH_ROWS + 8], z[PATCH_ROWS + 8], offset[PATCH_ROWS + 8];
};

#if NATIVE_CPU
#define EIGHT_FROM(list, row)         AS_VECTOR(local, int, 8, (list) + (row))
#define SET_EIGHT(list, row, numbers) (EIGHT_FROM(list, row) = (numbers))
#else
#define EIGHT_FROM(list, row)         vload8(0, (list) + (row))
#define SET_EIGHT(list, row, numbers) vstore8(numbers, 0, (list) + (row))
#endif

struct stretch {
    global const factor *input, *zeros;
    global const panel_row *weights;
    int panel_stride;
    struct link first;
    int length;
    bool is_first;
};

/* Those beyond the patch's rows lie outside the input. */
INLINE void list_windows(local struct windows *windows, struct contraction c, struct patch patch)
{
    int4 pixel = pixel_of_row(c, patch.top);
    int row = 0;
    while (row < patch.bottom - patch.top) {
        int4 first = window_of(c, pixel);
        int count = min(c.x.results - pixel.x, patch.bottom - patch.top - row);
        for (int i = 0; i < count; i += 8) {
            int8 x = (i + (int8)(0, 1, 2, 3, 4, 5, 6, 7)) * c.x.step;
            SET_EIGHT(windows->x, row + i, first.x + x);
            SET_EIGHT(windows->y, row + i, (int8)first.y);
            SET_EIGHT(windows->z, row + i, (int8)first.z);
            SET_EIGHT(windows->offset, row + i, as_int8(first.w + as_uint8(x) * c.x.stride));
        }
        row += count;
        pixel.x += count - 1;
        pixel = next_pixel(c, pixel);
    }
    SET_EIGHT(windows->x, row, (int8)0);
    SET_EIGHT(windows->y, row, (int8)0);
    SET_EIGHT(windows->z, row, (int8)c.z.length);
    SET_EIGHT(windows->offset, row, (int8)0);
}

/* Where each row of a block finds the channels of a tap, from the link's on. */
INLINE void find_runs(global const factor **runs, struct contraction c, struct stretch stretch,
                      local const struct windows *windows, int row, struct link link)
{
    int8 is_inside = as_uint8(EIGHT_FROM(windows->x, row) + link.x) < (uint)c.x.length &
                     as_uint8(EIGHT_FROM(windows->y, row) + link.y) < (uint)c.y.length &
                     as_uint8(EIGHT_FROM(windows->z, row) + link.z) < (uint)c.z.length;
    uint distance = offset_of(c, link.x, link.y, link.z) + link.channel;
    union {
        int8 all;
        int each[8];
    } offsets = {as_int8(as_uint8(EIGHT_FROM(windows->offset, row)) + distance) | ~is_inside};
    UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++)
        runs[i] = offsets.each[i] < 0 ? stretch.zeros : stretch.input + offsets.each[i];
}

/* Returns the link after the stretch. `pitch` is between rows of `sums`. */
INLINE struct link run_block(local panel_row *sums, int pitch, const int panels,
                             struct contraction c, struct stretch stretch,
                             local const struct windows *windows, int row)
{
    panel_row held[HELD_ROWS][HELD_PANELS];
    UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++) {
        UNROLLED_FOR(int p = 0; p < HELD_PANELS; p++)
            held[i][p] = p >= panels || stretch.is_first ? (panel_row)0 : sums[i * pitch + p];
    }

    /* Each of the first blocks asks for one panel of the next stretch. */
    long ahead = (long)min(row / HELD_ROWS, panels - 1) * stretch.panel_stride + stretch.length;
    global const panel_row *weights = stretch.weights;
    struct link link = stretch.first;
    for (int rest = stretch.length; rest > 0;) {
        global const factor *runs[HELD_ROWS];
        find_runs(runs, c, stretch, windows, row, link);
        int count = min(c.channels - link.channel, rest);
        _Pragma("nounroll") for (long k = 0; k < count; k++, weights++)
        {
            prefetch_bytes(weights, ahead * sizeof *weights, 1);
            UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++) {
                UNROLLED_FOR(int p = 0; p < HELD_PANELS; p++) {
                    if (p < panels)
                        held[i][p] =
                            MULTIPLY_ADD((panel_row)runs[i][k],
                                         weights[(long)p * stretch.panel_stride], held[i][p]);
                }
            }
        }
        rest -= count;
        link.channel += count;
        if (link.channel == c.channels) {
            link = next_tap(c, link);
            link.channel = 0;
        }
    }

    UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++) {
        UNROLLED_FOR(int p = 0; p < HELD_PANELS; p++) {
            if (p < panels)
                sums[i * pitch + p] = held[i][p];
        }
    }
    return link;
}

/*
 * A picture's few channels make short runs. But where no window of a block is cut off at the side,
 * a whole row of taps is one run.
 */
INLINE struct contraction with_long_runs(struct contraction c, local const struct windows *windows,
                                         int row)
{
    if (c.x.taps == 1 || c.x.dilation > 1 || c.x.stride != c.channels ||
        chain_length(c) > STRETCH_LINKS)
        return c;
    bool is_whole = true;
    UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++)
        is_whole &= windows->x[row + i] >= 0 & windows->x[row + i] + c.x.taps <= c.x.length;
    c.channels *= is_whole ? c.x.taps : 1;
    c.x.taps = is_whole ? 1 : c.x.taps;
    return c;
}

INLINE void run_panels(local panel_row *sums, int pitch, const int panels, struct contraction c,
                       struct stretch stretch, local const struct windows *windows, int rows)
{
    for (int done = 0; done < stretch.panel_stride; done += STRETCH_LINKS) {
        struct link next;
        stretch.length = min(stretch.panel_stride - done, STRETCH_LINKS);
        stretch.is_first = done == 0;
        for (int row = 0; row < rows; row += HELD_ROWS)
            next = run_block(sums + row * pitch, pitch, panels, with_long_runs(c, windows, row),
                             stretch, windows, row);
        stretch.first = next;
        stretch.weights += stretch.length;
    }
}

INLINE void contract(local panel_row *sums, int pitch, local struct windows *windows,
                     struct contraction c, struct patch patch, struct plane input,
                     struct plane weights, struct plane zeros)
{
    list_windows(windows, c, patch);
    struct stretch stretch = {ROW(factor, input, 0) + patch.group * c.channels,
                              ROW(factor, zeros, 0), .panel_stride = chain_length(c)};
    int rows = patch.bottom - patch.top;
    int panels = (patch.right - patch.left + PANEL_COLUMNS - 1) / PANEL_COLUMNS;
    for (int p = 0; p < panels; p += HELD_PANELS) {
        stretch.weights =
            ROW(panel_row, weights, 0) + (long)(patch.first_panel + p) * stretch.panel_stride;
        /* The count must be a constant, for the sums to be in registers. */
        UNROLLED_FOR(int count = 1; count <= HELD_PANELS; count++) {
            if (count == min(panels - p, HELD_PANELS))
                run_panels(sums + p, pitch, count, c, stretch, windows, rows);
        }
    }
}

#define CONTRACT(input, weights, zeros)               \
    local panel_row sums[PATCH_SUMS / PANEL_COLUMNS]; \
    local struct windows windows;                     \
    BEGIN_PATCH();                                    \
    contract(sums, tile_width / PANEL_COLUMNS, &windows, contraction, patch, input, weights, zeros)

#define CONTRACT_ROW(j) local const factor *row_sums = (local factor *)sums + (j)*tile_width

#if VECTOR_LANES
#define CONTRACTED(i) UNSIGNED_ZERO(AS_VECTOR(local, factor, LANES, row_sums + (i)))
#else
#define CONTRACTED(i) UNSIGNED_ZERO(row_sums[i])
#endif

#endif
