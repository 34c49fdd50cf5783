/*
 * Reductions, for generated kernels. Each work-item keeps its own total, a work-group merges those
 * in local memory, and its result goes to the zeroed target by atomics.
 */

#if VECTOR_LANES
typedef ulong4 totalv;
#define TOTAL_OF(total) ((total).x + (total).y + (total).z + (total).w)
#else
#if SCHEDULE_GPU
typedef uint totalv; /* a work-group has fewer than 2^16 pixels */
#else
typedef ulong totalv;
#endif
#define TOTAL_OF(total) (total)
#endif

/*
 * A CPU counts into several copies of a histogram in turn, so that equal pixels in a row do not
 * each wait for the same counter. The copies are padded, since a processor takes addresses that are
 * a multiple of 4 KiB apart for the same one, and would make them wait too.
 */
#define HISTOGRAM_COPIES (VECTOR_LANES ? 8 : 1)
#define HISTOGRAM_STRIDE (256 + 16)

#define SHARED_WORDS_moments   2
#define SHARED_WORDS_maximum   1
#define SHARED_WORDS_total     2
#define SHARED_WORDS_peak      1
#define SHARED_WORDS_histogram (HISTOGRAM_STRIDE * HISTOGRAM_COPIES)

struct reduction {
    totalv sum, squares;
    u16v largest;
    local uint *shared;
    s64v total;
    u32v peak;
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
    struct reduction reduction = {(totalv)0, (totalv)0, U16(0), shared, SPLAT(s64, 0), U32(0)};
    return reduction;
}

#if VECTOR_LANES
/* Each of four totals gets the sum of two neighbours. */
INLINE totalv add_pairs(uint8 terms)
{
    return (as_ulong4(terms) & UINT_MAX) + (as_ulong4(terms) >> 32);
}

INLINE void moments_add(struct reduction *moments, u8v value, u16v inside)
{
    value &= to_u8(inside);
#ifdef __AVX2__
#if __clang_major__ >= 23
    typedef uchar bytes __attribute__((vector_size(32)));
#else
    typedef char bytes __attribute__((vector_size(32)));
#endif
    typedef short shorts __attribute__((vector_size(32)));
    ushort16 pairs = __builtin_astype(value, ushort16);
    shorts even = (shorts)(pairs & (ushort)255), odd = (shorts)(pairs >> (ushort)8);
    moments->sum += as_ulong4(__builtin_ia32_psadbw256((bytes)pairs, (bytes)(ulong4)0));
    moments->squares += add_pairs(
        as_uint8(__builtin_ia32_pmaddwd256(even, even) + __builtin_ia32_pmaddwd256(odd, odd)));
#else
    u32v wide = to_u32(value), squares = to_u32(to_u16(value) * to_u16(value));
    moments->sum += add_pairs((wide.lo + wide.hi).lo + (wide.lo + wide.hi).hi);
    moments->squares += add_pairs((squares.lo + squares.hi).lo + (squares.lo + squares.hi).hi);
#endif
}
#else
INLINE void moments_add(struct reduction *moments, u8v value, u16v inside)
{
    value &= inside;
    moments->sum += value;
    moments->squares += value * value;
}
#endif

/* 64-bit atomics are optional. Whoever wraps the low word carries into the high one. */
INLINE void atomic_add_long(global uint *words, ulong term)
{
    uint low = term, before = atomic_add(words, low);
    uint high = (uint)(term >> 32) + (before + low < before);
    if (high > 0)
        atomic_add(words + 1, high);
}

INLINE void moments_end(struct reduction *moments, struct plane target)
{
    ulong sum = TOTAL_OF(moments->sum), squares = TOTAL_OF(moments->squares);
#if SCHEDULE_GPU
    atomic_add(moments->shared, (uint)sum);
    atomic_add(moments->shared + 1, (uint)squares);
    GROUP_BARRIER();
    sum = moments->shared[0];
    squares = moments->shared[1];
#endif
    if (GROUP_ITEM == 0) {
        atomic_add_long(ROW(uint, target, 0), sum);
        atomic_add_long(ROW(uint, target, 0) + 2, squares);
    }
}

INLINE void total_add(struct reduction *total, s64v value, u16v inside)
{
    total->total += SELECT(inside != U16(0), value, SPLAT(s64, 0));
}

INLINE void total_end(struct reduction *total, struct plane target)
{
    ulong sum = 0;
    EACH_LANE_IN_TURN(i)
    sum += LANE(total->total, i);
#if SCHEDULE_GPU
    uint low = sum, before = atomic_add(total->shared, low);
    atomic_add(total->shared + 1, (uint)(sum >> 32) + (before + low < before));
    GROUP_BARRIER();
    sum = (ulong)total->shared[1] << 32 | total->shared[0];
#endif
    if (GROUP_ITEM == 0)
        atomic_add_long(ROW(uint, target, 0), sum);
}

INLINE void peak_add(struct reduction *peak, u32v value, u16v inside)
{
    peak->peak = MAX(peak->peak, SELECT(inside != U16(0), value, U32(0)));
}

INLINE void peak_end(struct reduction *peak, struct plane target)
{
    uint largest = 0;
    EACH_LANE_IN_TURN(i)
    largest = max(largest, LANE(peak->peak, i));
#if SCHEDULE_GPU
    atomic_max(peak->shared, largest);
    GROUP_BARRIER();
    largest = *peak->shared;
#endif
    if (GROUP_ITEM == 0)
        atomic_max(ROW(uint, target, 0), largest);
}

INLINE void maximum_add(struct reduction *maximum, u16v value, u16v inside)
{
    maximum->largest = MAX(maximum->largest, value & inside);
}

INLINE void maximum_end(struct reduction *maximum, struct plane target)
{
    maximum->peak = to_u32(maximum->largest);
    peak_end(maximum, target);
}

INLINE void histogram_add(struct reduction *histogram, u8v value, u16v inside)
{
#if SCHEDULE_GPU
    if (inside)
        atomic_inc(histogram->shared + value);
#elif VECTOR_LANES
    /* Pixels leave a vector soonest by way of memory, four at a time. */
    volatile u8v stored = value;
    UNROLLED_FOR(int first = 0; first < LANES; first += 4) {
        uint four = ((volatile uint *)&stored)[first / 4];
        UNROLLED_FOR(int i = first; i < first + 4; i++, four >>= 8) {
            local uint *copy = histogram->shared + i % HISTOGRAM_COPIES * HISTOGRAM_STRIDE;
            copy[four & 255] += inside[i] & 1;
        }
    }
#else
    histogram->shared[value] += inside & 1;
#endif
}

INLINE void histogram_end(struct reduction *histogram, struct plane target)
{
    GROUP_BARRIER();
    for (int bin = GROUP_ITEM; bin < 256; bin += GROUP_ITEMS) {
        uint count = 0;
        for (int copy = 0; copy < HISTOGRAM_COPIES; copy++)
            count += histogram->shared[copy * HISTOGRAM_STRIDE + bin];
        if (count > 0)
            atomic_add(ROW(uint, target, 0) + bin, count);
    }
}
