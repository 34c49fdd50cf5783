/*
 * A loop takes one of three forms. A small one is written out. A large one stays a loop in its
 * kernel, and reads its neighbours from memory. One that needs a grid of its own in every turn, as
 * a window over a difference does, becomes a row of launches: they differ only in an argument, and
 * so are compiled once.
 */
#include "compile/lowering.h"
#include "expr/fold.h"
#include "expr/weight.h"

enum {
    MAX_UNROLLED_TURNS = 128,
    MAX_SEPARABLE_TURNS = 31 * 31,
    MAX_SEPARABLE_WORK = 24,
    MAX_LOOP_READS = 12, /* each may be a plane, and a kernel takes only so many */
};

struct root_copy {
    struct copy copy;
    struct lowering *lowering;
    term_id turn; /* the one that is being copied */
};

static term_id grid_of(struct copy *copy, term_id value, struct range range, int lane)
{
    struct term grid = {.op = TERM_GRID, .args = {value}, .range = range, .value = lane};
    grid.width = copy->width;
    grid.height = copy->height;
    return term_make(copy->terms, grid);
}

static term_id as_kernel_loop(struct copy *copy, term_id fold)
{
    struct terms *terms = copy->terms;
    const struct terms *from = &copy->formula->terms;
    enum fold_kind kind = term_at(from, fold)->value;
    term_id index = term_make(terms, *term_at(from, term_at(from, fold)->args[1]));
    term_id body = copy_body(copy, fold, index), steps[2] = {0};

    struct fold_state start = fold_start(terms, kind, body), carried = {0};
    for (int i = 0; i < 2 && start.parts[i]; i++)
        carried.parts[i] = term_make(terms, (struct term){.op = TERM_CARRIED,
                                                          .args = {start.parts[i], index, body},
                                                          .value = 2 * kind + i,
                                                          .range = fold_part_range(from, fold, i)});
    struct fold_state next = fold_step(terms, kind, carried, body, index);
    for (int i = 0; i < 2 && start.parts[i]; i++)
        steps[i] = TERM(terms, TERM_STEP, carried.parts[i], next.parts[i]);
    return TERM(terms, TERM_RESULT, steps[0], steps[1]);
}

/* `batch` turns share a launch. */
static term_id as_launches(struct root_copy *root, term_id fold, int64_t batch)
{
    struct copy *copy = &root->copy;
    struct terms *terms = copy->terms;
    const struct terms *from = &copy->formula->terms;
    enum fold_kind kind = term_at(from, fold)->value;
    int64_t turns = fold_turns(from, fold);
    term_id outer = root->turn;
    struct fold_state state = {0};
    bool varies = false;

    for (int64_t i = 0; i < turns && !terms->failed; i++) {
        if (i % batch == 0)
            root->turn = term_make(terms, (struct term){.op = TERM_TURN,
                                                        .value = i,
                                                        .range = {0, turns - batch},
                                                        .width = outer,
                                                        .variance = VARIES_BY_RUN});
        term_id index = TERM(terms, TERM_ADD, root->turn, term_integer(terms, i % batch));
        term_id value = copy_body(copy, fold, index);
        varies |= term_at(terms, value)->variance > VARIES_BY_RUN;
        state = fold_step(terms, kind, i ? state : fold_start(terms, kind, value), value, index);
        for (int k = 0; k < 2 && state.parts[k] && varies && (i + 1) % batch == 0; k++)
            state.parts[k] = grid_of(copy, state.parts[k], fold_part_range(from, fold, k), 0);
    }
    root->turn = outer;
    if (!varies)
        return state.parts[0];
    return grid_of(copy, state.parts[0], (struct range){0},
                   (int)term_lane(term_at(terms, state.parts[0])) + 1);
}

static bool is_in_kernel_loop(const struct copy *copy, const struct term *fold)
{
    bool found = false;
    for (int level = 0; level < MAX_LOOP_DEPTH; level++)
        found |= fold->loops >> level & 1 && term_at(copy->terms, copy->indices[level])->loops;
    return found;
}

static term_id copy_loop(struct copy *copy, term_id id)
{
    struct root_copy *root = (struct root_copy *)copy;
    const struct schedule *schedule = root->lowering->compiler->schedule;
    const struct terms *from = &copy->formula->terms;
    const struct term *fold = term_at(from, id), *body = term_at(from, fold->args[0]);
    int64_t turns = fold_turns(from, id);
    struct weight turn = weigh_turn(copy->formula, id);
    if (turns <= MAX_UNROLLED_TURNS && (double)turns * turn.lanes <= schedule->unrolled_cost &&
        (double)turns * turn.work <= 16 * schedule->unrolled_cost)
        return copy_unrolled(copy, id);

    bool has_grids = body->staged >> term_at(from, fold->args[1])->value & 1;
    if (!has_grids && fold->value == FOLD_SUM && !fold->is_float && turns <= MAX_SEPARABLE_TURNS &&
        turn.work <= MAX_SEPARABLE_WORK && turn.lanes <= 3 && !is_in_kernel_loop(copy, fold)) {
        term_id sum = copy_unrolled(copy, id), separated = separate_windows(copy->terms, sum);
        if (separated != sum)
            return separated;
    }
    bool is_too_large = turn.size > 4 * schedule->stage_cost || turn.reads > MAX_LOOP_READS;
    if (!has_grids && (!is_too_large || is_in_kernel_loop(copy, fold)))
        return as_kernel_loop(copy, id);

    int64_t batch = (int64_t)(schedule->turn_cost / turn.lanes);
    while (batch > 1 && (turns % batch != 0 || batch == turns))
        batch--;
    return as_launches(root, id, batch > 1 ? batch : 1);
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

static term_id make_term(struct copy *copy, struct term term)
{
    struct terms *terms = copy->terms;
    bool is_linear =
        term.op == TERM_ADD || term.op == TERM_SUBTRACT ||
        (term.op == TERM_MULTIPLY && term_at(terms, term.args[1])->op == TERM_CONSTANT);
    for (int i = 0; i < TERM_MAX_ARGS && !is_linear && term.args[i]; i++)
        term.args[i] = separate_windows(terms, term.args[i]);

    if (term.op == TERM_TAP && term.args[3]) { /* its lane must hold the fill */
        struct term grid = *term_at(terms, term.args[0]);
        struct range fill = term_at(terms, term.args[3])->range;
        if (!range_within(fill, grid.range))
            term.args[0] = term_make(terms, (struct term){.op = TERM_GRID,
                                                          .args = {term.args[0]},
                                                          .width = grid.width,
                                                          .height = grid.height,
                                                          .range = range_union(grid.range, fill)});
    }
    if (term.op == TERM_FETCH)
        term.args[0] = stored_grid(terms, term.args[0]);
    term_id element =
        term.op == TERM_FETCH ? fixed_element(((struct root_copy *)copy)->lowering, &term) : 0;
    return element ? element : term_make(terms, term);
}

term_id lower_root(struct lowering *lowering, const struct stage *stage, const term_id *inputs)
{
    struct root_copy root = {
        .copy = {stage->formula, &lowering->terms, stage->width, stage->height, inputs, copy_loop,
                 make_term},
        .lowering = lowering,
    };
    term_id value = copy_term(&root.copy, stage->formula->roots[stage->root]);
    value = grid_of(&root.copy, separate_windows(&lowering->terms, value), (struct range){0}, 0);
    copy_end(&root.copy);
    return value;
}
