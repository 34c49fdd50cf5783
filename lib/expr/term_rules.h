/* The steps of term_make(). */
#pragma once

#include "expr/term.h"

/* range.c: sets the type, and the range or span, of a term that is no leaf. */
void term_derive_range(struct terms *terms, struct term *term);

/* simplify.c: a cheaper term of the same value, or 0. */
term_id term_simplify(struct terms *terms, const struct term *term);

static inline __int128 divide_down(__int128 a, __int128 b)
{
    return b == 0 ? 0 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}

int64_t nearest_root(int64_t square);
