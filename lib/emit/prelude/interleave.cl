/*
 * Interleaving vectors of channels, for strips.cl. Shuffles are cheap within the halves of a
 * register, and dear between them. So samples are first interleaved half by half, and then whole
 * halves are put in order.
 */
#if VECTOR_LANES

#define HALF_LANES (LANES / 2)

#define HALF_INDEX(i, a, b, c) \
    ((i) < HALF_LANES ? (a)*HALF_LANES + (i) : LANES + (b)*HALF_LANES + (i)-HALF_LANES)
#define HALVES(a, which_of_a, b, which_of_b) \
    __builtin_shufflevector(a, b, EACH_LANE(HALF_INDEX, which_of_a, which_of_b, ))

/* Runs of `run` lanes from two vectors in turn, out of the first or second part of each half. */
#define ZIP_INDEX(i, run, part, c)                           \
    ((i) / HALF_LANES * HALF_LANES + (part)*HALF_LANES / 2 + \
     (i) % HALF_LANES / (2 * (run)) * (run) + (i) % (run) + (i) / (run) % 2 * LANES)
#define ZIP(a, b, run, part) __builtin_shufflevector(a, b, EACH_LANE(ZIP_INDEX, run, part, ))

/* Moves each sample of a channel to the lane that it has in one of the three halves of triples. */
#define SPREAD_INDEX(i, channel, b, c) \
    ((i) / HALF_LANES * HALF_LANES +   \
     (((channel) + 2 * ((i) % HALF_LANES)) % 3 * HALF_LANES + (i) % HALF_LANES) / 3)
#define SPREAD(s, channel) \
    __builtin_shufflevector(s[channel], s[channel], EACH_LANE(SPREAD_INDEX, channel, , ))
#define MERGE_INDEX(i, k, channel, c) ((i) + (((k) + (i) % HALF_LANES) % 3 == (channel)) * LANES)
#define MERGE(a, b, k, channel)       __builtin_shufflevector(a, b, EACH_LANE(MERGE_INDEX, k, channel, ))

/* The reverse, for bytes: every third one from `start + channel` on. */
#define THIRD(start, k)                                                                   \
    __builtin_shufflevector(                                                              \
        AS_VECTOR(global, u8, HALF_LANES, (global u8 *)(start) + (k)*HALF_LANES),         \
        AS_VECTOR(global, u8, HALF_LANES, (global u8 *)(start) + ((k) + 3) * HALF_LANES), \
        EACH_LANE(SAMPLE_INDEX, 0, 1, 0))
#define COLLECT_INDEX(i, channel, b, c) \
    ((i) / HALF_LANES * HALF_LANES + (3 * ((i) % HALF_LANES) + (channel)) % HALF_LANES)
#define PICK_THIRDS(start, channel)                                                              \
    ({                                                                                           \
        u8v merged = MERGE(MERGE(THIRD(start, 0), THIRD(start, 1), 1, channel), THIRD(start, 2), \
                           2, channel);                                                          \
        __builtin_shufflevector(merged, merged, EACH_LANE(COLLECT_INDEX, channel, , ));          \
    })

/* For wider samples. One shuffle of all three vectors may be done a sample at a time. */
#define EARLY_THIRD_INDEX(i, channel, b, c) \
    (3 * (i) + (channel) < 2 * LANES ? 3 * (i) + (channel) : -1)
#define LATE_THIRD_INDEX(i, channel, b, c) \
    (3 * (i) + (channel) < 2 * LANES ? (i) : 3 * (i) + (channel)-LANES)
#define PICK_WIDE_THIRDS(T, start, channel)                                                     \
    __builtin_shufflevector(__builtin_shufflevector(AS_VECTOR(global, T, LANES, start),         \
                                                    AS_VECTOR(global, T, LANES, start + LANES), \
                                                    EACH_LANE(EARLY_THIRD_INDEX, channel, , )), \
                            AS_VECTOR(global, T, LANES, start + 2 * LANES),                     \
                            EACH_LANE(LATE_THIRD_INDEX, channel, , ))

/* Each of these declares `packed`: the vectors `s`, as they will lie in memory. */
#define INTERLEAVE_1(V, s) V packed[] = {s[0]}
#define INTERLEAVE_2(V, s)                                       \
    V low = ZIP(s[0], s[1], 1, 0), high = ZIP(s[0], s[1], 1, 1); \
    V packed[] = {HALVES(low, 0, high, 0), HALVES(low, 1, high, 1)}
#define INTERLEAVE_3(V, s)                                  \
    V a = SPREAD(s, 0), b = SPREAD(s, 1), c = SPREAD(s, 2); \
    V low = MERGE(MERGE(a, b, 0, 1), c, 0, 2);              \
    V middle = MERGE(MERGE(a, b, 1, 1), c, 1, 2);           \
    V high = MERGE(MERGE(a, b, 2, 1), c, 2, 2);             \
    V packed[] = {HALVES(low, 0, middle, 0), HALVES(high, 0, low, 1), HALVES(middle, 1, high, 1)}
#define INTERLEAVE_4(V, s)                                                            \
    V a = ZIP(s[0], s[1], 1, 0), b = ZIP(s[2], s[3], 1, 0);                           \
    V c = ZIP(s[0], s[1], 1, 1), d = ZIP(s[2], s[3], 1, 1);                           \
    V quads[] = {ZIP(a, b, 2, 0), ZIP(a, b, 2, 1), ZIP(c, d, 2, 0), ZIP(c, d, 2, 1)}; \
    V packed[] = {HALVES(quads[0], 0, quads[1], 0), HALVES(quads[2], 0, quads[3], 0), \
                  HALVES(quads[0], 1, quads[1], 1), HALVES(quads[2], 1, quads[3], 1)}

#endif
