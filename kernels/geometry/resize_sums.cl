/* The arithmetic of a pass. A plane is known by its highest sample, which is 0 for floats. */
#define SOURCE_TOP CONSTANT_0
#define TARGET_TOP CONSTANT_1
#define IS_FIXED   CONSTANT_2

#define ROLLED_FOR _Pragma("nounroll") for

#define SAMPLE_0          f32
#define SAMPLE_255        u8
#define SAMPLE_32767      s16
#define SAMPLE_65535      u16
#define SAMPLE_NAMED(top) SAMPLE_##top
#define SAMPLE_UP_TO(top) SAMPLE_NAMED(top)
typedef SAMPLE_UP_TO(SOURCE_TOP) source_sample;
typedef SAMPLE_UP_TO(TARGET_TOP) target_sample;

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

struct taps {
    int first, count;
    global const weight *weights;
};

INLINE struct taps taps_at(struct plane table, int index)
{
    global const int *row = ROW(int, table, index);
    struct taps taps = {row[0], row[1], (global const weight *)(row + 2)};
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
#elif TARGET_TOP
    /* Adding this rounds to nearest even, and leaves the integer in the low bits. */
    f32v rounder = F32(0x1.8p23f), lowest = F32(TARGET_TOP == SHRT_MAX ? SHRT_MIN : 0);
    s32v levels = bits_of(CLAMP(sum, lowest, F32(TARGET_TOP)) + rounder);
#else
    f32v levels = SELECT(sum == sum, sum, F32(as_float(0x7fc00000)));
#endif

#if VECTOR_LANES
    typedef target_sample samples VECTOR_OF(LANES) __attribute__((aligned(1)));
    samples narrow = __builtin_convertvector(levels, samples);
    if (count >= LANES) {
        *(global samples *)address = narrow;
    } else {
        target_sample each[LANES];
        *(samples *)each = narrow;
        ROLLED_FOR(int i = 0; i < count; i++)
            address[i] = each[i];
    }
#else
    *address = levels;
#endif
}
