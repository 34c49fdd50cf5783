/*
 * sum(j = 0..2, i = 0..2, e) and its like. A loop is one term, whose body is evaluated once. Only
 * if that needs a variable's very value, as a kernel call does, is every turn written out here.
 */
#include "expr/evaluate.h"
#include "expr/fold.h"
#include "expr/weight.h"

enum {
    MAX_VARIABLES = 8,
    MAX_FOLDED_WORK = 1 << 14, /* a constant loop that takes more is left to the device */
};

static const char *const fold_names[] = {
    [FOLD_SUM] = "sum",       [FOLD_MIN] = "min",       [FOLD_MAX] = "max",
    [FOLD_ARGMIN] = "argmin", [FOLD_ARGMAX] = "argmax",
};

struct loop {
    const struct syntax *call;
    enum fold_kind kind;
    struct range bounds[MAX_VARIABLES];
    int variables;
    int64_t turns;
};

static int64_t length_of(struct range range)
{
    return range.high - range.low + 1;
}

/* First parts take no recursion, since a chain of operators may have thousands. */
static bool mentions(const struct syntax *node, const char *name)
{
    for (; node->first; node = node->first) {
        for (const struct syntax *part = node->first->next; part; part = part->next) {
            if (mentions(part, name))
                return true;
        }
    }
    return node->kind == SYNTAX_NAME && strcmp(node->text, name) == 0;
}

static bool read_bounds(struct evaluator *ev, struct loop *loop)
{
    const struct syntax *call = loop->call;
    struct range any = lane_range(LANE_S32);
    for (const struct syntax *part = call->first; part->next; part = part->next) {
        if (part->kind != SYNTAX_BOUNDS || loop->variables == MAX_VARIABLES)
            return eval_fail(ev, part, "a loop has 1 to %d variables, and then one expression",
                             MAX_VARIABLES);
        for (const struct syntax *before = call->first; before != part; before = before->next) {
            if (strcmp(before->text, part->text) == 0)
                return eval_fail(ev, part, "the loop has two variables named '%s'", part->text);
            if (mentions(part, before->text))
                return eval_fail(
                    ev, part,
                    "the bounds of '%s' use '%s' of the same loop; put one loop within another",
                    part->text, before->text);
        }
        struct range *bounds = &loop->bounds[loop->variables++];
        if (!evaluate_integer(ev, part->first, "the first value", any, &bounds->low) ||
            !evaluate_integer(ev, part->last, "the last value",
                              (struct range){bounds->low, any.high}, &bounds->high))
            return false;
        loop->turns *= length_of(*bounds);
        if (loop->turns > MAX_WORK)
            return eval_fail(ev, part, "the loop has more than %d turns", MAX_WORK);
    }
    if (call->last->kind == SYNTAX_BOUNDS)
        return eval_fail(ev, call, "the loop needs an expression after its bounds");
    if (fold_is_search(loop->kind) && loop->variables > 1)
        return eval_fail(ev, call,
                         "%s gives the value of one variable; for two, loop over n and use "
                         "n // 3 and n %% 3 or the like",
                         call->text);
    return true;
}

static bool evaluate_body(struct evaluator *ev, const struct loop *loop, term_id turn,
                          struct value *out)
{
    struct terms *terms = ev->terms;
    int locals = ev->locals.count;
    int64_t period = loop->turns;
    const struct range *bounds = loop->bounds;
    bool ok = true;
    for (const struct syntax *part = loop->call->first; ok && part->next; part = part->next) {
        term_id length = term_integer(terms, length_of(*bounds));
        period /= length_of(*bounds);
        term_id count = TERM(terms, TERM_DIVIDE, turn, term_integer(terms, period));
        count = TERM(terms, TERM_MODULO, count, length);
        struct value variable =
            value_of_term(TERM(terms, TERM_ADD, count, term_integer(terms, bounds++->low)));
        ok = push_local(ev, part, &variable);
    }
    ok = ok && evaluate_numeric(ev, loop->call->last, out);
    ev->locals.count = locals;
    if (ok)
        *out = value_bare(out);
    return ok;
}

static void fold_if_constant(struct evaluator *ev, term_id *fold)
{
    const struct term *term = term_at(ev->terms, *fold);
    if (term->reads || term->loops || term->variance > VARIES_BY_RUN)
        return;
    struct formula *formula = formula_extract(ev->terms, fold, 1);
    ev->terms->failed |= !formula;
    double work = formula ? weigh_formula(formula).work : 0;
    if (formula && work <= MAX_FOLDED_WORK) {
        struct copy copy = {formula, ev->terms, .copy_fold = copy_unrolled};
        *fold = copy_term(&copy, formula->roots[0]);
        ev->steps += (int)work;
        copy_end(&copy);
    }
    formula_free(formula);
}

static bool evaluate_rolled(struct evaluator *ev, const struct loop *loop, struct value *out)
{
    term_id index = term_index(ev->terms, ev->loop_depth++, loop->turns);
    bool ok = evaluate_body(ev, loop, index, out);
    ev->loop_depth--;
    for (int c = 0; ok && c < out->channels; c++) {
        struct term fold = {.op = TERM_FOLD, .args = {out->terms[c], index}, .value = loop->kind};
        out->terms[c] = term_make(ev->terms, fold);
        if (!ev->terms->has_overflowed)
            fold_if_constant(ev, &out->terms[c]);
    }
    return ok;
}

static bool evaluate_unrolled(struct evaluator *ev, const struct loop *loop, struct value *out)
{
    struct value values[3]; /* the two parts of the state, then this turn's */
    for (int64_t i = 0; i < loop->turns; i++) {
        term_id turn = term_integer(ev->terms, i);
        if (!evaluate_body(ev, loop, turn, &values[2]))
            return false;
        if (i == 0) {
            values[0] = fold_is_search(loop->kind) ? value_of_term(turn) : values[2];
            values[1] = values[2];
        }
        if (!values_join(ev, loop->call, values, 3))
            return false;
        for (int c = 0; i > 0 && c < values->channels; c++) {
            struct fold_state state = {{values[0].terms[c], values[1].terms[c]}};
            state = fold_step(ev->terms, loop->kind, state, values[2].terms[c], turn);
            values[0].terms[c] = state.parts[0];
            values[1].terms[c] = state.parts[fold_is_search(loop->kind)];
        }
        if (!check_terms(ev, loop->call, values))
            return false;
    }
    *out = values[0];
    return true;
}

bool check_loop_depth(struct evaluator *ev, const struct syntax *call)
{
    return ev->loop_depth < MAX_LOOP_DEPTH ||
           eval_fail(ev, call, "loops are nested more than %d deep", MAX_LOOP_DEPTH);
}

bool evaluate_loop(struct evaluator *ev, const struct syntax *call, struct value *out)
{
    struct loop loop = {.call = call, .turns = 1};
    while (loop.kind < ARRAY_COUNT(fold_names) && strcmp(fold_names[loop.kind], call->text) != 0)
        loop.kind++;
    if (loop.kind == ARRAY_COUNT(fold_names))
        return eval_fail(ev, call,
                         "%s() takes no bounds; the loops are sum, min, max, argmin and "
                         "argmax",
                         call->text);
    if (!check_loop_depth(ev, call) || !read_bounds(ev, &loop))
        return false;

    bool ok = loop.turns > 1 && evaluate_rolled(ev, &loop, out);
    if (loop.turns == 1 || (!ok && ev->unrolled_loop == ev->loop_depth + 1)) {
        ev->unrolled_loop = 0;
        ok = evaluate_unrolled(ev, &loop, out);
    }
    for (int c = 0; ok && fold_is_search(loop.kind) && c < out->channels; c++)
        out->terms[c] =
            TERM(ev->terms, TERM_ADD, out->terms[c], term_integer(ev->terms, loop.bounds->low));
    return ok;
}
