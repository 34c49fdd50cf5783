/*
 * Enlarging bytes bilinearly, for a CPU. A work-item walks down a strip of the result. It blends
 * each row of the source across only once, however many rows of the result come of that.
 */
#include "common/samples.cl"
#include "geometry/sample.cl"

#define STRIP_WIDTH CONSTANT_0
#define STRIP_ROWS  CONSTANT_1

DEFINE_SAMPLE(enlarged, SAMPLE_LANE_U8);

/* One side of the source, and its ratio to the result's in lowest terms. */
struct side {
    int size, from, to;
};

/* As centre() in scale.c. */
INLINE s32v locate_centre(s32v index, struct side side)
{
    f32v scaled = DIVIDE_F32((to_f32(index) + F32(0.5f)) * F32(side.from), F32(side.to));
    return locate_step(scaled - F32(0.5f), side.size) - S32(STEPS_TO(0));
}

/* Where a vector finds its pairs of pixels in any row, and how far across each it lies. */
struct columns {
    u16v across, indices;
    int anchors[4];
};

/* No run of lanes outgrows its window, since it covers no more pixels than it has lanes. */
INLINE struct columns columns_at(s32v steps)
{
    struct columns columns = {wrap_u16(steps) & U16(255)};
#if VECTOR_LANES
    lane_offsets offsets;
    offsets.all = steps >> S32(8);
    struct windows windows = windows_at(steps >> S32(8), &offsets, 0, 0);
    columns.indices = windows.places * U16(0x0101) + U16(0x0100);
    UNROLLED_FOR(int run = 0; run < 4; run++)
        columns.anchors[run] = windows.anchors[run];
#else
    columns.anchors[0] = steps >> 8;
#endif
    return columns;
}

INLINE void widen_row(u16v *line, struct plane source, int y, const struct columns *columns,
                      int count)
{
    global const uchar *row = ROW(uchar, source, min(y, source.height - 1));
    for (int i = 0; i < count; i++) {
        prefetch_bytes(row, (long)source.stride + columns[i].anchors[0], 1);
        u16v pairs;
#if VECTOR_LANES
        pairs.lo = pick_from_two(row, columns[i].anchors, columns[i].indices.lo);
        pairs.hi = pick_from_two(row, columns[i].anchors + 2, columns[i].indices.hi);
#else
        pairs = gather_u16(row, columns[i].anchors[0]);
#endif
        line[i] = blend_across(pairs, columns[i].across);
    }
}

OUT_OF_LINE void enlarge_strip(struct plane source, struct plane target, struct side across,
                               struct side down, int x0, int y0)
{
    int width = min(target.width - x0, STRIP_WIDTH), count = (width + LANES - 1) / LANES;
    struct columns columns[STRIP_WIDTH / LANES];
    for (int i = 0; i < count; i++)
        columns[i] = columns_at(locate_centre(S32(x0 + i * LANES) + LANE_INDICES, across));

    u16v lines[2][STRIP_WIDTH / LANES]; /* for the even rows of the source, and for the odd */
    for (int y = y0, blended = 0; y < min(y0 + STRIP_ROWS, target.height); y++) {
        int step = first_lane(locate_centre(S32(y), down)), upper = step >> 8;
        for (blended = max(blended, upper); blended <= upper + 1; blended++)
            widen_row(lines[blended % 2], source, blended, columns, count);

        const u16v *above = lines[upper % 2], *below = lines[(upper + 1) % 2];
        for (int i = 0; i < count; i++)
            STORE_WITHIN(enlarged, target, x0 + i * LANES, y,
                         blend_down(above[i], below[i], U16(step & 255)));
    }
}

kernel void enlarge_bytes(PLANE_ARG(source), PLANE_ARG(target), int x_from, int x_to, int y_from,
                          int y_to)
{
    const struct plane source = PLANE(source);
    struct side across = {source.width, x_from, x_to}, down = {source.height, y_from, y_to};
    enlarge_strip(source, PLANE(target), across, down, get_global_id(0) * STRIP_WIDTH,
                  get_global_id(1) * STRIP_ROWS);
}
