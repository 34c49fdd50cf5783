/*
 * Hysteresis for a few fast cores. Each strip of rows is flooded alone; then one work-item carries
 * on wherever an edge stopped at a seam. A pixel is stacked at most once, as it turns strong.
 */
#include "feature/edge_state.cl"

/* Makes `start` strong, with every weak pixel joined to it in rows `top` up to `bottom`. */
INLINE void flood(struct plane states, int2 start, int top, int bottom, global int2 *stack)
{
    ROW(uchar, states, start.y)[start.x] = EDGE_STRONG;
    stack[0] = start;
    for (long depth = 1; depth > 0;) {
        int2 at = stack[--depth];
        /* Without branches, which no processor could predict. */
        UNROLLED_FOR(int k = 0; k < 9; k++) {
            int x = k % 3 == 0 ? max(at.x - 1, 0) : min(at.x + k % 3 - 1, states.width - 1);
            int y = k / 3 == 0 ? max(at.y - 1, top) : min(at.y + k / 3 - 1, bottom - 1);
            global uchar *state = ROW(uchar, states, y) + x;
            int is_weak = *state & EDGE_WEAK;
            *state += is_weak * (EDGE_STRONG - EDGE_WEAK);
            stack[depth] = (int2)(x, y);
            depth += is_weak;
        }
    }
}

/* `stacks` has an int2 for every pixel. Seeds are only turned strong here, by their own strip. */
kernel void hysteresis_flood_strips(PLANE_ARG(states), PLANE_ARG(stacks), int strip_height)
{
    const struct plane states = PLANE(states), stacks = PLANE(stacks);
    int top = get_global_id(0) * strip_height, bottom = min(top + strip_height, states.height);
    for (int y = top; y < bottom; y++) {
        global uchar *row = ROW(uchar, states, y);
        for (int first = 0; first < states.width; first += 8) {
            if (!(*(global ulong *)(row + first) & IN_EACH_BYTE(EDGE_SEED)))
                continue;
            for (int x = first; x < min(first + 8, states.width); x++) {
                if (row[x] == EDGE_SEED)
                    flood(states, (int2)(x, y), top, bottom, ROW(int2, stacks, top));
            }
        }
    }
}

INLINE void flood_across(struct plane states, int from_y, int to_y, global int2 *stack)
{
    global const uchar *from = ROW(uchar, states, from_y), *to = ROW(uchar, states, to_y);
    for (int x = 0; x < states.width; x++) {
        if (to[x] == EDGE_WEAK &&
            (from[max(x - 1, 0)] | from[x] | from[min(x + 1, states.width - 1)]) & EDGE_STRONG)
            flood(states, (int2)(x, to_y), 0, states.height, stack);
    }
}

kernel void hysteresis_flood_seams(PLANE_ARG(states), PLANE_ARG(stacks), int strip_height)
{
    const struct plane states = PLANE(states), stacks = PLANE(stacks);
    for (int y = strip_height; y < states.height; y += strip_height) {
        flood_across(states, y - 1, y, ROW(int2, stacks, 0));
        flood_across(states, y, y - 1, ROW(int2, stacks, 0));
    }
}
