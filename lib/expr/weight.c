#include "expr/weight.h"

#include <math.h>

#include "expr/fold.h"

struct scales {
    const struct terms *terms;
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

static void weigh(struct scales *scales, term_id id)
{
    const struct term *term = term_at(scales->terms, id);
    bool is_outside = scales->level >= 0 && !(term->loops >> scales->level);
    if (scales->is_weighed[id])
        return;
    scales->is_weighed[id] = true;
    scales->weight.reads += is_outside && term->reads;
    if (is_outside || term->op < TERM_ADD)
        return;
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
    weigh(scales, term->args[0]);
    add(scales, term, term->loops | own);
    outer.weight = scales->weight;
    *scales = outer;
}

static struct weight weigh_roots(const struct formula *formula, int level, const term_id *roots,
                                 int count)
{
    struct scales scales = {.terms = &formula->terms, .level = level};
    scales.is_weighed = calloc(formula->terms.list.count, sizeof *scales.is_weighed);
    if (!scales.is_weighed)
        return (struct weight){INFINITY, INFINITY, INFINITY, 0};
    for (int i = 0; i < count; i++)
        weigh(&scales, roots[i]);
    free(scales.is_weighed);
    return scales.weight;
}

struct weight weigh_formula(const struct formula *formula)
{
    return weigh_roots(formula, -1, formula->roots, FORMULA_MAX_ROOTS);
}

struct weight weigh_turn(const struct formula *formula, term_id fold)
{
    const struct term *loop = term_at(&formula->terms, fold);
    int level = (int)term_at(&formula->terms, loop->args[1])->value;
    struct weight weight = weigh_roots(formula, level, loop->args, 1);
    return (struct weight){weight.work + 1, weight.lanes + 1, weight.size + 1, weight.reads};
}
