/*
 * What functions in OpenCL C are written with, and what formulas become. u8v, u16v, s16v, u32v,
 * s32v and f32v hold LANES samples: a vector under one schedule, a scalar under the other. A
 * function means the same under both if
 *
 *   - both sides of an operator have one type: write a * U16(2), not a * 2;
 *   - every result fits its type, or goes straight into a wrap_*();
 *   - comparisons are only joined with &&, || and !, and used by SELECT() or any_lane();
 *   - it never branches on a lane's value, except through any_lane() as a short cut.
 *
 * It is also called on lanes that are thrown away, whose values are arbitrary, so it must bound any
 * address that it makes. Each of the two implementations has:
 *
 *   to_u8() ... to_f32()          of a value that fits; floats are cut towards zero
 *   wrap_u8(), _u16(), _s16()     an integer's low bits
 *   sat_u8(), sat_s16()           saturation of an integer below 2^31; sat_s16() takes an s32v
 *   MIN(), MAX(), CLAMP()         for floats, only of finite ones, as in OpenCL
 *   MUL_HIGH()                    the upper half of the product of two u32v
 *   DIVIDE_F32(), SQRT()          correctly rounded on every device, unlike / and sqrt(); a plain
 *                                 float has float_divide() and float_root()
 *   FLOOR(), RINT()               exact
 *   rough_sqrt()                  within 4 ulp, and so only for a result corrected in integers
 *   bits_of(), float_from_bits()  between f32v and s32v
 *   gather_u8(), _u16(), _u32()   each lane's sample at its own byte offset; u16 at any address
 *   first_lane()                  op_x() and op_y() as an int
 *   load_u8(), _u16(), _u32()     a sample a lane, from an address on; u16 from any
 */

#define U8(x)  ((u8v)(u8)(x))
#define U16(x) ((u16v)(u16)(x))
#define S16(x) ((s16v)(s16)(x))
#define U32(x) ((u32v)(u32)(x))
#define S32(x) ((s32v)(s32)(x))
#define F32(x) ((f32v)(f32)(x))

/* The upper half of each lane's product. */
INLINE u16v product_high(u16v a, u16v b)
{
#if VECTOR_LANES && defined(__AVX2__)
    /* LLVM loses sight of this instruction once it has moved a factor out of the loop. */
#if __clang_major__ >= 22
    typedef ushort factor;
#else
    typedef short factor;
#endif
#ifdef __AVX512BW__
    typedef factor factors VECTOR_OF(32);
    return __builtin_astype(
        __builtin_ia32_pmulhuw512(__builtin_astype(a, factors), __builtin_astype(b, factors)),
        u16v);
#else
    typedef factor factors VECTOR_OF(16);
    a.lo = as_ushort16(__builtin_ia32_pmulhuw256(__builtin_astype(a.lo, factors),
                                                 __builtin_astype(b.lo, factors)));
    a.hi = as_ushort16(__builtin_ia32_pmulhuw256(__builtin_astype(a.hi, factors),
                                                 __builtin_astype(b.hi, factors)));
    return a;
#endif
#else
    return to_u16(to_u32(a) * to_u32(b) >> U32(16));
#endif
}
