/* The upper half of each lane's product. Lanes may be in any order that the two share. */
INLINE u16v product_high(u16v a, u16v b)
{
#if VECTOR_LANES && defined(__AVX2__)
    /* LLVM loses sight of this instruction once it has moved a factor out of the loop. */
#if __clang_major__ >= 22
    typedef ushort16 factors;
#else
    typedef short16 factors;
#endif
    a.lo = as_ushort16(__builtin_ia32_pmulhuw256(__builtin_astype(a.lo, factors),
                                                 __builtin_astype(b.lo, factors)));
    a.hi = as_ushort16(__builtin_ia32_pmulhuw256(__builtin_astype(a.hi, factors),
                                                 __builtin_astype(b.hi, factors)));
    return a;
#else
    return to_u16(to_u32(a) * to_u32(b) >> U32(16));
#endif
}
