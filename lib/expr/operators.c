/* Unary and binary operators, and a ? b : c. */
#include <inttypes.h>

#include "base/arith.h"
#include "expr/evaluate.h"

enum {
    SWAPS = 1 << 0,
    NEGATES = 1 << 1,
    OF_INTEGERS = 1 << 2,
    OF_FLOATS = 1 << 3,
    OF_TRUTHS = 1 << 4,
    MODULAR = 1 << 5, /* its low bits follow from those of its operands */
};

static const struct binary {
    const char *symbol;
    enum term_op op;
    int traits;
    const char *of_floats; /* the standard function that stands in, if there is one */
} binaries[] = {
    {"+", TERM_ADD, MODULAR, NULL},
    {"-", TERM_SUBTRACT, MODULAR, NULL},
    {"*", TERM_MULTIPLY, MODULAR, NULL},
    {"/", TERM_DIVIDE, OF_FLOATS, NULL},
    {"//", TERM_DIVIDE, 0, "_floor_quotient"},
    {"%", TERM_MODULO, 0, "_floor_remainder"},
    {"<<", TERM_SHIFT_LEFT, OF_INTEGERS | MODULAR, NULL},
    {">>", TERM_SHIFT_RIGHT, OF_INTEGERS, NULL},
    {"&", TERM_AND, OF_INTEGERS | MODULAR, NULL},
    {"|", TERM_OR, OF_INTEGERS | MODULAR, NULL},
    {"^", TERM_XOR, OF_INTEGERS | MODULAR, NULL},
    {"&&", TERM_AND, OF_TRUTHS, NULL},
    {"||", TERM_OR, OF_TRUTHS, NULL},
    {"<", TERM_LESS, 0, NULL},
    {">", TERM_LESS, SWAPS, NULL},
    {"<=", TERM_LESS_EQUAL, 0, NULL},
    {">=", TERM_LESS_EQUAL, SWAPS, NULL},
    {"==", TERM_EQUAL, 0, NULL},
    {"!=", TERM_EQUAL, NEGATES, NULL},
};

static void map_channels(struct evaluator *ev, struct value *value,
                         term_id (*map)(struct terms *, term_id))
{
    *value = value_bare(value);
    for (int c = 0; c < value->channels; c++)
        value->terms[c] = map(ev->terms, value->terms[c]);
}

static bool has_float(const struct evaluator *ev, const struct value *values, int count)
{
    bool found = false;
    for (int i = 0; i < count; i++)
        found |= value_is_float(ev, &values[i]);
    return found;
}

bool apply_op(struct evaluator *ev, const struct syntax *at, enum term_op op, struct value *args,
              int count, struct value *out)
{
    if (!values_join(ev, at, args, count))
        return false;
    int first = op == TERM_SELECT;
    for (int i = first; i < count; i++) {
        if (has_float(ev, args + first, count - first))
            value_make_float(ev, &args[i]);
    }
    struct value result = args[0];
    for (int c = 0; c < result.channels; c++) {
        struct term term = {.op = op};
        for (int i = 0; i < count; i++)
            term.args[i] = args[i].terms[c];
        result.terms[c] = op == TERM_MIN || op == TERM_MAX
                              ? term_extreme(ev->terms, op, term.args[0], term.args[1])
                              : term_make(ev->terms, term);
    }
    *out = result;
    return true;
}

static bool refuse_float(struct evaluator *ev, const struct syntax *syntax)
{
    return eval_fail(ev, syntax, "'%s' takes integers, but is given a float; %s", syntax->text,
                     *syntax->text == '^' ? "for a power, write pow(a, b)"
                                          : "convert it first, with s32() or the like");
}

/* A negative count shifts by nothing, and no count shifts out more than there is. */
static bool bound_count(struct evaluator *ev, const struct syntax *syntax, enum term_op op,
                        bool only_wraps, struct value *args)
{
    struct range count = value_range(ev, &args[1]), shifted = value_range(ev, &args[0]);
    int64_t largest = max_of(max_of(shifted.high, ~shifted.low), 1);
    int room = __builtin_clzll(largest);
    bool is_cut = only_wraps && count.high >= room;
    int64_t most = op == TERM_SHIFT_RIGHT ? 64 - room : is_cut ? 32 : 62;
    if (count.high < 0)
        return eval_fail(ev, syntax, "the count of the shift is negative; shift the other way");
    ev->cuts += op == TERM_SHIFT_LEFT && count.high > most;
    if (op == TERM_SHIFT_LEFT && !only_wraps && count.high > most)
        return eval_fail(ev, syntax,
                         "the count of the shift can be from %" PRId64 " to %" PRId64
                         ", so the result does not fit 64 bits; limit it with min()",
                         count.low, count.high);
    for (int c = 0; c < args[1].channels; c++)
        args[1].terms[c] = term_clamp(ev->terms, args[1].terms[c], (struct range){0, most});
    return true;
}

static term_id wrap_to_word(struct terms *terms, term_id id)
{
    return term_wrap(terms, id, LANE_S32);
}

static bool apply_binary(struct evaluator *ev, const struct syntax *syntax,
                         const struct binary *row, bool only_wraps, struct value *args,
                         struct value *out)
{
    bool is_float = has_float(ev, args, 2);
    if (is_float && row->traits & OF_INTEGERS)
        return refuse_float(ev, syntax);
    if (!values_join(ev, syntax, args, 2))
        return false;
    for (int i = 0; i < 2; i++) {
        if (row->traits & OF_TRUTHS)
            map_channels(ev, &args[i], term_nonzero);
        else if (is_float || row->traits & OF_FLOATS)
            value_make_float(ev, &args[i]);
    }
    if (is_float && row->of_floats)
        return call_standard(ev, syntax, row->of_floats, args, 2, out);
    bool is_shift = row->op == TERM_SHIFT_LEFT || row->op == TERM_SHIFT_RIGHT;
    if ((is_shift && !bound_count(ev, syntax, row->op, only_wraps, args)) ||
        !apply_op(ev, syntax, row->op, args, 2, out))
        return false;
    if (row->traits & NEGATES)
        map_channels(ev, out, term_not);
    bool is_too_wide =
        ev->terms->has_overflowed || range_within(lane_range(LANE_S64), value_range(ev, out));
    if (!only_wraps || is_float || !is_too_wide)
        return true;

    /* The exact value may be too wide, but no more of it is wanted than this leaves. */
    ev->terms->has_overflowed = false;
    ev->cuts++;
    map_channels(ev, &args[0], wrap_to_word);
    map_channels(ev, &args[1], wrap_to_word);
    return apply_op(ev, syntax, row->op, args, 2, out);
}

static bool evaluate_unary(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    struct value args[2];
    if (!evaluate_numeric(ev, syntax->first, &args[1]))
        return false;
    bool is_float = value_is_float(ev, &args[1]);
    *out = value_bare(&args[1]);
    if (*syntax->text == '!') {
        map_channels(ev, out, term_nonzero);
        map_channels(ev, out, term_not);
    }
    if (*syntax->text == '!' || *syntax->text == '+')
        return true;
    if (is_float && *syntax->text == '~')
        return refuse_float(ev, syntax);
    args[0] = value_of_term(is_float ? term_float(ev->terms, -0.0F)
                                     : term_integer(ev->terms, -(*syntax->text == '~')));
    return apply_op(ev, syntax, TERM_SUBTRACT, args, 2, out);
}

/* One operator of a chain such as a + b - c, whose tree leans left. */
struct link {
    const struct syntax *syntax;
    const struct binary *row;
    bool only_wraps;
};

/* `value` is what is on its left, and then its result. `cuts` is from before the chain. */
static bool follow_link(struct evaluator *ev, struct link link, int cuts, struct value *value)
{
    struct value args[2];
    bool swaps = link.row->traits & SWAPS;
    args[swaps] = *value;
    ev->only_wraps = link.only_wraps && link.row->op != TERM_SHIFT_LEFT;
    if (!evaluate_numeric(ev, link.syntax->last, &args[!swaps]))
        return false;
    if (ev->cuts > cuts && link.only_wraps && has_float(ev, args, 2))
        return eval_fail(ev, link.syntax,
                         "an integer here does not fit 64 bits; make a part of it a "
                         "float sooner, with f32()");
    return apply_binary(ev, link.syntax, link.row, link.only_wraps, args, value) &&
           check_terms(ev, link.syntax, value);
}

/* A chain takes no recursion, since a generated sum may have thousands of terms. */
bool evaluate_operator(struct evaluator *ev, const struct syntax *syntax, bool only_wraps,
                       struct value *out)
{
    if (syntax->count == 1)
        return evaluate_unary(ev, syntax, out);
    VEC(struct link) chain = {0};
    bool ok = true;
    for (; ok && syntax->kind == SYNTAX_OPERATOR && syntax->count == 2; syntax = syntax->first) {
        const struct binary *row = binaries;
        while (strcmp(row->symbol, syntax->text) != 0)
            row++;
        only_wraps &= (row->traits & MODULAR) != 0;
        ok =
            chain.count == MAX_DEPTH
                ? eval_fail(ev, syntax, "the expression is more than %d operations deep", MAX_DEPTH)
                : VEC_PUSH(chain, (struct link){syntax, row, only_wraps}) || eval_no_memory(ev);
    }

    int cuts = ev->cuts;
    ev->steps += chain.count - 1;
    ev->only_wraps = only_wraps;
    ok = ok && evaluate_numeric(ev, syntax, out);
    while (ok && chain.count > 0)
        ok = follow_link(ev, chain.at[--chain.count], cuts, out);
    VEC_FREE(chain);
    return ok;
}

bool evaluate_choice(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    struct value args[3], *next = args;
    SYNTAX_EACH(part, syntax) {
        if (!evaluate_numeric(ev, part, next++))
            return false;
    }
    map_channels(ev, &args[0], term_nonzero);
    return apply_op(ev, syntax, TERM_SELECT, args, 3, out);
}
