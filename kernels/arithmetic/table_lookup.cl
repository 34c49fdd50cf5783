/* A table of all 256 entries. */
INLINE u8v table_lookup_u8(struct plane table, u8v pixel)
{
#if VECTOR_LANES && LANES == 32 && defined(__AVX2__)
    /* A byte shuffle looks up 16 entries; each upper bit of a pixel then halves the candidates. */
    typedef ulong2 unaligned __attribute__((aligned(1)));
    typedef char bytes __attribute__((vector_size(32)));
    bytes low_bits = __builtin_astype(pixel & U8(15), bytes);
    u8v found[16];
    UNROLLED_FOR(int i = 0; i < 16; i++) {
        bytes entries = __builtin_astype(((global const unaligned *)table.data)[i].xyxy, bytes);
        found[i] = __builtin_astype(__builtin_ia32_pshufb256(entries, low_bits), u8v);
        UNROLLED_FOR(int span = 1; span < 16; span *= 2) {
            if ((i + 1) % (2 * span) == 0)
                found[i] = SELECT(pixel * U8(8 / span) > U8(127), found[i], found[i - span]);
        }
    }
    return found[15];
#else
    return gather_u8(table.data, to_s32(wrap_u8(pixel)));
#endif
}

INLINE u8v table_lookup_short_u8(struct plane table, u8v pixel, int last)
{
    return gather_u8(table.data, to_s32(MIN(wrap_u8(pixel), U8(last))));
}

INLINE s16v table_lookup_s16(struct plane table, s16v pixel, int last, int offset)
{
    s32v index = CLAMP(to_s32(pixel) + S32(offset), S32(0), S32(last));
    return wrap_s16(gather_u16(table.data, index + index));
}
