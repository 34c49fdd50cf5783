/* The walk over syntax, with its names, calls, faults and limits. */
#include "expr/evaluate.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "base/format.h"
#include "base/names.h"

static const struct {
    const char *name;
    float value;
} named_floats[] = {{"PI", (float)M_PI}, {"INFINITY", INFINITY}, {"NAN", NAN}};

/* Faults */

bool eval_fail(struct evaluator *ev, const struct syntax *at, const char *format, ...)
{
    struct expr_fault *fault = ev->fault;
    if (fault->diag.status != VX_SUCCESS)
        return false;
    const struct activation *activation = ev->activation;
    for (; activation && at->passage->is_own; activation = activation->caller)
        at = activation->call;

    va_list args;
    va_start(args, format);
    fault_at(fault, (struct text_place){at->passage, at->caret}, VX_ERROR_INVALID_VALUE, format,
             args);
    va_end(args);

    /* Of a long chain, the last place is kept for the statement itself. */
    for (; activation; activation = activation->caller) {
        fault->place_count -= fault->place_count == MAX_FAULT_PLACES;
        fault->places[fault->place_count++] =
            (struct text_place){activation->call->passage, activation->call->caret};
    }
    return false;
}

struct digits {
    char text[48];
};

static struct digits digits_of(__int128 number)
{
    const uint64_t cut = 10000000000000000000U;
    unsigned __int128 size = number < 0 ? -(unsigned __int128)number : (unsigned __int128)number;
    struct digits digits;
    (void)snprintf(digits.text, sizeof digits.text, "%s%.0" PRIu64 "%0*" PRIu64,
                   number < 0 ? "-" : "", (uint64_t)(size / cut), size < cut ? 1 : 19,
                   (uint64_t)(size % cut));
    return digits;
}

bool check_terms(struct evaluator *ev, const struct syntax *at, const struct value *value)
{
    struct terms *terms = ev->terms;
    if (terms->failed)
        return eval_fail(ev, at, "the expressions are too large: together they may have %d parts",
                         MAX_POOL_TERMS);
    terms->has_overflowed &= !ev->may_overflow;
    if (terms->has_overflowed) {
        terms->has_overflowed = false;
        return eval_fail(ev, at,
                         "this can be from %s to %s, which does not fit 64 bits with a sign; "
                         "make a part of it smaller with clamp(), or a float with f32()",
                         digits_of(terms->overflow[0]).text, digits_of(terms->overflow[1]).text);
    }
    for (int c = 0; c < value->channels; c++) {
        if (term_at(terms, value->terms[c])->depth > MAX_DEPTH)
            return eval_fail(ev, at, "the expression is more than %d operations deep", MAX_DEPTH);
    }
    return true;
}

bool leave_loops(struct evaluator *ev, const struct value *value)
{
    unsigned loops = 0;
    for (int c = 0; c < MAX_CHANNELS; c++)
        loops |=
            term_at(ev->terms, value->terms[c])->loops | term_at(ev->terms, value->fill[c])->loops;
    ev->unrolled_loop = loops ? innermost_loop(loops) + 1 : 0;
    return !loops;
}

/* Names */

static bool is_coordinate(const char *name)
{
    return strcmp(name, "x") == 0 || strcmp(name, "y") == 0;
}

bool check_new_name(struct evaluator *ev, const struct syntax *name)
{
    return !is_coordinate(name->text) ||
           eval_fail(ev, name, "'%s' is always a coordinate; choose another name", name->text);
}

const struct local *find_local(const struct evaluator *ev, const char *name)
{
    int first = ev->activation ? ev->activation->first_local : 0;
    for (int i = ev->locals.count - 1; i >= first; i--) {
        if (strcmp(ev->locals.at[i].name, name) == 0)
            return &ev->locals.at[i];
    }
    return NULL;
}

bool push_local(struct evaluator *ev, const struct syntax *name, const struct value *value)
{
    if (!check_new_name(ev, name))
        return false;
    if (ev->locals.count == MAX_LOCALS)
        return eval_fail(ev, name, "more than %d names of functions and loops are in use at once",
                         MAX_LOCALS);
    return VEC_PUSH(ev->locals, (struct local){name->text, *value}) || eval_no_memory(ev);
}

static struct value word(struct evaluator *ev, const char *name, vx_enum number)
{
    struct value value = value_of_term(term_integer(ev->terms, number));
    value.kind = VALUE_WORD;
    value.text = name;
    return value;
}

/* Whether `name` is the one that is looked for. If none is, it may serve as a suggestion. */
static bool is_named(struct nearest *nearest, const char *name)
{
    nearest_offer(nearest, name);
    return strcmp(nearest->typo, name) == 0;
}

static bool find_constant(struct evaluator *ev, struct nearest *nearest, struct value *out)
{
    const char *name = nearest->typo;
    *out = (struct value){0};
    for (size_t i = 0; i < ARRAY_COUNT(named_floats); i++) {
        if (is_named(nearest, named_floats[i].name))
            *out = value_of_term(term_float(ev->terms, named_floats[i].value));
    }
    if (is_named(nearest, "true") || is_named(nearest, "false"))
        *out = value_of_term(term_integer(ev->terms, *name == 't'));
    for (const struct spelling *row = spellings; row->brief && !out->channels; row++) {
        if (is_named(nearest, row->brief) || strcmp(name, row->full) == 0)
            *out = word(ev, name, row->value);
    }
    const struct format *format;
    for (size_t i = 0; !out->channels && (format = format_at(i)); i++) {
        if (strcmp(name, name_of((vx_enum)format->code).text) == 0)
            *out = word(ev, name, (vx_enum)format->code);
    }
    return out->channels > 0;
}

static bool evaluate_name(struct evaluator *ev, const struct syntax *name, struct value *out)
{
    const struct local *local = find_local(ev, name->text);
    if (local || is_coordinate(name->text)) {
        enum term_op axis = *name->text == 'x' ? TERM_X : TERM_Y;
        *out = local ? local->value : value_of_term(term_coordinate(ev->terms, axis, 0, 0));
        return true;
    }
    bool has_host = !name->passage->is_own, is_known = false;
    if (has_host && !ev->host->find(ev, name, &is_known, out))
        return false;
    struct nearest nearest = {.typo = name->text};
    if (is_known || find_constant(ev, &nearest, out))
        return true;

    for (int i = ev->activation ? ev->activation->first_local : 0; i < ev->locals.count; i++)
        nearest_offer(&nearest, ev->locals.at[i].name);
    if (has_host)
        ev->host->offer_names(ev, &nearest, false);
    if (*name->text == '$')
        return eval_fail(ev, name, "there is no %s; give its description on the command line",
                         name->text);
    if (ev->choices && isupper((unsigned char)*name->text))
        return eval_fail(ev, name, "unknown name '%s'; expected %s", name->text, ev->choices);
    if (nearest.name)
        return eval_fail(ev, name, "unknown name '%s'; did you mean '%s'?", name->text,
                         nearest.name);
    return eval_fail(ev, name, "unknown name '%s'; make it first, with let, param or data",
                     name->text);
}

/* Calls */

bool check_argument_count(struct evaluator *ev, const struct syntax *call, int count, int least,
                          int most)
{
    if (count >= least && count <= most)
        return true;
    if (least == most)
        return eval_fail(ev, call, "%s() takes %d argument(s), but is given %d", call->text, least,
                         count);
    return eval_fail(ev, call, "%s() takes %d to %d arguments, but is given %d", call->text, least,
                     most, count);
}

bool check_one_result(struct evaluator *ev, const struct syntax *call, int count)
{
    return count <= 1 ||
           eval_fail(ev, call, "%s() has one result, but there are %d names", call->text, count);
}

static bool evaluate_let(struct evaluator *ev, const struct syntax *let)
{
    struct value *values = calloc(let->count, sizeof *values);
    if (!values)
        return eval_no_memory(ev);
    bool ok = evaluate_several(ev, let->last, values, let->count - 1);
    const struct value *value = values;
    for (const struct syntax *name = let->first; ok && name->next; name = name->next) {
        ok = find_local(ev, name->text)
                 ? eval_fail(ev, name, "'%s' is already defined in this function", name->text)
                 : push_local(ev, name, value++);
    }
    free(values);
    return ok;
}

static int parameter_count(const struct syntax *def)
{
    int count = 0;
    SYNTAX_EACH(part, def)
        count += part->kind == SYNTAX_NAME && part->next;
    return count;
}

bool evaluate_function(struct evaluator *ev, const struct syntax *call, const struct syntax *def,
                       const struct value *args, int count, struct value *out)
{
    if (!check_argument_count(ev, call, count, parameter_count(def), parameter_count(def)))
        return false;
    struct activation activation = {call, ev->activation, ev->locals.count};
    ev->activation = &activation;
    bool ok = true;
    for (const struct syntax *part = def->first; ok && part->next; part = part->next)
        ok = part->kind == SYNTAX_NAME ? push_local(ev, part, args++) : evaluate_let(ev, part);
    ok = ok && evaluate(ev, def->last, out);
    ev->activation = activation.caller;
    ev->locals.count = activation.first_local;
    return ok;
}

static bool call_function(struct evaluator *ev, const struct syntax *call, const struct syntax *def,
                          struct value *out)
{
    struct value *args = calloc(call->count + 1, sizeof *args), *next = args;
    if (!args)
        return eval_no_memory(ev);
    bool ok = true;
    SYNTAX_EACH(argument, call)
        ok = ok && evaluate(ev, argument, next++);
    ok = ok && evaluate_function(ev, call, def, args, call->count, out);
    free(args);
    return ok;
}

static bool unknown_function(struct evaluator *ev, const struct syntax *call)
{
    struct nearest nearest = {.typo = call->text};
    offer_builtins(&nearest);
    SYNTAX_EACH(def, standard_functions()) {
        if (*def->text != '_')
            nearest_offer(&nearest, def->text);
    }
    if (!call->passage->is_own)
        ev->host->offer_names(ev, &nearest, true);
    if (nearest.name)
        return eval_fail(ev, call, "unknown function '%s'; did you mean '%s'?", call->text,
                         nearest.name);
    return eval_fail(ev, call,
                     "unknown function '%s'; gdf(5) lists the functions, and 'runvx kernels' the "
                     "kernels",
                     call->text);
}

static bool has_bounds(const struct syntax *call)
{
    return call->first && call->first->kind == SYNTAX_BOUNDS;
}

/* A script's own function comes first, so that no later release can change what a name means. */
static bool evaluate_call(struct evaluator *ev, const struct syntax *call, struct value *out,
                          int count)
{
    bool has_host = !call->passage->is_own, is_known = false;
    const struct syntax *own = has_host ? ev->host->find_function(ev, call->text) : NULL;
    if (ev->fault->diag.status != VX_SUCCESS)
        return false;
    bool is_earlier = own && own->passage->order < call->passage->order;
    const struct syntax *def = is_earlier ? own : NULL;
    if (!def && (!has_host || *call->text != '_'))
        def = find_standard(call->text);

    bool ok = true;
    if (has_bounds(call) || def) {
        is_known = true;
        ok = has_bounds(call) ? evaluate_loop(ev, call, out) : call_function(ev, call, def, out);
    } else {
        ok = evaluate_builtin(ev, call, &is_known, out);
    }
    if (ok && is_known)
        return check_one_result(ev, call, count);
    if (ok && !is_known && has_host)
        ok = ev->host->call(ev, call, &is_known, out, count);
    if (!ok || is_known)
        return ok;
    if (own)
        return eval_fail(ev, call,
                         "a function can call only those defined before it, and so not '%s'; "
                         "a loop such as sum(i = 0..3, ...) repeats work",
                         call->text);
    return unknown_function(ev, call);
}

/* Expressions */

static bool evaluate_kind(struct evaluator *ev, const struct syntax *syntax, struct value *out,
                          int count)
{
    bool only_wraps = ev->only_wraps;
    ev->only_wraps = false;
    if (count > 1 && syntax->kind != SYNTAX_CALL)
        return eval_fail(ev, syntax, "there are %d names, but only a kernel has several results",
                         count);
    switch (syntax->kind) {
    case SYNTAX_NUMBER:
        *out = value_of_term(syntax->is_float ? term_float(ev->terms, value_as_float(syntax->value))
                                              : term_integer(ev->terms, syntax->value));
        return true;
    case SYNTAX_STRING:
        *out = (struct value){.kind = VALUE_STRING, .text = syntax->text};
        return true;
    case SYNTAX_NAME:
        return evaluate_name(ev, syntax, out);
    case SYNTAX_OPERATOR:
        return evaluate_operator(ev, syntax, only_wraps, out);
    case SYNTAX_CHOICE:
        return evaluate_choice(ev, syntax, out);
    case SYNTAX_CALL:
        return evaluate_call(ev, syntax, out, count);
    case SYNTAX_MEMBER:
        return evaluate_member(ev, syntax, out);
    case SYNTAX_METHOD:
        return evaluate_method(ev, syntax, out);
    case SYNTAX_SUBSCRIPT:
        return evaluate_subscript(ev, syntax, out);
    default:
        return eval_fail(ev, syntax,
                         "bounds come first in sum, min, max, argmin or argmax, as in "
                         "sum(i = -1..1, a[i, 0])");
    }
}

bool evaluate_several(struct evaluator *ev, const struct syntax *syntax, struct value *out,
                      int count)
{
    *out = (struct value){0};
    if (++ev->steps > MAX_STEPS)
        return eval_fail(ev, syntax,
                         "the statement is too large: with its functions written out it has more "
                         "than %d parts; name a part of it with let",
                         MAX_STEPS);
    if (ev->depth == MAX_CALL_NESTING)
        return eval_fail(
            ev, syntax,
            "with its functions written out, this is nested more than %d deep; name a part of it with let",
            MAX_CALL_NESTING);
    ev->depth++;
    bool ok = evaluate_kind(ev, syntax, out, count) && check_terms(ev, syntax, out);
    ev->depth--;
    return ok;
}

bool evaluate(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    return evaluate_several(ev, syntax, out, 1);
}

bool evaluate_numeric(struct evaluator *ev, const struct syntax *syntax, struct value *out)
{
    if (!evaluate(ev, syntax, out))
        return false;
    if (value_is_numeric(out))
        return true;
    if (syntax->passage->is_own)
        return eval_fail(ev, syntax, "an argument is %s, expected a number, an image or a tensor",
                         value_describe(out).text);
    return eval_fail(ev, syntax, "'%s' is %s, expected a number, an image or a tensor",
                     syntax_excerpt(syntax).text, value_describe(out).text);
}

bool evaluate_integer(struct evaluator *ev, const struct syntax *syntax, const char *what,
                      struct range range, int64_t *out)
{
    struct value value;
    if (!evaluate_numeric(ev, syntax, &value) || !leave_loops(ev, &value))
        return false;
    if (!value_is_constant(ev, &value) || value.channels > 1)
        return eval_fail(ev, syntax, "%s must be a constant: a number, a param or a size", what);
    if (value_is_float(ev, &value))
        return eval_fail(ev, syntax, "%s is a float, expected an integer; // divides to one", what);
    *out = term_at(ev->terms, value.terms[0])->value;
    return (*out >= range.low && *out <= range.high) ||
           eval_fail(ev, syntax, "%s is %" PRId64 ", expected %" PRId64 " to %" PRId64, what, *out,
                     range.low, range.high);
}

void evaluator_free(struct evaluator *ev)
{
    VEC_FREE(ev->locals);
}
