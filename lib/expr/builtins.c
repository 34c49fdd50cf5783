/* The functions that cannot be written in the language. standard.gdf has the others. */
#include <stdio.h>

#include "expr/evaluate.h"

struct invocation {
    struct evaluator *ev;
    const struct syntax *call;
    int detail;         /* from its row of `builtins` */
    struct value *args; /* all numeric, unless the builtin evaluates them itself */
    struct value *out;
};

/* Arithmetic */

static bool plain(const struct invocation *in)
{
    return apply_op(in->ev, in->call, in->detail, in->args, in->call->count, in->out);
}

static bool of_floats(const struct invocation *in)
{
    for (int i = 0; i < in->call->count; i++)
        value_make_float(in->ev, &in->args[i]);
    return plain(in);
}

static bool to_whole(const struct invocation *in)
{
    *in->out = value_bare(in->args);
    return !value_is_float(in->ev, in->args) || plain(in);
}

static bool bound(const struct invocation *in)
{
    struct value *args = in->args;
    if (!values_join(in->ev, in->call, args, 3))
        return false;
    for (int i = 0; i < 3; i++)
        value_make_float(in->ev, &args[i]);
    *in->out = args[0];
    for (int c = 0; c < args->channels; c++) {
        term_id raised = TERM(in->ev->terms, TERM_MAX, args[1].terms[c], args[0].terms[c]);
        in->out->terms[c] = TERM(in->ev->terms, TERM_MIN, raised, args[2].terms[c]);
    }
    return true;
}

/* Conversions */

static bool saturate(const struct invocation *in)
{
    *in->out = in->args[0];
    return value_convert(in->ev, in->call, in->out, in->detail);
}

static bool wrap(const struct invocation *in)
{
    struct value *out = in->out;
    int cuts = in->ev->cuts;
    in->ev->only_wraps = true;
    if (!evaluate_numeric(in->ev, in->call->first, out) ||
        !call_standard(in->ev, in->call, "_wrappable", out, 1, out))
        return false;
    in->ev->cuts = cuts; /* the result is exact again */
    *out = value_bare(out);
    out->type = in->detail;
    for (int c = 0; c < out->channels; c++)
        out->terms[c] = term_wrap(in->ev->terms, out->terms[c], lane_for(type_range(in->detail)));
    return true;
}

static bool colour(const struct invocation *in)
{
    struct value *args = in->args;
    int count = in->call->count;
    vx_enum type = args->type;
    bool is_float = false;
    const struct syntax *part = in->call->first;
    for (int i = 0; i < count; i++, part = part->next) {
        if (args[i].channels > 1 || args[i].kind == VALUE_TENSOR)
            return eval_fail(in->ev, part, "'%s' is %s, expected one channel",
                             syntax_excerpt(part).text,
                             args[i].channels > 1 ? "a colour" : "a tensor");
        type = args[i].type == type ? type : 0;
        is_float |= value_is_float(in->ev, &args[i]);
    }
    if (!values_join(in->ev, in->call, args, count))
        return false;
    *in->out = args[0];
    for (int i = 0; i < count; i++) {
        if (is_float)
            value_make_float(in->ev, &args[i]);
        in->out->terms[i] = args[i].terms[0];
    }
    in->out->channels = count;
    in->out->is_yuv = in->detail;
    in->out->type = type;
    return true;
}

/* Whole images */

/* sum(a) and its like, which are _sum(a) or _sum_of_items(a, i, n) in standard.gdf. */
static bool whole(const struct invocation *in)
{
    struct evaluator *ev = in->ev;
    struct value image;
    if (!evaluate(ev, in->call->first, &image))
        return false;
    if (image.is_list && strcmp(in->call->text, "count") == 0) {
        *in->out = value_of_term(image.length);
        return true;
    }
    if (image.kind == VALUE_NUMBER || !value_is_numeric(&image))
        return eval_fail(ev, in->call->first, "'%s' is %s, expected an image or a tensor%s",
                         syntax_excerpt(in->call->first).text, value_describe(&image).text,
                         image.kind == VALUE_NUMBER ? "; grid(W, H, ...) gives it a size" : "");
    char name[16];
    (void)snprintf(name, sizeof name, "_%s%s", in->call->text, image.length ? "_of_items" : "");
    if (image.length) {
        struct value index = {VALUE_TABLE, 1, {image.dims[0]}, .channels = 1};
        index.terms[0] = term_coordinate(ev->terms, TERM_X, image.dims[0], 1);
        struct value args[] = {value_bare(&image), index, value_of_term(image.length)};
        args->length = 0;
        return call_standard(ev, in->call, name, args, 3, in->out);
    }
    return (image.kind != VALUE_TENSOR || ev->host->flatten(ev, in->call, &image)) &&
           call_standard(ev, in->call, name, &image, 1, in->out);
}

static bool extreme(const struct invocation *in)
{
    struct value pair[2];
    if (in->call->count == 1)
        return whole(in);
    if (!evaluate_numeric(in->ev, in->call->first, &pair[0]))
        return false;
    for (const struct syntax *part = in->call->first->next; part; part = part->next) {
        if (!evaluate_numeric(in->ev, part, &pair[1]) ||
            !apply_op(in->ev, in->call, in->detail, pair, 2, &pair[0]))
            return false;
    }
    *in->out = pair[0];
    return true;
}

static bool reduce(const struct invocation *in)
{
    const struct value *image = in->args;
    *in->out = (struct value){.channels = image->channels, .is_yuv = image->is_yuv};
    for (int c = 0; c < image->channels; c++) {
        term_id grid =
            term_grid(in->ev->terms, image->terms[c], image->dims[0], value_extent(image, 1));
        in->out->terms[c] = TERM(in->ev->terms, in->detail, grid);
    }
    return true;
}

static bool needs_bounds(const struct invocation *in)
{
    return eval_fail(in->ev, in->call, "%s() is a loop, as in %s(d = 0..63, cost(d))",
                     in->call->text, in->call->text);
}

/* Sizes and borders */

static bool border(const struct invocation *in)
{
    struct evaluator *ev = in->ev;
    const struct syntax *call = in->call, *mode = call->first->next;
    struct value word, pair[2] = {0}, *out = in->out;
    if (!evaluate_numeric(ev, call->first, out) || !evaluate(ev, mode, &word))
        return false;
    if (out->kind != VALUE_IMAGE && out->kind != VALUE_NUMBER)
        return eval_fail(ev, call->first, "'%s' is %s, expected an image",
                         syntax_excerpt(call->first).text, value_describe(out).text);
    int64_t number = word.kind == VALUE_WORD ? term_at(ev->terms, word.terms[0])->value : 0;
    if (number != VX_BORDER_REPLICATE && number != VX_BORDER_CONSTANT &&
        number != RVX_BORDER_MIRROR)
        return eval_fail(ev, mode, "the border is '%s', expected REPLICATE, MIRROR or CONSTANT",
                         syntax_excerpt(mode).text);
    out->border = number == RVX_BORDER_MIRROR    ? BORDER_MIRROR
                  : number == VX_BORDER_CONSTANT ? BORDER_CONSTANT
                                                 : BORDER_REPLICATE;
    memset(out->fill, 0, sizeof out->fill);
    if (out->border != BORDER_CONSTANT)
        return !mode->next || eval_fail(ev, mode->next, "only a CONSTANT border takes a value");

    pair[0] = value_of_term(term_integer(ev->terms, 0));
    if (mode->next && !evaluate_numeric(ev, mode->next, &pair[0]))
        return false;
    if (!value_is_uniform(ev, pair) || pair->channels > out->channels)
        return eval_fail(ev, call->last, "the border's value must be one number%s",
                         out->channels > 1 ? " or one colour" : "");
    pair[1] = (struct value){.channels = out->channels, .is_yuv = out->is_yuv};
    if (!values_join(ev, call->last, pair, 2))
        return false;
    memcpy(out->fill, pair->terms, sizeof out->fill);
    return true;
}

static bool with_border_of(const struct invocation *in)
{
    *in->out = in->args[1];
    in->out->border = in->args->border;
    memcpy(in->out->fill, in->args->fill, sizeof in->out->fill);
    return true;
}

static bool grid(const struct invocation *in)
{
    struct range sides = {1, RVX_MAX_SIDE};
    int64_t width, height;
    if (!evaluate_integer(in->ev, in->call->first, "the width", sides, &width) ||
        !evaluate_integer(in->ev, in->call->first->next, "the height", sides, &height))
        return false;
    if (width * height > RVX_MAX_PIXELS)
        return eval_fail(in->ev, in->call, "the grid has more than %d pixels", RVX_MAX_PIXELS);
    struct value model = {VALUE_IMAGE, 2, {(int)width, (int)height}, .channels = 1};
    return evaluate_numeric(in->ev, in->call->last, in->out) &&
           value_fit(in->ev, in->call->last, in->out, &model);
}

static bool table(const struct invocation *in)
{
    return evaluate_table(in->ev, in->call, in->out);
}

static bool limits(const struct invocation *in)
{
    const struct syntax *part = in->call->first;
    *in->out = (struct value){.kind = VALUE_LIMITS, .channels = 2};
    for (int i = 0; i < 2; i++, part = part->next) {
        if (!value_is_uniform(in->ev, &in->args[i]) || in->args[i].channels > 1)
            return eval_fail(in->ev, part, "a limit of a range must be one number");
        in->out->terms[i] = in->args[i].terms[0];
    }
    return true;
}

/* Questions about types, for functions of our own */

enum {
    ASKS_IF_FLOAT,
    ASKS_IF_WIDE,
    ASKS_LOWEST,
    ASKS_HIGHEST
};

static bool ask(const struct invocation *in)
{
    struct range range = value_range(in->ev, in->args);
    int64_t answer = in->detail == ASKS_IF_FLOAT  ? value_is_float(in->ev, in->args)
                     : in->detail == ASKS_IF_WIDE ? lane_for(range) == LANE_S64
                     : in->detail == ASKS_LOWEST  ? range.low
                                                  : range.high;
    *in->out = value_of_term(term_integer(in->ev->terms, answer));
    return true;
}

/* Unlike ?: it leaves the other side alone, which may then be of any type, or of none. */
static bool static_choice(const struct invocation *in)
{
    int64_t holds;
    return evaluate_integer(in->ev, in->call->first, "the condition", (struct range){0, 1},
                            &holds) &&
           evaluate(in->ev, holds ? in->call->first->next : in->call->last, in->out);
}

static const struct builtin {
    const char *name;
    int least, most;
    bool (*run)(const struct invocation *in);
    int detail;
    bool evaluates; /* its arguments itself */
} builtins[] = {
    {"floor", 1, 1, to_whole, TERM_FLOOR, false},
    {"round", 1, 1, to_whole, TERM_RINT, false},
    {"sqrt", 1, 1, of_floats, TERM_SQRT, false},
    {"fma", 3, 3, of_floats, TERM_FMA, false},
    {"min", 1, MAX_ARGUMENTS, extreme, TERM_MIN, true},
    {"max", 1, MAX_ARGUMENTS, extreme, TERM_MAX, true},
    {"sum", 1, 1, whole, 0, true},
    {"mean", 1, 1, whole, 0, true},
    {"count", 1, 1, whole, 0, true},
    {"argmin", 0, MAX_ARGUMENTS, needs_bounds, 0, true},
    {"argmax", 0, MAX_ARGUMENTS, needs_bounds, 0, true},
    {"u8", 1, 1, saturate, VX_TYPE_UINT8, false},
    {"u16", 1, 1, saturate, VX_TYPE_UINT16, false},
    {"s16", 1, 1, saturate, VX_TYPE_INT16, false},
    {"u32", 1, 1, saturate, VX_TYPE_UINT32, false},
    {"s32", 1, 1, saturate, VX_TYPE_INT32, false},
    {"f32", 1, 1, saturate, VX_TYPE_FLOAT32, false},
    {"wrap_u8", 1, 1, wrap, VX_TYPE_UINT8, true},
    {"wrap_u16", 1, 1, wrap, VX_TYPE_UINT16, true},
    {"wrap_s16", 1, 1, wrap, VX_TYPE_INT16, true},
    {"wrap_u32", 1, 1, wrap, VX_TYPE_UINT32, true},
    {"wrap_s32", 1, 1, wrap, VX_TYPE_INT32, true},
    {"rgb", 3, 3, colour, false, false},
    {"rgba", 4, 4, colour, false, false},
    {"yuv", 3, 3, colour, true, false},
    {"border", 2, 3, border, 0, true},
    {"grid", 3, 3, grid, 0, true},
    {"table", 3, 3, table, 0, true},
    {"range", 2, 2, limits, 0, false},

    {"_s64", 1, 1, saturate, VX_TYPE_INT64, false},
    {"_bits", 1, 1, of_floats, TERM_BITS, false},
    {"_float", 1, 1, plain, TERM_FROM_BITS, false},
    {"_whole", 1, 1, of_floats, TERM_ROUND, false},
    {"_fmod", 2, 2, of_floats, TERM_MODULO, false},
    {"_root", 1, 1, plain, TERM_ROOT, false},
    {"_bound", 3, 3, bound, 0, false}, /* clamp() of a float, where NaN gives the lowest */
    {"_total", 1, 1, reduce, TERM_TOTAL, false},
    {"_peak", 1, 1, reduce, TERM_PEAK, false},
    {"_is_float", 1, 1, ask, ASKS_IF_FLOAT, false},
    {"_is_wide", 1, 1, ask, ASKS_IF_WIDE, false},
    {"_lowest", 1, 1, ask, ASKS_LOWEST, false},
    {"_highest", 1, 1, ask, ASKS_HIGHEST, false},
    {"_with_border_of", 2, 2, with_border_of, 0, false},
    {"_if", 3, 3, static_choice, 0, true},
};

bool evaluate_builtin(struct evaluator *ev, const struct syntax *call, bool *is_known,
                      struct value *out)
{
    const struct builtin *row = builtins, *end = builtins + ARRAY_COUNT(builtins);
    while (row < end && strcmp(row->name, call->text) != 0)
        row++;
    *is_known = row < end && (*row->name != '_' || call->passage->is_own);
    if (!*is_known)
        return true;
    if (!check_argument_count(ev, call, call->count, row->least, row->most))
        return false;

    struct value args[MAX_CHANNELS], *next = args;
    for (const struct syntax *part = call->first; part && !row->evaluates; part = part->next) {
        if (!evaluate_numeric(ev, part, next++))
            return false;
    }
    return row->run(&(struct invocation){ev, call, row->detail, args, out});
}

void offer_builtins(struct nearest *nearest)
{
    for (size_t i = 0; i < ARRAY_COUNT(builtins) && *builtins[i].name != '_'; i++)
        nearest_offer(nearest, builtins[i].name);
}
