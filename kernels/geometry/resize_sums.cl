/* The arithmetic of a pass. */
#include "common/samples.cl"

#define SOURCE_LANE CONSTANT_0
#define TARGET_LANE CONSTANT_1
#define IS_FIXED    CONSTANT_2

DEFINE_SAMPLE(source_sample, SOURCE_LANE);
DEFINE_SAMPLE(target_sample, TARGET_LANE);

#define ROLLED_FOR _Pragma("nounroll") for

#if IS_FIXED
#define FRACTION_BITS 22
#define EMPTY_SUM     (1 << (FRACTION_BITS - 1))
#define to_sums       to_s32
typedef int weight;
typedef s32v sums;
#else
#define EMPTY_SUM (-0.0f) /* which leaves a lone term as it is */
#define to_sums   to_f32
typedef float weight;
typedef f32v sums;
#endif

struct weighing {
    int first, count;
    global const weight *weights;
};

INLINE struct weighing taps_at(struct plane table, int index)
{
    global const int *row = ROW(int, table, index);
    struct weighing taps = {row[0], row[1], (global const weight *)(row + 2)};
    return taps;
}

/* What a pass hands on: a byte, or the float itself. */
INLINE sums finished(sums sum)
{
#if IS_FIXED
    return CLAMP(sum >> S32(FRACTION_BITS), S32(0), S32(255));
#else
    return sum;
#endif
}

/* Stores the first `count` lanes of finished sums. */
INLINE void store_sums(global target_sample *address, sums sum, int count)
{
#if IS_FIXED
    s32v levels = sum;
#elif TARGET_LANE != SAMPLE_LANE_F32
    /* Adding this rounds to nearest even, and leaves the integer in the low bits. */
    const target_sample lowest = LOWEST(target_sample), highest = ~lowest;
    s32v levels = bits_of(CLAMP(sum, F32(lowest), F32(highest)) + F32(0x1.8p23f));
#else
    f32v levels = SELECT(sum == sum, sum, F32(as_float(0x7fc00000)));
#endif

#if VECTOR_LANES
    target_sample_v narrow = CONVERT(target_sample, levels);
    if (count >= LANES) {
        LANES_AT(global, target_sample, address) = narrow;
    } else {
        target_sample each[LANES];
        LANES_AT(private, target_sample, each) = narrow;
        ROLLED_FOR(int i = 0; i < count; i++)
            address[i] = each[i];
    }
#else
    *address = levels;
#endif
}
