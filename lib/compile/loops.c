/*
 * A loop takes one of three forms. A small one is written out. A large one stays a loop in its
 * kernel, and reads its neighbours from memory. One that needs a grid of its own in every turn, as
 * a window over a difference does, becomes a row of launches: they differ only in an argument, and
 * so are compiled once, and turns.c can often join them.
 */
#include <math.h>

#include "compile/lowering.h"
#include "expr/fold.h"
#include "expr/weight.h"

enum {
    MAX_UNROLLED_TURNS = 128,
    MAX_BATCH = 8, /* each turn of one has its own lines */
    MAX_SEPARABLE_TURNS = 31 * 31,
    MAX_SEPARABLE_WORK = 24,
};

static term_id as_kernel_loop(struct copy *copy, term_id fold)
{
    struct terms *terms = copy->terms;
    const struct terms *from = &copy->formula->terms;
    enum fold_kind kind = term_at(from, fold)->value;
    term_id index = term_make(terms, *term_at(from, term_at(from, fold)->args[1]));
    term_id body = copy_body(copy, fold, index), steps[2] = {0};

    /* The state has the formula's range, which the copy of the body may exceed. */
    struct fold_state start = fold_start(terms, kind, *term_at(from, term_at(from, fold)->args[0]));
    struct fold_state carried = {0};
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

/* What the first launch reads in place of the state, and ignores: so it is like all the others. */
static term_id unwritten_grid(struct root_copy *root, term_id start, struct range range)
{
    struct copy *copy = &root->copy;
    struct ir *ir = &root->lowering->compiler->ir;
    bool is_float = term_at(copy->terms, start)->is_float;
    int plane =
        ir_add_scratch_plane(ir, is_float ? LANE_F32 : lane_for(range), copy->width, copy->height);
    term_id input = term_input(copy->terms, plane, is_float, range, VARIES_BY_PIXEL);
    note_of(root->lowering, input)->operand = ir_load(ir, plane);
    note_of(root->lowering, input)->operand.is_first_state = true;
    return input;
}

/* `batch` turns share a launch. */
static term_id as_launches(struct root_copy *root, term_id fold, int64_t batch)
{
    struct copy *copy = &root->copy;
    struct terms *terms = copy->terms;
    const struct terms *from = &copy->formula->terms;
    const struct term *loop = term_at(from, fold);
    int64_t turns = fold_turns(from, fold);
    term_id outer = root->turn;
    bool has_grids = loop->variance > VARIES_BY_RUN;
    struct fold_state start = fold_start(terms, loop->value, *term_at(from, loop->args[0])),
                      state = start;
    int parts = start.parts[1] ? 2 : 1;
    for (int k = 0; k < parts && has_grids; k++)
        state.parts[k] = unwritten_grid(root, start.parts[k], fold_part_range(from, fold, k));

    for (int64_t first = 0; first < turns && !terms->failed; first += batch) {
        struct term number = {
            .op = TERM_TURN, .width = outer, .value = first, .variance = VARIES_BY_RUN};
        number.range.high = turns - batch;
        term_id turn = root->turn = term_make(terms, number);
        term_id is_first = TERM(terms, TERM_EQUAL, turn, term_integer(terms, 0));
        for (int k = 0; k < parts && has_grids; k++)
            state.parts[k] = TERM(terms, TERM_SELECT, is_first, start.parts[k], state.parts[k]);
        for (int64_t i = 0; i < batch; i++) {
            term_id index = TERM(terms, TERM_ADD, turn, term_integer(terms, i));
            state = fold_step(terms, loop->value, state, copy_body(copy, fold, index), index);
        }
        for (int k = 0; k < parts && has_grids; k++)
            state.parts[k] = grid_of(copy, state.parts[k], fold_part_range(from, fold, k), 0);
    }
    root->turn = outer;
    if (!has_grids)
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

/* Loops share what their turns have in common only if they take as many at a time. */
static int64_t choose_batch(struct lowering *lowering, int64_t turns, struct weight turn)
{
    double affordable = lowering->compiler->schedule->turn_cost / turn.lanes;
    if (turns == lowering->latest_turns && (double)lowering->latest_batch <= 2 * affordable)
        return lowering->latest_batch;
    int64_t batch = (int64_t)fmax(fmin(affordable, MAX_BATCH), 1);
    while (batch > 1 && (turns % batch != 0 || batch == turns))
        batch--;
    lowering->latest_turns = turns;
    return lowering->latest_batch = batch;
}

term_id copy_loop(struct copy *copy, term_id id)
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
    if (!has_grids && (!exceeds_kernel(turn) || is_in_kernel_loop(copy, fold)))
        return as_kernel_loop(copy, id);

    return as_launches(root, id, choose_batch(root->lowering, turns, turn));
}
