/*
 * Reading a plane anywhere, for the code of formulas. Whatever a lane holds, no read leaves the
 * plane, except by up to three bytes where GATHER loads a whole word for a narrower pixel. The
 * borders are those of `enum border`.
 */

INLINE int place_within(int place, int size, int border)
{
    if (border != BORDER_MIRROR || size == 1)
        return clamp(place, 0, size - 1);
    uint period = 2 * (size - 1), phase = abs(place);
    phase = phase < period ? phase : phase % period;
    return min(phase, period - phase);
}

#if VECTOR_LANES
#define LOAD_LANES(T, address) AS_VECTOR(global, T, LANES, address)
#else
#define LOAD_LANES(T, address) (*(address))
#endif

#if VECTOR_LANES
/* Moves the samples down by so many lanes, or up, and repeats the one at the end. */
#define DEFINE_SLIDE(T)                                                                      \
    OUT_OF_LINE void slide_##T(T##v *samples, int lanes)                                     \
    {                                                                                        \
        T##v row[] = {(T##v)(*samples)[0], *samples, (T##v)(*samples)[LANES - 1]};           \
        *samples = AS_VECTOR(private, T, LANES, (T *)&row[1] + clamp(lanes, -LANES, LANES)); \
    }
#else
#define DEFINE_SLIDE(T)                             \
    INLINE void slide_##T(T##v *samples, int lanes) \
    {                                               \
    }
#endif

/*
 * fetch_one: a sample. fetch_row: one for each lane from (x, y) on, which is a plain load unless it
 * crosses an edge. fetch_each: any for each lane, however large the plane.
 */
#define DEFINE_FETCH(T)                                                                      \
    INLINE T fetch_one_##T(struct plane plane, int x, int y, int border)                     \
    {                                                                                        \
        y = place_within(y, plane.height, border);                                           \
        return ROW(T, plane, y)[place_within(x, plane.width, border)];                       \
    }                                                                                        \
    DEFINE_SLIDE(T)                                                                          \
    OUT_OF_LINE void fetch_across_edge_##T(T##v *samples, global T *row, int x, int width,   \
                                           int border, bool is_off, T fill)                  \
    {                                                                                        \
        if (LANES > 1 && border == BORDER_REPLICATE && width >= LANES) {                     \
            int within = clamp(x, 0, width - LANES);                                         \
            *samples = LOAD_LANES(T, row + within);                                          \
            slide_##T(samples, x - within);                                                  \
            return;                                                                          \
        }                                                                                    \
        T each[LANES];                                                                       \
        EACH_LANE_IN_TURN(i)                                                                 \
        {                                                                                    \
            bool is_filled =                                                                 \
                is_off || (border == BORDER_CONSTANT && (uint)(x + i) >= (uint)width);       \
            T sample = row[place_within(x + i, width, border)];                              \
            each[i] = is_filled ? fill : sample;                                             \
        }                                                                                    \
        *samples = PRIVATE_LANES(T, each);                                                   \
    }                                                                                        \
    INLINE T##v fetch_row_##T(struct plane plane, int x, int y, int border, T fill)          \
    {                                                                                        \
        global T *row = ROW(T, plane, place_within(y, plane.height, border));                \
        bool is_off = border == BORDER_CONSTANT && (uint)y >= (uint)plane.height;            \
        if (LANES > 1 && __builtin_expect(x >= 0 && x <= plane.width - LANES && !is_off, 1)) \
            return LOAD_LANES(T, row + x);                                                   \
        T##v samples;                                                                        \
        fetch_across_edge_##T(&samples, row, x, plane.width, border, is_off, fill);          \
        return samples;                                                                      \
    }                                                                                        \
    INLINE T##v fetch_each_##T(struct plane plane, s32v x, s32v y, int border)               \
    {                                                                                        \
        T samples[LANES];                                                                    \
        EACH_LANE_IN_TURN(i)                                                                 \
        samples[i] = fetch_one_##T(plane, LANE(x, i), LANE(y, i), border);                   \
        return PRIVATE_LANES(T, samples);                                                    \
    }

#if VECTOR_LANES
#define PRIVATE_LANES(T, samples) AS_VECTOR(private, T, LANES, samples)
#else
#define PRIVATE_LANES(T, samples) (samples)[0]
#endif

DEFINE_FETCH(u8)
DEFINE_FETCH(u16)
DEFINE_FETCH(s16)
DEFINE_FETCH(u32)
DEFINE_FETCH(s32)
DEFINE_FETCH(s64)
DEFINE_FETCH(f32)

/*
 * These read channel `first` of the `step` that a plane interleaves. FETCH_RUN is for lanes of one
 * row whose x changes by `slope`, 1 or -1, except where it is bent. GATHER replicates, in a plane
 * of under 2 GiB. LOOK_UP finds each lane's x in memory, `spacing` apart, and trusts it.
 */
#define FETCH_ONE(T, plane, first, step, x, y, border)     \
    ROW(T, plane, place_within(y, (plane).height, border)) \
    [(first) + (step)*place_within(x, (plane).width, border)]

#if VECTOR_LANES
OUT_OF_LINE void fetch_scattered(uchar *samples, global const uchar *row, const int *columns,
                                 int width, int border, int size, int spacing)
{
    EACH_LANE_IN_TURN(i)
    {
        for (int k = 0; k < size; k++)
            samples[i * size + k] = row[place_within(columns[i], width, border) * spacing + k];
    }
}

#define FETCH_RUN(T, plane, first, step, x, y, border, slope, is_bent)                            \
    ({                                                                                            \
        const s32v columns = x;                                                                   \
        const int left = columns[0] - ((slope) < 0) * (LANES - 1);                                \
        const int within = min(max(left, 0), (plane).width - LANES);                              \
        global T *row = ROW(T, plane, place_within(y, (plane).height, border));                   \
        T##v run, rare;                                                                           \
        if (__builtin_expect(                                                                     \
                within < 0 || ((border) == BORDER_MIRROR && within != left) ||                    \
                    ((is_bent) &&                                                                 \
                     any_lane(columns != S32(columns[0]) + LANE_INDICES * S32(slope))),           \
                0)) {                                                                             \
            s32v places = columns;                                                                \
            fetch_scattered((uchar *)&rare, (global const uchar *)(row + (first)),                \
                            (const int *)&places, (plane).width, border, sizeof(T),               \
                            (step) * sizeof(T));                                                  \
            run = rare;                                                                           \
        } else {                                                                                  \
            run = PICK_SAMPLES(T, row + within * (step), first, step, 0);                         \
            if (__builtin_expect(within != left, 0)) {                                            \
                rare = run;                                                                       \
                slide_##T(&rare, left - within);                                                  \
                run = rare;                                                                       \
            }                                                                                     \
            if ((slope) < 0)                                                                      \
                run =                                                                             \
                    __builtin_shufflevector(run, run, EACH_LANE(SAMPLE_INDEX, LANES - 1, -1, 0)); \
        }                                                                                         \
        run;                                                                                      \
    })

/* The byte offsets of the nearest pixels. */
INLINE s32v offsets_within(struct plane plane, s32v x, s32v y, int size)
{
    x = CLAMP(x, S32(0), S32(plane.width - 1));
    return CLAMP(y, S32(0), S32(plane.height - 1)) * S32(plane.stride) + x * S32(size);
}

/* The channels of a small pixel all gather the same word, which the driver then does only once. */
#define GATHER(T, plane, first, step, x, y, Bits)                                              \
    ({                                                                                         \
        s32v offsets = offsets_within(plane, x, y, (step) * sizeof(T));                        \
        __builtin_astype(                                                                      \
            (step) > 1 && (step) * sizeof(T) <= 4                                              \
                ? to_##Bits(gather_u32((plane).data, offsets) >> U32((first) * sizeof(T) * 8)) \
                : gather_##Bits((plane).data + (first) * sizeof(T), offsets),                  \
            T##v);                                                                             \
    })

/* Unless they are volatile, the indices are loaded as a vector and slowly taken out of it. */
#define LOOK_UP(T, plane, first, step, indices, spacing, y, border)                       \
    ({                                                                                    \
        global T *row = ROW(T, plane, place_within(y, (plane).height, border)) + (first); \
        volatile __typeof__(*(indices)) *columns = indices;                               \
        T##v found;                                                                       \
        UNROLLED_FOR(int lane = 0; lane < LANES; lane++)                                  \
            found[lane] = row[columns[lane * (spacing)] * (step)];                        \
        found;                                                                            \
    })
#else
#define LOOK_UP(T, plane, first, step, indices, spacing, y, border) \
    FETCH_ONE(T, plane, first, step, *(indices), y, border)
#define FETCH_RUN(T, plane, first, step, x, y, border, slope, is_bent) \
    FETCH_ONE(T, plane, first, step, x, y, border)
#define GATHER(T, plane, first, step, x, y, Bits) \
    FETCH_ONE(T, plane, first, step, x, y, BORDER_REPLICATE)
#endif

/* For a table of 256 bytes. */
INLINE u8v look_up_bytes(struct plane table, u8v index)
{
#if VECTOR_LANES && defined(__AVX512BW__)
    /* A shuffle of two registers looks up 64 pairs of entries. */
    typedef short words __attribute__((vector_size(64), aligned(1)));
    global const words *quarters = (global const words *)table.data;
    u16v wide = to_u16(index);
    words pair = (words)(wide >> U16(1));
    u16v low =
        __builtin_astype(__builtin_ia32_vpermi2varhi512(quarters[0], pair, quarters[1]), u16v);
    u16v high =
        __builtin_astype(__builtin_ia32_vpermi2varhi512(quarters[2], pair, quarters[3]), u16v);
    return wrap_u8(SELECT(wide > U16(127), high, low) >> (wide << U16(3) & U16(8)));
#elif VECTOR_LANES && defined(__AVX2__)
    /* A byte shuffle looks up 16 entries; each upper bit of an index then halves the candidates. */
    typedef ulong2 unaligned __attribute__((aligned(1)));
    typedef char bytes __attribute__((vector_size(32)));
    bytes low_bits = __builtin_astype(index & U8(15), bytes);
    u8v found[16];
    UNROLLED_FOR(int i = 0; i < 16; i++) {
        bytes entries = __builtin_astype(((global const unaligned *)table.data)[i].xyxy, bytes);
        found[i] = __builtin_astype(__builtin_ia32_pshufb256(entries, low_bits), u8v);
        UNROLLED_FOR(int span = 1; span < 16; span *= 2) {
            if ((i + 1) % (2 * span) == 0)
                found[i] = SELECT(index * U8(8 / span) > U8(127), found[i], found[i - span]);
        }
    }
    return found[15];
#else
    return gather_u8(table.data, to_s32(wrap_u8(index)));
#endif
}
