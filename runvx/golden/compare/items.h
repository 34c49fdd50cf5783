/* Compares two lists of items in order, field by field. */
#pragma once

#include "io/items.h"

struct item_difference {
    size_t count, total; /* items that differ or that only one list has, and the longer length */
    double largest_error;
    bool has_first; /* false if the lists agree as far as both go */
    struct item_cursor first;
};

/*
 * `tolerances` has the largest absolute difference for each field. If it is NULL the bits must be
 * the same, so that 0 is not -0. Either way NaN equals every NaN, and nothing else.
 */
struct item_difference compare_items(const struct items *actual, const struct items *golden,
                                     const double *tolerances);

/* Appends a place as a reader would name it: "item 7 (column 1, row 2), field x". */
void print_item_place(struct text *text, const struct item_layout *layout, struct item_cursor at);
