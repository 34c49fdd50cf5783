/*
 * Columns, for generated kernels on a GPU: a work-group walks down a strip, with a work-item for
 * each column of it and of its margins. Neighbours touch neighbouring memory, and the code is that
 * of one pixel. (x0, y0) is the strip's corner, and i counts columns from there.
 */
#ifdef COLUMNS

#define ITEM(d) get_group_id(d)

/* A value that is read sideways lies in local memory, with a spare line to save a barrier. */
#define SHARED_LINES(T, name, depth)  local T name[(depth) + 1][COLUMNS]
#define SHARED_LINE(T, lines, age, i) LINE_OF(lines, age)[LINE_MARGIN + (i)]

#define LINES(T, name, depth)  T##v name[(depth) + 1] = {0}
#define LINE(T, lines, age, i) lines[age]
#define AGE_LINES(lines)                                                 \
    UNROLLED_FOR(int k = sizeof lines / sizeof lines[0] - 1; k > 0; k--) \
    lines[k] = lines[k - 1]

/* Values outside the image are never needed, since borders are the reader's business. */
#define IS_IN_SPAN(reach) \
    (i >= -(reach) && i < tile_width + (reach) && (uint)(x0 + i) < (uint)width)

INLINE bool is_within(struct area area, int x, int y)
{
    return x >= area.left && x < area.right && y >= area.top && y < area.bottom;
}

#endif
