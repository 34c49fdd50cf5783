/* Lane types as vectors wider than OpenCL's own, so that bytes fill a register: see lanes.cl. */
#if VECTOR_LANES

#define LANES 32

#define VECTOR_OF(count) __attribute__((ext_vector_type(count)))
#define OVERLOAD         INLINE __attribute__((overloadable))

typedef u8 u8v VECTOR_OF(LANES);
typedef u16 u16v VECTOR_OF(LANES);
typedef s16 s16v VECTOR_OF(LANES);
typedef u32 u32v VECTOR_OF(LANES);
typedef s32 s32v VECTOR_OF(LANES);
typedef f32 f32v VECTOR_OF(LANES);

#define to_u8(x)  __builtin_convertvector(x, u8v)
#define to_u16(x) __builtin_convertvector(x, u16v)
#define to_s16(x) __builtin_convertvector(x, s16v)
#define to_u32(x) __builtin_convertvector(x, u32v)
#define to_s32(x) __builtin_convertvector(x, s32v)
#define to_f32(x) __builtin_convertvector(x, f32v)

#define wrap_u8(x)  to_u8(x)
#define wrap_u16(x) to_u16(x)
#define wrap_s16(x) to_s16(x)

#define SELECT(condition, a, b) \
    (__builtin_convertvector(condition, __typeof__((a) == (a))) ? (a) : (b))

/* f(0, ...), f(1, ...) and so on: the index lists of shuffles. */
#define EIGHT_LANES(f, i, a, b, c)                                                             \
    f(i, a, b, c), f(i + 1, a, b, c), f(i + 2, a, b, c), f(i + 3, a, b, c), f(i + 4, a, b, c), \
        f(i + 5, a, b, c), f(i + 6, a, b, c), f(i + 7, a, b, c)
#define EACH_LANE(f, a, b, c)                                                            \
    EIGHT_LANES(f, 0, a, b, c), EIGHT_LANES(f, 8, a, b, c), EIGHT_LANES(f, 16, a, b, c), \
        EIGHT_LANES(f, 24, a, b, c)
#define SAMPLE_INDEX(i, first, step, shift) ((first) + ((i) >> (shift)) * (step))

#define LANE_INDICES ((s32v){EACH_LANE(SAMPLE_INDEX, 0, 1, 0)})

#define bits_of(x)         __builtin_astype(x, s32v)
#define float_from_bits(x) __builtin_astype(x, f32v)

#define DEFINE_ORDER(T)                        \
    OVERLOAD T MIN(T a, T b)                   \
    {                                          \
        return b < a ? b : a;                  \
    }                                          \
    OVERLOAD T MAX(T a, T b)                   \
    {                                          \
        return a < b ? b : a;                  \
    }                                          \
    OVERLOAD T CLAMP(T x, T lowest, T highest) \
    {                                          \
        return MIN(MAX(x, lowest), highest);   \
    }                                          \
    OVERLOAD u8v sat_u8(T x)                   \
    {                                          \
        return to_u8(CLAMP(x, (T)0, (T)255));  \
    }

DEFINE_ORDER(u8v)
DEFINE_ORDER(u16v)
DEFINE_ORDER(s16v)
DEFINE_ORDER(u32v)
DEFINE_ORDER(s32v)
DEFINE_ORDER(f32v)

INLINE s16v sat_s16(s32v x)
{
    return to_s16(CLAMP(x, (s32v)SHRT_MIN, (s32v)SHRT_MAX));
}

INLINE u32v MUL_HIGH(u32v a, u32v b)
{
    typedef ulong wide VECTOR_OF(LANES);
    return to_u32(__builtin_convertvector(a, wide) * __builtin_convertvector(b, wide) >> (wide)32);
}

/* Applies a function of one register's floats to all of them. */
#ifdef __AVX512F__
#define REGISTER_OF(T)             T##16
#define EACH_REGISTER(function, x) (x.lo = function(x.lo), x.hi = function(x.hi))
#else
#define REGISTER_OF(T) T##8
#define EACH_REGISTER(function, x)                                                          \
    (x.lo.lo = function(x.lo.lo), x.lo.hi = function(x.lo.hi), x.hi.lo = function(x.hi.lo), \
     x.hi.hi = function(x.hi.hi))
#endif
#define DEFINE_BY_REGISTERS(name, function) \
    INLINE f32v name(f32v x)                \
    {                                       \
        EACH_REGISTER(function, x);         \
        return x;                           \
    }

#ifdef __AVX512F__ /* PoCL's own take a dozen instructions */
#define round_down(x)    __builtin_ia32_rndscaleps_mask(x, 9, x, 0xffff, 4)
#define round_to_even(x) __builtin_ia32_rndscaleps_mask(x, 8, x, 0xffff, 4)
#elif defined(__AVX2__)
#define round_down(x)    __builtin_ia32_roundps256(x, 9)
#define round_to_even(x) __builtin_ia32_roundps256(x, 8)
#else
#define round_down(x)    floor(x)
#define round_to_even(x) rint(x)
#endif
DEFINE_BY_REGISTERS(FLOOR, round_down)
DEFINE_BY_REGISTERS(RINT, round_to_even)
DEFINE_BY_REGISTERS(rough_sqrt, sqrt)
#undef round_down
#undef round_to_even

#ifndef LOOSE_ROUNDING
#define DIVIDE_F32(a, b) ((a) / (b))
#define SQRT(x)          rough_sqrt(x)
#else
typedef double f64v VECTOR_OF(LANES);
#define to_f64(x)        __builtin_convertvector(x, f64v)
#define DIVIDE_F32(a, b) to_f32(to_f64(a) / to_f64(b))
#define root_in_doubles(x) \
    __builtin_convertvector(sqrt(__builtin_convertvector(x, REGISTER_OF(double))), __typeof__(x))
DEFINE_BY_REGISTERS(SQRT, root_in_doubles)
#endif

#define DEFINE_GATHER(T)                                                \
    INLINE T##v gather_##T(global const uchar *base, s32v offset)       \
    {                                                                   \
        typedef T unaligned __attribute__((aligned(1)));                \
        T##v samples;                                                   \
        UNROLLED_FOR(int i = 0; i < LANES; i++)                         \
            samples[i] = *(global const unaligned *)(base + offset[i]); \
        return samples;                                                 \
    }

DEFINE_GATHER(u8)
DEFINE_GATHER(u16)
DEFINE_GATHER(u32)

#define first_lane(x) (x)[0]

#define DEFINE_LOAD(T)                                      \
    INLINE T##v load_##T(global const uchar *address)       \
    {                                                       \
        typedef T##v unaligned __attribute__((aligned(1))); \
        return *(global const unaligned *)address;          \
    }

DEFINE_LOAD(u8)
DEFINE_LOAD(u16)
DEFINE_LOAD(u32)

#define any_lane(condition) any_byte(to_u8(condition))

INLINE bool any_byte(u8v bytes)
{
    ulong4 words = __builtin_astype(bytes, ulong4);
    return (words.x | words.y | words.z | words.w) != 0;
}

#endif
