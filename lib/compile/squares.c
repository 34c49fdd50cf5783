/*
 * A root that is only compared with a number, as a gradient's magnitude is with a threshold, need
 * not be taken. The number goes back through whatever the root went through, and is squared.
 */
#include "compile/lowering.h"

/* The square under a term that rises with its root, and keeps to 16 bits on the way; or 0. */
static term_id square_under(struct lowering *lowering, term_id id)
{
    const struct terms *terms = &lowering->terms;
    for (;; id = term_at(terms, id)->args[0]) {
        const struct term *term = term_at(terms, id);
        if (term->op == TERM_ROOT)
            return term->args[0];
        if (!range_within(term->range, lane_range(LANE_U16)))
            return 0;
        bool rises = term->op == TERM_MIN || term->op == TERM_MAX || term->op == TERM_SHIFT_RIGHT;
        if (rises ? term_at(terms, term->args[1])->variance > VARIES_BY_RUN
                  : term->op != TERM_GRID || note_of(lowering, id)->is_kept)
            return 0;
    }
}

/* What the first argument of a term is above, just when the term is above `limit`. */
static term_id limit_under(struct terms *terms, term_id id, term_id limit)
{
    struct term term = *term_at(terms, id);
    struct range under = term_at(terms, term.args[0])->range;
    term_id always = term_integer(terms, under.low - 1), never = term_integer(terms, under.high);
    term_id one = term_integer(terms, 1), other = term.args[1];
    if (term.op == TERM_MIN || term.op == TERM_MAX) {
        term_id passes = TERM(terms, TERM_LESS, limit, other);
        limit = term.op == TERM_MIN ? TERM(terms, TERM_SELECT, passes, limit, never)
                                    : TERM(terms, TERM_SELECT, passes, always, limit);
    } else if (term.op == TERM_SHIFT_RIGHT) {
        other = term_clamp(terms, other, (struct range){0, 16});
        limit = TERM(terms, TERM_SHIFT_LEFT, TERM(terms, TERM_ADD, limit, one), other);
        limit = TERM(terms, TERM_SUBTRACT, limit, one);
    } else if (term.op == TERM_ROOT) {
        term_id square = TERM(terms, TERM_MULTIPLY, limit, TERM(terms, TERM_ADD, limit, one));
        term_id is_negative = TERM(terms, TERM_LESS, limit, term_integer(terms, 0));
        limit = TERM(terms, TERM_SELECT, is_negative, always, square);
    }
    return term_clamp(terms, limit, (struct range){under.low - 1, under.high});
}

term_id compare_square(struct lowering *lowering, const struct term *comparison)
{
    struct terms *terms = &lowering->terms;
    int side = term_at(terms, comparison->args[1])->variance == VARIES_BY_PIXEL;
    term_id id = comparison->args[side], limit = comparison->args[!side];
    term_id square = square_under(lowering, id);
    const struct term *sum = term_at(terms, square);
    if (!lowering->compiler->target.fuse || sum->op < TERM_ADD || sum->op >= TERM_GRID ||
        sum->loops || sum->turn || sum->variance < VARIES_BY_PIXEL ||
        term_at(terms, limit)->variance > VARIES_BY_RUN)
        return 0;

    struct range range = term_at(terms, id)->range;
    limit = term_clamp(terms, limit, (struct range){range.low - 1, range.high + 1});
    if ((comparison->op == TERM_LESS_EQUAL) == side)
        limit = TERM(terms, TERM_SUBTRACT, limit, term_integer(terms, 1));
    for (; id && id != square; id = term_at(terms, id)->args[0])
        limit = limit_under(terms, id, limit);
    note_of(lowering, square)->is_apart = true;
    return side ? TERM(terms, TERM_LESS, limit, square)
                : TERM(terms, TERM_LESS_EQUAL, square, limit);
}
