/*
 * Both passes at once, for a CPU. Going down the columns, a vector's lanes lie along a row. Squares
 * of the results are then transposed, so that going across, each lane is a row. Either way all the
 * lanes share their weights, and nothing is gathered.
 */
#include "geometry/resize_sums.cl"

#define BAND_ROWS CONSTANT_3
#define MAX_RING  CONSTANT_4

#if VECTOR_LANES

/* A band is on more rows at once than the processor's own prefetching follows. */
INLINE void prefetch_after(global const void *address, int sample_size)
{
    prefetch_bytes(address, 4 * LANES, LANES * sample_size);
}

INLINE sums load_sums(global const uchar *address)
{
    prefetch_after(address, sizeof(source_sample));
    return to_sums(LANES_AT(global, source_sample, address));
}

typedef float eight VECTOR_OF(8) __attribute__((may_alias));

/* Eight by eight. Only the last round crosses the halves of a register. */
INLINE void transpose_tile(eight *to, const eight *from)
{
    eight pairs[8], fours[8];
    UNROLLED_FOR(int i = 0; i < 8; i += 2) {
        eight a = from[i * LANES / 8], b = from[(i + 1) * LANES / 8];
        pairs[i] = __builtin_shufflevector(a, b, 0, 8, 1, 9, 4, 12, 5, 13);
        pairs[i + 1] = __builtin_shufflevector(a, b, 2, 10, 3, 11, 6, 14, 7, 15);
    }
    UNROLLED_FOR(int i = 0; i < 4; i++) {
        eight a = pairs[i / 2 * 4 + i % 2], b = pairs[i / 2 * 4 + i % 2 + 2];
        fours[2 * i] = __builtin_shufflevector(a, b, 0, 1, 8, 9, 4, 5, 12, 13);
        fours[2 * i + 1] = __builtin_shufflevector(a, b, 2, 3, 10, 11, 6, 7, 14, 15);
    }
    UNROLLED_FOR(int i = 0; i < 4; i++) {
        to[i * LANES / 8] = (eight)(fours[i].lo, fours[i + 4].lo);
        to[(i + 4) * LANES / 8] = (eight)(fours[i].hi, fours[i + 4].hi);
    }
}

INLINE void transpose(sums to[LANES], const sums from[LANES])
{
    ROLLED_FOR(int y = 0; y < LANES; y += 8)
        ROLLED_FOR(int x = 0; x < LANES; x += 8)
            transpose_tile((eight *)&to[x] + y / 8, (const eight *)&from[y] + x / 8);
}

#else

#define prefetch_after(address, sample_size)
#define load_sums(address)  to_sums(*(global const source_sample *)(address))
#define transpose(to, from) (*(to) = *(from))

#endif

INLINE sums sum_down(struct plane source, struct weighing taps, int x)
{
    global const uchar *tap = (global const uchar *)(ROW(source_sample, source, taps.first) + x);
    if (taps.count == 1)
        return load_sums(tap);
    sums sum = EMPTY_SUM;
    ROLLED_FOR(int k = 0; k < taps.count; k++, tap += source.stride)
        sum += taps.weights[k] * load_sums(tap);
    return finished(sum);
}

/* LANES rows of the result, on their way. Column x of the first pass is at x & mask of the ring. */
struct band {
    struct plane source, target, down;
    int top, rows;
    sums *ring;
    int mask, columns_done;
};

INLINE void sum_columns_to(struct band *band, int end)
{
    ROLLED_FOR(; band->columns_done < end; band->columns_done += LANES) {
        sums square[LANES];
        ROLLED_FOR(int i = 0; i < band->rows; i++)
            square[i] =
                sum_down(band->source, taps_at(band->down, band->top + i), band->columns_done);
        ROLLED_FOR(int i = band->rows; i < LANES; i++)
            square[i] = 0;
        transpose(band->ring + (band->columns_done & band->mask), square);
    }
}

INLINE sums sum_across(struct band *band, struct weighing taps, int channel, int channels)
{
    sum_columns_to(band, (taps.first + taps.count) * channels);
    sums sum = EMPTY_SUM;
    ROLLED_FOR(int k = 0, x = taps.first * channels + channel; k < taps.count; k++, x += channels)
        sum += taps.weights[k] * band->ring[x & band->mask];
    return finished(sum);
}

INLINE void resize_band(struct band *band, struct plane across, int left, int right, int channels)
{
    /* Where zeros were left out of the first pixel's taps, the next one's may begin earlier. */
    struct weighing taps = taps_at(across, left);
    band->columns_done = max(taps.first + taps.count - (across.width - 2), 0) * channels & -LANES;

    int pixel = left, channel = 0;
    ROLLED_FOR(int x = left * channels; x < right * channels; x += LANES) {
        sums columns[LANES], rows[LANES];
        ROLLED_FOR(int i = 0; i < LANES; i++) {
            columns[i] =
                sum_across(band, taps_at(across, min(pixel, right - 1)), channel, channels);
            if (++channel == channels)
                channel = 0, pixel++;
        }
        transpose(rows, columns);
        ROLLED_FOR(int i = 0; i < band->rows; i++) {
            global target_sample *address = ROW(target_sample, band->target, band->top + i) + x;
            prefetch_after(address, sizeof *address);
            store_sums(address, rows[i], right * channels - x);
        }
    }
}

/* `ring_size` is a power of two, or 0 if the width stays as it is. */
kernel void resize_bands(PLANE_ARG(source), PLANE_ARG(target), PLANE_ARG(down), PLANE_ARG(across),
                         int channels, int band_width, int ring_size)
{
    const struct plane source = PLANE(source), target = PLANE(target);
    const struct plane down = PLANE(down), across = PLANE(across);
    int left = get_global_id(0) * band_width, right = min(left + band_width, across.height);
    int top = get_global_id(1) * BAND_ROWS, bottom = min(top + BAND_ROWS, down.height);

    sums ring[MAX_RING];
    ROLLED_FOR(int y = top; y < bottom && ring_size; y += LANES) {
        struct band band = {source, target, down, y, min(bottom - y, LANES), ring, ring_size - 1};
        resize_band(&band, across, left, right, channels);
    }
    ROLLED_FOR(int y = top; y < bottom && !ring_size; y++) {
        struct weighing taps = taps_at(down, y);
        ROLLED_FOR(int x = left * channels; x < right * channels; x += LANES)
            store_sums(ROW(target_sample, target, y) + x, sum_down(source, taps, x),
                       right * channels - x);
    }
}
