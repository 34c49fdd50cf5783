/* A work-item makes one run, by insertion. */
#include "reduce/ranking.cl"

#define RANK_SPAN CONSTANT_0

kernel void reduce_rank_sort(PLANE_ARG(source), int type, int flip, int length, int inner,
                             int items, int kept, int slots, PLANE_ARG(runs))
{
    if (get_global_id(0) >= items)
        return;
    uint at = get_global_id(0), run_count = (length + RANK_SPAN - 1) / RANK_SPAN;
    int x = at % inner, run = at / inner % run_count, outer = at / inner / run_count;
    const struct fibre fibre = {PLANE(source).data, type, flip, outer * length * inner + x, inner};

    long keys[RANK_SPAN], worst = 0;
    int indices[RANK_SPAN], count = 0;
    for (int index = run * RANK_SPAN; index < min(length, (run + 1) * RANK_SPAN); index++) {
        long key = fibre_key(fibre, index);
        if (count == kept && key <= worst)
            continue;
        count = min(count + 1, kept);
        int place = count - 1;
        for (; place > 0 && keys[place - 1] < key; place--) {
            keys[place] = keys[place - 1];
            indices[place] = indices[place - 1];
        }
        keys[place] = key;
        indices[place] = index;
        worst = keys[count - 1];
    }

    global int *out = ROW(int, PLANE(runs), 0) + (outer * slots + run * kept) * inner + x;
    for (int i = 0; i < count; i++)
        out[i * inner] = indices[i];
}
