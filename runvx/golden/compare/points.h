/* Compares two lists of keypoints or coordinates, in any order. */
#pragma once

#include "io/items.h"

/* Zeroed, it asks for the same bits. It never excuses a field that it does not name. */
struct point_tolerance {
    bool is_given;
    double x, y, strength;
    double percent; /* of the points that may be bad */
};

struct point {
    vx_keypoint_t item; /* coordinates have a status of 1, and no other field */
    size_t index;       /* in its array */
    enum {
        POINT_ALONE,
        POINT_OTHER_STRENGTH, /* an unmatched point of the other set is in the same place */
        POINT_MATCHED,
    } verdict;
    struct point *partner; /* in the other set; NULL if alone */

    /* For the search that pairs points. */
    size_t visit;
    struct point *reached_from, *next_in_queue;
};

/* The points of an array, in raster order. */
struct point_set {
    struct point *at;
    size_t count, untracked; /* the latter are among the former */
    bool has_strength;
};

/* `items` are KEYPOINTs if `are_keypoints`, else COORDINATES2D. False if out of memory. */
bool point_set_gather(struct point_set *set, const struct items *items, bool are_keypoints);
void point_set_free(struct point_set *set);

struct point_match {
    size_t pairs;
    size_t matched, bad; /* as AMD's runvx counts: pairs of untracked points are in neither */
    double percent_bad;
    bool holds;
};

/* Pairs as many points as can be, each with one of the other set, and gives each its verdict. */
struct point_match match_points(struct point_set *actual, struct point_set *golden,
                                const struct point_tolerance *tolerance);

/* After matching: the unmatched point that came first in its array, or NULL. */
const struct point *first_unmatched(const struct point_set *set);

/* Appends "item 3 at x=10, y=5 with strength 109", and any other field that is not as usual. */
void print_point(struct text *text, const struct point_set *set, const struct point *point);

/* After matching: appends a line for each golden point, and for each unmatched actual one. */
void print_point_log(struct text *text, const struct point_set *actual,
                     const struct point_set *golden);
