#include "filter/fold.cl"

#define OWN_LANES (GROUP_ITEM * LANES)
#define ALL_LANES (GROUP_ITEMS * LANES)

/* `line` gets `count` pixels from column `left` on. Each part overwrites what the last spilled. */
INLINE void load_line(local run *line, struct plane source, int left, int count, int y,
                      bool is_constant, bool is_mirror, pixel fill)
{
    global const pixel *row = ROW(pixel, source, min(y, source.height - 1));
    int start = max(-left, 0), end = y < source.height ? min(source.width - left, count) : start;
    if (is_mirror) {
        for (int i = GROUP_ITEM; i < start; i += GROUP_ITEMS)
            line[i] = row[mirrored(left + i, source.width)];
    } else {
        for (int i = OWN_LANES; i < start; i += ALL_LANES)
            LANES_AT(local, run, line + i) = SPREAD(run, is_constant ? fill : row[0]);
    }
    for (int i = start + OWN_LANES; i < end; i += ALL_LANES)
        LANES_AT(local, run, line + i) = CONVERT(run, LANES_AT(global, pixel, row + left + i));
    if (is_mirror) {
        for (int i = end + GROUP_ITEM; i < count; i += GROUP_ITEMS)
            line[i] = row[mirrored(left + i, source.width)];
    } else {
        for (int i = end + OWN_LANES; i < count; i += ALL_LANES)
            LANES_AT(local, run, line + i) =
                SPREAD(run, is_constant ? fill : row[source.width - 1]);
    }
}

/* A run of `length` pixels is four of a quarter of that, and then up to three pixels. */
INLINE run_v fold_run(local const run *pixels, local const run *quarters, int length)
{
    int quarter = length / 4;
    run_v all = LANES_AT(local, run, quarters);
    UNROLLED_FOR(int k = 1; k < 4; k++) {
        if (quarter > 0)
            all = fold(all, LANES_AT(local, run, quarters + k * quarter));
    }
    UNROLLED_FOR(int k = 0; k < 3; k++) {
        if (k < length % 4 && k + quarter > 0)
            all = fold(all, LANES_AT(local, run, pixels + 4 * quarter + k));
    }
    return all;
}

/* Folds the `size` pixels round each. A work-group has `part_width` columns of one row. */
kernel void fold_rows(PLANE_ARG(source), int size, int part_width, int is_mirror, int fill_bits,
                      PLANE_ARG(runs))
{
    const struct plane source = PLANE(source), runs = PLANE(runs);
    local run lines[3][FOLD_LINE] __attribute__((aligned(64)));
    int parts = (source.width + part_width - 1) / part_width;
    int left = get_group_id(0) % parts * part_width, y = get_group_id(0) / parts;
    int width = min(source.width - left, part_width);
    pixel fill = IS_FLOAT(pixel) ? (pixel)as_float(fill_bits) : (pixel)fill_bits;
    load_line(lines[0], source, left - size / 2, width + size - 1, y, runs.height > source.height,
              is_mirror, fill);
    GROUP_BARRIER();

    local run *quarters = lines[0];
    for (int shift = (30 - clz(size)) & ~1; shift > 0; shift -= 2) {
        local run *longer = lines[1 + shift / 2 % 2];
        int length = size >> shift;
        for (int i = OWN_LANES; i < width + size - length; i += ALL_LANES)
            LANES_AT(local, run, longer + i) = fold_run(lines[0] + i, quarters + i, length);
        quarters = longer;
        GROUP_BARRIER();
    }
    global run *row = ROW(run, runs, y) + left;
    for (int i = OWN_LANES; i < width; i += ALL_LANES)
        LANES_AT(global, run, row + i) = fold_run(lines[0] + i, quarters + i, size);
}
