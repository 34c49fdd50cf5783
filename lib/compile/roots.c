/* Copies a formula's root into the pool, with what only the compiler can see made cheaper. */
#include <math.h>

#include "compile/lowering.h"

enum {
    MIN_TABULATED_DEPTH = 10,
    MAX_TABULATED_TURNS = 1 << 14,
    MAX_TRIED_DIVIDENDS = 1 << 16,
};

term_id grid_of(struct copy *copy, term_id value, struct range range, int lane)
{
    struct term grid = {.op = TERM_GRID, .args = {value}, .range = range, .value = lane};
    grid.width = copy->width;
    grid.height = copy->height;
    return term_make(copy->terms, grid);
}

void make_room_for_fill(struct terms *terms, struct term *tap)
{
    const struct term *grid = term_at(terms, tap->args[0]);
    struct range fill = term_at(terms, tap->args[3])->range;
    if (!tap->args[3] || range_within(fill, grid->range))
        return;
    tap->args[0] = term_make(terms, (struct term){.op = TERM_GRID,
                                                  .args = {tap->args[0]},
                                                  .width = grid->width,
                                                  .height = grid->height,
                                                  .range = range_union(grid->range, fill)});
}

/* The grid itself, where this one only fetches each of its pixels. */
static term_id stored_grid(const struct terms *terms, term_id id)
{
    const struct term *grid = term_at(terms, id), *fetch = term_at(terms, grid->args[0]);
    const struct term *source = term_at(terms, fetch->args[0]);
    bool is_same = fetch->op == TERM_FETCH && term_at(terms, fetch->args[1])->op == TERM_X &&
                   term_at(terms, fetch->args[2])->op == TERM_Y && source->width == grid->width &&
                   source->height == grid->height;
    return is_same ? fetch->args[0] : id;
}

/* An element at a fixed place is read once, before the pixels. */
static term_id fixed_element(struct lowering *lowering, const struct term *fetch)
{
    struct terms *terms = &lowering->terms;
    const struct term *grid = term_at(terms, fetch->args[0]),
                      *input = term_at(terms, grid->args[0]);
    const struct term *x = term_at(terms, fetch->args[1]), *y = term_at(terms, fetch->args[2]);
    if (input->op != TERM_INPUT || x->op != TERM_CONSTANT || y->op != TERM_CONSTANT ||
        x->value < 0 || x->value >= grid->width || y->value < 0 || y->value >= grid->height)
        return 0;
    struct operand element = note_of(lowering, grid->args[0])->operand;
    if (element.kind != OPERAND_PLANE)
        return 0;
    int stride = lowering->compiler->ir.planes.at[element.index].stride;
    element.kind = OPERAND_ELEMENT;
    element.sampling.first = (int)(y->value * stride / lane_size(element.lane) + x->value);

    struct term term = *input;
    term.variance = VARIES_BY_RUN;
    term.width = element.sampling.first;
    term_id id = term_make(terms, term);
    note_of(lowering, id)->operand = element;
    return id;
}

/* What takes long to work out from a loop's index alone, such as a weight, is looked up instead. */
static term_id tabulated(struct terms *terms, term_id id)
{
    struct term term = *term_at(terms, id);
    if (term.variance != VARIES_BY_RUN || term.reads || __builtin_popcount(term.loops) != 1 ||
        term.depth < MIN_TABULATED_DEPTH)
        return id;
    struct formula *formula = formula_extract(terms, &id, 1);
    term_id index = 0;
    bool is_plain = formula != NULL;
    for (term_id i = 1; is_plain && i < formula->terms.list.count; i++) {
        is_plain = term_at(&formula->terms, i)->op < TERM_GRID;
        index = term_at(&formula->terms, i)->op == TERM_INDEX ? i : index;
    }
    if (is_plain && term_at(&formula->terms, index)->range.high < MAX_TABULATED_TURNS) {
        struct term turn = *term_at(&formula->terms, index);
        struct copy copy = {formula, terms, .width = (int)turn.range.high + 1, .height = 1};
        copy.indices[turn.value] = term_coordinate(terms, TERM_X, copy.width, 1);
        term_id table = term_grid(terms, copy_term(&copy, formula->roots[0]), copy.width, 1);
        id = TERM(terms, TERM_FETCH, table, term_make(terms, turn), term_integer(terms, 0));
        copy_end(&copy);
    }
    formula_free(formula);
    return id;
}

/* A sample over a constant is two products, if those give the quotient of each of its values. */
static term_id quotient_as_products(struct terms *terms, const struct term *division)
{
    const struct term *dividend = term_at(terms, division->args[0]),
                      *divisor = term_at(terms, division->args[1]);
    struct range range = term_at(terms, dividend->args[0])->range;
    if (dividend->op != TERM_TO_FLOAT || dividend->variance != VARIES_BY_PIXEL ||
        divisor->op != TERM_CONSTANT ||
        !range_within(range, (struct range){-MAX_TRIED_DIVIDENDS, MAX_TRIED_DIVIDENDS}))
        return 0;
    float by = value_as_float(divisor->value), high = 1 / by, low = (float)(1.0 / by - high);
    if (!isnormal(high) || !isnormal(low))
        return 0;
    for (int64_t n = range.low; n <= range.high; n++) {
        if (value_of_float(fmaf((float)n, high, (float)n * low)) != value_of_float((float)n / by))
            return 0;
    }
    term_id rest = TERM(terms, TERM_MULTIPLY, division->args[0], term_float(terms, low));
    return TERM(terms, TERM_FMA, division->args[0], term_float(terms, high), rest);
}

static bool has_pixels(const struct terms *terms, const struct term *term)
{
    bool found = false;
    TERM_EACH_ARG(arg, term)
        found |= term_at(terms, *arg)->variance == VARIES_BY_PIXEL;
    return found;
}

static term_id make_term(struct copy *copy, struct term term)
{
    struct root_copy *root = (struct root_copy *)copy;
    struct terms *terms = copy->terms;
    bool is_linear =
        term.op == TERM_ADD || term.op == TERM_SUBTRACT ||
        (term.op == TERM_MULTIPLY && term_at(terms, term.args[1])->op == TERM_CONSTANT);
    for (int i = 0; i < TERM_MAX_ARGS && !is_linear && term.args[i]; i++)
        term.args[i] = separate_windows(terms, term.args[i]);
    for (int i = 0; i < TERM_MAX_ARGS && has_pixels(terms, &term) && term.args[i]; i++)
        term.args[i] = tabulated(terms, term.args[i]);

    if (term.op == TERM_WRAP)
        term.args[0] = wrap_neighbours(terms, term.args[0], term.value);
    if (term.op == TERM_TAP)
        make_room_for_fill(terms, &term);
    term_id simpler = term.op == TERM_DIVIDE ? quotient_as_products(terms, &term) : 0;
    if (term.op == TERM_LESS || term.op == TERM_LESS_EQUAL)
        simpler = compare_square(root->lowering, &term);
    if (term.op == TERM_FETCH) {
        term.args[0] = stored_grid(terms, term.args[0]);
        struct range columns = {0, term_at(terms, term.args[0])->width - 1};
        if (fetch_is_lookup(root->lowering, &term))
            term.args[1] = term_clamp(terms, term.args[1], columns);
        simpler = fixed_element(root->lowering, &term);
        simpler = simpler ? simpler : fetch_without_storing(root, &term);
    }
    return simpler ? simpler : term_make(terms, term);
}

term_id lower_root(struct lowering *lowering, const struct stage *stage, const term_id *inputs)
{
    struct root_copy root = {
        .copy = {stage->formula, &lowering->terms, stage->width, stage->height, inputs, copy_loop,
                 .make = make_term},
        .lowering = lowering,
    };
    term_id value = copy_term(&root.copy, stage->formula->roots[stage->root]);
    value = grid_of(&root.copy, separate_windows(&lowering->terms, value), (struct range){0}, 0);
    copy_end(&root.copy);
    return value;
}
