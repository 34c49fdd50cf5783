/* The pool of terms, and how a new one gets its properties from its arguments. */
#include "expr/term_rules.h"

#include <VX/vx_ext_runvx.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

#include "base/arith.h"

float value_as_float(int64_t value)
{
    float number;
    memcpy(&number, &(uint32_t){(uint32_t)value}, sizeof number);
    return number;
}

int64_t value_of_float(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return isnan(number) ? 0x7fc00000 : bits;
}

/* The pool */

struct identity {
    int64_t words[8];
};

static struct identity identity_of(const struct term *term)
{
    return (struct identity){{
        term->op << 8 | term->variance << 1 | term->is_float,
        (int64_t)term->args[0] << 32 | term->args[1],
        (int64_t)term->args[2] << 32 | term->args[3],
        term->width,
        term->height,
        term->value,
        term->range.low,
        term->range.high,
    }};
}

static term_id *bucket_of(const struct terms *terms, const struct term *term)
{
    struct identity identity = identity_of(term);
    return &terms->buckets[XXH3_64bits(&identity, sizeof identity) % terms->bucket_count];
}

static void enter(struct terms *terms, term_id id)
{
    term_id *bucket = bucket_of(terms, term_at(terms, id));
    term_at(terms, id)->next = *bucket;
    *bucket = id;
}

static bool make_room(struct terms *terms)
{
    if (terms->list.count < terms->bucket_count)
        return true;
    int count = (int)max_of(4 * (int64_t)terms->bucket_count, 64);
    term_id *buckets = count <= MAX_POOL_TERMS ? calloc(count, sizeof *buckets) : NULL;
    if (!buckets)
        return false;
    free(terms->buckets);
    terms->buckets = buckets;
    terms->bucket_count = count;
    for (term_id id = 1; id < terms->list.count; id++)
        enter(terms, id);
    return terms->list.count > 0 || VEC_PUSH(terms->list, (struct term){0});
}

static term_id find_or_add(struct terms *terms, const struct term *term)
{
    terms->failed = terms->failed || !make_room(terms);
    if (terms->failed)
        return 0;
    struct identity wanted = identity_of(term);
    for (term_id id = *bucket_of(terms, term); id; id = term_at(terms, id)->next) {
        struct identity known = identity_of(term_at(terms, id));
        if (memcmp(&known, &wanted, sizeof known) == 0)
            return id;
    }
    terms->failed = !VEC_PUSH(terms->list, *term);
    if (terms->failed)
        return 0;
    enter(terms, terms->list.count - 1);
    return terms->list.count - 1;
}

void terms_free(struct terms *terms)
{
    VEC_FREE(terms->list);
    free(terms->buckets);
    *terms = (struct terms){0};
}

/* Making terms */

static void inherit(const struct terms *terms, struct term *term)
{
    term->variance = VARIES_NEVER;
    TERM_EACH_ARG(id, term) {
        const struct term *arg = term_at(terms, *id);
        bool is_read_anywhere = id == term->args && term->op >= TERM_FETCH && term->op <= TERM_PEAK;
        term->variance = max_of(term->variance, is_read_anywhere ? VARIES_BY_RUN : arg->variance);
        term->loops |= arg->loops;
        term->staged |= arg->staged;
        term->is_unsized |= arg->is_unsized;
        term->reads |= arg->reads;
        term->turn = (term_id)max_of(term->turn, arg->turn);
        term->depth = (int)max_of(term->depth, arg->depth + 1);
    }
}

/* A finished loop no longer depends on its own index. */
static void close_loop(struct term *term)
{
    unsigned own = 1U << innermost_loop(term->loops | 1);
    bool is_staged = term->staged & own;
    term->loops &= ~own;
    term->staged = is_staged ? term->loops : term->staged;
}

static void derive_slope(const struct terms *terms, struct term *term)
{
    const struct term *a = term_at(terms, term->args[0]), *b = term_at(terms, term->args[1]);
    bool is_bound = term->op == TERM_MIN || term->op == TERM_MAX;
    if ((!is_bound && term->op != TERM_ADD && term->op != TERM_SUBTRACT) ||
        (a->variance == VARIES_BY_PIXEL && b->variance == VARIES_BY_PIXEL))
        return;
    term->slope = term->op == TERM_SUBTRACT ? a->slope - b->slope : a->slope + b->slope;
    term->is_bent = term->slope && (is_bound || a->is_bent || b->is_bent);
}

static void derive(struct terms *terms, struct term *term)
{
    inherit(terms, term);
    term_derive_range(terms, term);
    derive_slope(terms, term);
    if (term->op == TERM_GRID) {
        term->variance = VARIES_BY_PIXEL;
        term->staged = term->loops;
        term->is_unsized = term->width == 0;
        term->turn = term->value ? 0 : term->turn;
    } else if (term->op == TERM_FOLD || term->op == TERM_RESULT) {
        close_loop(term);
    }
}

static void settle_leaf(struct term *term)
{
    float number = value_as_float(term->value);
    bool is_known = term->op == TERM_CONSTANT && !isnan(number);
    term->span =
        is_known ? (struct span){number, number, false} : (struct span){-INFINITY, INFINITY, true};
    term->loops = term->op == TERM_INDEX ? 1U << term->value : 0;
    term->is_unsized = (term->op == TERM_X || term->op == TERM_Y) && !term->width;
    term->slope = term->op == TERM_X;
    term->reads = term->op == TERM_INPUT || term->op == TERM_TURN;
}

static term_id fold_constants(struct terms *terms, const struct term *term)
{
    int64_t args[TERM_MAX_ARGS] = {0};
    if (!term->is_float && term->range.low == term->range.high && term->op < TERM_GRID)
        return term_integer(terms, term->range.low);
    if (term->variance != VARIES_NEVER || term->op >= TERM_GRID)
        return 0;
    TERM_EACH_ARG(id, term)
        args[id - term->args] = term_at(terms, *id)->value;
    int64_t value = term_compute(terms, term, args);
    return term->is_float ? term_float(terms, value_as_float(value)) : term_integer(terms, value);
}

term_id term_make(struct terms *terms, struct term given)
{
    if (terms->failed)
        return 0;
    struct term term = {
        .op = given.op,
        .width = given.width,
        .height = given.height,
        .is_float = given.is_float,
        .value = given.value,
        .range = given.range,
        .variance = given.variance,
    };
    memcpy(term.args, given.args, sizeof term.args);
    if (term.op < TERM_ADD) {
        settle_leaf(&term);
        term_id id = find_or_add(terms, &term);
        if (id && term.op == TERM_TURN)
            term_at(terms, id)->turn = id;
        return id;
    }
    derive(terms, &term);
    term_id simpler = fold_constants(terms, &term);
    if (!simpler)
        simpler = term_simplify(terms, &term);
    return simpler ? simpler : find_or_add(terms, &term);
}

term_id term_integer(struct terms *terms, int64_t value)
{
    return term_make(terms,
                     (struct term){.op = TERM_CONSTANT, .value = value, .range = {value, value}});
}

term_id term_float(struct terms *terms, float value)
{
    return term_make(
        terms,
        (struct term){.op = TERM_CONSTANT, .is_float = true, .value = value_of_float(value)});
}

term_id term_input(struct terms *terms, int source, bool is_float, struct range range,
                   enum variance variance)
{
    struct term input = {.op = TERM_INPUT, .value = source, .is_float = is_float};
    input.range = is_float ? (struct range){0} : range;
    input.variance = variance;
    return term_make(terms, input);
}

term_id term_coordinate(struct terms *terms, enum term_op axis, int width, int height)
{
    struct term term = {.op = axis, .width = width, .height = height};
    term.variance = axis == TERM_X ? VARIES_BY_PIXEL : VARIES_BY_ROW;
    term.range.high = (!width ? RVX_MAX_SIDE : axis == TERM_X ? width : height) - 1;
    return term_make(terms, term);
}

term_id term_index(struct terms *terms, int level, int64_t turns)
{
    struct term index = {.op = TERM_INDEX, .value = level, .variance = VARIES_BY_RUN};
    index.range.high = turns - 1;
    return term_make(terms, index);
}

term_id term_grid(struct terms *terms, term_id value, int width, int height)
{
    return term_make(
        terms, (struct term){.op = TERM_GRID, .args = {value}, .width = width, .height = height});
}

term_id term_wrap(struct terms *terms, term_id value, enum lane lane)
{
    return term_make(terms, (struct term){.op = TERM_WRAP, .args = {value}, .value = lane});
}

term_id term_clamp(struct terms *terms, term_id integer, struct range range)
{
    term_id raised = TERM(terms, TERM_MAX, integer, term_integer(terms, range.low));
    return TERM(terms, TERM_MIN, raised, term_integer(terms, range.high));
}

term_id term_zero(struct terms *terms, term_id like)
{
    return term_at(terms, like)->is_float ? term_float(terms, 0) : term_integer(terms, 0);
}

term_id term_nonzero(struct terms *terms, term_id id)
{
    const struct term *term = term_at(terms, id);
    if (!term->is_float && range_within(term->range, (struct range){0, 1}))
        return id;
    return term_not(terms, TERM(terms, TERM_EQUAL, id, term_zero(terms, id)));
}

term_id term_not(struct terms *terms, term_id condition)
{
    return TERM(terms, TERM_XOR, condition, term_integer(terms, 1));
}

term_id term_extreme(struct terms *terms, enum term_op op, term_id a, term_id b)
{
    term_id is_number = TERM(terms, TERM_EQUAL, b, b), extreme = TERM(terms, op, a, b);
    return TERM(terms, TERM_SELECT, is_number, extreme, b);
}

bool term_is(const struct terms *terms, term_id id, int64_t value)
{
    const struct term *term = term_at(terms, id);
    return term->op == TERM_CONSTANT && !term->is_float && term->value == value;
}
