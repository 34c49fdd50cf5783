/*
 * table(N, i, e). While `e` is evaluated, `i` is the index of a loop, which no other table's can be
 * taken for. It then becomes the coordinate of a grid of N x 1.
 */
#include "expr/evaluate.h"

/* Whether each entry would need an image, a table or a node of its own. */
static bool needs_unrolling(const struct evaluator *ev, const struct value *entry)
{
    bool needs = false;
    for (int c = 0; c < entry->channels; c++)
        needs |= term_at(ev->terms, entry->terms[c])->staged >> ev->loop_depth & 1;
    return needs;
}

bool evaluate_table(struct evaluator *ev, const struct syntax *call, struct value *out)
{
    const struct syntax *name = call->first->next;
    struct range counts = {1, RVX_MAX_SIDE};
    int64_t count;
    if (!evaluate_integer(ev, call->first, "the number of entries", counts, &count))
        return false;
    if (name->kind != SYNTAX_NAME)
        return eval_fail(ev, name, "expected a name for the index, as in table(256, i, 255 - i)");
    if (!check_loop_depth(ev, call))
        return false;

    struct value index = value_of_term(term_index(ev->terms, ev->loop_depth++, count));
    int locals = ev->locals.count;
    bool ok = push_local(ev, name, &index) && evaluate_numeric(ev, call->last, out);
    ev->locals.count = locals;
    ev->loop_depth--;

    if (ok && out->kind != VALUE_NUMBER)
        return eval_fail(ev, call->last,
                         "this is %s, but an entry is one number; a.at(i, j) and t[i] give one",
                         value_describe(out).text);
    if (ok ? needs_unrolling(ev, out) : ev->unrolled_loop == ev->loop_depth + 1) {
        ev->unrolled_loop = 0;
        return eval_fail(
            ev, name,
            "the index of a table cannot go into a bound, a kernel, or a whole image or "
            "table; use a loop, as in sum(j = 0..255, j <= %s ? t[j] : 0)",
            name->text);
    }
    if (!ok)
        return false;
    struct copy copy = {0};
    copy.indices[ev->loop_depth] = term_coordinate(ev->terms, TERM_X, (int)count, 1);
    value_remake(ev, out, copy);
    return value_fit(ev, call->last, out,
                     &(struct value){VALUE_TABLE, 1, {(int)count}, .channels = 1});
}
