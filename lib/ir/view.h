/*
 * A view: elements of a buffer, seen through extents and strides. Reshaping, transposing, slicing
 * and repeating change the view and move nothing. Its order is that in which dimension 0 is
 * fastest.
 */
#pragma once

#include <stdbool.h>

enum {
    STRIDED_DIMS = 6
};

/* Element (i0, i1, ...) is number first + i0 * strides[0] + i1 * strides[1] + ... of a buffer. */
struct strided {
    int buffer;
    int type; /* of an element, as the IR's user names it; never 0 */
    int first;
    int dims[STRIDED_DIMS];
    int strides[STRIDED_DIMS]; /* 0 repeats an element; none is negative */
};

int strided_count(const struct strided *elements);

/* Whether the elements follow one another in memory. */
bool strided_is_packed(struct strided elements);

/* Whether each run of `width` elements follows one another in memory, or else is one repeated. */
bool strided_has_rows(struct strided elements, int width);

/* Drops dimensions of 1 and merges neighbours, as far as both allow. Both get the dims of `a`. */
void strided_simplify(struct strided *a, struct strided *b);

void strided_swap(struct strided *elements, int a, int b);

/*
 * These change nothing, and return false, where strides cannot say it. Packed elements suit both.
 */

/* The same elements in the same order, under other extents. */
bool strided_reshape(struct strided *elements, const int dims[STRIDED_DIMS]);

/* One of `parts` equal runs of the elements. */
bool strided_part(struct strided *elements, int part, int parts);

/* Dimensions, from the one whose elements are closest together. */
struct order {
    int at[STRIDED_DIMS];
};

extern const struct order logical_order;

struct order order_in_memory(const struct strided *elements);

/* The same elements, with dimension order.at[i] as dimension i. */
struct strided in_order(struct strided elements, struct order order);
