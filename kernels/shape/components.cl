/* The steps of labelling, in order. A band is `rows` rows, and `roots` counts the trees in each. */
#include "common/vectors.cl"
#include "feature/edge_bits.cl"
#include "shape/blobs.cl"
#include "shape/runs.cl"

/* How many blobs a work-item tallies at a time. */
#define TALLIES (VECTOR_LANES ? 512 : 1)

/* A work-item for each band finds its runs, and joins them among themselves. */
kernel void components_join_bands(PLANE_ARG(bits), int left, int top, int right, int bottom,
                                  int has_corners, int rows, PLANE_ARG(words), PLANE_ARG(links),
                                  PLANE_ARG(roots))
{
    const struct plane bits = PLANE(bits), words = PLANE(words);
    const struct area valid = {left, top, right, bottom};
    global int *links = ROW(int, PLANE(links), 0);
    int band = get_global_id(0), trees = 0;
    if (band * rows >= bits.height)
        return;

    for (int y = band * rows; y < min((band + 1) * rows, bits.height); y++) {
        int run = first_run_of_row(PLANE(links), y) - 1;
        uint before = 0;
        for (int x = 0; x < words_in_row(words); x++) {
            uint pixels = ROW(uint, bits, y)[x] & pixels_inside(valid, x, y);
            uint followers = pixels << 1 | before >> 31;
            struct word word = {pixels, pixels & ~followers,
                                has_corners ? pixels | followers : pixels, run};
            ROW(struct word, words, y)[x] = word;
            before = pixels;
            for (uint each = word.starts; each; each &= each - 1, trees++) {
                run++;
                links[run] = run;
            }
            if (y == band * rows)
                continue;
            struct word above = ROW(struct word, words, y - 1)[x];
            for (uint each = contacts(above, word); each; each &= each - 1) {
                int bit = lowest_bit(each);
                trees -= join_runs(links, run_at(above, bit), run_at(word, bit), false) >= 0;
            }
        }
    }
    ROW(int, PLANE(roots), 0)[band] = trees;
}

/* A work-item for each word at the top of a band joins it to the band above. */
kernel void components_join_seams(int rows, PLANE_ARG(words), PLANE_ARG(links), PLANE_ARG(roots))
{
    const struct plane words = PLANE(words), links = PLANE(links);
    int x = get_global_id(0), y = get_global_id(1) * rows;
    if (x >= words_in_row(words) || y == 0 || y >= words.height)
        return;

    struct word above = ROW(struct word, words, y - 1)[x], below = ROW(struct word, words, y)[x];
    for (uint each = contacts(above, below); each; each &= each - 1) {
        int bit = lowest_bit(each);
        int former_root =
            join_runs(ROW(int, links, 0), run_at(above, bit), run_at(below, bit), true);
        if (former_root >= 0)
            atomic_dec(ROW(int, PLANE(roots), 0) + former_root / first_run_of_row(links, rows));
    }
}

/* A work-item for each band labels its roots. Other runs get a label or link to a band above. */
kernel void components_number(int rows, PLANE_ARG(words), PLANE_ARG(links), PLANE_ARG(roots),
                              int capacity, PLANE_ARG(blobs), PLANE_ARG(sums))
{
    const struct plane words = PLANE(words), roots = PLANE(roots);
    const struct blob_list list = blob_list(PLANE(blobs), PLANE(sums), capacity);
    global int *links = ROW(int, PLANE(links), 0);
    int band = get_global_id(0), label = 0;
    if (band >= roots.width)
        return;
    for (int i = 0; i < band; i++)
        label += ROW(int, roots, 0)[i];

    int first_own = first_run_of_row(PLANE(links), band * rows);
    for (int y = band * rows; y < min((band + 1) * rows, words.height); y++) {
        int last = run_at(ROW(struct word, words, y)[words_in_row(words) - 1], 31);
        for (int run = first_run_of_row(PLANE(links), y); run <= last; run++) {
            int parent = links[run];
            if (parent == run) {
                begin_blob(list, ++label, y);
                links[run] = -label;
            } else if (parent >= first_own) {
                links[run] = links[parent];
            }
        }
    }
    if (band == roots.width - 1)
        ARRAY_LENGTH(PLANE(blobs)) = label;
}

/* A work-item for each `span` words across a band labels the rest, and adds all to their blobs. */
kernel void components_measure(int span, int rows, PLANE_ARG(words), PLANE_ARG(links), int capacity,
                               PLANE_ARG(blobs), PLANE_ARG(sums))
{
    const struct plane words = PLANE(words);
    const struct blob_list list = blob_list(PLANE(blobs), PLANE(sums), capacity);
    global int *links = ROW(int, PLANE(links), 0);
    int left = get_global_id(0) * span, top = get_global_id(1) * rows;
    struct tally tallies[TALLIES];
    for (int i = 0; i < TALLIES; i++)
        tallies[i].label = 0;

    for (int y = top; y < min(top + rows, words.height); y++) {
        for (int x = left; x < min(left + span, words_in_row(words)); x++) {
            struct word word = ROW(struct word, words, y)[x];
            uint firsts = word.pixels & ~(word.pixels << 1);
            uint lasts = word.pixels & ~(word.pixels >> 1);
            for (; firsts; firsts &= firsts - 1, lasts &= lasts - 1) {
                int first = lowest_bit(firsts), run = run_at(word, first);
                int label = -root_of_run(links, run);
                WRITE_LINK(links + run, -label);
                if (label <= capacity)
                    tally_pixels(list, &tallies[(uint)label % TALLIES], label, 32 * x + first, y,
                                 lowest_bit(lasts) - first + 1);
            }
        }
    }
    for (int i = 0; i < TALLIES; i++)
        hand_in(list, &tallies[i]);
}

/* A late write may have put a link back in place of a label, but it leads to the same one. */
INLINE int label_of(global const int *links, int run)
{
    do
        run = links[run];
    while (run >= 0);
    return -run;
}

INLINE int label_at(global const int *links, struct word word, int bit)
{
    return word.pixels >> bit & 1 ? label_of(links, run_at(word, bit)) : 0;
}

INLINE void paint_word(global int *labels, global const int *links, struct word word, int count)
{
#if VECTOR_LANES
    if (count >= LANES) {
        s32v painted = S32(0);
        for (uint rest = word.pixels; rest;) {
            uint later = rest & (rest + (rest & -rest)); /* a carry clears the first run */
            int label = label_of(links, run_at(word, lowest_bit(rest)));
            painted |= ((S32(rest ^ later) << (S32(31) - LANE_INDICES)) >> 31) & S32(label);
            rest = later;
        }
        UNALIGNED(s32, v, labels) = painted;
        return;
    }
#endif
    for (int bit = 0; bit < min(count, 32); bit++)
        labels[bit] = label_at(links, word, bit);
}

/* A work-item for each pixel on a GPU, and otherwise for each band. */
kernel void components_paint(int rows, PLANE_ARG(words), PLANE_ARG(links), PLANE_ARG(labels))
{
    const struct plane words = PLANE(words), labels = PLANE(labels);
    global const int *links = ROW(int, PLANE(links), 0);
#if SCHEDULE_GPU
    int x = get_global_id(0), y = get_global_id(1);
    if (x < labels.width && y < labels.height)
        ROW(int, labels, y)[x] = label_at(links, ROW(struct word, words, y)[x / 32], x % 32);
#else
    int top = get_global_id(0) * rows;
    for (int y = top; y < min(top + rows, labels.height); y++) {
        for (int x = 0; x < labels.width; x += 32)
            paint_word(ROW(int, labels, y) + x, links, ROW(struct word, words, y)[x / 32],
                       labels.width - x);
    }
#endif
}

/* The work-items share out as many blobs as there are. */
kernel void components_finish(int capacity, PLANE_ARG(blobs), PLANE_ARG(sums))
{
    const struct blob_list list = blob_list(PLANE(blobs), PLANE(sums), capacity);
    int count = min((int)ARRAY_LENGTH(PLANE(blobs)), capacity);
    int share = count / get_global_size(0) + 1, first = get_global_id(0) * share;
    for (int i = first; i < min(first + share, count); i++)
        finish_blob(list, i);
}
