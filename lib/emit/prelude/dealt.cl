/*
 * Widening with the lanes dealt out like cards: the even ones to the lower half of the result, and
 * the odd ones to the upper. That takes a mask or a shift, where keeping their order would take
 * shuffles across a register. Narrowing gathers them in again. compile/order.c sees to it that such
 * a value only meets its like. AVX-512 widens a whole vector at once, and is better off in order.
 */
#if VECTOR_LANES && defined(__AVX2__) && !defined(__AVX512BW__)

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

DEFINE_DEAL(u8, u16, ushort16, 8)
DEFINE_DEAL(m8, s16, short16, 8)
DEFINE_DEAL(u16, u32, uint16, 16)
DEFINE_DEAL(s16, s32, int16, 16)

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

INLINE u16v undeal_u32(u32v x)
{
    return __builtin_astype((x.lo & 0xffffu) | x.hi << 16u, u16v);
}

/* Packing leaves runs of even and odd lanes in each half of a register, which then take turns. */
#define BYTE_TURNS(i, a, b, c)  ((i) / 16 * 16 + (i) % 16 / 2 + (i) % 2 * 8)
#define SHORT_TURNS(i, a, b, c) ((i) / 8 * 8 + (i) % 8 / 2 + (i) % 2 * 4)

INLINE u8v undeal_sat_u8(s16v x)
{
    u8v packed = __builtin_astype(__builtin_ia32_packuswb256(x.lo, x.hi), u8v);
    return __builtin_shufflevector(packed, packed, EACH_LANE(BYTE_TURNS, , , ));
}

INLINE s16v undeal_sat_s16(s32v x)
{
    s16v packed;
    packed.lo = __builtin_ia32_packssdw256(x.lo.lo, x.hi.lo);
    packed.hi = __builtin_ia32_packssdw256(x.lo.hi, x.hi.hi);
    return __builtin_shufflevector(packed, packed, EACH_LANE(SHORT_TURNS, , , ));
}

/* a * b + c * d. One instruction does that for neighbouring lanes, so each meets its partner. */
INLINE s32v dealt_dot(s16v a, s16v b, s16v c, s16v d)
{
#define EVEN_PAIRS(p, q) as_short16((as_uint8(p) & 0xffffu) | as_uint8(q) << 16u)
#define ODD_PAIRS(p, q)  as_short16(as_uint8(p) >> 16u | (as_uint8(q) & 0xffff0000u))
#define DOT(PAIRS, part) __builtin_ia32_pmaddwd256(PAIRS(a.part, c.part), PAIRS(b.part, d.part))
    s32v sum;
    sum.lo = (int16)(DOT(EVEN_PAIRS, lo), DOT(EVEN_PAIRS, hi));
    sum.hi = (int16)(DOT(ODD_PAIRS, lo), DOT(ODD_PAIRS, hi));
    return sum;
}

#else

#define deal_u8(x)        TO(u16, x)
#define deal_m8(x)        TO(s16, x)
#define deal_u16(x)       TO(u32, x)
#define deal_s16(x)       TO(s32, x)
#define undeal_u16(x)     TO(u8, x)
#define undeal_u32(x)     TO(u16, x)
#define undeal_sat_u8(x)  sat_u8(x)
#define undeal_sat_s16(x) sat_s16(x)

#define DEAL_BETWEEN(taps, i) deal_u8(taps[i])

INLINE s32v dealt_dot(s16v a, s16v b, s16v c, s16v d)
{
#if VECTOR_LANES && defined(__AVX512BW__)
#define PARTNER(i, first, b, c) ((first) + (i) / 2 + (i) % 2 * LANES)
#define PARTNERS(p, q, first)   __builtin_shufflevector(p, q, EACH_LANE(PARTNER, first, , ))
    s32v sum;
    sum.lo = __builtin_ia32_pmaddwd512(PARTNERS(a, c, 0), PARTNERS(b, d, 0));
    sum.hi = __builtin_ia32_pmaddwd512(PARTNERS(a, c, LANES / 2), PARTNERS(b, d, LANES / 2));
    return sum;
#else
    return to_s32(a) * to_s32(b) + to_s32(c) * to_s32(d);
#endif
}

#endif
