/*
 * Reductions, for generated kernels. Each work-item keeps its own total, a work-group merges those
 * in local memory, and its result goes to the zeroed target by atomics. The schedules bound a
 * work-group's pixels so that no 32-bit total can overflow.
 */

#if VECTOR_LANES
typedef u32v totalv;
#define LANE(vector, i) (vector)[i]
#else
typedef ulong totalv;
#define LANE(scalar, i) (scalar)
#endif

#if SCHEDULE_GPU
#define HISTOGRAM_COPIES 1
#else
/* A run of equal pixels would otherwise wait on one counter. */
#define HISTOGRAM_COPIES 4
#endif

#define SHARED_WORDS_sum       1
#define SHARED_WORDS_maximum   1
#define SHARED_WORDS_histogram (256 * HISTOGRAM_COPIES)

struct reduction {
    totalv total;
    u16v largest;
    local uint *shared;
};

#define REDUCTION(kind, name)                      \
    local uint name##_shared[SHARED_WORDS_##kind]; \
    struct reduction name = reduction_begin(name##_shared, SHARED_WORDS_##kind)

/* 0xffff in the lanes of pixel (x, y) on that are inside the area, and 0 in the others. */
INLINE u16v lanes_inside(struct area area, int x, int y)
{
    s32v columns = S32(x) + LANE_INDICES;
    u16v inside = U16(y >= area.top && y < area.bottom ? 0xffff : 0);
    return SELECT(columns >= S32(area.left) && columns < S32(area.right), inside, U16(0));
}

INLINE struct reduction reduction_begin(local uint *shared, int words)
{
    for (int k = GROUP_ITEM; k < words; k += GROUP_ITEMS)
        shared[k] = 0;
    GROUP_BARRIER();
    struct reduction reduction = {(totalv)0, U16(0), shared};
    return reduction;
}

INLINE void sum_add(struct reduction *sum, u16v value, u16v inside)
{
    sum->total += to_u32(value & inside);
}

INLINE void sum_end(struct reduction *sum, struct plane target)
{
    ulong total = 0;
    for (int i = 0; i < LANES; i++)
        total += LANE(sum->total, i);
#if SCHEDULE_GPU
    atomic_add(sum->shared, (uint)total);
    GROUP_BARRIER();
    total = *sum->shared;
#endif
    if (GROUP_ITEM == 0) {
        /* 64-bit atomics are optional. Whoever wraps the low word carries into the high one. */
        global uint *words = ROW(uint, target, 0);
        uint low = total, before = atomic_add(words, low);
        atomic_add(words + 1, (uint)(total >> 32) + (before + low < before));
    }
}

INLINE void maximum_add(struct reduction *maximum, u16v value, u16v inside)
{
    maximum->largest = MAX(maximum->largest, value & inside);
}

INLINE void maximum_end(struct reduction *maximum, struct plane target)
{
    uint largest = 0;
    for (int i = 0; i < LANES; i++)
        largest = max(largest, (uint)LANE(maximum->largest, i));
    atomic_max(maximum->shared, largest);
    GROUP_BARRIER();
    if (GROUP_ITEM == 0)
        atomic_max(ROW(uint, target, 0), *maximum->shared);
}

INLINE void histogram_add(struct reduction *histogram, u8v value, u16v inside)
{
#if SCHEDULE_GPU
    if (inside)
        atomic_inc(histogram->shared + value);
#else
    UNROLLED_FOR(int i = 0; i < LANES; i++)
        histogram->shared[i % HISTOGRAM_COPIES * 256 + LANE(value, i)] += LANE(inside, i) & 1;
#endif
}

INLINE void histogram_end(struct reduction *histogram, struct plane target)
{
    GROUP_BARRIER();
    for (int bin = GROUP_ITEM; bin < 256; bin += GROUP_ITEMS) {
        uint count = 0;
        for (int copy = 0; copy < HISTOGRAM_COPIES; copy++)
            count += histogram->shared[copy * 256 + bin];
        if (count > 0)
            atomic_add(ROW(uint, target, 0) + bin, count);
    }
}
