/* What each kind of loop does in a turn, wherever and however the turns are made. */
#pragma once

#include "expr/term.h"

enum fold_kind {
    FOLD_SUM,
    FOLD_MIN,
    FOLD_MAX,
    FOLD_ARGMIN, /* the first turn of the least, or of a NaN */
    FOLD_ARGMAX,
};

static inline bool fold_is_search(int64_t kind)
{
    return kind >= FOLD_ARGMIN;
}

/* What passes from turn to turn: the result so far and, in a search, the best value. */
struct fold_state {
    term_id parts[2];
};

/* Before the first turn. `model` has the type and range of every turn's. */
struct fold_state fold_start(struct terms *terms, enum fold_kind kind, struct term model);

struct fold_state fold_step(struct terms *terms, enum fold_kind kind, struct fold_state state,
                            term_id value, term_id turn);

/* All that a part of the state can be, at any time. */
struct range fold_part_range(const struct terms *terms, term_id fold, int part);

static inline int64_t fold_turns(const struct terms *terms, term_id fold)
{
    return term_at(terms, term_at(terms, fold)->args[1])->range.high + 1;
}
