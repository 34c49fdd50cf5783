/*
 * One pass of a reduction: each block of the axis becomes one total. fold.c describes the geometry.
 * A work-group keeps a tile of running totals; it walks each chunk of them down its strip, and then
 * joins the lanes of each strip.
 */
#include "reduce/term.cl"

/* Few work-items compare winners, so each must hide more of the latency itself. */
#define LOADS_IN_FLIGHT (!SCHEDULE_GPU ? 1 : FOLD_OPERATION == FOLD_WINNERS ? 8 : 4)

struct fold {
    global const STORED *elements;
    global const int *indices; /* of FOLD_WINNERS: where each element first was */
    int length, inner, lane_shift, blocks, chunks_per_strip;
    int flip, limb;
    float unit;
};

/* In a search, `index` is that of the winning row's first lane, unless indices are given. */
struct running {
    term_chunk term;
    ordinal_chunk index;
};

struct loaded {
    stored_chunk elements;
    CHUNK_OF(int) indices;
};

/* Where one chunk of running totals finds its elements. */
struct walk {
    int start, first_index;
    int rows;     /* that are complete */
    int leftover; /* lanes of the chunk that the row after those still has */
};

/* Without short cuts, since a CPU would mispredict them. */
#define OUTRANKS(term, index, other_term, other_index) \
    ((term) > (other_term) | (term) == (other_term) & (index) < (other_index))

INLINE struct walk walk_of(struct fold fold, uint chunk)
{
    uint strip = chunk / fold.chunks_per_strip, outer = strip / fold.blocks;
    int x = (chunk - strip * fold.chunks_per_strip) * CHUNK;
    int first = (strip - outer * fold.blocks) * FOLD_DEPTH << fold.lane_shift;
    int count = min(fold.length - first, FOLD_DEPTH << fold.lane_shift);
    int rows = count >> fold.lane_shift;
    struct walk walk = {(outer * fold.length + first) * fold.inner + x, first, rows,
                        (count - (rows << fold.lane_shift)) * fold.inner - x};
    return walk;
}

INLINE struct loaded load_row(struct fold fold, struct walk walk, int row, bool is_aligned)
{
    int start = walk.start + (row << fold.lane_shift) * fold.inner;
    struct loaded loaded = {load_chunk(fold.elements + start, is_aligned)};
    if (FOLD_OPERATION == FOLD_WINNERS)
        loaded.indices = CHUNK_OF(vload)(0, fold.indices + start);
    return loaded;
}

INLINE struct running take_row(struct fold fold, struct walk walk, int row, struct loaded loaded,
                               struct running total)
{
    term_chunk term = terms_of(loaded.elements, fold.flip, fold.limb, fold.unit);
#if FOLD_OPERATION == FOLD_WINNERS
    ordinal_chunk index = CONVERT_CHUNK(ORDINAL, loaded.indices);
    ordinal_chunk wins = OUTRANKS(term, index, total.term, total.index);
#elif FOLD_OPERATION == FOLD_SEARCH
    ordinal_chunk index = walk.first_index + (row << fold.lane_shift);
    ordinal_chunk wins = term > total.term;
#endif
#if FOLD_HAS_INDEX
    total.term = wins ? term : total.term;
    total.index = wins ? index : total.index;
#else
    total.term = COMBINE_CHUNKS(total.term, term);
#endif
    return total;
}

INLINE struct running take_rows(struct fold fold, struct walk walk, int row, int end,
                                bool is_aligned, struct running total)
{
    for (; row < end; row += LOADS_IN_FLIGHT) {
        struct loaded loaded[LOADS_IN_FLIGHT];
        UNROLLED_FOR(int i = 0; i < LOADS_IN_FLIGHT; i++) {
            if (row + i < end)
                loaded[i] = load_row(fold, walk, row + i, is_aligned);
        }
        UNROLLED_FOR(int i = 0; i < LOADS_IN_FLIGHT; i++) {
            if (row + i < end)
                total = take_row(fold, walk, row + i, loaded[i], total);
        }
    }
    return total;
}

INLINE struct running take_leftover(struct fold fold, struct walk walk, struct running total)
{
    struct loaded loaded = load_row(fold, walk, walk.rows, false);
    struct running next = take_row(fold, walk, walk.rows, loaded, total);
    ordinal_chunk exists = CONVERT_CHUNK(ORDINAL, CHUNK_LANES < walk.leftover);
    total.term = exists ? next.term : total.term;
    total.index = exists ? next.index : total.index;
    return total;
}

/* Takes rows `row` to `end` of a chunk's strip into its place in the tile. */
INLINE void advance_chunk(struct fold fold, int chunk, int row, int end, local term_chunk *term,
                          local ordinal_chunk *index)
{
    struct walk walk = walk_of(fold, chunk);
    struct running total;
    total.term = row == 0 ? (term_chunk)FIRST_TERM : *term;
    total.index = FOLD_OPERATION == FOLD_WINNERS ? INT_MAX : walk.first_index;
    if (FOLD_HAS_INDEX && row > 0)
        total.index = *index;

    int misalignment = (walk.start | fold.inner << fold.lane_shift) % CHUNK;
    if (!NATIVE_CPU && CHUNK * sizeof(STORED) <= 16 && misalignment == 0)
        total = take_rows(fold, walk, row, min(end, walk.rows), true, total);
    else
        total = take_rows(fold, walk, row, min(end, walk.rows), false, total);
    if (walk.leftover > 0 && walk.rows >= row && walk.rows < end)
        total = take_leftover(fold, walk, total);

    *term = total.term;
    if (FOLD_HAS_INDEX)
        *index = total.index;
}

/* The first total that is made from this chunk or a later one. */
INLINE int first_total(struct fold fold, uint chunk)
{
    return chunk / fold.chunks_per_strip * fold.inner + chunk % fold.chunks_per_strip * CHUNK;
}

/* Joins running totals that are `inner` apart, in order. */
INLINE TERM join_lanes(struct fold fold, local const TERM *terms, local const ORDINAL *indices,
                       ORDINAL *index)
{
    TERM total = terms[0];
    *index = FOLD_HAS_INDEX ? indices[0] : 0;
    for (int lane = 1; lane < 1 << fold.lane_shift; lane++) {
        TERM term = terms[lane * fold.inner];
#if FOLD_HAS_INDEX
        ORDINAL place = indices[lane * fold.inner] + (FOLD_OPERATION == FOLD_SEARCH ? lane : 0);
        ORDINAL wins = -OUTRANKS(term, place, total, *index);
        *index ^= (*index ^ place) & wins;
        total = term > total ? term : total;
#else
        total = COMBINE_TERMS(total, term);
#endif
    }
    return total;
}

/* A strip so narrow that most of a chunk would idle. Its axis is short, and so one block. */
#define IS_NARROW(fold)                                 \
    (!SCHEDULE_GPU && FOLD_OPERATION != FOLD_WINNERS && \
     (fold).inner << (fold).lane_shift < CHUNK / 2)

/* The same element of a chunk of narrow strips, which begin at `starts`. */
INLINE term_chunk terms_across(struct fold fold, const uint *starts, int element)
{
    global const STORED *elements = fold.elements + element;
    union {
        stored_chunk all;
        STORED lane[CHUNK];
    } stored;
    UNROLLED_FOR(int i = 0; i < CHUNK; i++)
        stored.lane[i] = elements[starts[i]];
    return terms_of(stored.all, fold.flip, fold.limb, fold.unit);
}

/* One total of each of those strips: the same arithmetic, but with one lane after another. */
INLINE struct running fold_across(struct fold fold, const uint *starts, int column)
{
    struct running total = {(term_chunk)FIRST_TERM, (ordinal_chunk)0};
#if FOLD_HAS_INDEX
    for (int i = 0; i < fold.length; i++) {
        term_chunk term = terms_across(fold, starts, i * fold.inner + column);
        total.index = term > total.term ? (ordinal_chunk)i : total.index;
        total.term = term > total.term ? term : total.term;
    }
#else
    for (int lane = 0; lane < 1 << fold.lane_shift; lane++) {
        term_chunk term = FIRST_TERM;
        for (int i = lane; i < fold.length; i += 1 << fold.lane_shift)
            term = COMBINE_CHUNKS(term, terms_across(fold, starts, i * fold.inner + column));
        total.term = lane > 0 ? COMBINE_CHUNKS(total.term, term) : term;
    }
#endif
    return total;
}

/* Takes narrow strips from `first` to `end`, a chunk of them at a time. */
INLINE void fold_narrow(struct fold fold, int first, int end, global TERM *totals,
                        global int *total_indices)
{
    for (int strip = first; strip < end; strip += CHUNK) {
        uint starts[CHUNK];
        UNROLLED_FOR(int i = 0; i < CHUNK; i++)
            starts[i] = min(strip + i, end - 1) * fold.length * fold.inner;
        for (int column = 0; column < fold.inner; column++) {
            struct running total = fold_across(fold, starts, column);
            total.term = SETTLED(total.term);
            for (int i = 0; i < min(end - strip, CHUNK); i++) {
                int at = (strip + i) * fold.inner + column;
                if (totals)
                    totals[at] = ((TERM *)&total.term)[i];
                if (FOLD_HAS_INDEX)
                    total_indices[at] = ((ORDINAL *)&total.index)[i];
            }
        }
    }
}

/* A tensor is only known to start on 16 bytes. */
#if NATIVE_CPU
#define STORE_CHUNK(type, address, chunk)                             \
    do {                                                              \
        typedef CHUNK_OF(type) unaligned __attribute__((aligned(1))); \
        *(global unaligned *)(address) = (chunk);                     \
    } while (0)
#else
#define STORE_CHUNK(type, address, chunk)                  \
    do {                                                   \
        if (CHUNK * sizeof(type) <= 16)                    \
            *(global CHUNK_OF(type) *)(address) = (chunk); \
        else                                               \
            CHUNK_OF(vstore)(chunk, 0, address);           \
    } while (0)
#endif

kernel void reduce_fold(PLANE_ARG(source), PLANE_ARG(source_indices), int length, int inner,
                        int lane_shift, int blocks, int chunks_per_strip, int chunks,
                        int chunks_per_group, int rows_per_sweep, int flip, int limb, float unit,
                        int keeps_totals, PLANE_ARG(totals), PLANE_ARG(total_indices))
{
    local term_chunk terms[FOLD_TILE];
    local ordinal_chunk indices[FOLD_HAS_INDEX ? FOLD_TILE : 1];
    const struct fold fold = {ROW(STORED, PLANE(source), 0),
                              ROW(int, PLANE(source_indices), 0),
                              length,
                              inner,
                              lane_shift,
                              blocks,
                              chunks_per_strip,
                              flip,
                              limb,
                              unit};
    global TERM *totals = ROW(TERM, PLANE(totals), 0);
    global int *total_indices = ROW(int, PLANE(total_indices), 0);
    int first = get_group_id(0) * chunks_per_group, count = min(chunks - first, chunks_per_group);
    if (IS_NARROW(fold)) {
        fold_narrow(fold, first, first + count, keeps_totals ? totals : 0, total_indices);
        return;
    }

    for (int row = 0; row < min(length, FOLD_DEPTH); row += rows_per_sweep) {
        for (int i = GROUP_ITEM; i < count; i += GROUP_ITEMS)
            advance_chunk(fold, first + i, row, row + rows_per_sweep, terms + i,
                          indices + FOLD_HAS_INDEX * i);
    }
    GROUP_BARRIER();

    if (lane_shift == 0 && inner % CHUNK == 0) {
        for (int i = GROUP_ITEM; i < count; i += GROUP_ITEMS) {
            if (keeps_totals)
                STORE_CHUNK(TERM, totals + (first + i) * CHUNK, SETTLED(terms[i]));
            if (FOLD_HAS_INDEX)
                STORE_CHUNK(int, total_indices + (first + i) * CHUNK,
                            CONVERT_CHUNK(int, indices[i]));
        }
        return;
    }

    int end = first_total(fold, first + count);
    for (uint at = first_total(fold, first) + GROUP_ITEM; at < end; at += GROUP_ITEMS) {
        int place = (at / inner * chunks_per_strip - first) * CHUNK + at % inner;
        ORDINAL index;
        TERM total = join_lanes(fold, (local TERM *)terms + place,
                                (local ORDINAL *)indices + FOLD_HAS_INDEX * place, &index);
        if (keeps_totals)
            totals[at] = SETTLED(total);
        if (FOLD_HAS_INDEX)
            total_indices[at] = index;
    }
}
