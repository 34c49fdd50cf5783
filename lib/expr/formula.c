#include "expr/formula.h"

#include <stdatomic.h>

#include "expr/fold.h"

static term_id extract(struct formula *formula, struct terms *terms, term_id id)
{
    struct term *original = term_at(terms, id), term = *original;
    if (!id || original->mark == terms->walks)
        return original->note;

    for (int i = 0; i < TERM_MAX_ARGS; i++)
        term.args[i] = extract(formula, terms, term.args[i]);
    if (term.op == TERM_INPUT) {
        term.value = formula->sources.count;
        formula->terms.failed |= !VEC_PUSH(formula->sources, (int)original->value);
    }
    original->mark = terms->walks;
    original->note = formula->terms.list.count;
    formula->terms.failed |= !VEC_PUSH(formula->terms.list, term);
    return original->note;
}

struct formula *formula_extract(struct terms *terms, const term_id *roots, int count)
{
    static atomic_uint serials;
    struct formula *formula = calloc(1, sizeof *formula);
    if (!formula)
        return NULL;
    formula->serial = ++serials;
    formula->terms.failed = !VEC_PUSH(formula->terms.list, (struct term){0}) || terms->failed;
    terms_begin_walk(terms);
    for (int i = 0; i < count; i++)
        formula->roots[i] = extract(formula, terms, roots[i]);
    if (!formula->terms.failed)
        return formula;
    formula_free(formula);
    return NULL;
}

void formula_free(struct formula *formula)
{
    if (!formula)
        return;
    terms_free(&formula->terms);
    VEC_FREE(formula->sources);
    free(formula);
}

bool formula_has_floats(const struct formula *formula)
{
    VEC_EACH(term, formula->terms.list) {
        if (term->is_float)
            return true;
    }
    return false;
}

/* Copying */

struct copied {
    term_id id;
    int time;
};

/* A copy holds until the innermost loop that it depends on moves on. */
static bool is_current(const struct copy *copy, const struct term *term, struct copied copied)
{
    return copied.id &&
           (!term->loops || copied.time >= copy->bound_at[innermost_loop(term->loops)]);
}

static term_id copy_rolled(struct copy *copy, term_id fold)
{
    const struct terms *from = &copy->formula->terms;
    struct term loop = *term_at(from, fold);
    loop.args[1] = term_make(copy->terms, *term_at(from, loop.args[1]));
    loop.args[0] = copy_body(copy, fold, loop.args[1]);
    return term_make(copy->terms, loop);
}

static term_id copy_anew(struct copy *copy, term_id id)
{
    struct term term = *term_at(&copy->formula->terms, id);
    int width = copy->width, height = copy->height;
    switch (term.op) {
    case TERM_INPUT:
        if (copy->inputs)
            return copy->inputs[term.value];
        term.value = copy->formula->sources.at[term.value];
        break;
    case TERM_X:
    case TERM_Y:
        if (!term.width)
            return term_coordinate(copy->terms, term.op, copy->width, copy->height);
        break;
    case TERM_INDEX:
        if (copy->indices[term.value])
            return copy->indices[term.value];
        break;
    case TERM_FOLD:
        return (copy->copy_fold ? copy->copy_fold : copy_rolled)(copy, id);
    case TERM_GRID:
        term.range = (struct range){0};
        term.width = term.width ? term.width : copy->width;
        term.height = term.height ? term.height : copy->height;
        copy->width = term.width;
        copy->height = term.height;
        break;
    default:
        break;
    }
    for (int i = 0; i < TERM_MAX_ARGS && term.args[i]; i++)
        term.args[i] = copy_term(copy, term.args[i]);
    copy->width = width;
    copy->height = height;
    copy->making = id;
    return copy->make ? copy->make(copy, term) : term_make(copy->terms, term);
}

term_id copy_term(struct copy *copy, term_id id)
{
    if (!copy->done)
        copy->done = calloc(copy->formula->terms.list.count, sizeof *copy->done);
    if (!copy->done || copy->terms->failed) {
        copy->terms->failed = true;
        return 0;
    }
    if (!is_current(copy, term_at(&copy->formula->terms, id), copy->done[id])) {
        term_id made = copy_anew(copy, id);
        copy->done[id] = (struct copied){made, copy->clock};
    }
    return copy->done[id].id;
}

term_id copy_body(struct copy *copy, term_id fold, term_id index)
{
    const struct terms *from = &copy->formula->terms;
    const struct term *loop = term_at(from, fold);
    int64_t level = term_at(from, loop->args[1])->value;

    /* A loop that depends on none round it may have the level of one. */
    term_id outer = copy->indices[level];
    copy->indices[level] = index;
    copy->bound_at[level] = ++copy->clock;
    term_id body = copy_term(copy, loop->args[0]);
    copy->indices[level] = outer;
    copy->bound_at[level] = ++copy->clock;
    return body;
}

term_id copy_unrolled(struct copy *copy, term_id fold)
{
    const struct terms *from = &copy->formula->terms;
    enum fold_kind kind = term_at(from, fold)->value;
    term_id first = copy_body(copy, fold, term_integer(copy->terms, 0));
    struct fold_state state = {{first}};
    if (fold_is_search(kind))
        state = (struct fold_state){{term_integer(copy->terms, 0), first}};
    for (int64_t i = 1; i < fold_turns(from, fold); i++) {
        term_id turn = term_integer(copy->terms, i), value = copy_body(copy, fold, turn);
        state = fold_step(copy->terms, kind, state, value, turn);
    }
    return state.parts[0];
}

void copy_end(struct copy *copy)
{
    free(copy->done);
    copy->done = NULL;
}
