/*
 * A sum that is wrapped wants only the low bits of the neighbours in it. So the grids that they
 * come from are wrapped too, and their own sums then run in the narrow lanes.
 */
#include "compile/lowering.h"

struct wrapping {
    struct terms *terms;
    enum lane lane;
    int seen, replaced; /* marks; a term with the second has its replacement as its note */
};

static bool is_sum_or_product(const struct term *term)
{
    return !term->is_float && term->op >= TERM_ADD && term->op <= TERM_MULTIPLY;
}

static term_id replace(const struct wrapping *wrapping, term_id id, term_id with)
{
    term_at(wrapping->terms, id)->mark = wrapping->replaced;
    term_at(wrapping->terms, id)->note = with;
    return with;
}

/*
 * Wraps the grid under each tap of a sum. This comes before rebuild(), since a window's centre is
 * not a tap but the grid's own argument, and must be replaced too.
 */
static void wrap_taps(const struct wrapping *wrapping, term_id id)
{
    struct terms *terms = wrapping->terms;
    struct term term = *term_at(terms, id);
    if (term.mark == wrapping->seen || term.mark == wrapping->replaced)
        return;
    term_at(terms, id)->mark = wrapping->seen;
    for (int i = 0; i < 2 && is_sum_or_product(&term); i++)
        wrap_taps(wrapping, term.args[i]);

    struct term grid = *term_at(terms, term.args[0]);
    if (term.op != TERM_TAP || !is_sum_or_product(term_at(terms, grid.args[0])) ||
        lane_size(term_lane(&grid)) <= lane_size(wrapping->lane))
        return;
    term_id centre =
        replace(wrapping, grid.args[0], term_wrap(terms, grid.args[0], wrapping->lane));
    term.args[0] = term_grid(terms, centre, grid.width, grid.height);
    if (term.args[3])
        term.args[3] = term_wrap(terms, term.args[3], wrapping->lane);
    make_room_for_fill(terms, &term);
    replace(wrapping, id, term_make(terms, term));
}

static term_id rebuild(const struct wrapping *wrapping, term_id id)
{
    struct term term = *term_at(wrapping->terms, id);
    if (term.mark == wrapping->replaced)
        return term.note;
    if (!is_sum_or_product(&term))
        return id;
    term_id a = rebuild(wrapping, term.args[0]), b = rebuild(wrapping, term.args[1]);
    return replace(wrapping, id, TERM(wrapping->terms, term.op, a, b));
}

term_id wrap_neighbours(struct terms *terms, term_id id, enum lane lane)
{
    struct wrapping wrapping = {terms, lane, .seen = terms_begin_walk(terms)};
    wrapping.replaced = terms_begin_walk(terms);
    wrap_taps(&wrapping, id);
    return rebuild(&wrapping, id);
}
