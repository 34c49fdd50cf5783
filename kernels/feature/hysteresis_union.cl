/*
 * Hysteresis for many slow threads: a lock-free union-find of the weak pixels. A pixel's node is
 * its raster index, and all strong pixels share one. A link is 0 in a root, and otherwise names a
 * higher node of the same set. Timing shapes the trees, but not the sets.
 */
#include "feature/edge_state.cl"

#define STRONG_NODE UINT_MAX

/* Halves the path as it goes. */
INLINE uint find_root(volatile global uint *links, uint node)
{
    uint child = STRONG_NODE;
    while (node != STRONG_NODE) {
        uint parent = atomic_or(links + node, 0); /* OpenCL 1.2 has no atomic load */
        if (parent == 0)
            break;
        if (child != STRONG_NODE)
            atomic_max(links + child, parent);
        child = node;
        node = parent;
    }
    return node;
}

INLINE void unite(volatile global uint *links, uint a, uint b)
{
    for (;;) {
        a = find_root(links, a);
        b = find_root(links, b);
        if (a == b)
            return;
        uint lower = min(a, b), higher = max(a, b);
        /* If another thread linked it first, go on from where that link leads. */
        a = atomic_cmpxchg(links + lower, 0, higher);
        if (a == 0)
            return;
        b = higher;
    }
}

/* A work-item has four pixels of a row. This gives a bit for each that is weak. */
INLINE uint weak_pixels(struct plane states, int x, int y)
{
    if (x >= states.width || y >= states.height)
        return 0;
    uchar4 weak = ROW(uchar4, states, y)[x / 4] & (uchar)EDGE_WEAK;
    return (weak.x | weak.y << 1 | weak.z << 2 | weak.w << 3) &
           (15 >> max(x + 4 - states.width, 0));
}

INLINE int take_bit(uint *bits)
{
    int index = 31 - clz(*bits);
    *bits ^= 1u << index;
    return index;
}

/* Weak neighbours that come earlier in raster order do their own joining. */
INLINE void join_neighbours(struct plane states, volatile global uint *links, int x, int y)
{
    uint later_weak = 0, around = 0;
    UNROLLED_FOR(int k = 0; k < 9; k++) {
        uint column = x + k % 3 - 1, row = y + k / 3 - 1;
        bool is_inside = column < (uint)states.width && row < (uint)states.height;
        uint state = is_inside ? ROW(uchar, states, row)[column] : EDGE_NONE;
        around |= state;
        later_weak |= k > 4 ? (state & EDGE_WEAK) << k : 0;
    }

    uint node = (uint)y * states.width + x;
    if (around & EDGE_STRONG)
        unite(links, node, STRONG_NODE);
    while (later_weak) {
        int k = take_bit(&later_weak);
        unite(links, node, node + (k / 3 - 1) * states.width + k % 3 - 1);
    }
}

kernel void hysteresis_join(PLANE_ARG(states), PLANE_ARG(links))
{
    const struct plane states = PLANE(states), links = PLANE(links);
    int first = get_global_id(0) * 4, y = get_global_id(1);
    for (uint weak = weak_pixels(states, first, y); weak;)
        join_neighbours(states, ROW(uint, links, 0), first + take_bit(&weak), y);
}

kernel void hysteresis_resolve(PLANE_ARG(states), PLANE_ARG(links))
{
    const struct plane states = PLANE(states), links = PLANE(links);
    int first = get_global_id(0) * 4, y = get_global_id(1);
    for (uint weak = weak_pixels(states, first, y); weak;) {
        int x = first + take_bit(&weak);
        if (find_root(ROW(uint, links, 0), (uint)y * states.width + x) == STRONG_NODE)
            ROW(uchar, states, y)[x] = EDGE_STRONG;
    }
}
