/*
 * One work-item's tile of a matrix product, of floats or, with MATRIX_OF_INTEGERS, of 16-bit
 * integers held in ints. Every sum adds its products in order, so no tiling can show.
 */
#include "common/vectors.cl"

#ifdef MATRIX_OF_INTEGERS
typedef int factor;
typedef long total;
typedef int16 factor16;
typedef long16 total16;
/* Rounded, and kept far enough from an int's limits for an element to be added. */
#define RESULT(sum, point) \
    (int)clamp(((sum) + (1L << (point) >> 1)) >> (point), -(1L << 30), 1L << 30)
#else
typedef float factor;
typedef float total;
typedef float16 factor16;
typedef float16 total16;
#define RESULT(sum, point) (sum)
#endif

#if SCHEDULE_GPU

/* As in matrix_multiply.c. A work-item's columns lie apart, so that neighbours read neighbours. */
#define MATRIX_ROWS    8
#define MATRIX_COLUMNS 4

INLINE void multiply_tile(global factor *product, struct plane a, struct plane b, int point)
{
    int x = get_global_id(0), y = get_global_id(1) * MATRIX_ROWS;
    int apart = (b.width + MATRIX_COLUMNS - 1) / MATRIX_COLUMNS;
    if (x >= apart || y >= a.height)
        return;

    total sums[MATRIX_ROWS][MATRIX_COLUMNS] = {{0}};
    for (int k = 0; k < a.width; k++) {
        UNROLLED_FOR(int i = 0; i < MATRIX_ROWS; i++) {
            factor left = ROW(factor, a, min(y + i, a.height - 1))[k];
            UNROLLED_FOR(int j = 0; j < MATRIX_COLUMNS; j++)
                sums[i][j] += left * ROW(factor, b, k)[min(x + j * apart, b.width - 1)];
        }
    }
    UNROLLED_FOR(int i = 0; i < MATRIX_ROWS; i++) {
        UNROLLED_FOR(int j = 0; j < MATRIX_COLUMNS; j++) {
            if (y + i < a.height && x + j * apart < b.width)
                product[(y + i) * b.width + x + j * apart] = RESULT(sums[i][j], point);
        }
    }
}

#else

/* As in matrix_multiply.c; a tile is 16 columns wide. */
#define MATRIX_ROWS 128
#define HELD_ROWS   4   /* whose sums stay in registers */
#define PANEL_ROWS  256 /* of b, copied together so that they stay in the first-level cache */

/* Beyond a row's end this reads the next row, or the margin, for sums that are thrown away. */
#ifdef MATRIX_OF_INTEGERS
#define LOAD16(address) LOAD_VECTOR(int, 16, address)
#define WIDEN16(x)      CONVERT_VECTOR(long, 16, x)
#else
#define LOAD16(address) LOAD_VECTOR(float, 16, address)
#define WIDEN16(x)      (x)
#endif

INLINE void add_panel(total16 *sums, struct plane a, int y, int start, const factor16 *panel,
                      int depth)
{
    total16 held[HELD_ROWS];
    global const factor *rows[HELD_ROWS];
    UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++) {
        held[i] = start > 0 ? sums[i] : (total16)0;
        rows[i] = ROW(factor, a, min(y + i, a.height - 1)) + start;
    }
#pragma unroll 4
    for (int k = 0; k < depth; k++) {
        UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++)
            held[i] += WIDEN16(rows[i][k] * panel[k]);
    }
    UNROLLED_FOR(int i = 0; i < HELD_ROWS; i++)
        sums[i] = held[i];
}

INLINE void multiply_tile(global factor *product, struct plane a, struct plane b, int point)
{
    int x = get_global_id(0) * 16, y = get_global_id(1) * MATRIX_ROWS;
    int rows = min(a.height - y, MATRIX_ROWS), columns = min(b.width - x, 16);
    total16 sums[MATRIX_ROWS];
    factor16 panel[PANEL_ROWS];

    for (int start = 0; start < a.width; start += PANEL_ROWS) {
        int depth = min(a.width - start, PANEL_ROWS);
        for (int k = 0; k < depth; k++)
            panel[k] = LOAD16(ROW(factor, b, start + k) + x);
        for (int i = 0; i < rows; i += HELD_ROWS)
            add_panel(sums + i, a, y + i, start, panel, depth);
    }
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < columns; j++)
            product[(y + i) * b.width + x + j] = RESULT(((total *)&sums[i])[j], point);
    }
}

#endif
