/* Each work-group takes tiles in turn: it counts their levels, clips the counts and sums them. */

#define LEVELS    CONSTANT_0
#define MAX_ITEMS CONSTANT_1

/* Only the counts of bytes fit local memory. On a CPU, like pixels take turns among copies. */
#if LEVELS == 256
typedef uchar sample;
#define COUNTS_SPACE local
#define COPIES       (SCHEDULE_GPU ? 1 : 4)
#else
typedef ushort sample;
#define COUNTS_SPACE global
#define COPIES       1
#endif

#if SCHEDULE_GPU
#define COUNT(counter) atomic_inc(counter)
#define TEAM_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define COUNT(counter) ++*(counter)
#define TEAM_BARRIER()
#endif

INLINE int folded_back(int place, int size)
{
    int period = max(2 * (size - 1), 1);
    return place < size ? place : min(place % period, period - place % period);
}

INLINE void count_tile(COUNTS_SPACE uint *counts, struct plane input, struct area tile)
{
    for (int y = tile.top; y < tile.bottom; y++) {
        global const sample *row = ROW(sample, input, folded_back(y, input.height));
        int x = tile.left + GROUP_ITEM;
        for (; COPIES > 1 && x + COPIES <= min(tile.right, input.width); x += COPIES) {
            UNROLLED_FOR(int copy = 0; copy < COPIES; copy++)
                COUNT(counts + copy * LEVELS + row[x + copy]);
        }
        for (; x < min(tile.right, input.width); x += GROUP_ITEMS)
            COUNT(counts + row[x]);
        for (; x < tile.right; x += GROUP_ITEMS)
            COUNT(counts + row[folded_back(x, input.width)]);
    }
}

INLINE uint clipped_count(COUNTS_SPACE const uint *counts, int level, uint limit)
{
    uint count = 0;
    UNROLLED_FOR(int copy = 0; copy < COPIES; copy++)
        count += counts[copy * LEVELS + level];
    return min(count, limit);
}

kernel void clahe_tables(PLANE_ARG(input), int width, int height, int limit, float scale,
                         PLANE_ARG(counts), PLANE_ARG(tables))
{
    local uint stretches[MAX_ITEMS];
#if LEVELS == 256
    local uint counts[COPIES * LEVELS];
#else
    global uint *counts = ROW(uint, PLANE(counts), get_group_id(0));
#endif
    const struct plane tables = PLANE(tables);
    int columns = tables.width / LEVELS;
    int first = GROUP_ITEM * LEVELS / GROUP_ITEMS, end = (GROUP_ITEM + 1) * LEVELS / GROUP_ITEMS;

    for (int tile = get_group_id(0); tile < columns * tables.height; tile += get_num_groups(0)) {
        int i = tile % columns, j = tile / columns;
        for (int k = GROUP_ITEM; k < COPIES * LEVELS; k += GROUP_ITEMS)
            counts[k] = 0;
        TEAM_BARRIER();
        struct area area = {i * width, j * height, (i + 1) * width, (j + 1) * height};
        count_tile(counts, PLANE(input), area);
        TEAM_BARRIER();

        /* Each work-item has a stretch of the levels. */
        uint own = 0, sum = 0, excess = width * height;
        for (int level = first; level < end; level++)
            own += clipped_count(counts, level, limit);
        stretches[GROUP_ITEM] = own;
        TEAM_BARRIER();
        for (int k = 0; k < GROUP_ITEMS; k++) {
            sum += k < GROUP_ITEM ? stretches[k] : 0;
            excess -= stretches[k];
        }

        int share = excess / LEVELS, rest = excess % LEVELS, step = LEVELS / max(rest, 1);
        int given = min((first + step - 1) / step, rest);
        global sample *table = ROW(sample, tables, j) + i * LEVELS;
        sum += share * first + given;
        for (int level = first, next = given * step; level < end; level++) {
            sum += clipped_count(counts, level, limit) + share;
            if (level == next && next < rest * step) {
                sum++;
                next += step;
            }
            table[level] = as_uint((float)sum * scale + 0x1p23f); /* which rounds to nearest even */
        }
        TEAM_BARRIER();
    }
}
