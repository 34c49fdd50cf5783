/* Rewrites that change no bit of any result, though they may change which NaN it is. */
#include <math.h>

#include "expr/term_rules.h"

static const struct range exact_floats = {-(1 << 24), 1 << 24};

/* A term with copies of its first arguments, which stay valid while others are made. */
struct site {
    struct terms *terms;
    enum term_op op;
    term_id first, second;
    struct term a, b;
};

static bool is_constant(const struct term *term)
{
    return term->op == TERM_CONSTANT;
}

static bool is_power_of_two(const struct term *term)
{
    return is_constant(term) && term->value > 0 && (term->value & (term->value - 1)) == 0;
}

static bool is_small(const struct term *term)
{
    return range_within(term->range, (struct range){INT32_MIN, INT32_MAX});
}

static bool is_byte(const struct terms *terms, term_id id)
{
    return term_lane(term_at(terms, id)) == LANE_U8;
}

static term_id with_integer(const struct site *site, enum term_op op, term_id left, int64_t right)
{
    return TERM(site->terms, op, left, term_integer(site->terms, right));
}

/* Integers */

static term_id add(const struct site *site)
{
    const struct term *inner = term_at(site->terms, site->a.op == TERM_ADD ? site->a.args[1] : 0);
    if (is_constant(&site->b) && site->b.value == 0)
        return site->first;
    if (is_constant(&site->b) && is_constant(inner) && is_small(inner) && is_small(&site->b))
        return with_integer(site, TERM_ADD, site->a.args[0], inner->value + site->b.value);
    return 0;
}

static term_id subtract(const struct site *site)
{
    if (site->first == site->second)
        return term_integer(site->terms, 0);
    if (is_constant(&site->b) && is_small(&site->b))
        return with_integer(site, TERM_ADD, site->first, -site->b.value);
    return 0;
}

/* A dividend that cannot be negative needs no correction towards minus infinity. */
static term_id divide(const struct site *site)
{
    int64_t divisor = site->b.value;
    bool is_quotient = site->op == TERM_DIVIDE;
    if (is_power_of_two(&site->b))
        return is_quotient
                   ? with_integer(site, TERM_SHIFT_RIGHT, site->first, __builtin_ctzll(divisor))
                   : with_integer(site, TERM_AND, site->first, divisor - 1);
    if (!is_quotient && site->a.range.low >= 0 && site->a.range.high < site->b.range.low)
        return site->first;
    if (!is_constant(&site->b) || divisor <= 0 || site->a.range.low >= 0 || !is_small(&site->a) ||
        !is_small(&site->b))
        return 0;
    int64_t lowest = (int64_t)divide_down(site->a.range.low, divisor);
    term_id raised = with_integer(site, TERM_ADD, site->first, -lowest * divisor);
    term_id result = TERM(site->terms, site->op, raised, site->second);
    return is_quotient ? with_integer(site, TERM_ADD, result, lowest) : result;
}

/* Saturating sums and differences of bytes, and their distance, can stay in bytes. */
static term_id stay_in_bytes(const struct site *site)
{
    struct terms *terms = site->terms;
    term_id p = site->a.args[0], q = site->a.args[1];
    if ((site->a.op != TERM_ADD && site->a.op != TERM_SUBTRACT) || !is_byte(terms, p) ||
        !is_byte(terms, q))
        return 0;
    if (site->op == TERM_MIN && site->a.op == TERM_ADD && term_is(terms, site->second, UINT8_MAX)) {
        term_id room = TERM(terms, TERM_SUBTRACT, site->second, q);
        term_id kept = TERM(terms, TERM_MIN, p, room);
        return term_at(terms, kept)->op == TERM_MIN ? TERM(terms, TERM_ADD, kept, q) : 0;
    }
    if (site->op == TERM_MAX && site->a.op == TERM_SUBTRACT && term_is(terms, site->second, 0))
        return TERM(terms, TERM_SUBTRACT, TERM(terms, TERM_MAX, p, q), q);
    bool is_distance = site->op == TERM_MAX && site->a.op == TERM_SUBTRACT &&
                       site->b.op == TERM_SUBTRACT && term_is(terms, site->b.args[0], 0) &&
                       site->b.args[1] == site->first;
    if (!is_distance)
        return 0;
    term_id greater = TERM(terms, TERM_MAX, p, q);
    return TERM(terms, TERM_SUBTRACT, greater, TERM(terms, TERM_MIN, p, q));
}

static term_id extreme(const struct site *site)
{
    if (site->first == site->second || site->a.range.high <= site->b.range.low)
        return site->op == TERM_MIN ? site->first : site->second;
    if (site->b.range.high <= site->a.range.low)
        return site->op == TERM_MIN ? site->second : site->first;
    return stay_in_bytes(site);
}

static term_id bitwise(const struct site *site)
{
    int64_t mask = site->b.value;
    if (!is_constant(&site->b))
        return 0;
    if (site->op == TERM_AND) {
        bool is_all_ones = mask >= 0 && ((uint64_t)mask & ((uint64_t)mask + 1)) == 0;
        return is_all_ones && range_within(site->a.range, (struct range){0, mask}) ? site->first
                                                                                   : 0;
    }
    if (site->op == TERM_XOR && site->a.op == TERM_XOR && site->a.args[1] == site->second)
        return site->a.args[0];
    return mask == 0 ? site->first : 0;
}

static term_id of_integers(const struct site *site, const struct term *term)
{
    bool commutes = site->op == TERM_ADD || site->op == TERM_MULTIPLY || site->op == TERM_MIN ||
                    site->op == TERM_MAX || site->op == TERM_EQUAL ||
                    (site->op >= TERM_AND && site->op <= TERM_XOR);
    if (commutes && is_constant(&site->a))
        return TERM(site->terms, site->op, site->second, site->first);

    switch (site->op) {
    case TERM_ADD:
        return add(site);
    case TERM_SUBTRACT:
        return subtract(site);
    case TERM_MULTIPLY:
        return term_is(site->terms, site->second, 1) ? site->first : 0;
    case TERM_DIVIDE:
    case TERM_MODULO:
        return divide(site);
    case TERM_MIN:
    case TERM_MAX:
        return extreme(site);
    case TERM_EQUAL:
        return site->first == site->second ? term_integer(site->terms, 1) : 0;
    case TERM_SHIFT_LEFT:
    case TERM_SHIFT_RIGHT:
        return term_is(site->terms, site->second, 0) ? site->first : 0;
    case TERM_AND:
    case TERM_OR:
    case TERM_XOR:
        return bitwise(site);
    case TERM_WRAP:
        return range_within(site->a.range, term->range) ? site->first : 0;
    default:
        return 0;
    }
}

/* Floats */

/* The integer that a float is known to equal, or 0. A negative zero equals none. */
static term_id whole_number(struct terms *terms, const struct term *term)
{
    if (term->op == TERM_TO_FLOAT &&
        range_within(term_at(terms, term->args[0])->range, exact_floats))
        return term->args[0];
    float number = value_as_float(term->value);
    bool is_whole = is_constant(term) && fabsf(number) <= 0x1p24F &&
                    value_of_float((float)(int)number) == term->value;
    return is_whole ? term_integer(terms, (int)number) : 0;
}

static term_id in_integers(const struct site *site)
{
    term_id a = whole_number(site->terms, &site->a);
    term_id b = a ? whole_number(site->terms, &site->b) : 0;
    term_id result = b ? TERM(site->terms, site->op, a, b) : 0;
    return result && site->op <= TERM_MAX ? TERM(site->terms, TERM_TO_FLOAT, result) : result;
}

static term_id float_extreme(const struct site *site)
{
    struct span a = site->a.span, b = site->b.span;
    if (site->op == TERM_MIN ? a.high <= b.low : a.low >= b.high)
        return site->first;
    if (!a.may_be_nan && !b.may_be_nan && (site->op == TERM_MIN ? b.high < a.low : b.low > a.high))
        return site->second;
    return in_integers(site);
}

static term_id round_to_whole(const struct site *site)
{
    struct terms *terms = site->terms;
    term_id whole = whole_number(terms, &site->a);
    if (site->a.op == TERM_SQRT && site->op != TERM_FLOOR) {
        term_id square = whole_number(terms, term_at(terms, site->a.args[0]));
        if (square &&
            range_within(term_at(terms, square)->range, (struct range){0, MAX_SMALL_SQUARE}))
            whole = TERM(terms, TERM_ROOT, square);
    }
    if (site->op == TERM_ROUND && site->a.op == TERM_RINT)
        return TERM(terms, TERM_ROUND, site->a.args[0]);
    return whole && site->op != TERM_ROUND ? TERM(terms, TERM_TO_FLOAT, whole) : whole;
}

static bool is_float(const struct term *term, float number)
{
    return is_constant(term) && term->value == value_of_float(number);
}

static term_id of_floats(const struct site *site)
{
    int exponent;
    float divisor = value_as_float(site->b.value);
    switch (site->op) {
    case TERM_ADD:
        return is_float(&site->a, -0.0F) ? site->second : 0;
    case TERM_MULTIPLY:
        return is_float(&site->a, 1) ? site->second : is_float(&site->b, 1) ? site->first : 0;
    case TERM_DIVIDE:
        if (is_constant(&site->b) && frexpf(divisor, &exponent) == 0.5F && abs(exponent) < 100)
            return TERM(site->terms, TERM_MULTIPLY, site->first,
                        term_float(site->terms, 1 / divisor));
        return 0;
    case TERM_MIN:
    case TERM_MAX:
        return float_extreme(site);
    case TERM_EQUAL:
        if (site->first == site->second && !site->a.span.may_be_nan)
            return term_integer(site->terms, 1);
        return in_integers(site);
    case TERM_LESS:
    case TERM_LESS_EQUAL:
        return in_integers(site);
    case TERM_FLOOR:
    case TERM_RINT:
    case TERM_ROUND:
        return round_to_whole(site);
    case TERM_BITS:
        return site->a.op == TERM_FROM_BITS ? term_wrap(site->terms, site->a.args[0], LANE_S32) : 0;
    default:
        return 0;
    }
}

/* Either */

static term_id choose(const struct site *site, term_id otherwise)
{
    if (is_constant(&site->a) || site->second == otherwise)
        return site->a.range.low ? site->second : otherwise;
    if (site->a.op == TERM_XOR && term_is(site->terms, site->a.args[1], 1))
        return TERM(site->terms, TERM_SELECT, site->a.args[0], otherwise, site->second);
    return 0;
}

term_id term_simplify(struct terms *terms, const struct term *term)
{
    struct site site = {terms,
                        term->op,
                        term->args[0],
                        term->args[1],
                        *term_at(terms, term->args[0]),
                        *term_at(terms, term->args[1])};
    switch (term->op) {
    case TERM_SELECT:
        return choose(&site, term->args[2]);
    case TERM_GRID:
        return site.a.op == TERM_GRID && site.a.range.low == term->range.low &&
                       site.a.range.high == term->range.high && site.a.value == term->value
                   ? site.first
                   : 0;
    case TERM_TAP:
        return term_is(terms, site.second, 0) && term_is(terms, term->args[2], 0) ? site.a.args[0]
                                                                                  : 0;
    default:
        if (term->op >= TERM_GRID)
            return 0;
        return site.a.is_float ? of_floats(&site) : of_integers(&site, term);
    }
}
