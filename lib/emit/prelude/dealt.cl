/*
 * Widening with the lanes dealt out like cards: the even ones to the lower half of the result, and
 * the odd ones to the upper. That takes a mask or a shift, where keeping their order would take
 * shuffles across a register. Narrowing gathers them in again. compile/order.c sees to it that such
 * a value only meets its like.
 */
#if VECTOR_LANES && defined(__AVX2__)
#define DEALS_SHORTS 1
#else
#define DEALS_SHORTS 0
#endif

#define DEFINE_DEAL(From, To, Half, bits)      \
    INLINE To##v deal_##From(From##v x)        \
    {                                          \
        Half both = __builtin_astype(x, Half); \
        __typeof__(both.x) count = bits;       \
        To##v dealt;                           \
        dealt.lo = both << count >> count;     \
        dealt.hi = both >> count;              \
        return dealt;                          \
    }

/* Packing leaves `run` even lanes and `run` odd ones in each 16 bytes, which then take turns. */
#define TURNS_INDEX(i, run, b, c) \
    ((i) / (2 * (run)) * (2 * (run)) + (i) % (2 * (run)) / 2 + (i) % 2 * (run))
#define TAKE_TURNS(packed, run) \
    __builtin_shufflevector(packed, packed, EACH_LANE(TURNS_INDEX, run, , ))

/* AVX-512 widens a whole vector of bytes at once, and is better off with those in order. */
#if DEALS_SHORTS && !defined(__AVX512BW__)

DEFINE_DEAL(u8, u16, ushort16, 8)
DEFINE_DEAL(m8, s16, short16, 8)

INLINE u16v deal_between(u8v before, u8v after)
{
    u16v dealt;
    dealt.lo = deal_u8(before).hi;
    dealt.hi = deal_u8(after).lo;
    return dealt;
}

#define DEAL_BETWEEN(taps, i) deal_between(taps[(i)-1], taps[(i) + 1])

INLINE u8v undeal_u16(u16v x)
{
    return __builtin_astype((x.lo & (ushort)0xff) | x.hi << (ushort)8, u8v);
}

INLINE u8v undeal_sat_u8(s16v x)
{
    u8v packed = __builtin_astype(__builtin_ia32_packuswb256(x.lo, x.hi), u8v);
    return TAKE_TURNS(packed, 8);
}

#else

#define deal_u8(x)            TO(u16, x)
#define deal_m8(x)            TO(s16, x)
#define undeal_u16(x)         TO(u8, x)
#define undeal_sat_u8(x)      sat_u8(x)
#define DEAL_BETWEEN(taps, i) deal_u8(taps[i])

#endif

#if DEALS_SHORTS

DEFINE_DEAL(u16, u32, uint16, 16)
DEFINE_DEAL(s16, s32, int16, 16)

INLINE u16v undeal_u32(u32v x)
{
    return __builtin_astype((x.lo & 0xffffu) | x.hi << 16u, u16v);
}

INLINE s16v undeal_sat_s16(s32v x)
{
    s16v packed;
#ifdef __AVX512BW__
    packed = __builtin_ia32_packssdw512(x.lo, x.hi);
#else
    packed.lo = __builtin_ia32_packssdw256(x.lo.lo, x.hi.lo);
    packed.hi = __builtin_ia32_packssdw256(x.lo.hi, x.hi.hi);
#endif
    return TAKE_TURNS(packed, 4);
}

/* The sum of the products of each two neighbouring lanes. */
INLINE int16 add_products(s16v a, s16v b)
{
#ifdef __AVX512BW__
    return __builtin_ia32_pmaddwd512(a, b);
#else
    return (int16)(__builtin_ia32_pmaddwd256(a.lo, b.lo), __builtin_ia32_pmaddwd256(a.hi, b.hi));
#endif
}

#define WORDS_OF(x)      __builtin_astype(x, uint16)
#define EVEN_PAIRS(p, q) __builtin_astype((WORDS_OF(p) & 0xffffu) | WORDS_OF(q) << 16u, s16v)
#define ODD_PAIRS(p, q)  __builtin_astype(WORDS_OF(p) >> 16u | (WORDS_OF(q) & 0xffff0000u), s16v)

/* a * b + c * d, for which each lane is first put beside its partner. */
INLINE s32v dealt_dot(s16v a, s16v b, s16v c, s16v d)
{
    s32v sum;
    sum.lo = add_products(EVEN_PAIRS(a, c), EVEN_PAIRS(b, d));
    sum.hi = add_products(ODD_PAIRS(a, c), ODD_PAIRS(b, d));
    return sum;
}

#else

#define deal_u16(x)       TO(u32, x)
#define deal_s16(x)       TO(s32, x)
#define undeal_u32(x)     TO(u16, x)
#define undeal_sat_s16(x) sat_s16(x)

INLINE s32v dealt_dot(s16v a, s16v b, s16v c, s16v d)
{
    return to_s32(a) * to_s32(b) + to_s32(c) * to_s32(d);
}

#endif
