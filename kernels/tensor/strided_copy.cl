/* Copies between two layouts. A work-group takes one tile of dimensions 0 and 1. */
#include "common/vectors.cl"

/* A dimension's extent, and its stride on either side, in elements. */
struct copy_axis {
    int extent, to, from;
};

#define COPY_AXIS_ARG(d) int extent##d, int to##d, int from##d
#define COPY_AXIS(d)              \
    {                             \
        extent##d, to##d, from##d \
    }

#if SCHEDULE_GPU
#define COPY_TILE(T, target, source, across, down, x_shift)                  \
    for (int k = GROUP_ITEM; k < down.extent << x_shift; k += GROUP_ITEMS) { \
        int x = k & ((1 << x_shift) - 1), y = k >> x_shift;                  \
        if (x < across.extent)                                               \
            ((global T *)target)[x * across.to + y * down.to] =              \
                ((global const T *)source)[x * across.from + y * down.from]; \
    }
#else
#define COPY_TILE(T, target, source, across, down, x_shift)                                    \
    bool is_turned = across.to == 1 && down.from == 1 && min(across.extent, down.extent) >= 8; \
    if (is_turned)                                                                             \
        TURN_TILE(T, target, source, across, down)                                             \
    else                                                                                       \
        COPY_ROWS(T, target, source, across, down)

/* Three rounds of parting even columns from odd transpose a block. */
#define PART_COLUMNS(T, to, from)                                 \
    UNROLLED_FOR(int i = 0; i < 4; i++) {                         \
        to[i] = (T##8)(from[2 * i].even, from[2 * i + 1].even);   \
        to[i + 4] = (T##8)(from[2 * i].odd, from[2 * i + 1].odd); \
    }

/* In blocks of 8x8, of which the last may overlap the others. */
#define TURN_TILE(T, target, source, across, down)                                              \
    for (int top = 0; top < down.extent; top += 8) {                                            \
        for (int left = 0; left < across.extent; left += 8) {                                   \
            long x = min(left, across.extent - 8), y = min(top, down.extent - 8);               \
            T##8 a[8], b[8];                                                                    \
            UNROLLED_FOR(int i = 0; i < 8; i++)                                                 \
                a[i] = LOAD_VECTOR(T, 8, (global const T *)source + (x + i) * across.from + y); \
            PART_COLUMNS(T, b, a)                                                               \
            PART_COLUMNS(T, a, b)                                                               \
            PART_COLUMNS(T, b, a)                                                               \
            UNROLLED_FOR(int i = 0; i < 8; i++)                                                 \
                STORE_VECTOR(T, 8, (global T *)target + (y + i) * down.to + x, b[i]);           \
        }                                                                                       \
    }

#define COPY_ROWS(T, target, source, across, down)                                              \
    for (long y = 0; y < down.extent; y++) {                                                    \
        global T *into = (global T *)target + y * down.to;                                      \
        global const T *row = (global const T *)source + y * down.from;                         \
        bool is_packed = across.to == 1 && across.from == 1;                                    \
        long x = is_packed ? copy_chunks(into, row, across.extent * sizeof(T)) / sizeof(T) : 0; \
        for (; x < across.extent; x++)                                                          \
            into[x * across.to] = row[x * across.from];                                         \
    }

struct chunk {
    uchar bytes[32];
};

/* Returns how many of the bytes it copied. */
INLINE int copy_chunks(global void *into, global const void *row, int bytes)
{
    int count = bytes / sizeof(struct chunk);
    for (int i = 0; i < count; i++)
        ((global struct chunk *)into)[i] = ((global const struct chunk *)row)[i];
    return count * sizeof(struct chunk);
}
#endif

kernel void tensor_copy(PLANE_ARG(output), PLANE_ARG(input), int size, int x_shift, int y_shift,
                        COPY_AXIS_ARG(0), COPY_AXIS_ARG(1), COPY_AXIS_ARG(2), COPY_AXIS_ARG(3),
                        COPY_AXIS_ARG(4), COPY_AXIS_ARG(5))
{
    struct copy_axis axes[] = {COPY_AXIS(0), COPY_AXIS(1), COPY_AXIS(2),
                               COPY_AXIS(3), COPY_AXIS(4), COPY_AXIS(5)};
    global uchar *target = PLANE(output).data;
    global const uchar *source = PLANE(input).data;

    uint rest = get_group_id(0);
    UNROLLED_FOR(int d = 0; d < 6; d++) {
        int shift = d == 0 ? x_shift : d == 1 ? y_shift : 0;
        uint tiles = ((axes[d].extent - 1) >> shift) + 1;
        int start = rest % tiles << shift;
        rest /= tiles;
        target += start * axes[d].to * size;
        source += start * axes[d].from * size;
        axes[d].extent = min(axes[d].extent - start, 1 << shift);
    }

    if (size == 1) {
        COPY_TILE(uchar, target, source, axes[0], axes[1], x_shift)
    } else if (size == 2) {
        COPY_TILE(ushort, target, source, axes[0], axes[1], x_shift)
    } else if (size == 4) {
        COPY_TILE(uint, target, source, axes[0], axes[1], x_shift)
    } else {
        COPY_TILE(ulong, target, source, axes[0], axes[1], x_shift)
    }
}
