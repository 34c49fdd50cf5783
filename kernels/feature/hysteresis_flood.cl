/*
 * Hysteresis for a few fast cores. In each strip of rows, some sweeps find nearly all the edges,
 * and a flood the rest. Then one work-item carries on wherever an edge stopped at a seam.
 */
#include "feature/edge_bits.cl"

#define SWEEPS 4 /* down and up in turn, before the one that floods */

struct strip {
    struct plane peaks, edges;
    int top, bottom;
    global int2 *stack; /* room for an entry a pixel, and one more */
};

/* Follows every edge that leaves word (x, y). A word is stacked only when it gains a pixel. */
INLINE void flood(struct strip strip, int x, int y)
{
    int last_word = words_across(strip.peaks) - 1;
    strip.stack[0] = (int2)(x, y);
    for (long depth = 1; depth > 0;) {
        int2 from = strip.stack[--depth];
        uint word = ROW(uint, strip.edges, from.y)[from.x];
        int first = max(from.x - (int)(word & 1), 0);
        int last = min(from.x + (int)(word >> 31), last_word);
        for (x = first; x <= last; x++) {
            uint near = x < from.x ? 1u << 31 : x > from.x ? 1 : WIDENED(0u, word, 0u);
            /* Without branches, which no processor could predict. */
            UNROLLED_FOR(int dy = -1; dy <= 1; dy++) {
                y = min(max(from.y + dy, strip.top), strip.bottom - 1);
                uint peaks = ROW(uint, strip.peaks, y)[x];
                global uint *edges = ROW(uint, strip.edges, y) + x;
                uint seeds = near & peaks & ~*edges;
                *edges |= filled(seeds, peaks);
                strip.stack[depth] = (int2)(x, y);
                depth += seeds != 0;
            }
        }
    }
}

/* Rows are padded to whole vectors of eight words. */
INLINE int vectors_across(struct plane bits)
{
    return (words_across(bits) + 7) / 8;
}

INLINE void keep_region(struct strip strip, struct area region, int y)
{
    global uint *peaks = ROW(uint, strip.peaks, y), *edges = ROW(uint, strip.edges, y);
    for (int v = 0; v < vectors_across(strip.peaks); v++) {
        UNROLLED_FOR(int x = 0; x < 8; x++)
            peaks[8 * v + x] &= pixels_inside(region, 8 * v + x, y);
        ((global uint8 *)edges)[v] &= ((global uint8 *)peaks)[v];
    }
}

/* The peaks in vector `v` of row `y` that are edges, or touch one. */
INLINE uint8 grown(struct strip strip, int v, int y, uint8 before, uint8 near, uint8 after)
{
    uint8 left = (uint8)(before.s7, near.s012, near.s3456);
    uint8 right = (uint8)(near.s1234, near.s567, after.s0);
    uint8 peaks = ROW(uint8, strip.peaks, y)[v];
    uint8 seeds = WIDENED(left, near, right) & peaks;
    seeds |= seeds >> 1 & peaks;
    seeds |= seeds >> 2 & peaks >> 1 & peaks;
    return FILLED_RIGHT(seeds, peaks);
}

INLINE void flood_from_changes(struct strip strip, int v, int y, uint8 changes)
{
    ulong4 pairs = as_ulong4(changes);
    if (!(pairs.x | pairs.y | pairs.z | pairs.w))
        return;
    uint words[] = {changes.s0, changes.s1, changes.s2, changes.s3,
                    changes.s4, changes.s5, changes.s6, changes.s7};
    for (int x = 0; x < 8; x++) {
        if (words[x])
            flood(strip, 8 * v + x, y);
    }
}

/* Adds the peaks of a row that touch an edge and, if `is_last`, all that those lead to. */
INLINE void sweep_row(struct strip strip, int y, bool is_last)
{
    global uint8 *above = ROW(uint8, strip.edges, max(y - 1, strip.top));
    global uint8 *below = ROW(uint8, strip.edges, min(y + 1, strip.bottom - 1));
    global uint8 *row = ROW(uint8, strip.edges, y);
    uint8 before = 0, near = above[0] | row[0] | below[0];
    for (int v = 0, count = vectors_across(strip.edges); v < count; v++) {
        uint8 after = v + 1 < count ? above[v + 1] | row[v + 1] | below[v + 1] : (uint8)0;
        uint8 found = grown(strip, v, y, before, near, after) & ~row[v];
        row[v] |= found;
        if (is_last)
            flood_from_changes(strip, v, y, found);
        before = near;
        near = after;
    }
}

kernel void hysteresis_flood_strips(PLANE_ARG(peaks), PLANE_ARG(edges), PLANE_ARG(stacks),
                                    int strip_height, int left, int top, int right, int bottom)
{
    struct strip strip = {PLANE(peaks), PLANE(edges), get_global_id(0) * strip_height};
    strip.bottom = min(strip.top + strip_height, strip.peaks.height);
    strip.stack = ROW(int2, PLANE(stacks), strip.top);

    for (int y = strip.top; y < strip.bottom; y++)
        keep_region(strip, (struct area){left, top, right, bottom}, y);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < strip.bottom - strip.top; i++)
            sweep_row(strip, sweep % 2 ? strip.bottom - 1 - i : strip.top + i, false);
    }
    for (int y = strip.top; y < strip.bottom; y++)
        sweep_row(strip, y, true);
}

kernel void hysteresis_flood_seams(PLANE_ARG(peaks), PLANE_ARG(edges), PLANE_ARG(stacks),
                                   int strip_height)
{
    struct strip image = {PLANE(peaks), PLANE(edges), 0, PLANE(peaks).height,
                          ROW(int2, PLANE(stacks), 0)};
    for (int seam = strip_height; seam < image.bottom; seam += strip_height) {
        for (int y = seam - 1; y <= seam; y++)
            sweep_row(image, y, true);
    }
}
