/* Makes the stage of a root: its code, and the operands that this reads. */
#include <string.h>

#include "base/arith.h"
#include "compile/lowering.h"

enum {
    GATHER_COST = 48, /* of a function that is given a plane */
    FAR_TAP_COST = 3,
};

/* What an operand is for, so that the taps of one window find each other. */
struct use {
    term_id source, fill;
    enum {
        AS_SAMPLE,
        AS_PLANE,
        AS_CHANNEL, /* of a plane that has others between its samples */
        AS_BOX,
        AS_ROW,
        AS_COLUMN
    } how;
    enum border border; /* of a window */
};

struct draft {
    struct lowering *lowering;
    term_id root;
    int first; /* of its instructions */
    VEC(struct operand) operands;
    VEC(struct use) uses;
    int cost;
};

static int function_cost(const struct operand *operands)
{
    int cost = 0;
    for (const struct operand *operand = operands; operand->kind; operand++) {
        if (operand->kind == OPERAND_PLANE)
            cost += GATHER_COST;
        else if (operand->kind < OPERAND_PLANE)
            cost += (int)max_of((int64_t)operand->window.width * operand->window.height, 1);
    }
    return cost;
}

int add_stage(struct lowering *lowering, struct stage stage, const struct operand *operands)
{
    struct compiler *compiler = lowering->compiler;
    struct stage_info info = {.raw = -1, .group = -1, .home = -1, .cost = function_cost(operands)};
    stage.node = lowering->node;
    int index = ir_add_stage(&compiler->ir, stage, operands);
    compiler->ir.failed |= !VEC_PUSH(compiler->info, info);
    return index;
}

/* A store or a reduction, which is of the turn that its value is. */
static void add_sink(struct lowering *lowering, struct stage stage, struct operand value)
{
    struct compiler *compiler = lowering->compiler;
    stage.width = value.width;
    stage.height = value.height;
    stage.lane = value.lane;
    int index = add_stage(lowering, stage, (struct operand[]){value, {.kind = OPERAND_NONE}});
    if (!compiler->ir.failed && value.kind == OPERAND_VALUE)
        compiler->info.at[index].turn = compiler->info.at[value.index].turn;
}

static struct operand plane_operand(const struct ir *ir, int plane, enum operand_kind kind)
{
    struct operand operand = ir_load(ir, plane);
    operand.kind = kind;
    return operand;
}

static int store_in_scratch(struct lowering *lowering, struct operand value)
{
    int plane =
        ir_add_scratch_plane(&lowering->compiler->ir, value.lane, value.width, value.height);
    add_sink(lowering, (struct stage){.kind = STAGE_STORE, .target = plane}, value);
    return plane;
}

static struct operand plane_of(struct lowering *lowering, term_id grid)
{
    const struct ir *ir = &lowering->compiler->ir;
    struct note *note = note_of(lowering, grid);
    if (note->operand.kind == OPERAND_PLANE || note->plane.kind)
        return note->plane.kind ? note->plane : note->operand;
    int plane = fold_grid(lowering, grid), home = note->operand.home;
    const struct term *term = term_at(&lowering->terms, grid);
    if (plane < 0 && home >= 0 &&
        (term->is_float || range_within(term->range, lane_range(ir->planes.at[home].lane))))
        return plane_operand(ir, home, OPERAND_PLANE);
    if (plane < 0)
        plane = store_in_scratch(lowering, note->operand);
    note->plane = plane_operand(ir, plane, OPERAND_PLANE);
    return note->plane;
}

static int operand_for(struct draft *draft, struct use use)
{
    VEC_EACH(known, draft->uses) {
        if (memcmp(known, &use, sizeof use) == 0)
            return (int)(known - draft->uses.at);
    }
    struct lowering *lowering = draft->lowering;
    struct operand operand = note_of(lowering, use.source)->operand;
    if (use.how == AS_CHANNEL)
        operand.kind = OPERAND_PLANE;
    if (use.how >= AS_BOX)
        operand.window = (struct window){1, 1, use.border, 0};
    if (VEC_PUSH(draft->operands, operand) && VEC_PUSH(draft->uses, use))
        return draft->uses.count - 1;
    lowering->compiler->ir.failed = true;
    return -1;
}

static int window_for(struct draft *draft, const struct term *tap, int fill)
{
    const struct terms *terms = &draft->lowering->terms;
    int dx = abs((int)term_at(terms, tap->args[1])->value);
    int dy = abs((int)term_at(terms, tap->args[2])->value);
    /* A cross is a row and a column, since a mirror takes long to compile for each tap of a box. */
    bool is_cross =
        tap->value == BORDER_MIRROR && !note_of(draft->lowering, tap->args[0])->has_corners;
    int box_radius = is_cross ? 0 : MAX_BOX_RADIUS;
    struct use use = {tap->args[0], tap->args[3],
                      dx > box_radius   ? AS_ROW
                      : dy > box_radius ? AS_COLUMN
                                        : AS_BOX,
                      tap->value};
    int index = operand_for(draft, use);
    if (index >= 0) {
        struct window *window = &draft->operands.at[index].window;
        window->width = (int)max_of(window->width, 2 * dx + 1);
        window->height = (int)max_of(window->height, 2 * dy + 1);
        window->fill = fill;
    }
    return index;
}

/* A few fetches pick their samples from among the channels; taps are many, and unpack them. */
static struct use memory_use(struct lowering *lowering, const struct term *reader)
{
    term_id grid = reader->args[0], inner = term_at(&lowering->terms, grid)->args[0];
    const struct operand *load = &note_of(lowering, inner)->operand;
    bool is_picked = reader->op == TERM_FETCH && reader->value == BORDER_REPLICATE &&
                     term_at(&lowering->terms, inner)->op == TERM_INPUT &&
                     load_is_fetchable(&lowering->compiler->ir, load) && load->sampling.step > 1 &&
                     !load->sampling.x_shift && !load->sampling.y_shift;
    return is_picked ? (struct use){inner, .how = AS_CHANNEL} : (struct use){grid, .how = AS_PLANE};
}

static void note_index(struct draft *draft, int instruction)
{
    const struct instruction *index =
        &draft->lowering->compiler->code.at[draft->first + instruction - 1];
    if (index->term.op != TERM_INPUT || index->operand < 0)
        return;
    struct operand *operand = &draft->operands.at[index->operand];
    if (operand->kind == OPERAND_VALUE && (operand->lane == LANE_U8 || operand->lane == LANE_U16))
        operand->last_index = (int)index->term.range.high;
}

/* Gives its number in the code. */
static int write_term(struct draft *draft, term_id id)
{
    struct lowering *lowering = draft->lowering;
    struct compiler *compiler = lowering->compiler;
    struct term *term = term_at(&lowering->terms, id);
    if (!id || term->mark == lowering->terms.walks)
        return term->note;

    struct instruction instruction = {.term = *term, .operand = -1};
    int *args = instruction.term.args;
    if (term->op == TERM_INPUT || (id != draft->root && note_of(lowering, id)->is_root)) {
        memset(instruction.term.args, 0, sizeof instruction.term.args);
        instruction.term.op = TERM_INPUT;
        instruction.operand = operand_for(draft, (struct use){.source = id, .how = AS_SAMPLE});
        draft->cost += note_of(lowering, id)->operand.kind == OPERAND_LOAD;
    } else {
        bool reads = term->op == TERM_TAP || term->op == TERM_FETCH;
        for (int i = 0; i < TERM_MAX_ARGS; i++)
            args[i] = i < reads ? 0 : write_term(draft, args[i]);
        bool is_near = term->op == TERM_TAP && tap_is_near(&lowering->terms, term);
        if (is_near)
            instruction.operand = window_for(draft, term, args[3]);
        else if (reads)
            instruction.operand = operand_for(draft, memory_use(lowering, term));
        if (fetch_is_lookup(lowering, term) && !compiler->ir.failed)
            note_index(draft, args[1]);
        draft->cost += term->op != TERM_TAP ? term_cost(compiler->schedule, term)
                       : is_near            ? 0
                                            : FAR_TAP_COST;
    }
    compiler->ir.failed |= !VEC_PUSH(compiler->code, instruction);
    term->mark = lowering->terms.walks;
    term->note = compiler->code.count - draft->first;
    return term->note;
}

/* A channel that is unpacked for its neighbours' sake need not be unpacked again for its own. */
static void take_plane(struct draft *draft, int index)
{
    term_id grid = draft->uses.at[index].source;
    struct operand plane = draft->operands.at[index] = plane_of(draft->lowering, grid);
    for (int i = 0; i < draft->uses.count; i++) {
        struct operand *own = &draft->operands.at[i];
        if (draft->uses.at[i].source == term_at(&draft->lowering->terms, grid)->args[0] &&
            own->kind == OPERAND_LOAD && own->sampling.step > 1 && own->lane == plane.lane)
            *own = ir_load(&draft->lowering->compiler->ir, plane.index);
    }
}

/* `value` is what the stage computes: the root itself, unless that is a grid. */
static struct operand make_map(struct lowering *lowering, term_id root, term_id value,
                               enum lane lane, const struct note *size)
{
    struct compiler *compiler = lowering->compiler;
    /* Number 0 is what an absent argument finds. */
    compiler->ir.failed |= !VEC_PUSH(compiler->code, (struct instruction){0});
    struct draft draft = {.lowering = lowering, .root = root, .first = compiler->code.count};
    terms_begin_walk(&lowering->terms);
    int count = write_term(&draft, value);
    for (int i = 0; i < draft.uses.count; i++) {
        if (draft.uses.at[i].how == AS_PLANE)
            take_plane(&draft, i);
    }

    struct stage stage = {
        .kind = STAGE_MAP, .width = size->width, .height = size->height, .lane = lane};
    struct operand result = {.kind = OPERAND_VALUE, .lane = lane, .home = -1};
    result.width = stage.width;
    result.height = stage.height;
    compiler->ir.failed |= !VEC_PUSH(draft.operands, (struct operand){.kind = OPERAND_NONE});
    if (!compiler->ir.failed)
        result.index = add_stage(lowering, stage, draft.operands.at);
    if (!compiler->ir.failed) {
        struct stage_info *info = &compiler->info.at[result.index];
        info->first_instruction = draft.first;
        info->instruction_count = count;
        info->cost = draft.cost;
        info->turn = term_at(&lowering->terms, root)->turn;
        info->turn_number = (int)term_at(&lowering->terms, info->turn)->value;
        compiler->ir.failed = !code_narrow(stage_code(compiler, result.index), count, lane);
    }
    VEC_FREE(draft.operands);
    VEC_FREE(draft.uses);
    return result;
}

/* Whether an operand can stand for a grid as it is, which windows may then be taken of. */
static bool can_stand_for(const struct operand *operand, const struct term *grid)
{
    bool is_direct = operand->kind == OPERAND_VALUE || operand->kind == OPERAND_PLANE ||
                     (operand->kind == OPERAND_LOAD && operand->sampling.step == 1 &&
                      operand->sampling.x_shift == 0);
    if (grid->value)
        return is_direct && (int64_t)operand->lane == grid->value - 1;
    return is_direct && (grid->is_float || range_within(grid->range, lane_range(operand->lane)));
}

static struct operand make_grid(struct lowering *lowering, term_id id)
{
    const struct term *grid = term_at(&lowering->terms, id);
    const struct note *inner = note_of(lowering, grid->args[0]);
    if (can_stand_for(&inner->operand, grid))
        return inner->operand;
    enum lane lane = grid->value ? grid->value - 1 : term_lane(grid);
    struct operand value = make_map(lowering, id, grid->args[0], lane, note_of(lowering, id));
    const struct note *raw = note_of(lowering, note_of(lowering, id)->raw);
    if (raw->operand.kind == OPERAND_VALUE && !lowering->compiler->ir.failed)
        lowering->compiler->info.at[value.index].raw = raw->operand.index;
    return value;
}

static struct operand make_reduction(struct lowering *lowering, term_id id)
{
    struct ir *ir = &lowering->compiler->ir;
    const struct term *term = term_at(&lowering->terms, id);
    const struct note *grid = note_of(lowering, term->args[0]);
    bool is_total = term->op == TERM_TOTAL, is_bytes = grid->operand.lane == LANE_U8;
    struct stage stage = {
        .kind = STAGE_REDUCE,
        .reduction = !is_total  ? REDUCE_PEAK
                     : is_bytes ? REDUCE_MOMENTS
                                : REDUCE_TOTAL,
        .area = {0, 0, grid->width, grid->height},
        .target = ir_add_scratch_plane(ir, is_total ? LANE_S64 : LANE_U32, 2, 1),
    };
    struct operand value = grid->operand;
    if (ir->failed)
        return value;
    ir->buffers.at[ir->planes.at[stage.target].buffer].start = START_ZEROED;
    add_sink(lowering, stage, value);
    return plane_operand(ir, stage.target, OPERAND_ELEMENT);
}

void make_stage(struct lowering *lowering, term_id root)
{
    const struct term *term = term_at(&lowering->terms, root);
    struct note *note = note_of(lowering, root);
    if (term->op == TERM_GRID) {
        note->operand = make_grid(lowering, root);
    } else if (term->op == TERM_TOTAL || term->op == TERM_PEAK) {
        note->operand = make_reduction(lowering, root);
    } else {
        note->operand = make_map(lowering, root, root, term_lane(term), note);
        if (term->variance == VARIES_BY_RUN)
            note->operand =
                plane_operand(&lowering->compiler->ir, store_in_scratch(lowering, note->operand),
                              OPERAND_ELEMENT);
    }
}
