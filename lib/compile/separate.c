/*
 * Integers are exact, so a weighted sum of neighbours may be added in any order. Where the weights
 * are a row times a column, that takes width + height operations rather than width * height.
 */
#include "base/arith.h"
#include "compile/lowering.h"

enum {
    RADIUS = MAX_LINE_RADIUS,
    SIDE = 2 * RADIUS + 1,
    MAX_VISITS = 4 * SIDE * SIDE,
};

/* So that no order of adding can overflow. */
static const struct range modest = {-((int64_t)1 << 32), (int64_t)1 << 32};
static const int64_t heaviest = 1 << 16;

struct addend {
    term_id term;
    int64_t weight;
};

struct sum {
    struct terms *terms;
    VEC(struct addend) addends;
    int visits, taps;
    bool is_unfit;
};

struct weights {
    int64_t at[SIDE][SIDE];
    int64_t row[SIDE], column[SIDE];
};

static bool is_offset(const struct terms *terms, term_id id)
{
    const struct term *offset = term_at(terms, id);
    return offset->op == TERM_CONSTANT && offset->value >= -RADIUS && offset->value <= RADIUS;
}

static bool is_fixed_tap(const struct terms *terms, const struct term *term)
{
    return term->op == TERM_TAP && is_offset(terms, term->args[1]) &&
           is_offset(terms, term->args[2]);
}

/* The centre of a window may itself be a sum, which must be left whole. */
static void collect(struct sum *sum, term_id id, int64_t weight, int centres)
{
    const struct term *term = term_at(sum->terms, id), *b = term_at(sum->terms, term->args[1]);
    sum->is_unfit |= ++sum->visits > MAX_VISITS || weight > heaviest || weight < -heaviest;
    if (sum->is_unfit)
        return;
    bool is_open = term->mark != centres;
    bool is_scaled =
        is_open && b->op == TERM_CONSTANT && b->value >= -heaviest && b->value <= heaviest;
    if (is_open && (term->op == TERM_ADD || term->op == TERM_SUBTRACT)) {
        collect(sum, term->args[0], weight, centres);
        collect(sum, term->args[1], term->op == TERM_ADD ? weight : -weight, centres);
    } else if (is_scaled && term->op == TERM_MULTIPLY) {
        collect(sum, term->args[0], weight * b->value, centres);
    } else if (is_scaled && term->op == TERM_SHIFT_LEFT && b->value <= 16) {
        collect(sum, term->args[0], weight * (1 << b->value), centres);
    } else {
        sum->taps += is_fixed_tap(sum->terms, term);
        sum->is_unfit |= !range_within(term->range, modest) ||
                         !VEC_PUSH(sum->addends, (struct addend){id, weight});
    }
}

/* Where an addend is in the window that `model` is a tap of; NULL if it is not. */
static int64_t *place_in(const struct terms *terms, struct weights *weights,
                         const struct term *model, term_id id)
{
    const struct term *term = term_at(terms, id);
    for (term_id grid = model->args[0]; term_at(terms, grid)->op == TERM_GRID;
         grid = term_at(terms, grid)->args[0]) {
        if (id == grid || id == term_at(terms, grid)->args[0])
            return &weights->at[RADIUS][RADIUS];
    }
    if (!is_fixed_tap(terms, term) || term->args[0] != model->args[0] ||
        term->value != model->value || term->args[3] != model->args[3])
        return NULL;
    return &weights->at[RADIUS + term_at(terms, term->args[2])->value]
                       [RADIUS + term_at(terms, term->args[1])->value];
}

/* False unless the weights have such factors, and those save work. */
static bool factor(struct weights *weights)
{
    int first = 0, taps = 0, halves = 0;
    while (first < SIDE * SIDE && !weights->at[first / SIDE][first % SIDE])
        first++;
    int64_t divisor = 0;
    for (int i = 0; i < SIDE && first < SIDE * SIDE; i++)
        divisor = common_divisor(divisor, weights->at[first / SIDE][i]);
    if (divisor == 0)
        return false;
    for (int i = 0; i < SIDE; i++)
        weights->row[i] = weights->at[first / SIDE][i] / divisor;
    for (int j = 0; j < SIDE; j++) {
        weights->column[j] = weights->at[j][first % SIDE] / weights->row[first % SIDE];
        halves += (weights->row[j] != 0) + (weights->column[j] != 0);
        for (int i = 0; i < SIDE; i++) {
            if (weights->at[j][i] != weights->column[j] * weights->row[i])
                return false;
            taps += weights->at[j][i] != 0;
        }
    }
    return halves < taps;
}

/* Those of one size are added first, and so multiplied once. Empties the list. */
static term_id add_up(struct terms *terms, struct addend *addends, int count)
{
    term_id total = term_integer(terms, 0);
    for (int pass = 0; pass < 2 * count; pass++) {
        int64_t weight = addends[pass % count].weight;
        if (pass < count ? weight <= 0 : weight == 0) /* negative ones come last */
            continue;
        term_id alike = term_integer(terms, 0);
        for (struct addend *each = addends; each < addends + count; each++) {
            if (each->weight == weight) {
                alike = TERM(terms, TERM_ADD, alike, each->term);
                each->weight = 0;
            }
        }
        alike = TERM(terms, TERM_MULTIPLY, alike, term_integer(terms, llabs(weight)));
        total = TERM(terms, weight > 0 ? TERM_ADD : TERM_SUBTRACT, total, alike);
    }
    return total;
}

static term_id half_window(struct terms *terms, struct term tap, const int64_t weights[SIDE],
                           int axis)
{
    struct addend addends[SIDE] = {0};
    tap.args[2 - axis] = term_integer(terms, 0);
    for (int i = 0; i < SIDE; i++) {
        tap.args[1 + axis] = term_integer(terms, i - RADIUS);
        if (weights[i])
            addends[i] = (struct addend){term_make(terms, tap), weights[i]};
    }
    return add_up(terms, addends, SIDE);
}

static term_id both_halves(struct terms *terms, struct term tap, const struct weights *weights)
{
    struct term grid = *term_at(terms, tap.args[0]);
    term_id rows = half_window(terms, tap, weights->row, 0);
    tap.args[0] = term_grid(terms, rows, grid.width, grid.height);
    int64_t total = 0;
    for (int i = 0; i < SIDE; i++)
        total += weights->row[i];
    if (tap.args[3])
        tap.args[3] = TERM(terms, TERM_MULTIPLY, tap.args[3], term_integer(terms, total));
    make_room_for_fill(terms, &tap);
    return half_window(terms, tap, weights->column, 1);
}

/* Replaces the addends of one window by a single one, if it is separable. */
static bool separate(struct sum *sum, struct addend *first)
{
    struct term model = *term_at(sum->terms, first->term);
    struct weights weights = {0};
    VEC_EACH(addend, sum->addends) {
        int64_t *place = place_in(sum->terms, &weights, &model, addend->term);
        if (place)
            *place += addend->weight;
    }
    if (!factor(&weights))
        return false;
    VEC_EACH(addend, sum->addends) {
        if (place_in(sum->terms, &weights, &model, addend->term))
            addend->weight = 0;
    }
    *first = (struct addend){both_halves(sum->terms, model, &weights), 1};
    return true;
}

term_id separate_windows(struct terms *terms, term_id id)
{
    const struct term *term = term_at(terms, id);
    if (term->is_float || term->loops || term->op < TERM_ADD || term->op > TERM_MULTIPLY)
        return id;
    struct sum sum = {.terms = terms};
    int centres = terms_begin_walk(terms);
    collect(&sum, id, 1, centres);
    if (!sum.is_unfit && sum.taps > 3) {
        VEC_EACH(addend, sum.addends) {
            const struct term *tap = term_at(terms, addend->term);
            if (tap->op == TERM_TAP)
                term_at(terms, term_at(terms, tap->args[0])->args[0])->mark = centres;
        }
        sum.addends.count = sum.visits = 0;
        collect(&sum, id, 1, centres);
    }

    bool has_changed = false;
    for (int i = 0, tried = 0; i < sum.addends.count && sum.taps > 3 && !sum.is_unfit; i++) {
        const struct term *tap = term_at(terms, sum.addends.at[i].term);
        if (sum.addends.at[i].weight && is_fixed_tap(terms, tap) && tap->args[0] != tried) {
            tried = tap->args[0];
            has_changed |= separate(&sum, &sum.addends.at[i]);
        }
    }
    id = has_changed ? add_up(terms, sum.addends.at, sum.addends.count) : id;
    VEC_FREE(sum.addends);
    return id;
}
