#include "common/vectors.cl"

/* The running sum of each eight pixels. */
INLINE ushort16 sum_eights(uchar16 pixels)
{
    ushort16 sums = CONVERT_VECTOR(ushort, 16, pixels);
    sums += as_ushort16(as_ulong4(sums) << 16);
    sums += as_ushort16(as_ulong4(sums) << 32);
    return sums + (ushort16)((ushort4)0, sums.s3333, (ushort4)0, sums.sbbbb);
}

/* `row` becomes the running sum of `pixels` plus `above`, which may be `row` itself. */
INLINE void integrate_row(global uint *row, global const uint *above, global const uchar *pixels,
                          int width)
{
    uint8 carry = 0;
    long x = 0;
    for (; x + 16 <= width; x += 16) {
        uint16 sums = CONVERT_VECTOR(uint, 16, sum_eights(LOAD_VECTOR(uchar, 16, pixels + x)));
        sums.hi += sums.s77777777;
        STORE_VECTOR(uint, 8, row + x, sums.lo + carry + LOAD_VECTOR(uint, 8, above + x));
        STORE_VECTOR(uint, 8, row + x + 8, sums.hi + carry + LOAD_VECTOR(uint, 8, above + x + 8));
        carry += sums.sffffffff;
    }
    for (uint sum = carry.s0; x < width; x++) {
        sum += pixels[x];
        row[x] = above[x] + sum;
    }
}

/* `row` becomes the last row of the integral of the first `bands` bands. */
INLINE void integrate_columns(global uint *row, struct plane columns, int bands)
{
    uint sum = 0;
    for (int x = 0; x < columns.width; x += 16) {
        union {
            uint16 all;
            uint column[16];
        } totals = {(uint16)0};
        for (int band = 0; band < bands; band++)
            totals.all += *(global const uint16 *)(ROW(uint, columns, band) + x);
        for (int i = 0; i < min(columns.width - x, 16); i++)
            row[x + i] = sum += totals.column[i];
    }
}

kernel void integral_bands(PLANE_ARG(pixels), int band_height, PLANE_ARG(columns),
                           PLANE_ARG(output))
{
    const struct plane pixels = PLANE(pixels), output = PLANE(output);
    int band = get_global_id(0), top = band * band_height;
    integrate_columns(ROW(uint, output, top), PLANE(columns), band);
    for (int y = top; y < min(top + band_height, pixels.height); y++)
        integrate_row(ROW(uint, output, y), ROW(uint, output, max(y - 1, top)),
                      ROW(uchar, pixels, y), pixels.width);
}
