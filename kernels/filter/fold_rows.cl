#include "filter/fold.cl"

#define OWN_LANES (GROUP_ITEM * LANES)
#define ALL_LANES (GROUP_ITEMS * LANES)

struct row {
    global const pixel *samples;
    int width, channels;
    bool is_constant, is_mirror;
    int fills[4]; /* for each channel, as bits */
};

INLINE run sample_beyond(struct row row, int x, int channel)
{
    if (row.is_constant)
        return IS_FLOAT(run) ? (run)as_float(row.fills[channel]) : (run)row.fills[channel];
    x = row.is_mirror ? mirrored(x, row.width) : clamp(x, 0, row.width - 1);
    return row.samples[x * row.channels + channel];
}

/* `line` gets `count` pixels of the border, from column `left` on. It may spill a vector. */
INLINE void load_border(local run *line, struct row row, int left, int count)
{
    if (row.channels == 1 && !row.is_mirror) {
        for (int i = OWN_LANES; i < count; i += ALL_LANES)
            LANES_AT(local, run, line + i) = REPEATED(run, sample_beyond(row, left, 0));
        return;
    }
    for (int channel = 0; channel < row.channels; channel++) {
        for (int i = GROUP_ITEM; i < count; i += GROUP_ITEMS)
            line[i * row.channels + channel] = sample_beyond(row, left + i, channel);
    }
}

/* Of `count` pixels from column `left` on, those from `start` to `end` are in the image. */
INLINE void load_line(local run *line, struct row row, int left, int start, int end, int count)
{
    int step = row.channels;
    load_border(line, row, left, start);
    for (int i = start * step + OWN_LANES; i < end * step; i += ALL_LANES)
        LANES_AT(local, run, line + i) =
            CONVERT(run, LANES_AT(global, pixel, row.samples + (left * step + i)));
    load_border(line + end * step, row, left + end, count - end);
    GROUP_BARRIER();
#if HAS_KEYS
    for (int i = OWN_LANES; i < count * step; i += ALL_LANES) {
        run_v bits = LANES_AT(local, run, line + i);
        LANES_AT(local, run, line + i) =
            SELECT((bits & S32(INT_MAX)) > S32(as_int(INFINITY)), S32(NAN_KEY), order_bits(bits));
    }
    GROUP_BARRIER();
#endif
}

/* A run of `length` pixels is four of a quarter of that, and then up to three pixels. */
INLINE run_v fold_run(local const run *pixels, local const run *quarters, int length, int step)
{
    int quarter = length / 4;
    run_v all = LANES_AT(local, run, quarters);
    UNROLLED_FOR(int k = 1; k < 4; k++) {
        if (quarter > 0)
            all = folded(all, LANES_AT(local, run, quarters + k * quarter * step));
    }
    UNROLLED_FOR(int k = 0; k < 3; k++) {
        if (k < length % 4 && k + quarter > 0)
            all = folded(all, LANES_AT(local, run, pixels + (4 * quarter + k) * step));
    }
    return all;
}

/* Folds the `size` pixels round each. A work-group has `part_width` columns of one row. */
kernel void fold_rows(PLANE_ARG(source), int size, int channels, int is_mirror, int part_width,
                      int fill0, int fill1, int fill2, int fill3, PLANE_ARG(runs))
{
    const struct plane source = PLANE(source), runs = PLANE(runs);
    local run lines[3][FOLD_LINE_BYTES / sizeof(run)] __attribute__((aligned(64)));
    int parts = (source.width + part_width - 1) / part_width;
    int left = get_group_id(0) % parts * part_width, y = get_group_id(0) / parts;
    int width = min(source.width - left, part_width);

    const struct row row = {ROW(pixel, source, min(y, source.height - 1)),
                            source.width,
                            channels,
                            runs.height > source.height,
                            is_mirror,
                            {fill0, fill1, fill2, fill3}};
    int first = left - size / 2, count = width + size - 1, start = max(-first, 0);
    int end = y < source.height ? min(source.width - first, count) : start;
    load_line(lines[0], row, first, start, end, count);

    local run *quarters = lines[0];
    for (int shift = (30 - clz(size)) & ~1; shift > 0; shift -= 2) {
        local run *longer = lines[1 + shift / 2 % 2];
        int length = size >> shift;
        for (int i = OWN_LANES; i < (width + size - length) * channels; i += ALL_LANES)
            LANES_AT(local, run, longer + i) =
                fold_run(lines[0] + i, quarters + i, length, channels);
        quarters = longer;
        GROUP_BARRIER();
    }
    global run *results = ROW(run, runs, y) + left * channels;
    for (int i = OWN_LANES; i < width * channels; i += ALL_LANES)
        LANES_AT(global, run, results + i) = fold_run(lines[0] + i, quarters + i, size, channels);
}
