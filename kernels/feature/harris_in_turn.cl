/*
 * Ranking and picking for a CPU, by one work-item. A key has the complement of a positive
 * strength's bits above the candidate's place in raster order, so that the smallest is the best.
 */
#include "list/finish.cl"
#include "list/keypoint.cl"

#define DIGIT_BITS 11
#define DIGITS     (1 << DIGIT_BITS)

INLINE uint digit_of(ulong key, int pass)
{
    return key >> (32 + pass * DIGIT_BITS) & (DIGITS - 1);
}

/* A radix sort by strength, which keeps equals in order. It ends in `keys`. */
OUT_OF_LINE void rank_candidates(struct plane candidates, int width, global ulong *keys,
                                 global ulong *spare)
{
    uint count = ARRAY_LENGTH(candidates), starts[3][DIGITS] = {{0}};
    for (uint i = 0; i < count; i++) {
        global const struct keypoint *point = ARRAY_ITEMS(struct keypoint, candidates) + i;
        uint place = point->y * width + point->x;
        ulong key = spare[i] = (ulong)~as_uint(point->strength) << 32 | place;
        UNROLLED_FOR(int pass = 0; pass < 3; pass++)
            starts[pass][digit_of(key, pass)]++;
    }
    for (int pass = 0; pass < 3; pass++) {
        for (uint digit = 0, before = 0; digit < DIGITS; digit++) {
            uint alike = starts[pass][digit];
            starts[pass][digit] = before;
            before += alike;
        }
        global ulong *from = pass % 2 ? keys : spare, *to = pass % 2 ? spare : keys;
        for (uint i = 0; i < count; i++) {
            ulong key = from[i];
            to[starts[pass][digit_of(key, pass)]++] = key;
        }
    }
}

/* A bit for each pixel, in raster order, which is set if a corner is near it. */
struct crowd {
    global ulong *words;
    int width, height;
    int reach;  /* at least what near points differ along an axis */
    long limit; /* near points have a squared distance below this */
};

INLINE void crowd_row(struct crowd crowd, int y, int left, int right)
{
    uint first = y * crowd.width + left, last = y * crowd.width + right, word = first / 64;
    ulong bits = ULONG_MAX << first % 64;
    for (; word < last / 64; word++, bits = ULONG_MAX)
        crowd.words[word] |= bits;
    crowd.words[word] |= bits & ULONG_MAX >> (63 - last % 64);
}

INLINE void crowd_round(struct crowd crowd, int x, int y)
{
    for (long dy = 0, dx = crowd.reach; dy * dy < crowd.limit && dy < crowd.height; dy++) {
        while (dx * dx + dy * dy >= crowd.limit)
            dx--;
        int left = max(x - (int)dx, 0), right = min(x + (int)dx, crowd.width - 1);
        if (y + dy < crowd.height)
            crowd_row(crowd, y + dy, left, right);
        if (dy > 0 && y >= dy)
            crowd_row(crowd, y - dy, left, right);
    }
}

/* Returns how many corners it kept, which is at most `enough`. */
OUT_OF_LINE uint pick_corners(global const ulong *keys, uint count, struct crowd crowd,
                              global struct keypoint *corners, uint capacity, uint enough)
{
    for (int word = 0; word <= (crowd.width * crowd.height - 1) / 64; word++)
        crowd.words[word] = 0;
    uint kept = 0;
    for (uint i = 0; i < count && kept < enough; i++) {
        uint place = keys[i];
        if (crowd.words[place / 64] >> place % 64 & 1)
            continue;
        struct keypoint corner = {
            place % crowd.width, place / crowd.width, as_float(~(uint)(keys[i] >> 32)), 0, 0, 1, 0};
        if (kept++ < capacity)
            corners[kept - 1] = corner;
        crowd_round(crowd, corner.x, corner.y);
    }
    return kept;
}

/* Without `is_counted` it stops once `corners` is full, and `total` is a dummy. */
kernel void harris_in_turn(PLANE_ARG(candidates), PLANE_ARG(keys), PLANE_ARG(cells), int width,
                           int height, PLANE_ARG(min_distance), PLANE_ARG(corners), uint capacity,
                           PLANE_ARG(total), int is_counted)
{
    const struct plane candidates = PLANE(candidates), keys = PLANE(keys), corners = PLANE(corners);
    rank_candidates(candidates, width, ROW(ulong, keys, 0), ROW(ulong, keys, keys.height / 2));

    float distance = SCALAR(float, min_distance);
    distance = distance > 0 ? fmin(distance, (float)(width + height)) : 0;
    struct crowd crowd = {ROW(ulong, PLANE(cells), 0), width, height, (int)distance,
                          (long)ceil(distance * distance)};
    uint kept = pick_corners(ROW(ulong, keys, 0), ARRAY_LENGTH(candidates), crowd,
                             ARRAY_ITEMS(struct keypoint, corners), capacity,
                             is_counted ? UINT_MAX : capacity);
    finish_list(corners, capacity, PLANE(total), kept);
}
