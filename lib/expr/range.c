/* Range analysis: what an operation can give, from what its arguments can be. */
#include <math.h>

#include "base/arith.h"
#include "expr/fold.h"
#include "expr/term_rules.h"

/* Wide enough for any operation on two ranges. Empty while low > high. */
struct wide {
    __int128 low, high;
};

static const struct wide nothing = {1, 0};
static const struct span unknown = {-INFINITY, INFINITY, true};

static struct wide widen(struct range range)
{
    return (struct wide){range.low, range.high};
}

static struct wide with(struct wide range, __int128 value)
{
    if (range.low > range.high)
        return (struct wide){value, value};
    return (struct wide){value < range.low ? value : range.low,
                         value > range.high ? value : range.high};
}

/* For operations that only rise or only fall with each argument. */
static struct wide with_corners(struct wide range, enum term_op op, struct range a, struct range b)
{
    for (int corner = 0; corner < 4; corner++) {
        __int128 p = corner & 1 ? a.high : a.low, q = corner & 2 ? b.high : b.low;
        int count = (int)min_of(max_of((int64_t)q, 0), 63);
        range = with(range, op == TERM_MULTIPLY     ? p * q
                            : op == TERM_DIVIDE     ? divide_down(p, q)
                            : op == TERM_SHIFT_LEFT ? p * ((__int128)1 << count)
                                                    : p >> count);
    }
    return range;
}

static struct wide quotient(struct range a, struct range b)
{
    struct wide range = b.low <= 0 && b.high >= 0 ? with(nothing, 0) : nothing;
    if (b.high > 0)
        range = with_corners(range, TERM_DIVIDE, a, (struct range){max_of(b.low, 1), b.high});
    if (b.low < 0)
        range = with_corners(range, TERM_DIVIDE, a, (struct range){b.low, min_of(b.high, -1)});
    return range;
}

static struct wide remainder_of(struct range a, struct range b)
{
    int64_t high = b.high > 0 ? b.high - 1 : 0;
    return (struct wide){b.low < 0 ? b.low + 1 : 0, a.low >= 0 ? min_of(high, a.high) : high};
}

static struct wide bitwise(enum term_op op, struct range a, struct range b)
{
    if (op == TERM_AND && (a.low >= 0 || b.low >= 0))
        return (struct wide){
            0, min_of(a.low < 0 ? INT64_MAX : a.high, b.low < 0 ? INT64_MAX : b.high)};
    struct range both = range_union(a, b);
    int64_t largest = max_of(max_of(both.high, ~both.low), 1);
    int64_t ones = INT64_MAX >> (__builtin_clzll(largest) - 1);
    return (struct wide){both.low < 0 ? ~ones : 0, ones};
}

static bool has_arg(const struct term *term, enum term_op op, term_id arg)
{
    return term->op == op && (term->args[0] == arg || term->args[1] == arg);
}

/* Intervals alone miss that max(a, b) - b and a - min(a, b) are never negative. */
static struct wide difference(const struct terms *terms, const struct term *term)
{
    const struct term *a = term_at(terms, term->args[0]), *b = term_at(terms, term->args[1]);
    struct wide range = {(__int128)a->range.low - b->range.high,
                         (__int128)a->range.high - b->range.low};
    bool is_ordered = has_arg(a, TERM_MAX, term->args[1]) || has_arg(b, TERM_MIN, term->args[0]) ||
                      (b->op == TERM_MIN && has_arg(a, TERM_MAX, b->args[0]));
    if (is_ordered && range.low < 0)
        range.low = 0;
    return range;
}

/* Likewise that min(a, c - b) + b is at most c. */
static struct wide sum(const struct terms *terms, const struct term *term)
{
    const struct term *a = term_at(terms, term->args[0]), *b = term_at(terms, term->args[1]);
    struct wide range = {(__int128)a->range.low + b->range.low,
                         (__int128)a->range.high + b->range.high};
    const struct term *room = term_at(terms, a->op == TERM_MIN ? a->args[1] : 0);
    if (room->op == TERM_SUBTRACT && room->args[1] == term->args[1])
        range.high = term_at(terms, room->args[0])->range.high;
    return range;
}

/* And that max(a, -a) is never negative. */
static struct wide greater(const struct terms *terms, const struct term *term)
{
    const struct term *a = term_at(terms, term->args[0]), *b = term_at(terms, term->args[1]);
    bool is_size =
        b->op == TERM_SUBTRACT && term_is(terms, b->args[0], 0) && b->args[1] == term->args[0];
    return (struct wide){max_of(max_of(a->range.low, b->range.low), is_size ? 0 : INT64_MIN),
                         max_of(a->range.high, b->range.high)};
}

static struct wide comparison(enum term_op op, struct range a, struct range b)
{
    if (op == TERM_EQUAL)
        return (struct wide){0, a.low <= b.high && b.low <= a.high};
    if (op == TERM_LESS)
        return (struct wide){a.high < b.low, a.low < b.high};
    return (struct wide){a.high <= b.low, a.low <= b.high};
}

static struct wide of_fold(const struct term *term, struct range body, struct range index)
{
    __int128 turns = (__int128)index.high + 1;
    if (term->value == FOLD_SUM)
        return (struct wide){body.low * turns, body.high * turns};
    return widen(fold_is_search(term->value) ? index : body);
}

static struct wide of_integers(const struct terms *terms, const struct term *term)
{
    const struct term *first = term_at(terms, term->args[0]);
    struct range a = first->range, b = term_at(terms, term->args[1])->range;
    switch (term->op) {
    case TERM_ADD:
        return sum(terms, term);
    case TERM_SUBTRACT:
        return difference(terms, term);
    case TERM_MULTIPLY:
    case TERM_SHIFT_LEFT:
    case TERM_SHIFT_RIGHT: {
        struct wide range = with_corners(nothing, term->op, a, b);
        if (term->op == TERM_MULTIPLY && term->args[0] == term->args[1] && range.low < 0)
            range.low = 0;
        return range;
    }
    case TERM_DIVIDE:
        return quotient(a, b);
    case TERM_MODULO:
        return remainder_of(a, b);
    case TERM_MIN:
        return (struct wide){min_of(a.low, b.low), min_of(a.high, b.high)};
    case TERM_MAX:
        return greater(terms, term);
    case TERM_LESS:
    case TERM_LESS_EQUAL:
    case TERM_EQUAL:
        return first->is_float ? (struct wide){0, 1} : comparison(term->op, a, b);
    case TERM_SELECT:
        return widen(range_union(b, term_at(terms, term->args[2])->range));
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
        return bitwise(term->op, a, b);
    case TERM_WRAP:
        return widen(lane_range(term->value));
    case TERM_ROOT:
        return (struct wide){nearest_root(a.low), nearest_root(a.high)};
    case TERM_ROUND:
        if (first->span.low < -0x1p62F || first->span.high > 0x1p62F)
            return widen(lane_range(LANE_S64));
        return (struct wide){llrintf(first->span.low), llrintf(first->span.high)};
    case TERM_BITS:
        return widen(lane_range(LANE_S32));
    case TERM_TAP:
        return widen(term->args[3] ? range_union(a, term_at(terms, term->args[3])->range) : a);
    case TERM_TOTAL:
        return (struct wide){(__int128)a.low * first->width * first->height,
                             (__int128)a.high * first->width * first->height};
    case TERM_FOLD:
        return of_fold(term, a, b);
    case TERM_GRID:
    case TERM_CARRIED:
        return widen(term->range.low < term->range.high ? term->range : a);
    default:
        return widen(a);
    }
}

static bool is_finite(struct span span)
{
    return !span.may_be_nan && isfinite(span.low) && isfinite(span.high);
}

static struct span span_union(struct span a, struct span b)
{
    return (struct span){fminf(a.low, b.low), fmaxf(a.high, b.high), a.may_be_nan || b.may_be_nan};
}

/* Rounding never reverses an order, so the corners, rounded, are the ends. */
static struct span arithmetic(const struct terms *terms, const struct term *term, struct span a,
                              struct span b)
{
    if (!is_finite(a) || !is_finite(b) || (term->op == TERM_DIVIDE && b.low <= 0 && b.high >= 0))
        return unknown;
    struct span span = {INFINITY, -INFINITY, false};
    for (int corner = 0; corner < 4; corner++) {
        int64_t args[TERM_MAX_ARGS] = {value_of_float(corner & 1 ? a.high : a.low),
                                       value_of_float(corner & 2 ? b.high : b.low)};
        float end = value_as_float(term_compute(terms, term, args));
        span = span_union(span, (struct span){end, end, false});
    }
    if (term->op == TERM_MULTIPLY && term->args[0] == term->args[1])
        span.low = fmaxf(span.low, 0);
    return span;
}

static struct span of_floats(const struct terms *terms, const struct term *term)
{
    const struct term *first = term_at(terms, term->args[0]);
    struct span a = first->span, b = term_at(terms, term->args[1])->span;
    switch (term->op) {
    case TERM_ADD:
    case TERM_SUBTRACT:
    case TERM_MULTIPLY:
    case TERM_DIVIDE:
        return arithmetic(terms, term, a, b);
    case TERM_MIN:
        return (struct span){fminf(a.low, b.low), b.may_be_nan ? a.high : fminf(a.high, b.high),
                             a.may_be_nan};
    case TERM_MAX:
        return (struct span){b.may_be_nan ? a.low : fmaxf(a.low, b.low), fmaxf(a.high, b.high),
                             a.may_be_nan};
    case TERM_SELECT:
        return span_union(b, term_at(terms, term->args[2])->span);
    case TERM_TO_FLOAT:
        return (struct span){(float)first->range.low, (float)first->range.high, false};
    case TERM_SQRT:
        return (struct span){sqrtf(fmaxf(a.low, 0)), sqrtf(fmaxf(a.high, 0)),
                             a.may_be_nan || a.low < 0};
    case TERM_FLOOR:
        return (struct span){floorf(a.low), floorf(a.high), a.may_be_nan};
    case TERM_RINT:
        return (struct span){rintf(a.low), rintf(a.high), a.may_be_nan};
    case TERM_TAP:
        return term->args[3] ? span_union(a, term_at(terms, term->args[3])->span) : a;
    case TERM_GRID:
        return first->turn ? unknown : a; /* or each turn would be compiled differently */
    case TERM_FETCH:
        return a;
    default:
        return unknown;
    }
}

static bool gives_float(const struct terms *terms, const struct term *term)
{
    switch (term->op) {
    case TERM_TO_FLOAT:
    case TERM_FROM_BITS:
        return true;
    case TERM_LESS:
    case TERM_LESS_EQUAL:
    case TERM_EQUAL:
    case TERM_ROUND:
    case TERM_BITS:
        return false;
    case TERM_FOLD:
        return !fold_is_search(term->value) && term_at(terms, term->args[0])->is_float;
    default:
        return term_at(terms, term->args[term->op == TERM_SELECT])->is_float;
    }
}

void term_derive_range(struct terms *terms, struct term *term)
{
    term->is_float = gives_float(terms, term);
    if (term->is_float) {
        term->span = of_floats(terms, term);
        term->range = (struct range){0};
        return;
    }
    struct wide range = of_integers(terms, term);
    if (range.low >= INT64_MIN && range.high <= INT64_MAX) {
        term->range = (struct range){(int64_t)range.low, (int64_t)range.high};
        return;
    }
    term->range = lane_range(LANE_S64);
    /* Coordinates of no size yet may turn out small enough. */
    terms->has_overflowed |= !term->is_unsized;
    terms->overflow[0] = range.low;
    terms->overflow[1] = range.high;
}
