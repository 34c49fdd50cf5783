/* Finds the name that a typo was meant to be. */
#pragma once

#include "gdf/word.h"

/* Start with only `typo` set, offer each name that would have been right, then report. */
struct nearest {
    const char *typo;
    const char *name; /* NULL while none is close */
    int distance;
};

/* `name` must outlast the search. */
void nearest_offer(struct nearest *nearest, const char *name);

/* Reports "unknown WHAT 'TYPO'", then the nearest name or, if none is close, `advice`. */
void nearest_report(const struct nearest *nearest, struct place place, const char *what,
                    const char *advice);

#define fail_unknown(nearest, place, what, advice) \
    (nearest_report(nearest, place, what, advice), STATUS_BAD_INPUT)

/*
 * Finds a keyword, in any case, in a table whose rows start with a `const char *`. Returns the
 * row, or else NULL after reporting the nearest keyword or all of them.
 */
const void *find_keyword(struct word word, const char *what, const void *rows, size_t count,
                         size_t row_size);

#define FIND_KEYWORD(word, what, table) \
    find_keyword(word, what, table, ARRAY_COUNT(table), sizeof *(table))
