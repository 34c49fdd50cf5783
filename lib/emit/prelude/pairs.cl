/*
 * Two pixels to a register. A pair is left + 65536 * right, for the pixels at one place in the two
 * halves of a tile. So neighbours are whole registers apart, and sums, differences and multiples of
 * pairs are ordinary arithmetic, even of negative samples.
 */
#ifdef PAIRS

/* The mask keeps a pixel outside the image, which may hold anything, from reaching its partner. */
#define pair_of_bytes(left, right) (int)(permute(left, right, 0x5410) & 0x00ff00ff)
#define both_halves(sample)        (int)((sample)*65537u)

#define left_of_u8(pair)   to_u8(byte_of(pair, 0))
#define right_of_u8(pair)  to_u8(byte_of(pair, 2))
#define left_of_u16(pair)  wrap_u16(pair)
#define right_of_u16(pair) to_u16((uint)(pair) >> 16)
#define left_of_s16(pair)  wrap_s16(pair)
#define right_of_s16(pair) ((int)((pair) + 0x8000u) >> 16)

#ifdef __NV_CL_C_VERSION
#define ORDER_PAIR(function, a, b) asm(#function ".u16x2 %0, %1, %2;" : "=r"(a) : "r"(a), "r"(b))
#else
#define ORDER_PAIR(function, a, b) a = as_int(function(as_ushort2(a), as_ushort2(b)))
#endif

INLINE int min_of_bytes(int a, int b)
{
    ORDER_PAIR(min, a, b);
    return a;
}

INLINE int max_of_bytes(int a, int b)
{
    ORDER_PAIR(max, a, b);
    return a;
}

/* A GPU multiplies and permutes in different units, but would shift and mask in the same. */
#define shift_to_u8(x, count) to_u8(permute((x) * (256u >> (count)), 0, 0x4341))

#define shift_unsigned(x, count) (int)((uint)(x) >> (count)&both_halves(0xffff >> (count)))

/* Adding 0x8000 to each signed sample makes the halves plain, unsigned and in the same order. */
#define RAISED(pair)           (int)((pair) + 0x80008000u)
#define LOWERED(pair, count)   (int)((pair) - (uint)both_halves(0x8000 >> (count)))
#define min_of_signed(a, b)    LOWERED(min_of_bytes(RAISED(a), RAISED(b)), 0)
#define max_of_signed(a, b)    LOWERED(max_of_bytes(RAISED(a), RAISED(b)), 0)
#define shift_signed(x, count) LOWERED(shift_unsigned(RAISED(x), count), count)

/* Takes what load_sample() would for the left pixel. Neighbours share the first permutation. */
INLINE int load_pair(global const uchar *row, bool is_aligned, int offset, int size, int length)
{
    int right = offset + length / 2;
    if (!is_aligned)
        return row[offset] | row[right] << 16;
    uint both =
        permute(load_word(row, offset >> 2, length / 4), load_word(row, right >> 2, length / 4),
                (offset & 2 ? 0x32 : 0x10) | (right & 2 ? 0x7600 : 0x5400));
    return permute(both, 0, offset & 1 ? 0x4341 : 0x4240);
}

#define LOAD_PAIR(T, plane, y, i, first, step, shift) \
    load_pair(SAMPLE_AT(u8, plane, y, i, first, step, shift))

#define LOAD_PAIR_BITS(plane, y, i) \
    pair_of_bytes(LOAD_BITS(plane, y, i), LOAD_BITS(plane, y, (i) + TILE_COLUMNS))

INLINE int pick_halves(bool is_left, bool is_right, int picked, int other)
{
    int mask = (is_left ? 0xffff : 0) | (is_right ? ~0xffff : 0);
    return (picked & mask) | (other & ~mask);
}

#define IF_PAIR_OUTSIDE(i, dx, outside, inside)                                               \
    pick_halves(COLUMN_IS_OUTSIDE(i, dx), COLUMN_IS_OUTSIDE((i) + TILE_COLUMNS, dx), outside, \
                inside)

#endif
