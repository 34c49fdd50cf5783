/* A quarter turn on a CPU, in blocks. The last of a row or a column overlaps the one before. */
#include "common/vectors.cl"
#include "geometry/turn.h"

#define TURNED_BYTES CONSTANT_0
#define IS_CLOCKWISE CONSTANT_1
#define AHEAD        64 /* pixels */

#if TURNED_BYTES == 1
typedef uchar turned;
typedef uchar16 turned16;
#elif TURNED_BYTES == 2
typedef ushort turned;
typedef ushort16 turned16;
#else
typedef uint turned;
typedef uint16 turned16;
#endif

/* Four rounds of shuffling the upper rows into the lower, like a pack of cards, transpose it. */
INLINE void riffle(turned16 *to, const turned16 *from)
{
    UNROLLED_FOR(int i = 0; i < BLOCK / 2; i++) {
        to[2 * i].even = from[i].lo;
        to[2 * i].odd = from[i + BLOCK / 2].lo;
        to[2 * i + 1].even = from[i].hi;
        to[2 * i + 1].odd = from[i + BLOCK / 2].hi;
    }
}

/* No processor foresees a walk down the source, or along a whole band of rows at once. */
INLINE void prefetch_at(struct plane plane, int x, int y)
{
    prefetch_bytes(plane.data, (long)y * plane.stride + x * (long)sizeof(turned), 1);
}

kernel void turn_quarter(PLANE_ARG(source), PLANE_ARG(target))
{
    const struct plane source = PLANE(source), target = PLANE(target);
    int first = get_global_id(0) * BAND,
        end = first + 2 * BAND > target.height ? target.height : first + BAND;
    for (int left = 0; left < target.width; left += BLOCK) {
        for (int top = first; top < end; top += BLOCK) {
            int x = min(left, target.width - BLOCK), y = min(top, target.height - BLOCK);
            int column = IS_CLOCKWISE ? y : source.width - BLOCK - y;
            turned16 a[BLOCK], b[BLOCK];
            UNROLLED_FOR(int i = 0; i < BLOCK; i++) {
                int row = IS_CLOCKWISE ? source.height - 1 - x - i : x + i;
                a[i] = LOAD_VECTOR(turned, 16, ROW(turned, source, row) + column);
                prefetch_at(source, column, IS_CLOCKWISE ? row - AHEAD : row + AHEAD);
                if (x * sizeof(turned) % 64 == 0)
                    prefetch_at(target, x + AHEAD, y + i);
            }
            riffle(b, a);
            riffle(a, b);
            riffle(b, a);
            riffle(a, b);
            UNROLLED_FOR(int i = 0; i < BLOCK; i++)
                STORE_VECTOR(turned, 16, ROW(turned, target, y + i) + x,
                             a[IS_CLOCKWISE ? i : BLOCK - 1 - i]);
        }
    }
}
