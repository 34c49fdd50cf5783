/*
 * Hysteresis for many slow threads, last steps: a lock-free union-find of the pending runs, so that
 * no chain of them takes long, however it winds. Timing shapes the trees, but not the sets.
 */
#include "feature/pending_runs.cl"

/* A shuffle of the nodes, with EDGE_NODE last. Linking in this order keeps the trees shallow. */
INLINE uint rank_of(uint node)
{
    uint mixed = ~node * 0x9e3779b1u;
    return ~((mixed ^ mixed >> 15) * 0x9e3779b1u);
}

/* Climbs from whichever node ranks lower, until that is a root and can be hung below the other. */
INLINE void unite(volatile global uint *links, uint a, uint b)
{
    while (a != ROOT && a != b) {
        uint lower = rank_of(a) < rank_of(b) ? a : b;
        b = lower == a ? b : a;
        a = atomic_cmpxchg(links + lower, ROOT, b);
    }
}

/* Halves the path as it goes. Links change meanwhile, so even a read is atomic. */
INLINE uint find_root(volatile global uint *links, uint node)
{
    uint child = EDGE_NODE;
    while (node != EDGE_NODE) {
        uint parent = atomic_or(links + node, 0);
        if (parent == ROOT)
            break;
        if (child != EDGE_NODE)
            atomic_xchg(links + child, parent);
        child = node;
        node = parent;
    }
    return node;
}

INLINE uint run_from(struct plane peaks, int2 start)
{
    return FILLED_RIGHT(1u << start.x % 32, ROW(uint, peaks, start.y)[start.x / 32]);
}

INLINE uint node_of_pixel(struct plane peaks, int x, int y)
{
    uint gaps_before = ~ROW(uint, peaks, y)[x / 32] & ((1u << x % 32) - 1);
    return node_of_run(peaks, (int2)(x / 32 * 32 + 32 - clz(gaps_before), y));
}

INLINE ulong word_at(struct plane bits, int x, int y)
{
    return has_word(bits, x, y) ? ROW(uint, bits, y)[x] : 0;
}

/* Word `x` with one more pixel at each end: 34 bits. */
INLINE ulong span_at(struct plane bits, int x, int y)
{
    return word_at(bits, x - 1, y) >> 31 | word_at(bits, x, y) << 1 |
           (word_at(bits, x + 1, y) & 1) << 33;
}

/* A peak beside a pending run is an edge or pending too. Earlier runs do their own joining. */
INLINE void join_run(struct plane peaks, struct plane edges, volatile global uint *links,
                     int2 start)
{
    /* What to join is a bit each: first the runs in the span below, and then these two. */
    const int rightwards = 34, an_edge = 35;

    int x = start.x / 32, y = start.y;
    ulong run = run_from(peaks, start), near = run | run << 1 | run << 2;
    ulong edges_below = span_at(edges, x, y + 1), edges_beside = span_at(edges, x, y);
    ulong below = near & span_at(peaks, x, y + 1) & ~edges_below;
    ulong joins = below & ~(below << 1);
    joins |= (near & span_at(peaks, x, y) & ~edges_beside) >> 33 << rightwards;
    joins |= near & (span_at(edges, x, y - 1) | edges_beside | edges_below) ? 1ul << an_edge : 0;

    while (joins) {
        int bit = 63 - clz(joins);
        joins ^= 1ul << bit;
        uint other = bit == an_edge      ? EDGE_NODE
                     : bit == rightwards ? node_of_run(peaks, (int2)(32 * x + 32, y))
                                         : node_of_pixel(peaks, 32 * x + bit - 1, y + 1);
        unite(links, node_of_run(peaks, start), other);
    }
}

kernel void hysteresis_join(PLANE_ARG(peaks), PLANE_ARG(edges), PLANE_ARG(lists), PLANE_ARG(links))
{
    global const ushort *list = tile_list(PLANE(lists));
    for (int i = 1 + GROUP_ITEM; i <= list[0]; i += GROUP_ITEMS)
        join_run(PLANE(peaks), PLANE(edges), ROW(uint, PLANE(links), 0), tile_pixel(list[i]));
}

kernel void hysteresis_resolve(PLANE_ARG(peaks), PLANE_ARG(edges), PLANE_ARG(lists),
                               PLANE_ARG(links))
{
    const struct plane peaks = PLANE(peaks), edges = PLANE(edges);
    global const ushort *list = tile_list(PLANE(lists));
    for (int i = 1 + GROUP_ITEM; i <= list[0]; i += GROUP_ITEMS) {
        int2 start = tile_pixel(list[i]);
        uint run = run_from(peaks, start);
        if (find_root(ROW(uint, PLANE(links), 0), node_of_run(peaks, start)) == EDGE_NODE)
            atomic_or(ROW(uint, edges, start.y) + start.x / 32, run);
    }
}
