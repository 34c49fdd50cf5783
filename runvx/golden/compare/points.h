/* Compares two sets of keypoints or coordinates, in any order. */
#pragma once

#include "io/items.h"

struct point_tolerance {
    double x, y, strength;
    double percent; /* of the points that may be bad */
};

struct point {
    int64_t x, y;
    float strength; /* 0 for coordinates */
    size_t index;   /* in its array */
    enum {
        POINT_ALONE,
        POINT_OTHER_STRENGTH, /* the other set has a point in the same place, and that is all */
        POINT_MATCHED,
    } verdict;
    const struct point *partner; /* in the other set; NULL if alone */
};

/* The points of an array, less those that are no longer tracked, in raster order. */
struct point_set {
    struct point *at;
    size_t count, untracked;
    bool has_strength;
};

/* `items` are KEYPOINTs if `are_keypoints`, else COORDINATES2D. False if out of memory. */
bool point_set_gather(struct point_set *set, const struct items *items, bool are_keypoints);
void point_set_free(struct point_set *set);

struct point_match {
    size_t matched, bad;
    double percent_bad;
    bool holds;
};

/* Gives each point of both sets its verdict. One point may be the partner of several. */
struct point_match match_points(struct point_set *actual, struct point_set *golden,
                                const struct point_tolerance *tolerance);

/* After matching: the unmatched point that came first in its array, or NULL. */
const struct point *first_unmatched(const struct point_set *set);

/* Appends "item 3 at x=10, y=5 with strength 109". */
void print_point(struct text *text, const struct point_set *set, const struct point *point);

/* After matching: appends a line for each golden point, and for each unmatched actual one. */
void print_point_log(struct text *text, const struct point_set *actual,
                     const struct point_set *golden);
