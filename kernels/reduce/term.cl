/*
 * The arithmetic of reduce_fold: how elements become terms, and how terms combine. Each program is
 * for one operation on one element type.
 */
#include "reduce/fold_numbers.h"
#include "reduce/key.cl"
#include "tensor/element.cl"

#define FOLD_OPERATION CONSTANT_0
#define FOLD_TYPE      CONSTANT_1

#define FOLD_HAS_INDEX (FOLD_OPERATION >= FOLD_SEARCH)
#define FOLD_IS_SIZE   (FOLD_OPERATION == FOLD_PRODUCT_SIZE || FOLD_OPERATION == FOLD_SIZES)
#define FOLD_MULTIPLIES \
    (FOLD_IS_SIZE || FOLD_OPERATION == FOLD_PRODUCT || FOLD_OPERATION == FOLD_REAL_PRODUCT)
#define FOLD_IS_FLOAT (FOLD_TYPE == TYPE_F32 || FOLD_TYPE == TYPE_F16)
#define FOLD_IS_WIDE  (FOLD_TYPE == TYPE_U32 || FOLD_TYPE == TYPE_S64)

#if SCHEDULE_GPU
#define CHUNK       FOLD_GPU_CHUNK
#define CHUNK_LANES ((int4)(0, 1, 2, 3))
#else
#define CHUNK       FOLD_CPU_CHUNK
#define CHUNK_LANES ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#endif

#define JOIN_NOW(a, b) a##b
#define JOIN(a, b)     JOIN_NOW(a, b)
#define CHUNK_OF(name) JOIN(name, CHUNK)

#if NATIVE_CPU
#define CONVERT_CHUNK(type, x) __builtin_convertvector(x, CHUNK_OF(type))
#else
#define CONVERT_CHUNK(type, x) CHUNK_OF(JOIN(convert_, type))(x)
#endif

#if FOLD_TYPE == TYPE_S8
#define STORED char
#elif FOLD_TYPE == TYPE_U8
#define STORED uchar
#elif FOLD_TYPE == TYPE_S16
#define STORED short
#elif FOLD_TYPE == TYPE_U16 || FOLD_TYPE == TYPE_F16
#define STORED ushort
#elif FOLD_TYPE == TYPE_S32
#define STORED int
#elif FOLD_TYPE == TYPE_U32
#define STORED uint
#elif FOLD_TYPE == TYPE_S64
#define STORED long
#else
#define STORED float
#endif

/* A TERM is what accumulates. An ORDINAL, of the same size, is an index or a comparison. */
#if FOLD_HAS_INDEX && FOLD_IS_WIDE
#define TERM       long
#define ORDINAL    long
#define FIRST_TERM LONG_MIN
#define SETTLED(x) (x)
#elif FOLD_HAS_INDEX
#define TERM       int
#define ORDINAL    int
#define FIRST_TERM INT_MIN
#define SETTLED(x) (x)
#elif FOLD_IS_FLOAT || FOLD_OPERATION >= FOLD_REAL_SQUARES
#define TERM       float
#define ORDINAL    int
#define FIRST_TERM (FOLD_MULTIPLIES ? 1.0f : -0.0f)
#define SETTLED(x) ((x) != (x) ? as_float(0x7fc00000) : (x))
#else
#define TERM       long
#define ORDINAL    long
#define FIRST_TERM (FOLD_MULTIPLIES ? 1L : 0L)
#define SETTLED(x) (x)
#endif

typedef CHUNK_OF(STORED) stored_chunk;
typedef CHUNK_OF(TERM) term_chunk;
typedef CHUNK_OF(ORDINAL) ordinal_chunk;

/* With limits of one size, the order of the factors cannot show. mad_sat() fails on NVIDIA. */
INLINE long saturated_product(long a, long b)
{
    if (FOLD_IS_SIZE)
        return mul_hi((ulong)a, (ulong)b) != 0 ? ULONG_MAX : (ulong)a * (ulong)b;
    ulong x = abs(a), y = abs(b);
    long size = mul_hi(x, y) != 0 ? LONG_MAX : min(x * y, (ulong)LONG_MAX);
    return (a ^ b) < 0 ? -size : size;
}

INLINE term_chunk saturated_products(term_chunk a, term_chunk b)
{
    union {
        term_chunk all;
        TERM lane[CHUNK];
    } x = {a}, y = {b};
    for (int i = 0; i < CHUNK; i++)
        x.lane[i] = saturated_product(x.lane[i], y.lane[i]);
    return x.all;
}

#if FOLD_IS_SIZE || FOLD_OPERATION == FOLD_PRODUCT && !FOLD_IS_FLOAT
#define COMBINE_TERMS(a, b)  saturated_product(a, b)
#define COMBINE_CHUNKS(a, b) saturated_products(a, b)
#elif FOLD_MULTIPLIES
#define COMBINE_TERMS(a, b) ((a) * (b))
#elif FOLD_TYPE == TYPE_S64 && FOLD_OPERATION == FOLD_SUM || \
    FOLD_OPERATION == FOLD_SQUARES && (FOLD_IS_WIDE || FOLD_TYPE == TYPE_S32)
#define COMBINE_TERMS(a, b) add_sat(a, b)
#else
#define COMBINE_TERMS(a, b) ((a) + (b))
#endif

#ifndef COMBINE_CHUNKS
#define COMBINE_CHUNKS(a, b) COMBINE_TERMS(a, b)
#endif

INLINE stored_chunk load_chunk(global const STORED *address, bool is_aligned)
{
#if NATIVE_CPU
    typedef stored_chunk unaligned __attribute__((aligned(1)));
    return *(global const unaligned *)address;
#else
    return is_aligned ? *(global const stored_chunk *)address : CHUNK_OF(vload)(0, address);
#endif
}

/* `flip` is a search's, `limb` as in exact.c, and `unit` is 1 in a fixed-point element. */
INLINE term_chunk terms_of(stored_chunk stored, int flip, int limb, float unit)
{
#if FOLD_TYPE == TYPE_F16
    CHUNK_OF(float) x = CHUNK_OF(vload_half)(0, (const half *)&stored);
#elif FOLD_TYPE == TYPE_F32
    CHUNK_OF(float) x = stored;
#else
    term_chunk x = CONVERT_CHUNK(TERM, stored);
#endif

#if FOLD_HAS_INDEX && FOLD_IS_FLOAT
    return FLOAT_KEY(CHUNK_OF(as_int)(x), flip);
#elif FOLD_HAS_INDEX
    return INTEGER_KEY(x, (TERM)flip);
#elif FOLD_OPERATION == FOLD_SQUARES && FOLD_IS_WIDE
    return saturated_products(x, x);
#elif FOLD_OPERATION == FOLD_SQUARES
    return x * x;
#elif FOLD_OPERATION == FOLD_LIMBS
    return limb == 0 ? x & (long)UINT_MAX : x >> 32;
#elif FOLD_OPERATION == FOLD_SQUARE_LIMBS
    CHUNK_OF(ulong) size = abs(x), word = limb < 2 ? size * size : mul_hi(size, size);
    return CHUNK_OF(as_long)(word >> 32 * (limb % 2)) & (long)UINT_MAX;
#elif FOLD_OPERATION == FOLD_PRODUCT_SIZE
    return CHUNK_OF(as_long)(abs(x));
#elif FOLD_OPERATION == FOLD_REAL_SQUARES
    return (x * unit) * (x * unit);
#elif FOLD_OPERATION == FOLD_REAL_PRODUCT
    return x * unit;
#else
    return x;
#endif
}
