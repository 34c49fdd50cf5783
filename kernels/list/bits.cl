/* Marks as the bits of a word, so that they are counted and found many at a time. */

/* Bit i is set if byte i is not 0. */
INLINE uint nonzero_bytes(uint8 words)
{
#if NATIVE_CPU && defined(__AVX2__)
    typedef char bytes __attribute__((vector_size(32)));
    return ~__builtin_ia32_pmovmskb256(__builtin_astype(words, bytes) == 0);
#else
    /* Multiplying gathers the top bits of a word's bytes into its highest four. */
    uint8 top_bits = (((words & 0x7f7f7f7fu) + 0x7f7f7f7fu) | words) & 0x80808080u;
    uint8 fours = top_bits * 0x00204081u >> 28 << (uint8)(0, 4, 8, 12, 16, 20, 24, 28);
    uint4 halves = fours.lo | fours.hi;
    return halves.x | halves.y | halves.z | halves.w;
#endif
}

/* Bit i is set if a comparison holds in lane i. */
#if VECTOR_LANES
#define lanes_where(condition) nonzero_bytes(__builtin_astype(to_u8(condition), uint8))
#else
#define lanes_where(condition) ((uint)(condition))
#endif

/* The lowest `count` bits, of at least 1; all of them from 32 on. */
INLINE uint low_bits(int count)
{
    return UINT_MAX >> max(32 - count, 0);
}

INLINE int lowest_bit(uint bits)
{
    return popcount(~bits & (bits - 1));
}
