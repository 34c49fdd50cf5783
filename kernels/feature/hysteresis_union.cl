/*
 * Hysteresis for many slow threads: a lock-free union-find of the weak pixels. A pixel's node is
 * its raster index, and all strong pixels share one. A link is 0 in a root, and otherwise names a
 * higher node of the same set. Timing shapes the trees, but not the sets.
 */
#include "feature/edge_state.cl"

#define STRONG_NODE UINT_MAX

/* A work-item looks at a run of pixels, and a work-group at 8 x 16 runs or fewer. */
#define RUN          16
#define GROUP_PIXELS (8 * 16 * RUN)

/* Halves the path as it goes. A stale link still names a node of the set, so loads are plain. */
INLINE uint find_root(volatile global uint *links, uint node)
{
    uint child = STRONG_NODE;
    while (node != STRONG_NODE) {
        uint parent = links[node];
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

INLINE int take_bit(uint *bits)
{
    int index = 31 - clz(*bits);
    *bits ^= 1u << index;
    return index;
}

/* A bit for each weak pixel in the run that starts at (x, y). */
INLINE uint weak_pixels(struct plane states, int x, int y)
{
    if (x >= states.width || y >= states.height)
        return 0;
    uint4 words = ROW(uint4, states, y)[x / RUN] & (uint)IN_EACH_BYTE(EDGE_WEAK);
    uint4 nibbles = words * 0x01020408u >> 24;
    return (nibbles.x | nibbles.y << 4 | nibbles.z << 8 | nibbles.w << 12) &
           (0xffff >> max(x + RUN - states.width, 0));
}

/*
 * Weak pixels are few, and each waits long on memory. Listing a work-group's lets them wait side by
 * side, where they would otherwise hold up a warp each. Returns their number.
 */
INLINE int list_weak_pixels(struct plane states, local ushort *list, local int *length)
{
    if (GROUP_ITEM == 0)
        *length = 0;
    GROUP_BARRIER();
    uint weak = weak_pixels(states, get_global_id(0) * RUN, get_global_id(1));
    for (int end = weak ? atomic_add(length, (int)popcount(weak)) : 0; weak;)
        list[end++] = get_local_id(1) << 8 | (get_local_id(0) * RUN + take_bit(&weak));
    GROUP_BARRIER();
    return *length;
}

INLINE int2 listed_pixel(uint entry)
{
    return (int2)(get_group_id(0) * get_local_size(0) * RUN + (entry & 255),
                  get_group_id(1) * get_local_size(1) + (entry >> 8));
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
    local ushort list[GROUP_PIXELS];
    local int length;
    for (int i = GROUP_ITEM, n = list_weak_pixels(states, list, &length); i < n; i += GROUP_ITEMS) {
        int2 pixel = listed_pixel(list[i]);
        join_neighbours(states, ROW(uint, links, 0), pixel.x, pixel.y);
    }
}

kernel void hysteresis_resolve(PLANE_ARG(states), PLANE_ARG(links))
{
    const struct plane states = PLANE(states), links = PLANE(links);
    local ushort list[GROUP_PIXELS];
    local int length;
    for (int i = GROUP_ITEM, n = list_weak_pixels(states, list, &length); i < n; i += GROUP_ITEMS) {
        int2 pixel = listed_pixel(list[i]);
        if (find_root(ROW(uint, links, 0), (uint)pixel.y * states.width + pixel.x) == STRONG_NODE)
            ROW(uchar, states, pixel.y)[pixel.x] = EDGE_STRONG;
    }
}
