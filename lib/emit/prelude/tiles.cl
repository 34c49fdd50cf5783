/*
 * Tiles, for generated kernels on a GPU: a work-item computes TILE_WIDTH x TILE_HEIGHT pixels
 * from (x0, y0). Once loops are unrolled every index here is a constant, lines are registers, and
 * the loads of pixels that share a word become one.
 */
#ifdef TILE_WIDTH

#define ITEM(d) get_global_id(d)

/* The turns along a row. */
#ifdef PAIRS
#define TILE_COLUMNS (TILE_WIDTH / 2)
#else
#define TILE_COLUMNS TILE_WIDTH
#endif

/* Where turns are written out, lines are a ring. In a loop they must move along instead. */
#define LINES(T, name, depth)  T##v name[(depth) + 1][TILE_COLUMNS + 2 * LINE_MARGIN]
#define LINE(T, lines, age, i) (is_flush ? LINE_OF(lines, age) : lines[age])[LINE_MARGIN + (i)]
#define AGE_LINES(lines)                                                     \
    if (!is_flush)                                                           \
        UNROLLED_FOR(int k = sizeof lines / sizeof lines[0] - 1; k > 0; k--) \
            UNROLLED_FOR(int i = 0; i < TILE_COLUMNS + 2 * LINE_MARGIN; i++) \
    lines[k][i] = lines[k - 1][i]

/* The same answer for a whole work-group, so that no warp has to run both paths. */
INLINE bool group_is_inside(struct area area)
{
    int width = get_local_size(0) * TILE_WIDTH, height = get_local_size(1) * TILE_HEIGHT;
    int x = get_group_id(0) * width, y = get_group_id(1) * height;
    return x >= area.left && y >= area.top && x + width <= area.right && y + height <= area.bottom;
}

/*
 * Runs the kernel's TURN() for each row from `first` on, which TURNS writes out. A tile is flush if
 * it lies wholly in the image, and no edge within its reach is anywhere but at its own sides. The
 * others are few, and their checks would take longest to compile, so their rows stay a loop.
 */
#define LOOP_OVER_TURNS(first) \
    _Pragma("nounroll") for (int row = first; row < TILE_HEIGHT; row++) TURN(row)

#if NATIVE_CPU
#define RUN_TILE(first, flush)       \
    {                                \
        const bool is_flush = flush; \
        LOOP_OVER_TURNS(first)       \
    }
#else
#define RUN_TILE(first, flush)           \
    {                                    \
        if (flush) {                     \
            const bool is_flush = true;  \
            TURNS                        \
        } else {                         \
            const bool is_flush = false; \
            LOOP_OVER_TURNS(first)       \
        }                                \
    }
#endif

/* Word `index` of a tile's row of `count`, by the widest load that the tile's alignment allows. */
INLINE uint load_word(global const uchar *row, int index, int count)
{
    if (index < 0 || index >= count || count % 2)
        return ((global const uint *)row)[index];
    if (count % 4) {
        uint2 words = ((global const uint2 *)row)[index / 2];
        return index & 1 ? words.y : words.x;
    }
    uint4 words = ((global const uint4 *)row)[index / 4];
    uint2 pair = index & 2 ? words.hi : words.lo;
    return index & 1 ? pair.y : pair.x;
}

/* Each of the low four digits of `order` names a byte: 0 to 3 of `a`, or 4 to 7 of `b`. */
INLINE uint permute(uint a, uint b, uint order)
{
#ifdef __NV_CL_C_VERSION
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(a) : "r"(a), "r"(b), "r"(order));
    return a;
#else
    ulong bytes = (ulong)b << 32 | a;
    return (bytes >> 8 * (order & 7) & 255) | (bytes >> 8 * (order >> 4 & 7) & 255) << 8 |
           (bytes >> 8 * (order >> 8 & 7) & 255) << 16 |
           (bytes >> 8 * (order >> 12 & 7) & 255) << 24;
#endif
}

INLINE uint byte_of(uint word, int index)
{
#ifdef __NV_CL_C_VERSION
    /* One instruction, where the compiler would take two, and two more for each multiple. */
    return permute(word, 0, 0x4440 + index);
#else
    return word >> 8 * index & 255;
#endif
}

/* The sample of `size` bytes at `offset` in a tile's row of `length` bytes, in the low bits. */
INLINE uint load_sample(global const uchar *row, bool is_aligned, int offset, int size, int length)
{
    if (is_aligned) {
        uint word = load_word(row, offset >> 2, length / 4);
        return size == 1 ? byte_of(word, offset & 3) : word >> 8 * (offset & 3);
    }
    if (size == 1)
        return row[offset];
    return size == 2 ? *(global const ushort *)(row + offset)
                     : *(global const uint *)(row + offset);
}

#define FROM_WORD_u8(word)  to_u8(word)
#define FROM_WORD_u16(word) wrap_u16(word)
#define FROM_WORD_s16(word) wrap_s16(word)
#define FROM_WORD_u32(word) (word)
#define FROM_WORD_s32(word) as_int(word)
#define FROM_WORD_f32(word) as_float(word)

/* What load_sample() takes, for column i of the tile. */
#define SAMPLE_AT(T, plane, y, i, first, step, shift)                                     \
    ROW(uchar, plane, y) + (x0 >> (shift)) * (step) * (int)sizeof(T), (plane).is_aligned, \
        ((first) + ((i) >> (shift)) * (step)) * (int)sizeof(T), sizeof(T),                \
        (TILE_WIDTH >> (shift)) * (step) * sizeof(T)

#define LOAD(T, plane, y, i, first, step, shift) \
    FROM_WORD_##T(load_sample(SAMPLE_AT(T, plane, y, i, first, step, shift)))

#define LOAD_BITS(plane, y, i) \
    (ROW(uchar, plane, y)[(x0 >> 3) + ((i) >> 3)] >> ((i)&7) & 1 ? 255 : 0)

INLINE void split_long(uint *words, s64 sample)
{
    words[0] = sample;
    words[1] = sample >> 32;
}

/* Word `index` of a row of `count`. Pairs, which are only of bytes, hold both of its halves. */
INLINE uint pack_word(const uint *samples, int size, bool are_pairs, int index, int count)
{
    bool is_right = are_pairs && index >= count / 2;
    samples += (is_right ? index - count / 2 : index) * 4 / size;
    if (size == 1)
        return permute(samples[0] + samples[1] * 256, samples[2] + samples[3] * 256,
                       is_right ? 0x7632 : 0x5410);
    return size == 2 ? permute(samples[0], samples[1], 0x5410) : samples[0];
}

#ifdef __NV_CL_C_VERSION
INLINE uint word_of_lane(uint word, uint lane, uint present)
{
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, %2;" : "+r"(word) : "r"(lane), "r"(present));
    return word;
}

/*
 * A store is at most 16 bytes for each work-item, and half of a 32-byte sector costs as much as all
 * of it. So two neighbours swap halves: together they fill a sector of one's row, and then of the
 * other's. One whose neighbour is not here swaps with itself.
 */
INLINE void store_sectors(global uchar *row, const uint *samples, int size, int count)
{
    uint lane, present;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    asm volatile("activemask.b32 %0;" : "=r"(present));
    uint is_odd = lane & 1, partner = lane ^ (present >> (lane ^ 1) & 1);
    ulong own = (ulong)row + 16 * is_odd, offered = (ulong)row + 16 * !is_odd;
    ulong other = (ulong)word_of_lane(offered >> 32, partner, present) << 32 |
                  word_of_lane(offered, partner, present);
    UNROLLED_FOR(int k = 0; k < count; k += 8) {
        uint first[4], second[4];
        UNROLLED_FOR(int w = 0; w < 4; w++) {
            uint low = pack_word(samples, size, false, k + w, count);
            uint high = pack_word(samples, size, false, k + w + 4, count);
            uint taken = word_of_lane(is_odd ? low : high, partner, present);
            first[w] = is_odd ? taken : low;
            second[w] = is_odd ? high : taken;
        }
        ((global uint4 *)(is_odd ? other : own))[k / 4] =
            (uint4)(first[0], first[1], first[2], first[3]);
        ((global uint4 *)(is_odd ? own : other))[k / 4] =
            (uint4)(second[0], second[1], second[2], second[3]);
    }
}
#endif

INLINE void store_words(global uchar *row, const uint *samples, int size, bool are_pairs, int count)
{
#ifdef __NV_CL_C_VERSION
    if (count % 8 == 0 && !are_pairs) {
        store_sectors(row, samples, size, count);
        return;
    }
#endif
    int width = count % 4 ? 2 : 4;
    UNROLLED_FOR(int k = 0; k < count; k += width) {
        uint words[4];
        UNROLLED_FOR(int w = 0; w < width; w++)
            words[w] = pack_word(samples, size, are_pairs, k + w, count);
        if (width == 2)
            ((global uint2 *)row)[k / 2] = (uint2)(words[0], words[1]);
        else
            ((global uint4 *)row)[k / 4] = (uint4)(words[0], words[1], words[2], words[3]);
    }
}

/* Stores the first `count` pixels, or all if there are more, of a tile's row. */
INLINE void store_row(struct plane plane, int x0, int y, const uint *samples, int size,
                      int channels, bool are_pairs, int count)
{
    global uchar *row = ROW(uchar, plane, y) + x0 * channels * size;
    int length = TILE_WIDTH * channels;
    if (plane.is_aligned && count >= TILE_WIDTH) {
        store_words(row, samples, size, are_pairs, length * size / 4);
        return;
    }
    UNROLLED_FOR(int k = 0; k < length; k++) {
        if (k / channels >= count)
            continue;
        if (size == 1)
            row[k] = are_pairs && k >= length / 2 ? samples[k - length / 2] >> 16 : samples[k];
        else if (size == 2)
            ((global ushort *)row)[k] = samples[k];
        else
            ((global uint *)row)[k] = samples[k];
    }
}

INLINE void store_row_of_bits(struct plane plane, int x0, int y, const uint *pixels, int count)
{
    UNROLLED_FOR(int k = 0; k < TILE_WIDTH; k += 8) {
        uint bits = 0;
        UNROLLED_FOR(int bit = 0; bit < 8; bit++)
            bits |= pixels[k + bit] & 1u << bit;
        if (count > k)
            store_low_bits(ROW(uchar, plane, y) + (x0 + k) / 8, bits, min(count - k, 8));
    }
}

#endif
