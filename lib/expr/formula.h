/* A finished tree, apart from the pool that it was made in, and how it is copied into another. */
#pragma once

#include "expr/term.h"

enum {
    FORMULA_MAX_ROOTS = 4,
};

/* It never changes, so threads may share it. */
struct formula {
    struct terms terms; /* only a list: nothing can be made in it */
    term_id roots[FORMULA_MAX_ROOTS];
    VEC(int) sources; /* for each of its inputs, from 0, the number that it had in the pool */
    unsigned serial;  /* unlike an address, it is not used again */
};

/* All that `count` roots need. NULL if out of memory. */
struct formula *formula_extract(struct terms *terms, const term_id *roots, int count);
void formula_free(struct formula *formula);

bool formula_has_floats(const struct formula *formula);

/*
 * The first root of one that has no term beyond TERM_GRID, at a pixel. `values` has room for each
 * term's, and already holds those of the inputs.
 */
int64_t formula_compute(const struct formula *formula, int x, int y, int64_t *values);

/* A copy in progress. Every term is made anew, and so gains from whatever is now known. */
struct copy {
    const struct formula *formula;
    struct terms *terms;
    int width, height;     /* of the grid being copied, and so of what has no size yet */
    const term_id *inputs; /* what stands for each; if NULL, the inputs that they were */

    /* Both may be NULL. The first copies a loop; the second makes any other term. */
    term_id (*copy_fold)(struct copy *copy, term_id fold);
    term_id (*make)(struct copy *copy, struct term term);

    term_id making; /* for `make`: the formula's own term */

    /* What stands for the index of the loop at each level; 0 leaves it an index. */
    term_id indices[MAX_LOOP_DEPTH];

    /* formula.c's own. */
    struct copied *done;
    int bound_at[MAX_LOOP_DEPTH], clock;
};

/* These take terms of the formula, and give terms of the pool. */
term_id copy_term(struct copy *copy, term_id id);

/* A loop's body, with `index` in place of its own. */
term_id copy_body(struct copy *copy, term_id fold, term_id index);

/* A loop, with every turn written out. */
term_id copy_unrolled(struct copy *copy, term_id fold);

void copy_end(struct copy *copy);
