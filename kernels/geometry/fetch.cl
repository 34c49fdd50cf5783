/*
 * Fetching pixels from byte offsets that may be anything, but often follow a gentle line.
 *
 * Vectors go by runs of eight lanes. If each lane of a run lies in the 16 bytes that begin at the
 * run's first lane, or in the 16 that end at its last, byte shuffles pick the pixels out of those
 * two windows. That covers a line that crosses from one row into the next, and one that shrinks a
 * row up to fourfold. Otherwise each lane is loaded by itself.
 */

/* Two by two pixels. The left one of each pair is its low byte. */
struct square {
    u16v upper, lower;
};

/* What offsets count from. `stride` is 0 if they all stay in one row. */
struct row_pair {
    global const uchar *upper, *lower;
    int stride;
};

#if VECTOR_LANES

#define RUN_LANES 8
#define LAST_PAIR 14 /* where the last two bytes of a window begin */

/* Lanes are read back from memory far faster than they are taken out of a register. */
typedef volatile union {
    s32v all;
    int each[LANES];
} lane_offsets;

/* A slanted line defeats the processor's own prefetching. The next ones usually lie below it. */
INLINE void prefetch_below(struct row_pair rows, int offset)
{
    prefetch_bytes(rows.lower, 2L * rows.stride + offset, 1);
}

INLINE struct square load_each(struct row_pair rows, lane_offsets *offsets)
{
    typedef u16 unaligned __attribute__((aligned(1)));
    struct square square;
    UNROLLED_FOR(int i = 0; i < LANES; i++) {
        int offset = offsets->each[i];
        if (i % 4 == 0)
            prefetch_below(rows, offset);
        square.upper[i] = *(global const unaligned *)(rows.upper + offset);
        square.lower[i] = *(global const unaligned *)(rows.lower + offset);
    }
    return square;
}

/* Each half of `indices` picks bytes from the window at its own offset. */
INLINE ushort16 pick_from_two(global const uchar *base, const int offsets[2], ushort16 indices)
{
    typedef uchar16 unaligned __attribute__((aligned(1)));
    uchar16 low = *(global const unaligned *)(base + offsets[0]);
    uchar16 high = *(global const unaligned *)(base + offsets[1]);
#ifdef __AVX2__
    typedef char bytes __attribute__((vector_size(32)));
    ushort16 both = (ushort16)(as_ushort8(low), as_ushort8(high));
    return as_ushort16(__builtin_ia32_pshufb256((bytes)both, (bytes)indices));
#else
    return (ushort16)(as_ushort8(__builtin_shufflevector(low, as_uchar16(indices.lo))),
                      as_ushort8(__builtin_shufflevector(high, as_uchar16(indices.hi))));
#endif
}

/* A window for each run, and the place of each lane in its run's. */
struct windows {
    int anchors[4];
    int back; /* how far a window begins before its anchor */
    u16v places;
};

INLINE struct windows windows_at(s32v offset, lane_offsets *offsets, int lane, int back)
{
    s32v anchor;
    anchor.lo.lo = offsets->each[lane];
    anchor.lo.hi = offsets->each[lane + RUN_LANES];
    anchor.hi.lo = offsets->each[lane + 2 * RUN_LANES];
    anchor.hi.hi = offsets->each[lane + 3 * RUN_LANES];
    struct windows windows = {{0}, back, wrap_u16(sat_s16(offset - anchor)) + U16(back)};
    UNROLLED_FOR(int run = 0; run < 4; run++)
        windows.anchors[run] = offsets->each[lane + run * RUN_LANES];
    return windows;
}

INLINE bool are_in_windows(u16v places)
{
    ushort16 excess = sub_sat(max(places.lo, places.hi), (ushort16)LAST_PAIR);
    return !any_byte(__builtin_astype(excess, u8v));
}

INLINE struct square pick_from(struct row_pair rows, struct windows windows, u16v places)
{
    u16v indices = places * U16(0x0101) + U16(0x0100);
    struct square square;
    square.upper.lo = pick_from_two(rows.upper - windows.back, windows.anchors, indices.lo);
    square.upper.hi = pick_from_two(rows.upper - windows.back, windows.anchors + 2, indices.hi);
    square.lower.lo = pick_from_two(rows.lower - windows.back, windows.anchors, indices.lo);
    square.lower.hi = pick_from_two(rows.lower - windows.back, windows.anchors + 2, indices.hi);
    return square;
}

INLINE struct square gather_square(struct row_pair rows, s32v offset, int is_level)
{
    lane_offsets offsets;
    offsets.all = offset;
    bool is_steep =
        abs(offsets.each[RUN_LANES - 1] - offsets.each[0]) > rows.stride + 2u * LAST_PAIR;
    if (!is_steep) {
        struct windows first = windows_at(offset, &offsets, 0, 0);
        if (is_level && are_in_windows(first.places))
            return pick_from(rows, first, first.places);

        struct windows last = windows_at(offset, &offsets, RUN_LANES - 1, LAST_PAIR);
        u16v places = MIN(first.places, last.places);
        if (are_in_windows(places)) {
            prefetch_below(rows, first.anchors[0]);
            prefetch_below(rows, first.anchors[2]);
            struct square early = pick_from(rows, first, places),
                          late = pick_from(rows, last, places);
            struct square square = {SELECT(places == first.places, early.upper, late.upper),
                                    SELECT(places == first.places, early.lower, late.lower)};
            return square;
        }
    }
    return load_each(rows, &offsets);
}

#else

INLINE struct square gather_square(struct row_pair rows, s32v offset, int is_level)
{
    struct square square = {gather_u16(rows.upper, offset), gather_u16(rows.lower, offset)};
    return square;
}

#endif

/* Pixels x and x + 1 of one row. */
INLINE u16v gather_along(struct plane plane, s32v x, int y)
{
    struct row_pair rows = {ROW(uchar, plane, y), ROW(uchar, plane, y), 0};
    return gather_square(rows, x, true).upper;
}
