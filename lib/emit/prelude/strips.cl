/*
 * The CPU schedule, for generated kernels: a work-item walks down a strip, LANES pixels at a time.
 * (x0, y0) is the strip's corner, and i counts columns from there.
 */
#if !SCHEDULE_GPU

/* A strip is an OUT_OF_LINE function. Its group is one work-item, so local memory is its stack. */
#if VECTOR_LANES
#define GLOBAL_ITEM ((int2)(get_global_id(0), get_global_id(1)))
#define ITEM(d)     item[d]
#define local       private
#else
#define ITEM(d) get_global_id(d)
#endif

/* Intel's compiler would otherwise put many work-items side by side, and take minutes over it. */
#define HAS_VECTORS __attribute__((vec_type_hint(float8)))

#define LINES(T, name, depth) \
    local T name[depth][MAX_TILE_WIDTH + 2 * LINE_MARGIN] __attribute__((aligned(64)))

#define CLEAR_LINES(name)                  \
    for (uint k = 0; k < sizeof name; k++) \
    ((local uchar *)name)[k] = 0

/* Values outside the image are never needed, since borders are the reader's business. */
#define SPAN_BEGIN(reach) (x0 > 0 ? -((reach) + LANES - 1) / LANES * LANES : 0)
#define SPAN_END(reach)   min(tile_width + (reach), width - x0)

/* The column before which vectors from (x, y) on lie wholly in the interior. */
INLINE int interior_end(struct area interior, int x, int y)
{
    bool is_inside = x >= interior.left && y >= interior.top && y < interior.bottom;
    return is_inside ? interior.right - LANES + 1 : x;
}

/* LANES pixels of `size` bytes from (x, y) on, which may be outside the plane. */
INLINE void prefetch_pixels(struct plane plane, int x, int y, int size)
{
    prefetch_bytes(plane.data, (long)y * plane.stride + (long)x * size, LANES * size);
}

#if VECTOR_LANES

/* PoCL's vload and vstore are several times slower than a pointer to an unaligned vector. */
#define AS_VECTOR(space, T, count, address)                               \
    (*({                                                                  \
        typedef T unaligned VECTOR_OF(count) __attribute__((aligned(1))); \
        (space unaligned *)(address);                                     \
    }))

#define LINE(T, lines, age, i) AS_VECTOR(local, T, LANES, LINE_OF(lines, age) + LINE_MARGIN + (i))

#define PICK(T, start, first, step, shift)                                                     \
    ({                                                                                         \
        __auto_type samples = AS_VECTOR(global, T, LANES * (step) >> (shift), start);          \
        __builtin_astype(__builtin_shufflevector(samples, samples,                             \
                                                 EACH_LANE(SAMPLE_INDEX, first, step, shift)), \
                         T##v);                                                                \
    })

/*
 * Bytes at an even step are every other one of those at half the step. So neighbours share the
 * shuffles that pick those, and a reader that widens them needs only a mask or a shift more.
 */
#define PICK_ALTERNATE(start, first, half_step)                                         \
    ({                                                                                  \
        u16v pairs;                                                                     \
        pairs.lo = as_ushort16(PICK_BYTES(start, (first) % (half_step), half_step));    \
        pairs.hi = as_ushort16(                                                         \
            PICK_BYTES(start + LANES * (half_step), (first) % (half_step), half_step)); \
        wrap_u8(pairs >> U16((first) / (half_step)*8));                                 \
    })
#define PICK_BYTES(start, first, step)                                             \
    ((step) == 4 ? wrap_u8(AS_VECTOR(global, u32, LANES, start) >> U32((first)*8)) \
                 : PICK(u8, start, first, step, 0))

#define PICK_OF_THREE(T, start, channel)                               \
    __builtin_choose_expr(sizeof(T) == 1, PICK_THIRDS(start, channel), \
                          __builtin_astype(PICK_WIDE_THIRDS(T, start, channel), T##v))

#define PICK_SAMPLES(T, address, first, step, shift)                                      \
    ({                                                                                    \
        global T *start = address;                                                        \
        __builtin_choose_expr(sizeof(T) == 1 && (step) % 2 == 0 && (shift) == 0,          \
                              PICK_ALTERNATE(start, first, ((step) + 1) / 2),             \
                              __builtin_choose_expr((step) == 3 && (shift) == 0,          \
                                                    PICK_OF_THREE(T, start, (first) % 3), \
                                                    PICK(T, start, first, step, shift))); \
    })

/* Samples that lie side by side, from column i on. */
#define LOAD_RUN(T, plane, y, i) AS_VECTOR(global, T, LANES, ROW(T, plane, y) + x0 + (i))

/* One of three channels of bytes. */
#define LOAD_THIRDS(plane, y, i, channel)                            \
    ({                                                               \
        global u8 *start = ROW(u8, plane, y) + ((long)x0 + (i)) * 3; \
        PICK_THIRDS(start, channel);                                 \
    })

#define LOAD(T, plane, y, i, first, step, shift) \
    PICK_SAMPLES(T, ROW(T, plane, y) + (((long)x0 + (i)) >> (shift)) * (step), first, step, shift)

/* Where rows are a tensor's channels, their ends are too many to be stored a sample at a time. */
#ifdef SHORT_ROWS
#define STORE_EIGHTS(T, start, tail, k, count)                   \
    UNROLLED_FOR(int eights = 1; eights < LANES / 8; eights++) { \
        if (8 * eights <= (count)) {                             \
            AS_VECTOR(global, T, 8, start + 8 * eights - 8) =    \
                AS_VECTOR(private, T, 8, tail + 8 * eights - 8); \
            k = 8 * eights;                                      \
        }                                                        \
    }
#else
#define STORE_EIGHTS(T, start, tail, k, count)
#endif

/* Stores the first `count` pixels, or all if there are more, of `channels` vectors in `samples`. */
#define STORE(T, channels, plane, y, i, samples, count)                                   \
    {                                                                                     \
        global T *start = ROW(T, plane, y) + ((long)x0 + (i)) * (channels);               \
        INTERLEAVE_##channels(T##v, samples);                                             \
        if ((count) >= LANES) {                                                           \
            UNROLLED_FOR(int k = 0; k < (channels); k++)                                  \
                AS_VECTOR(global, T, LANES, start + k * LANES) = packed[k];               \
        } else {                                                                          \
            T tail[LANES * (channels)];                                                   \
            UNROLLED_FOR(int k = 0; k < (channels); k++)                                  \
                AS_VECTOR(private, T, LANES, tail + k * LANES) = packed[k];               \
            int k = 0;                                                                    \
            STORE_EIGHTS(T, start, tail, k, (count) * (channels));                        \
            _Pragma("nounroll") for (; k < (count) * (channels); k++) start[k] = tail[k]; \
        }                                                                                 \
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

#define LOAD_BITS(plane, y, i) load_bits(ROW(uchar, plane, y), x0 + (i))
#define STORE_BITS(plane, y, i, samples, count) \
    store_bits(ROW(uchar, plane, y), x0 + (i), samples[0], count)

#else

#define LINE(T, lines, age, i) LINE_OF(lines, age)[LINE_MARGIN + (i)]

#endif
#endif
