/* The `expect` statement: a scalar for its verdict, and one for each number that it compares. */
#include <stdio.h>

#include "scope/scope.h"

enum {
    MAX_SHOWN = 12,
};

static bool add_scalar(struct work *work, const struct syntax *at, term_id term, vx_enum type,
                       const char *suffix, expectation_list *list)
{
    struct expectation expectation;
    (void)snprintf(expectation.text.text, sizeof expectation.text.text, "%.*s%s",
                   (int)(sizeof expectation.text.text - 1 - strlen(suffix)),
                   syntax_excerpt(at).text, suffix);
    VEC_EACH(known, *list) { /* the first is the verdict, whose text a number may share */
        if (known > list->at && strcmp(known->text.text, expectation.text.text) == 0)
            return true;
    }
    expectation.scalar =
        new_object(work, at, &(struct meta){VX_TYPE_SCALAR, .format = type}, false);
    return expectation.scalar && write_value(work, at, value_of_term(term), expectation.scalar) &&
           (VEC_PUSH(*list, expectation) || fail_for_memory(work));
}

static bool is_judgement(const struct syntax *syntax)
{
    const char *symbol = syntax->text;
    return syntax->kind == SYNTAX_OPERATOR && strcmp(symbol, "<<") != 0 &&
           strcmp(symbol, ">>") != 0 &&
           (strchr("<>=!", *symbol) || strcmp(symbol, "&&") == 0 || strcmp(symbol, "||") == 0);
}

/* Adds a scalar for each number that a condition compares, except those that are spelled out. */
static bool show(struct work *work, const struct syntax *syntax, expectation_list *list)
{
    struct evaluator *ev = &work->ev;
    struct value value;
    if (is_judgement(syntax))
        return show(work, syntax->first, list) &&
               (syntax->count == 1 || show(work, syntax->last, list));
    if (!evaluate_numeric(ev, syntax, &value))
        return false;
    const struct syntax *unsigned_part =
        syntax->kind == SYNTAX_OPERATOR && syntax->count == 1 ? syntax->first : syntax;
    bool is_literal = unsigned_part->kind == SYNTAX_NUMBER;
    for (int c = 0; c < value.channels && !is_literal && list->count <= MAX_SHOWN; c++) {
        char suffix[] = {value.channels > 1 ? '.' : '\0', (value.is_yuv ? "yuv" : "rgba")[c], '\0'};
        if (!add_scalar(work, syntax, value.terms[c],
                        value_is_float(ev, &value) ? VX_TYPE_FLOAT32 : VX_TYPE_INT64, suffix, list))
            return false;
    }
    return true;
}

bool run_expect(struct work *work, const struct syntax *expect, expectation_list *out)
{
    struct terms *terms = work->ev.terms;
    struct value value;
    if (!evaluate_numeric(&work->ev, expect->first, &value))
        return false;
    if (value.length)
        return eval_fail(
            &work->ev, expect->first,
            "this is an array, expected one number; count(!(...)) == 0 holds if it does for every item");
    if (!value_is_uniform(&work->ev, &value))
        return eval_fail(
            &work->ev, expect->first,
            "this is %s, expected one number; min(...) holds if it does at every pixel",
            value.kind == VALUE_NUMBER ? "a value with coordinates" : value_describe(&value).text);

    term_id holds = term_integer(terms, 1);
    for (int c = 0; c < value.channels; c++) { /* a NaN is no answer */
        holds = TERM(terms, TERM_AND, holds, term_nonzero(terms, value.terms[c]));
        holds =
            TERM(terms, TERM_AND, holds, TERM(terms, TERM_EQUAL, value.terms[c], value.terms[c]));
    }
    return add_scalar(work, expect->first, holds, VX_TYPE_UINT8, "", out) &&
           show(work, expect->first, out);
}
