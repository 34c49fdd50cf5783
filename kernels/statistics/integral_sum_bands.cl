#include "common/vectors.cl"
#include "statistics/integral_sizes.h"

/* Sums each column of one part of a band. Columns past the row's end are never used. */
kernel void integral_sum_bands(PLANE_ARG(pixels), int band_height, PLANE_ARG(columns))
{
    const struct plane pixels = PLANE(pixels);
    int left = get_global_id(0) * PART_COLUMNS, band = get_global_id(1);
    int steps = (min(pixels.width - left, PART_COLUMNS) + 15) / 16;
    global uint16 *sums = (global uint16 *)(ROW(uint, PLANE(columns), band) + left);

    for (int y = 0; y < band_height; y += SUMMED_ROWS) {
        global const uchar *rows = ROW(uchar, pixels, band * band_height + y) + left;
        for (long i = 0; i < steps; i++) {
            ushort16 sum = 0;
            UNROLLED_FOR(long k = 0; k < SUMMED_ROWS; k++)
                sum += CONVERT_VECTOR(ushort, 16,
                                      LOAD_VECTOR(uchar, 16, rows + k * pixels.stride + 16 * i));
            sums[i] = CONVERT_VECTOR(uint, 16, sum) + (y > 0 ? sums[i] : 0);
        }
    }
}
