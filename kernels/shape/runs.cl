/*
 * A run is a stretch of foreground in a row. Runs are numbered in raster order, with a gap after
 * each row, and make a forest in `links`. A root links to itself and any other run to an earlier
 * one, so a tree's root is its first run. Timing shapes the trees, but not the sets. In the end
 * each link is replaced by minus the label.
 */
#include "list/bits.cl"

/* 32 pixels of a row, the leftmost lowest. */
struct word {
    uint pixels;
    uint starts;  /* the first pixels of runs */
    uint reach;   /* where a run that starts in the row above or below touches one of these */
    int last_run; /* the last to start before this word, or one less than the row's first */
} __attribute__((aligned(16)));

/* Links change while others read them. A CPU's plain accesses are whole, and much cheaper. */
#if NATIVE_CPU
#define READ_LINK(link)         (*(volatile global int *)(link))
#define WRITE_LINK(link, value) (READ_LINK(link) = (value))
#else
#define READ_LINK(link)         atomic_or(link, 0)
#define WRITE_LINK(link, value) atomic_xchg(link, value)
#endif

INLINE int words_in_row(struct plane words)
{
    return words.width / (sizeof(struct word) / sizeof(uint));
}

INLINE int first_run_of_row(struct plane links, int y)
{
    return y * (links.stride / (int)sizeof(int));
}

/* The last to start at or before a pixel. */
INLINE int run_at(struct word word, int bit)
{
    return word.last_run + popcount(word.starts << (31 - bit));
}

/* The root, or minus the label once there is one. Each run on the way skips its parent. */
INLINE int root_of_run(global int *links, int run)
{
    int parent = READ_LINK(links + run);
    while (parent >= 0 && parent != run) {
        int grandparent = READ_LINK(links + parent);
        if (grandparent == parent)
            break;
        WRITE_LINK(links + run, grandparent);
        run = parent;
        parent = grandparent;
    }
    return parent;
}

/* Returns the run that is a root no longer, or -1 if the two were in one tree. */
INLINE int join_runs(global int *links, int a, int b, bool is_contested)
{
    for (;;) {
        a = root_of_run(links, a);
        b = root_of_run(links, b);
        if (a == b)
            return -1;
        int later = max(a, b);
        if (!is_contested)
            WRITE_LINK(links + later, min(a, b));
        if (!is_contested || atomic_cmpxchg(links + later, later, min(a, b)) == later)
            return later;
    }
}

/* A bit for each pair of runs that touch: where the second of them starts. */
INLINE uint contacts(struct word above, struct word below)
{
    return (above.starts & below.reach) | (below.starts & above.reach);
}
