/*
 * The CPU schedule, for generated kernels: a work-item walks down a strip, LANES pixels at a time.
 * (x0, y0) is the strip's corner, and i counts columns from there.
 */
#if !SCHEDULE_GPU

/* A line has room for the widest reach rounded up to a vector, and a window beyond that. */
#define LINE_MARGIN 64
#define LINES(T, name, depth) \
    local T name[depth][MAX_TILE_WIDTH + 2 * LINE_MARGIN] __attribute__((aligned(64)))

/* Values outside the image are never needed, since borders are the reader's business. */
#define SPAN_BEGIN(reach) (x0 > 0 ? -((reach) + LANES - 1) / LANES * LANES : 0)
#define SPAN_END(reach)   min(tile_width + (reach), width - x0)

/* The column before which vectors from (x, y) on lie wholly in the interior. */
INLINE int interior_end(struct area interior, int x, int y)
{
    bool is_inside = x >= interior.left && y >= interior.top && y < interior.bottom;
    return is_inside ? interior.right - LANES + 1 : x;
}

#if VECTOR_LANES

/* PoCL's vload and vstore are several times slower than a pointer to an unaligned vector. */
#define AS_VECTOR(space, T, count, address)                               \
    (*({                                                                  \
        typedef T unaligned VECTOR_OF(count) __attribute__((aligned(1))); \
        (space unaligned *)(address);                                     \
    }))

#define LINE(T, lines, age, i) AS_VECTOR(local, T, LANES, LINE_OF(lines, age) + LINE_MARGIN + (i))

#define LOAD(T, plane, y, i, first, step, shift)                                               \
    ({                                                                                         \
        global T *start = ROW(T, plane, y) + (long)((x0 + (i)) >> (shift)) * (step);           \
        __auto_type samples = AS_VECTOR(global, T, LANES * (step) >> (shift), start);          \
        __builtin_astype(__builtin_shufflevector(samples, samples,                             \
                                                 EACH_LANE(SAMPLE_INDEX, first, step, shift)), \
                         T##v);                                                                \
    })

#define TWO_OF(i, a, b, c)  i, i + LANES
#define FOUR_OF(i, a, b, c) i, i + LANES, i + 2 * LANES, i + 3 * LANES
#define JOIN(a, b)                                                  \
    __builtin_shufflevector(a, b, EACH_LANE(SAMPLE_INDEX, 0, 1, 0), \
                            EACH_LANE(SAMPLE_INDEX, LANES, 1, 0))

/* Lane i of the k-th vector of interleaved triples: from the first two channels, then the third. */
#define FROM_TWO(i, k, b, c)   (((k)*LANES + (i)) / 3 + (((k)*LANES + (i)) % 3 == 1) * LANES)
#define FROM_THIRD(i, k, b, c) (((k)*LANES + (i)) % 3 == 2 ? ((k)*LANES + (i)) / 3 + LANES : (i))
#define TRIPLES(s, k)                                                                              \
    __builtin_shufflevector(__builtin_shufflevector(s[0], s[1], EACH_LANE(FROM_TWO, k, , )), s[2], \
                            EACH_LANE(FROM_THIRD, k, , ))

#define INTERLEAVE_1(space, T, to, s) AS_VECTOR(space, T, LANES, to) = s[0]
#define INTERLEAVE_2(space, T, to, s)    \
    AS_VECTOR(space, T, 2 * LANES, to) = \
        __builtin_shufflevector(s[0], s[1], EACH_LANE(TWO_OF, , , ))
/* LLVM would build a vector of 3 * LANES one sample at a time. */
#define INTERLEAVE_3(space, T, to, s)                       \
    AS_VECTOR(space, T, LANES, to) = TRIPLES(s, 0);         \
    AS_VECTOR(space, T, LANES, to + LANES) = TRIPLES(s, 1); \
    AS_VECTOR(space, T, LANES, to + 2 * LANES) = TRIPLES(s, 2)
#define INTERLEAVE_4(space, T, to, s)    \
    AS_VECTOR(space, T, 4 * LANES, to) = \
        __builtin_shufflevector(JOIN(s[0], s[1]), JOIN(s[2], s[3]), EACH_LANE(FOUR_OF, , , ))

/* Stores the first `count` pixels, or all if there are more, of `channels` vectors in `samples`. */
#define STORE(T, channels, plane, y, i, samples, count)                                            \
    {                                                                                              \
        global T *start = ROW(T, plane, y) + (long)(x0 + (i)) * (channels);                        \
        if ((count) >= LANES) {                                                                    \
            INTERLEAVE_##channels(global, T, start, samples);                                      \
        } else {                                                                                   \
            T tail[LANES * (channels)];                                                            \
            INTERLEAVE_##channels(private, T, tail, samples);                                      \
            _Pragma("nounroll") for (int k = 0; k < (count) * (channels); k++) start[k] = tail[k]; \
        }                                                                                          \
    }

#define BIT_OF_LANE (U8(1) << to_u8(LANE_INDICES & S32(7)))

INLINE u8v load_bits(global const uchar *row, int x)
{
    typedef ulong unaligned __attribute__((aligned(1)));
    uchar4 bytes = as_uchar4((uint)(*(global const unaligned *)(row + (x >> 3)) >> (x & 7)));
    u8v spread = __builtin_shufflevector(bytes, bytes, EACH_LANE(SAMPLE_INDEX, 0, 1, 3));
    return to_u8((spread & BIT_OF_LANE) != U8(0));
}

/* A bit for each lane, which is 0 or 255. */
INLINE uint lane_bits(u8v pixels)
{
#ifdef __AVX2__
    typedef char bytes VECTOR_OF(LANES);
    return __builtin_ia32_pmovmskb256(__builtin_astype(pixels, bytes));
#else
    /* Multiplying adds a word's eight bytes, each holding another bit, into its top byte. */
    ulong4 words = __builtin_astype(pixels & BIT_OF_LANE, ulong4) * 0x0101010101010101 >> 56;
    return words.x | words.y << 8 | words.z << 16 | words.w << 24;
#endif
}

INLINE void store_bits(global uchar *row, int x, u8v pixels, int count)
{
    typedef uint unaligned __attribute__((aligned(1)));
    uint bits = lane_bits(pixels);
    if (count >= LANES) {
        *(global unaligned *)(row + (x >> 3)) = bits;
        return;
    }
    for (int k = 0; 8 * k < count; k++)
        store_low_bits(row + (x >> 3) + k, bits >> 8 * k, min(count - 8 * k, 8));
}

#else

#define LINE(T, lines, age, i) LINE_OF(lines, age)[LINE_MARGIN + (i)]

#define LOAD(T, plane, y, i, first, step, shift) \
    ROW(T, plane, y)[(first) + ((x0 + (i)) >> (shift)) * (step)]

#define STORE(T, channels, plane, y, i, samples, count) \
    for (int c = 0; c < (channels); c++)                \
    ROW(T, plane, y)[(x0 + (i)) * (channels) + c] = samples[c]

INLINE u8v load_bits(global const uchar *row, int x)
{
    return row[x >> 3] >> (x & 7) & 1 ? 255 : 0;
}

INLINE void store_bits(global uchar *row, int x, u8v pixel, int count)
{
    int bit = 1 << (x & 7);
    row[x >> 3] = (row[x >> 3] & ~bit) | (pixel & bit);
}

#endif

#define LOAD_BITS(plane, y, i) load_bits(ROW(uchar, plane, y), x0 + (i))
#define STORE_BITS(plane, y, i, samples, count) \
    store_bits(ROW(uchar, plane, y), x0 + (i), samples[0], count)

#endif
