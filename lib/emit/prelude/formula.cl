/* What the code of formulas needs beyond lanes.cl: 64 bits, masks, and a few operations. */

typedef long s64;

/*
 * A mask is what a comparison gives, in lanes of 8 to 64 bits. SPLAT() puts a plain number in every
 * lane, and may keep only its low bits. WRAPPING() does the same with an operation's result.
 */
#if VECTOR_LANES
typedef s64 s64v VECTOR_OF(LANES);
typedef char m8v VECTOR_OF(LANES);
typedef s16v m16v;
typedef s32v m32v;
typedef s64v m64v;

#define TO(T, x)                    __builtin_convertvector(x, T##v)
#define SPLAT(T, x)                 ((T##v)(T)(x))
#define MASK(M, holds)              TO(M, (m8v)(char)-(holds))
#define WRAPPING(T, a, operator, b) ((a) operator(b))

DEFINE_ORDER(s64v)

INLINE f32v FMA(f32v a, f32v b, f32v c)
{
#ifdef __AVX512F__
    a.lo = fma(a.lo, b.lo, c.lo);
    a.hi = fma(a.hi, b.hi, c.hi);
#else
    a.lo.lo = fma(a.lo.lo, b.lo.lo, c.lo.lo);
    a.lo.hi = fma(a.lo.hi, b.lo.hi, c.lo.hi);
    a.hi.lo = fma(a.hi.lo, b.hi.lo, c.hi.lo);
    a.hi.hi = fma(a.hi.hi, b.hi.hi, c.hi.hi);
#endif
    return a;
}
#else
typedef long s64v;
typedef int m8v, m16v, m32v, m64v;

#define TO(T, x)                    ((T##v)(x))
#define SPLAT(T, x)                 ((T##v)(x))
#define MASK(M, holds)              (holds)
#define WRAPPING(T, a, operator, b) ((T##v)((uint)(a) operator(uint)(b)))
#define FMA(a, b, c)                fma(a, b, c)
#endif

/*
 * In a loop, NVIDIA's compiler (CUDA 13.0) takes the difference of two widened integers in 32 bits.
 * So it must not see that they were widened.
 */
INLINE s64 plain_widen(s32 x)
{
    s64 wide = x;
#ifdef __NV_CL_C_VERSION
    asm("cvt.s64.s32 %0, %1;" : "=l"(wide) : "r"(x));
#endif
    return wide;
}

INLINE s64v widen(s32v x)
{
#if VECTOR_LANES
    return TO(s64, x);
#else
    return plain_widen(x);
#endif
}

/* The nearest integer, or the even one of two, for a float whose result fits. */
INLINE s32v round_to_s32(f32v x)
{
#if VECTOR_LANES && defined(__AVX512F__)
    s32v nearest; /* 4 asks for the current rounding mode */
    nearest.lo = __builtin_ia32_cvtps2dq512_mask(x.lo, (int16)0, 0xffff, 4);
    nearest.hi = __builtin_ia32_cvtps2dq512_mask(x.hi, (int16)0, 0xffff, 4);
    return nearest;
#elif VECTOR_LANES && defined(__AVX2__)
    s32v nearest;
    nearest.lo = (int16)(__builtin_ia32_cvtps2dq256(x.lo.lo), __builtin_ia32_cvtps2dq256(x.lo.hi));
    nearest.hi = (int16)(__builtin_ia32_cvtps2dq256(x.hi.lo), __builtin_ia32_cvtps2dq256(x.hi.hi));
    return nearest;
#elif VECTOR_LANES
    return to_s32(RINT(x));
#else
    return convert_int_rte(x);
#endif
}

/* Even a rough root, rounded down, is the answer or one less: (r + 1/2)^2 tells which. */
INLINE s32v nearest_root(s32v square)
{
    s32v root = to_s32(rough_sqrt(to_f32(square)));
    return SELECT(root * root + root < square, root + S32(1), root);
}

/*
 * For a root r below 1448. It falls short of a half by at least 1 / 8r, or passes it by at least
 * 3 / 8r, which leaves room for the error of a float.
 */
INLINE s32v nearest_small_root(s32v square)
{
#if VECTOR_LANES && !defined(LOOSE_ROUNDING)
    return round_to_s32(SQRT(to_f32(square)));
#elif defined(__NV_CL_C_VERSION)
    /* Its rough root is within 2^-23. The factor centres that, and the sum rounds. */
    return bits_of(fma(rough_sqrt(to_f32(square)), 1 - 0x1p-24f, 0x1p23f)) - bits_of(0x1p23f);
#else
    return nearest_root(square);
#endif
}

/* Quotients round down, and are 0 for a divisor of 0. No lane's value can make one trap. */

#define DEFINE_QUOTIENT(T, U)                                       \
    INLINE T plain_quotient_##T(T a, T b)                           \
    {                                                               \
        T divisor = b == 0 || b == -1 ? 1 : b, whole = a / divisor; \
        whole -= whole * divisor != a && (a ^ divisor) < 0;         \
        return b == 0 ? 0 : b == -1 ? (T)(0 - (U)a) : whole;        \
    }                                                               \
    INLINE T##v quotient_##T(T##v a, T##v b)                        \
    {                                                               \
        EACH_LANE_IN_TURN(i)                                        \
        LANE(a, i) = plain_quotient_##T(LANE(a, i), LANE(b, i));    \
        return a;                                                   \
    }

#if VECTOR_LANES
#define LANE(vector, i) (vector)[i]
#else
#define LANE(scalar, i) (scalar)
#endif
#define EACH_LANE_IN_TURN(i) _Pragma("nounroll") for (int i = 0; i < LANES; i++)

DEFINE_QUOTIENT(s32, uint)
DEFINE_QUOTIENT(s64, ulong)

/* Below 2^23, a quotient of floats cannot round up to a whole number that it has not reached. */
INLINE s32v small_quotient(s32v a, s32v b)
{
    f32v divisor = to_f32(SELECT(b == S32(0), S32(1), b));
    return SELECT(b == S32(0), S32(0), round_to_s32(FLOOR(DIVIDE_F32(to_f32(a), divisor))));
}

/*
 * C's fmod(), which a driver may get wrong for a huge quotient. Each turn takes off up to 20 bits
 * of the quotient, exactly, and one turn is usually enough.
 */
INLINE f32v remainder_f32(f32v a, f32v b)
{
    f32v size = float_from_bits(bits_of(a) & S32(INT_MAX));
    f32v divisor = float_from_bits(bits_of(b) & S32(INT_MAX));
    f32v rest = SELECT(size < F32(INFINITY) && divisor > F32(0), size, F32(NAN));
    while (any_lane(rest >= divisor)) {
        f32v step = divisor;
        while (any_lane(step * F32(0x1p20f) < rest))
            step = SELECT(step * F32(0x1p20f) < rest, step * F32(0x1p20f), step);
        f32v less = FMA(-FLOOR(DIVIDE_F32(rest, step)), step, rest);
        rest = SELECT(rest >= step, SELECT(less < F32(0), less + step, less), rest);
    }
    return float_from_bits(bits_of(rest) | (bits_of(a) & S32(INT_MIN)));
}

#define plain_remainder_f32(a, b) as_float(first_lane(bits_of(remainder_f32(F32(a), F32(b)))))
