/* Reports a word that is unknown, with what it may have been meant to be. */
#pragma once

#include "base/nearest.h"
#include "gdf/word.h"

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
