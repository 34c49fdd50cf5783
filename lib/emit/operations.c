/* Each operation of a formula in OpenCL C: on lanes, on a plain number, or on a pair of pixels. */
#include "emit/code.h"

#include <inttypes.h>

static const struct notation {
    const char *symbol;        /* between its arguments */
    const char *lanes, *plain; /* or else the function */
} notations[] = {
    [TERM_ADD] = {.symbol = "+"},
    [TERM_SUBTRACT] = {.symbol = "-"},
    [TERM_MULTIPLY] = {.symbol = "*"},
    [TERM_DIVIDE] = {.lanes = "DIVIDE_F32", .plain = "float_divide"},
    [TERM_MIN] = {.lanes = "MIN", .plain = "min"},
    [TERM_MAX] = {.lanes = "MAX", .plain = "max"},
    [TERM_LESS] = {.symbol = "<"},
    [TERM_LESS_EQUAL] = {.symbol = "<="},
    [TERM_EQUAL] = {.symbol = "=="},
    [TERM_MODULO] = {.lanes = "remainder_f32", .plain = "plain_remainder_f32"},
    [TERM_SHIFT_LEFT] = {.symbol = "<<"},
    [TERM_SHIFT_RIGHT] = {.symbol = ">>"},
    [TERM_AND] = {.symbol = "&"},
    [TERM_OR] = {.symbol = "|"},
    [TERM_XOR] = {.symbol = "^"},
    [TERM_TO_FLOAT] = {.lanes = "to_f32", .plain = "convert_float_rte"},
    [TERM_FROM_BITS] = {.lanes = "float_from_bits", .plain = "as_float"},
    [TERM_FMA] = {.lanes = "FMA", .plain = "fma"},
    [TERM_SQRT] = {.lanes = "SQRT", .plain = "float_root"},
    [TERM_FLOOR] = {.lanes = "FLOOR", .plain = "floor"},
    [TERM_RINT] = {.lanes = "RINT", .plain = "rint"},
    [TERM_BITS] = {.lanes = "bits_of", .plain = "as_int"},
};

static const struct instruction *arg_of(const struct coder *coder, const struct instruction *at,
                                        int i)
{
    return &coder->code[at->term.args[i]];
}

/* Argument `i`, in `lane` and in the form of `at`. */
static struct snippet arg_in(struct coder *coder, const struct instruction *at, int i,
                             enum lane lane)
{
    return (has_lanes(at) ? code_lanes : code_plain)(coder, at->term.args[i], lane);
}

static struct snippet arg(struct coder *coder, const struct instruction *at, int i)
{
    return arg_in(coder, at, i, at->work);
}

static struct snippet result(const struct coder *coder, const struct instruction *at,
                             struct snippet value, enum lane lane)
{
    return has_lanes(at) ? code_convert(coder, value, lane, at->lane) : value;
}

/* Reading */

static struct snippet column(const struct coder *coder)
{
    return snippet_plus("x", emit_first_column(coder->emitter));
}

static struct snippet row(const struct coder *coder)
{
    return snippet_plus("y", emit_info_at(coder->emitter, coder->stage)->reach_y);
}

static struct snippet operand_of(struct coder *coder, const struct instruction *at)
{
    return emit_sample(coder->emitter, coder->stage, &coder->operands[at->operand], 0, 0);
}

static struct snippet tap(struct coder *coder, const struct instruction *at)
{
    const struct operand *operand = &coder->operands[at->operand];
    if (operand->kind != OPERAND_PLANE) {
        const struct window *window = &operand->window;
        int64_t dx = arg_of(coder, at, 1)->term.value, dy = arg_of(coder, at, 2)->term.value;
        return snippet("%s[%" PRId64 "]", code_window(coder, at->operand).text,
                       (dy + window->height / 2) * window->width + dx + window->width / 2);
    }
    struct snippet dx = code_plain(coder, at->term.args[1], LANE_S32);
    struct snippet dy = code_plain(coder, at->term.args[2], LANE_S32);
    if (!coder->emitter->is_edge && code_tap_is_bounded(coder->code, at))
        return snippet("LOAD_RUN(%s, %s, %s + %s, i + %s)", lane_name(operand->lane),
                       operand_of(coder, at).text, row(coder).text, dy.text, dx.text);
    struct snippet fill = at->term.args[3] ? code_name(coder, at->term.args[3]) : snippet("0");
    return snippet("fetch_row_%s(%s, %s + %s, %s + %s, %d, %s)", lane_name(operand->lane),
                   operand_of(coder, at).text, column(coder).text, dx.text, row(coder).text,
                   dy.text, (int)at->term.value, fill.text);
}

/* `source` is the first arguments of the macros in fetch.cl. */
static struct snippet gather(struct coder *coder, const struct instruction *at,
                             struct snippet source)
{
    const struct operand *operand = &coder->operands[at->operand];
    const struct ir_plane *plane = &coder->emitter->compiler->ir.planes.at[operand->index];
    struct snippet name = operand_of(coder, at);
    const struct term *column = &arg_of(coder, at, 1)->term;
    if (operand->sampling.step == 1 &&
        is_shuffled_table(plane->lane, plane->width, plane->height, column))
        return snippet("look_up_bytes(%s, %s)", name.text, arg_in(coder, at, 1, LANE_U8).text);

    bool is_one_row = !has_lanes(arg_of(coder, at, 2)) && plane->lane != LANE_S64;
    if (is_one_row && column->op == TERM_INPUT) {
        const struct operand *index = &coder->operands[arg_of(coder, at, 1)->operand];
        struct snippet indices = emit_indices(coder->emitter, coder->stage, index, plane->width);
        if (*indices.text)
            return snippet("LOOK_UP(%s, %s, %s, %d)", source.text, indices.text,
                           code_plain(coder, at->term.args[2], LANE_S32).text, (int)at->term.value);
    }

    struct snippet x = arg_in(coder, at, 1, LANE_S32);
    if (is_one_row && column->slope)
        return snippet("FETCH_RUN(%s, %s, %s, %d, %d, %d)", source.text, x.text,
                       code_plain(coder, at->term.args[2], LANE_S32).text, (int)at->term.value,
                       column->slope, column->is_bent);

    struct snippet y = arg_in(coder, at, 2, LANE_S32);
    if (at->term.value == BORDER_MIRROR || plane->lane == LANE_S64 ||
        (int64_t)plane->stride * plane->height >= INT32_MAX)
        return snippet("fetch_each_%s(%s, %s, %s, %d)", lane_name(plane->lane), name.text, x.text,
                       y.text, (int)at->term.value);
    return snippet("GATHER(%s, %s, %s, u%d)", source.text, x.text, y.text,
                   8 * lane_size(plane->lane));
}

static struct snippet fetch(struct coder *coder, const struct instruction *at)
{
    const struct operand *operand = &coder->operands[at->operand];
    const char *type = lane_name(operand->lane);
    struct snippet plane = operand_of(coder, at);
    struct snippet source = snippet("%s, %s, %d, %d", type, plane.text, operand->sampling.first,
                                    operand->sampling.step);
    if (has_lanes(at))
        return gather(coder, at, source);
    struct snippet x = arg_in(coder, at, 1, LANE_S32), y = arg_in(coder, at, 2, LANE_S32);
    return snippet("FETCH_ONE(%s, %s, %s, %d)", source.text, x.text, y.text, (int)at->term.value);
}

/* Integers */

/* The m for which a * m >> 16 is a / divisor, for every a up to `most`; or 0. */
static int64_t reciprocal_of(int64_t divisor, int64_t most)
{
    int64_t factor = (65536 + divisor - 1) / divisor;
    return (factor * divisor - 65536) * most < 65536 && factor < 65536 ? factor : 0;
}

static struct snippet quotient(struct coder *coder, const struct instruction *at)
{
    const struct term *a = &arg_of(coder, at, 0)->term, *b = &arg_of(coder, at, 1)->term;
    if (code_divides_simply(coder->code, at)) {
        int64_t factor = at->work == LANE_U16 ? reciprocal_of(b->value, a->range.high) : 0;
        struct snippet dividend = arg(coder, at, 0);
        return factor ? snippet("product_high(%s, U16(%" PRId64 "))", dividend.text, factor)
                      : snippet("(%s / %s)", dividend.text, arg(coder, at, 1).text);
    }
    struct range all = range_union(a->range, b->range), small = {-(1 << 23), 1 << 23};
    enum lane lane = at->work == LANE_U32 || at->work == LANE_S64 ? LANE_S64 : LANE_S32;
    struct snippet function = !has_lanes(at) ? snippet("plain_quotient_%s", lane_name(lane))
                              : range_within(all, small) ? snippet("small_quotient")
                                                         : snippet("quotient_%s", lane_name(lane));
    struct snippet dividend = arg_in(coder, at, 0, lane), divisor = arg_in(coder, at, 1, lane);
    return result(coder, at, snippet("%s(%s, %s)", function.text, dividend.text, divisor.text),
                  lane);
}

static struct snippet wrapping(const struct instruction *at, struct snippet a, const char *symbol,
                               struct snippet b)
{
    if (has_lanes(at) && at->work != LANE_S64)
        return snippet("WRAPPING(%s, %s, %s, %s)", lane_name(at->work), a.text, symbol, b.text);
    if (has_lanes(at))
        return snippet("(%s %s %s)", a.text, symbol, b.text);
    const char *type = at->work == LANE_S64 ? "ulong" : "uint";
    return snippet("(%s)((%s)%s %s (%s)%s)", lane_name(at->work), type, a.text, symbol, type,
                   b.text);
}

static struct snippet modulo(struct coder *coder, const struct instruction *at)
{
    int index = (int)(at - coder->code);
    const char *type = lane_name(at->work), *suffix = has_lanes(at) ? "v" : "";
    struct snippet whole = quotient(coder, at), a = arg(coder, at, 0), b = arg(coder, at, 1);
    if (coder->missing)
        return whole;
    emit_line(coder->emitter, "const %s%s q%d = %s;", type, suffix, index, whole.text);
    struct snippet rest = wrapping(at, a, "-", wrapping(at, snippet("q%d", index), "*", b));
    struct range divisor = arg_of(coder, at, 1)->term.range;
    if (divisor.low > 0 || divisor.high < 0)
        return rest;
    emit_line(coder->emitter, "const %s%s r%d = %s;", type, suffix, index, rest.text);
    return has_lanes(at)
               ? snippet("SELECT(%s == SPLAT(%s, 0), %s, r%d)", b.text, type, b.text, index)
               : snippet("%s ? r%d : 0", b.text, index);
}

static struct snippet wrap(struct coder *coder, const struct instruction *at)
{
    enum lane lane = at->term.value;
    if (!has_lanes(at))
        return snippet("(%s)%s", lane_name(lane), code_name(coder, at->term.args[0]).text);
    if (at->is_cut || lane_size(lane) == 4)
        return arg(coder, at, 0);
    return snippet("wrap_%s(%s)", lane_name(lane), arg(coder, at, 0).text);
}

static struct snippet root(struct coder *coder, const struct instruction *at)
{
    struct snippet square = code_lanes(coder, at->term.args[0], LANE_S32);
    bool is_small = arg_of(coder, at, 0)->term.range.high <= MAX_SMALL_SQUARE;
    struct snippet lanes = snippet("nearest_%sroot(%s)", is_small ? "small_" : "", square.text);
    return has_lanes(at) ? lanes : snippet("first_lane(%s)", lanes.text);
}

static bool is_short_product(const struct coder *coder, const struct instruction *at)
{
    struct range shorts = lane_range(LANE_S16);
    return at->term.op == TERM_MULTIPLY && has_lanes(at) && !at->term.is_float &&
           range_within(
               range_union(arg_of(coder, at, 0)->term.range, arg_of(coder, at, 1)->term.range),
               shorts) &&
           lane_size(at->lane) == 4;
}

/* One or two short products. */
static struct snippet dot(struct coder *coder, const struct instruction *first,
                          const struct instruction *second, enum lane lane)
{
    struct snippet a = arg_in(coder, first, 0, LANE_S16), b = arg_in(coder, first, 1, LANE_S16);
    struct snippet c = second ? arg_in(coder, second, 0, LANE_S16) : snippet("S16(0)");
    struct snippet d = second ? arg_in(coder, second, 1, LANE_S16) : c;
    return code_convert(coder, snippet("dealt_dot(%s, %s, %s, %s)", a.text, b.text, c.text, d.text),
                        LANE_S32, lane);
}

/* Takes the products of a sum two at a time. Empty if `at` has none. */
static struct snippet dots(struct coder *coder, const struct instruction *at)
{
    const struct instruction *before = arg_of(coder, at, 0), *last = arg_of(coder, at, 1);
    if (is_short_product(coder, at))
        return dot(coder, at, NULL, at->lane);
    if (at->term.op != TERM_ADD || lane_size(at->lane) != 4 || !is_short_product(coder, last))
        return (struct snippet){""};
    if (is_short_product(coder, before))
        return dot(coder, before, last, at->lane);
    if (before->term.op != TERM_ADD || !is_short_product(coder, arg_of(coder, before, 1)))
        return (struct snippet){""};
    struct snippet rest = code_lanes(coder, before->term.args[0], at->lane);
    return wrapping(at, rest, "+", dot(coder, arg_of(coder, before, 1), last, at->lane));
}

/* A signed integer's overflow would let the driver's compiler assume anything. */
static bool may_overflow(const struct coder *coder, const struct instruction *at)
{
    struct range both =
        range_union(arg_of(coder, at, 0)->term.range, arg_of(coder, at, 1)->term.range);
    bool is_arithmetic = at->term.op <= TERM_MULTIPLY || at->term.op == TERM_SHIFT_LEFT;
    return !at->term.is_float && is_arithmetic &&
           (at->is_cut || at->term.op == TERM_SHIFT_LEFT ||
            !range_within(both, lane_range(LANE_S32)));
}

/* Pairs */

static struct snippet on_pair(struct coder *coder, const struct instruction *at)
{
    enum term_op op = at->term.op;
    const struct term *first = &arg_of(coder, at, 0)->term, *second = &arg_of(coder, at, 1)->term;
    bool is_signed = first->range.low < 0 || second->range.low < 0;
    bool is_plain = op == TERM_MULTIPLY || op == TERM_SHIFT_LEFT || op == TERM_SHIFT_RIGHT;
    struct snippet a = is_plain ? code_name(coder, at->term.args[0]) : arg(coder, at, 0);
    struct snippet b = is_plain ? code_name(coder, at->term.args[1]) : arg(coder, at, 1);
    if (op == TERM_MIN || op == TERM_MAX)
        return snippet("%s_of_%s(%s, %s)", notations[op].plain, is_signed ? "signed" : "bytes",
                       a.text, b.text);
    if (op != TERM_SHIFT_RIGHT)
        return wrapping(at, a, notations[op].symbol, b);
    if (!is_signed && second->op == TERM_CONSTANT && second->value <= 8 &&
        at->term.range.high <= UINT8_MAX)
        return snippet("shift_to_u8(%s, %s)", a.text, b.text);
    return snippet("shift_%s(%s, %s)", is_signed ? "signed" : "unsigned", a.text, b.text);
}

/* Any */

static struct snippet choice(struct coder *coder, const struct instruction *at)
{
    bool has_mask = has_lanes(arg_of(coder, at, 0));
    struct snippet condition = has_mask ? code_mask(coder, at->term.args[0], at->work)
                                        : code_name(coder, at->term.args[0]);
    struct snippet a = arg(coder, at, 1), b = arg(coder, at, 2);
    return has_mask ? snippet("SELECT(%s, %s, %s)", condition.text, a.text, b.text)
                    : snippet("%s ? %s : %s", condition.text, a.text, b.text);
}

static struct snippet float_extreme(struct coder *coder, const struct instruction *at)
{
    struct snippet a = arg(coder, at, 0), b = arg(coder, at, 1);
    const char *symbol = at->term.op == TERM_MIN ? "<" : ">";
    return has_lanes(at)
               ? snippet("SELECT(%s %s %s, %s, %s)", b.text, symbol, a.text, b.text, a.text)
               : snippet("%s %s %s ? %s : %s", b.text, symbol, a.text, b.text, a.text);
}

static struct snippet round_float(struct coder *coder, const struct instruction *at)
{
    const struct instruction *first = arg_of(coder, at, 0);
    if (has_lanes(at) && first->term.op == TERM_FLOOR && first->term.span.low >= 0)
        return snippet("TO(%s, %s)", lane_name(at->lane), arg(coder, first, 0).text);

    struct snippet value = arg(coder, at, 0);
    if (!has_lanes(at))
        return snippet("(%s)rint(%s)", lane_name(at->lane), value.text);
    return at->lane == LANE_S32 ? snippet("round_to_s32(%s)", value.text)
                                : snippet("TO(%s, RINT(%s))", lane_name(at->lane), value.text);
}

static struct snippet as_noted(struct coder *coder, const struct instruction *at)
{
    const struct notation *notation = &notations[at->term.op];
    bool joins_masks = at->is_mask && at->term.op >= TERM_AND;
    struct snippet args[3] = {{""}, {""}, {""}};
    for (int i = 0; i < 3 && at->term.args[i]; i++)
        args[i] = joins_masks ? code_mask(coder, at->term.args[i], at->work) : arg(coder, at, i);
    if (!notation->symbol)
        return snippet("%s(%s%s%s%s%s)", has_lanes(at) ? notation->lanes : notation->plain,
                       args[0].text, *args[1].text ? ", " : "", args[1].text,
                       *args[2].text ? ", " : "", args[2].text);
    if (may_overflow(coder, at))
        return wrapping(at, args[0], notation->symbol, args[1]);
    struct snippet value = snippet("%s %s %s", args[0].text, notation->symbol, args[1].text);
    return at->is_mask ? snippet("TO(%s, %s)", mask_name(at->lane), value.text) : value;
}

/* Where x meets a number, a comparison only counts lanes, which takes bytes. */
static struct snippet comparison(struct coder *coder, const struct instruction *at)
{
    int side = arg_of(coder, at, 1)->term.slope != 0;
    const struct instruction *ramp = arg_of(coder, at, side);
    if (ramp->term.slope != 1 || ramp->term.is_bent || has_lanes(arg_of(coder, at, !side)) ||
        at->work == LANE_S64 || code_is_dealt(coder) || emit_is_gpu(coder->emitter))
        return as_noted(coder, at);
    struct snippet lanes = arg(coder, at, side);
    struct snippet limit = code_plain(coder, at->term.args[!side], LANE_S64);
    return snippet(
        "TO(%s, to_u8(LANE_INDICES) %s U8(clamp((long)%s - first_lane(%s) + %d, 0L, (long)LANES)))",
        mask_name(at->lane), side ? ">=" : "<", limit.text, lanes.text,
        (at->term.op == TERM_LESS_EQUAL) != side);
}

static struct snippet reading(struct coder *coder, const struct instruction *at)
{
    enum term_op op = at->term.op;
    struct snippet value = op == TERM_TAP     ? tap(coder, at)
                           : op == TERM_FETCH ? fetch(coder, at)
                                              : operand_of(coder, at);
    enum lane lane = coder->operands[at->operand].lane;
    return has_lanes(at) ? code_convert(coder, value, lane, at->lane)
                         : snippet("(%s)%s", lane_name(lane), value.text);
}

struct snippet code_operation(struct coder *coder, const struct instruction *at)
{
    enum term_op op = at->term.op;
    if (at->operand >= 0)
        return reading(coder, at);
    if (coder->is_paired && has_lanes(at))
        return on_pair(coder, at);
    struct snippet products =
        code_is_dealt(coder) && has_lanes(at) ? dots(coder, at) : (struct snippet){""};
    if (*products.text)
        return products;
    switch (op) {
    case TERM_X:
        return snippet("S32(%s) + LANE_INDICES", column(coder).text);
    case TERM_Y:
        return row(coder);
    case TERM_TURN:
        if (coder->emitter->group->repeats &&
            at->term.turn == emit_info_at(coder->emitter, coder->stage)->turn)
            return snippet("n");
        return snippet("n%d", emit_number_label(coder->emitter, (int)at->term.value));
    case TERM_DIVIDE:
        return at->term.is_float ? as_noted(coder, at) : quotient(coder, at);
    case TERM_MIN:
    case TERM_MAX:
        return (at->term.is_float ? float_extreme : as_noted)(coder, at);
    case TERM_MODULO:
        return (at->term.is_float ? as_noted : modulo)(coder, at);
    case TERM_LESS:
    case TERM_LESS_EQUAL:
        return comparison(coder, at);
    case TERM_SELECT:
        return choice(coder, at);
    case TERM_WRAP:
        return wrap(coder, at);
    case TERM_ROOT:
        return root(coder, at);
    case TERM_ROUND:
        return round_float(coder, at);
    default:
        return as_noted(coder, at);
    }
}
