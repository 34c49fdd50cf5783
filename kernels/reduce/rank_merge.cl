/* Merges runs in pairs. A work-item moves one index, past those of the other run that beat it. */
#include "reduce/ranking.cl"

kernel void reduce_rank_merge(PLANE_ARG(source), int type, int flip, int length, int inner,
                              PLANE_ARG(runs), int kept, int slots, PLANE_ARG(merged),
                              int merged_kept, int merged_slots)
{
    const struct plane runs = PLANE(runs);
    if (get_global_id(0) >= runs.width)
        return;
    uint at = get_global_id(0);
    int x = at % inner, slot = at / inner % slots, outer = at / inner / slots, run = slot / kept;
    const struct fibre fibre = {PLANE(source).data, type, flip, outer * length * inner + x, inner};
    global const int *indices = ROW(int, runs, 0) + outer * slots * inner + x;

    int index = indices[slot * inner];
    long key = fibre_key(fibre, index);
    int other = min((long)(run ^ 1) * kept, (long)slots);
    int ahead = 0, limit = min(kept, slots - other);
    while (ahead < limit) {
        int middle = ahead + (limit - ahead) / 2;
        long rival = fibre_key(fibre, indices[(other + middle) * inner]);
        if (rival > key || (rival == key && run % 2 == 1))
            ahead = middle + 1;
        else
            limit = middle;
    }

    int place = slot % kept + ahead;
    global int *out = ROW(int, PLANE(merged), 0) + outer * merged_slots * inner + x;
    if (place < merged_kept)
        out[(run / 2 * merged_kept + place) * inner] = index;
}
