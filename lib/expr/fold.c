#include "expr/fold.h"

#include <math.h>

static bool seeks_least(enum fold_kind kind)
{
    return kind == FOLD_MIN || kind == FOLD_ARGMIN;
}

struct fold_state fold_start(struct terms *terms, enum fold_kind kind, struct term model)
{
    if (kind == FOLD_SUM) /* only a negative zero leaves every float as it is */
        return (struct fold_state){
            {model.is_float ? term_float(terms, -0.0F) : term_integer(terms, 0)}};

    term_id worst = model.is_float ? term_float(terms, seeks_least(kind) ? INFINITY : -INFINITY)
                                   : term_integer(terms, seeks_least(kind) ? model.range.high
                                                                           : model.range.low);
    return fold_is_search(kind) ? (struct fold_state){{term_integer(terms, 0), worst}}
                                : (struct fold_state){{worst}};
}

struct fold_state fold_step(struct terms *terms, enum fold_kind kind, struct fold_state state,
                            term_id value, term_id turn)
{
    enum term_op order = seeks_least(kind) ? TERM_MIN : TERM_MAX;
    if (kind == FOLD_SUM)
        return (struct fold_state){{TERM(terms, TERM_ADD, state.parts[0], value)}};
    if (!fold_is_search(kind))
        return (struct fold_state){{term_extreme(terms, order, state.parts[0], value)}};

    term_id best = state.parts[1];
    term_id holds = seeks_least(kind) ? TERM(terms, TERM_LESS_EQUAL, best, value)
                                      : TERM(terms, TERM_LESS_EQUAL, value, best);
    term_id has_nan = term_not(terms, TERM(terms, TERM_EQUAL, best, best));
    term_id stays = TERM(terms, TERM_OR, holds, has_nan);
    term_id found = TERM(terms, TERM_SELECT, stays, state.parts[0], turn);
    return (struct fold_state){{found, term_extreme(terms, order, best, value)}};
}

struct range fold_part_range(const struct terms *terms, term_id fold, int part)
{
    const struct term *term = term_at(terms, fold);
    if (term->value == FOLD_SUM)
        return range_union(term->range, (struct range){0, 0});
    return (part == 0 ? term : term_at(terms, term->args[0]))->range;
}
