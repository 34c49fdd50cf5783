/* Loads and stores of one pixel at a time, for strips without vectors and for columns. */
#if LANES == 1 && !defined(TILE_WIDTH)

/* With the offset summed first, so that planes of one shape share it. */
#define LOAD_RUN(T, plane, y, i) \
    (*(global T *)((plane).data + ((long)(y) * (plane).stride + (long)(x0 + (i)) * sizeof(T))))

#define LOAD_THIRDS(plane, y, i, channel) LOAD(u8, plane, y, i, channel, 3, 0)

#define LOAD(T, plane, y, i, first, step, shift) \
    ROW(T, plane, y)[(first) + ((x0 + (i)) >> (shift)) * (step)]

#define STORE(T, channels, plane, y, i, samples, count) \
    UNROLLED_FOR(int c = 0; c < (channels); c++)        \
    ROW(T, plane, y)[(x0 + (i)) * (channels) + c] = samples[c]

#define LOAD_BITS(plane, y, i) \
    (ROW(uchar, plane, y)[(x0 + (i)) >> 3] >> ((x0 + (i)) & 7) & 1 ? 255 : 0)
#define STORE_BITS(plane, y, i, samples, count) \
    store_bit(ROW(uchar, plane, y), x0 + (i), samples[0])

INLINE void store_bit(global uchar *row, int x, u8v pixel)
{
    int bit = 1 << (x & 7);
    row[x >> 3] = (row[x >> 3] & ~bit) | (pixel & bit);
}

#endif
