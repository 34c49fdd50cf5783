/* A work-item's share of an output of outer x slices x inner, a slice at a time. */

struct slice_run {
    int at, count; /* in the output */
    int outer, slice, within;
    int end;
};

/* Each work-item has `length` of the `count` elements. */
INLINE struct slice_run first_slice_run(int slices, int inner, int count, int length)
{
    int at = min((long)get_global_id(0) * length, (long)count), row = at / inner;
    struct slice_run run = {
        at, 0, row / slices, row % slices, at - row * inner, at + min(length, count - at)};
    run.count = min(inner - run.within, run.end - at);
    return run;
}

INLINE struct slice_run next_slice_run(struct slice_run run, int slices, int inner)
{
    run.at += run.count;
    run.count = min(inner, run.end - run.at);
    run.within = 0;
    if (++run.slice == slices) {
        run.slice = 0;
        run.outer++;
    }
    return run;
}
