#include "expr/weight.h"

#include <math.h>

#include "expr/fold.h"

struct scales {
    const struct terms *terms;
    const bool *is_spread; /* for each loop, whether it exceeds a kernel; or NULL */
    bool *is_weighed;
    int level; /* of the loop whose turn is weighed, or -1 */
    double turns[MAX_LOOP_DEPTH];
    unsigned staged;
    struct weight weight;
};

static void add(struct scales *scales, const struct term *term, unsigned loops)
{
    double times = 1, copies = 1;
    for (int level = scales->level + 1; level < MAX_LOOP_DEPTH; level++) {
        times *= loops >> level & 1 ? scales->turns[level] : 1;
        copies *= (loops & scales->staged) >> level & 1 ? scales->turns[level] : 1;
    }
    scales->weight.work += times;
    scales->weight.lanes += term->variance == VARIES_BY_PIXEL ? times : 0;
    scales->weight.size += copies;
}

/* An image is one read however many of its neighbours are, and a number is those it is made of. */
static void count_reads(struct scales *scales, term_id id)
{
    const struct term *term = term_at(scales->terms, id);
    if (scales->is_weighed[id] || !term->reads)
        return;
    scales->is_weighed[id] = true;
    bool is_worked_out = term->op == TERM_TAP || (term->variance == VARIES_BY_RUN &&
                                                  term->op >= TERM_ADD && term->op < TERM_GRID);
    scales->weight.reads += !is_worked_out;
    for (int i = 0; i < TERM_MAX_ARGS && is_worked_out && term->args[i]; i++)
        count_reads(scales, term->args[i]);
}

static void weigh(struct scales *scales, term_id id)
{
    const struct term *term = term_at(scales->terms, id);
    if (scales->level >= 0 && !(term->loops >> scales->level)) {
        count_reads(scales, id);
        return;
    }
    if (scales->is_weighed[id] || term->op < TERM_ADD)
        return;
    scales->is_weighed[id] = true;
    if (term->op != TERM_FOLD) {
        TERM_EACH_ARG(arg, term)
            weigh(scales, *arg);
        add(scales, term, term->loops);
        return;
    }

    struct scales outer = *scales;
    int64_t level = term_at(scales->terms, term->args[1])->value;
    unsigned own = 1U << level;
    scales->turns[level] = (double)fold_turns(scales->terms, id);
    scales->staged = (outer.staged & ~own) | (term_at(scales->terms, term->args[0])->staged & own);
    scales->staged |= scales->is_spread && scales->is_spread[id] ? own : 0;
    weigh(scales, term->args[0]);
    add(scales, term, term->loops | own);
    outer.weight = scales->weight;
    *scales = outer;
}

static struct weight weigh_roots(const struct formula *formula, const bool *is_spread, int level,
                                 const term_id *roots, int count)
{
    struct scales scales = {.terms = &formula->terms, .is_spread = is_spread, .level = level};
    scales.is_weighed = calloc(formula->terms.list.count, sizeof *scales.is_weighed);
    if (!scales.is_weighed)
        return (struct weight){INFINITY, INFINITY, INFINITY, 0};
    for (int i = 0; i < count; i++)
        weigh(&scales, roots[i]);
    free(scales.is_weighed);
    return scales.weight;
}

struct weight weigh_turn(const struct formula *formula, term_id fold)
{
    const struct term *loop = term_at(&formula->terms, fold);
    int level = (int)term_at(&formula->terms, loop->args[1])->value;
    struct weight weight = weigh_roots(formula, NULL, level, loop->args, 1);
    return (struct weight){weight.work + 1, weight.lanes + 1, weight.size + 1, weight.reads};
}

struct weight weigh_formula(const struct formula *formula)
{
    int count = formula->terms.list.count;
    bool *is_spread = calloc(count, sizeof *is_spread);
    if (!is_spread)
        return (struct weight){INFINITY, INFINITY, INFINITY, 0};
    for (term_id id = 1; id < count; id++) {
        if (term_at(&formula->terms, id)->op == TERM_FOLD)
            is_spread[id] = exceeds_kernel(weigh_turn(formula, id));
    }
    struct weight weight = weigh_roots(formula, is_spread, -1, formula->roots, FORMULA_MAX_ROOTS);
    free(is_spread);
    return weight;
}
