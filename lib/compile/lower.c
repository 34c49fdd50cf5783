/* Rebuilds the list of stages, with each formula replaced by the stages that it is cut into. */
#include <string.h>
#include <xxhash.h>

#include "compile/lowering.h"

/* For each of the stages that the IR came with. */
struct origin {
    term_id value;    /* of a formula: in the narrowest lane */
    term_id declared; /* the same in the lane that its readers expect, with NaNs made canonical */
    term_id end;      /* the pool's size after it */
    int index;        /* of any other stage, in the new list */
};

struct rebuild {
    struct lowering lowering;
    struct ir old; /* only stages and operands */
    struct origin *origins;
    term_id *read_as; /* for each old operand that is not to stay as it is */
    int *versions;    /* for each buffer: how many stages have written it */
    int *writes;      /* and how many will have in the end */
};

struct note *note_of(struct lowering *lowering, term_id id)
{
    static _Thread_local struct note spare;
    while (lowering->notes.count <= id && !lowering->terms.failed)
        lowering->terms.failed = !VEC_PUSH(lowering->notes, (struct note){0});
    spare = (struct note){0};
    return id < lowering->notes.count ? &lowering->notes.at[id] : &spare;
}

/* Into the pool */

static bool is_formula(const struct rebuild *rebuild, const struct operand *operand)
{
    return operand->kind == OPERAND_VALUE && rebuild->old.stages.at[operand->index].formula;
}

static term_id input_for(struct rebuild *rebuild, struct operand source, struct range range)
{
    int buffer = ir_operand_buffer(&rebuild->lowering.compiler->ir, &source);
    int home = source.home;
    source.window = (struct window){0};
    source.home = -1;
    struct term input = {
        .op = TERM_INPUT,
        .value = (int64_t)XXH3_64bits_withSeed(&source, sizeof source,
                                               buffer < 0 ? 0 : rebuild->versions[buffer]),
        .is_float = source.lane == LANE_F32,
        .range = source.lane == LANE_F32 ? (struct range){0} : range,
        .variance = source.kind <= OPERAND_PLANE ? VARIES_BY_PIXEL : VARIES_BY_RUN,
    };
    term_id id = term_make(&rebuild->lowering.terms, input);
    source.home = source.kind == OPERAND_LOAD ? home : -1;
    struct note *note = note_of(&rebuild->lowering, id);
    note->operand = source;
    note->is_overwritten = buffer >= 0 && rebuild->versions[buffer] < rebuild->writes[buffer];
    return id;
}

/* `range` is what its reader has been promised. */
static term_id term_for(struct rebuild *rebuild, const struct operand *operand, struct range range)
{
    struct terms *terms = &rebuild->lowering.terms;
    int width = operand->width, height = operand->height;
    if (operand->kind == OPERAND_CONSTANT)
        return term_integer(terms, operand->index);
    if (operand->kind == OPERAND_X || operand->kind == OPERAND_Y)
        return term_coordinate(terms, operand->kind == OPERAND_X ? TERM_X : TERM_Y, width, height);
    if (is_formula(rebuild, operand)) {
        term_id grid = rebuild->origins[operand->index].value,
                inner = term_at(terms, grid)->args[0];
        const struct ir *ir = &rebuild->lowering.compiler->ir;
        note_of(&rebuild->lowering, grid)->is_kept |=
            operand->home >= 0 && !ir->buffers.at[ir->planes.at[operand->home].buffer].is_transient;
        term_id value = term_at(terms, inner)->variance == VARIES_NEVER ? inner : grid;
        return operand->lane == LANE_F32 ? value : term_clamp(terms, value, range);
    }
    term_id input = input_for(rebuild, *operand, range);
    if (operand->kind != OPERAND_PLANE)
        return input;
    /* Only fetches keep within a plane that has no margins. */
    term_id grid = term_grid(terms, input, width, height);
    term_id x = term_coordinate(terms, TERM_X, width, height);
    return TERM(terms, TERM_FETCH, grid, x, term_coordinate(terms, TERM_Y, width, height));
}

static term_id in_lane(struct terms *terms, term_id value, const struct stage *stage)
{
    if (term_at(terms, value)->is_float) {
        term_id is_number = TERM(terms, TERM_EQUAL, value, value);
        value = TERM(terms, TERM_SELECT, is_number, value, term_float(terms, __builtin_nanf("")));
    }
    return term_make(terms, (struct term){.op = TERM_GRID,
                                          .args = {value},
                                          .width = stage->width,
                                          .height = stage->height,
                                          .value = stage->lane + 1});
}

static void enter_formula(struct rebuild *rebuild, const struct stage *stage, struct origin *origin)
{
    struct terms *terms = &rebuild->lowering.terms;
    term_id *inputs = calloc(stage->operand_count + 1, sizeof *inputs);
    terms->failed |= !inputs;
    if (!inputs)
        return;
    VEC_EACH(term, stage->formula->terms.list) {
        if (term->op == TERM_INPUT)
            inputs[term->value] =
                term_for(rebuild, &ir_operands(&rebuild->old, stage)[term->value], term->range);
    }
    origin->value = lower_root(&rebuild->lowering, stage, inputs);
    origin->declared = in_lane(terms, origin->value, stage);
    if (stage->lane == LANE_F32 && origin->declared != origin->value)
        note_of(&rebuild->lowering, origin->declared)->raw = origin->value;
    free(inputs);
}

/* An interleaved or resampled channel is unpacked once, rather than once for each tap. */
static bool needs_unpacking(const struct operand *operand)
{
    bool is_direct = operand->kind == OPERAND_LOAD && operand->sampling.step == 1 &&
                     operand->sampling.x_shift == 0;
    return operand->window.width > 0 && operand->kind != OPERAND_VALUE && !is_direct;
}

static void enter_operands(struct rebuild *rebuild, const struct stage *stage)
{
    struct terms *terms = &rebuild->lowering.terms;
    STAGE_EACH_OPERAND(operand, &rebuild->old, stage) {
        term_id *read_as = &rebuild->read_as[operand - rebuild->old.operands.at];
        if (is_formula(rebuild, operand)) {
            *read_as = rebuild->origins[operand->index].declared;
        } else if (needs_unpacking(operand)) {
            struct term grid = {
                .op = TERM_GRID, .width = operand->width, .height = operand->height};
            grid.args[0] = term_for(rebuild, operand, lane_range(operand->lane));
            grid.value = operand->lane + 1;
            *read_as = term_make(terms, grid);
        }
        if (*read_as)
            want_root(&rebuild->lowering, *read_as);
    }
}

static void count_writes(const struct rebuild *rebuild, const struct stage *stage, int *counts)
{
    const struct ir *ir = &rebuild->lowering.compiler->ir;
    if (ir_target_buffer(ir, stage) >= 0)
        counts[ir_target_buffer(ir, stage)]++;
    STAGE_EACH_OPERAND(operand, &rebuild->old, stage) {
        if (operand->is_written)
            counts[ir_operand_buffer(ir, operand)]++;
    }
}

static void enter_stage(struct rebuild *rebuild, int index)
{
    const struct stage *stage = &rebuild->old.stages.at[index];
    if (stage->formula)
        enter_formula(rebuild, stage, &rebuild->origins[index]);
    else
        enter_operands(rebuild, stage);
    rebuild->origins[index].end = rebuild->lowering.terms.list.count;
    count_writes(rebuild, stage, rebuild->versions);
}

/* Out of it */

static void keep_stage(struct rebuild *rebuild, int index)
{
    const struct stage *stage = &rebuild->old.stages.at[index];
    struct operand *operands = calloc(stage->operand_count + 1, sizeof *operands);
    rebuild->lowering.terms.failed |= !operands;
    for (int i = 0; operands && i < stage->operand_count; i++) {
        struct operand old = ir_operands(&rebuild->old, stage)[i];
        term_id read_as = rebuild->read_as[stage->first_operand + i];
        operands[i] = read_as ? note_of(&rebuild->lowering, read_as)->operand : old;
        operands[i].window = old.window;
        if (!read_as && old.kind == OPERAND_VALUE)
            operands[i].index = rebuild->origins[old.index].index;
    }
    if (operands)
        rebuild->origins[index].index = add_stage(&rebuild->lowering, *stage, operands);
    free(operands);
}

/* While a formula's stages are made, they may use the planes that are known to hold its inputs. */
static void lend_homes(struct rebuild *rebuild, const struct stage *stage, bool is_lent)
{
    STAGE_EACH_OPERAND(operand, &rebuild->old, stage) {
        if (!stage->formula || !is_formula(rebuild, operand))
            continue;
        struct note *note = note_of(&rebuild->lowering, rebuild->origins[operand->index].value);
        if (note->operand.kind == OPERAND_VALUE && operand->lane != LANE_S64)
            note->operand.home = is_lent ? operand->home : -1;
    }
}

static void leave_stage(struct rebuild *rebuild, int index)
{
    struct lowering *lowering = &rebuild->lowering;
    const struct stage *stage = &rebuild->old.stages.at[index];
    lowering->node = stage->node;
    lend_homes(rebuild, stage, true);
    for (term_id id = index ? rebuild->origins[index - 1].end : 0;
         id < rebuild->origins[index].end && !lowering->compiler->ir.failed; id++) {
        struct note *note = note_of(lowering, id);
        if (term_at(&lowering->terms, id)->op == TERM_INPUT && note->operand.kind == OPERAND_VALUE)
            note->operand.index = rebuild->origins[note->operand.index].index;
        if (note->is_root)
            make_stage(lowering, id);
    }
    lend_homes(rebuild, stage, false);
    if (!stage->formula)
        keep_stage(rebuild, index);
}

void lower_formulas(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    struct rebuild rebuild = {
        .lowering.compiler = compiler,
        .origins = calloc(ir->stages.count + 1, sizeof *rebuild.origins),
        .read_as = calloc(ir->operands.count + 1, sizeof *rebuild.read_as),
        .versions = calloc(ir->buffers.count + 1, sizeof *rebuild.versions),
        .writes = calloc(ir->buffers.count + 1, sizeof *rebuild.writes),
    };
    bool *failed = &rebuild.lowering.terms.failed;
    *failed = !rebuild.origins || !rebuild.read_as || !rebuild.versions || !rebuild.writes;
    ir_take_stages(&rebuild.old, ir);
    for (int i = 0; i < rebuild.old.stages.count && !*failed; i++)
        count_writes(&rebuild, &rebuild.old.stages.at[i], rebuild.writes);

    for (int i = 0; i < rebuild.old.stages.count && !*failed; i++)
        enter_stage(&rebuild, i);
    note_of(&rebuild.lowering, rebuild.lowering.terms.list.count);
    if (!*failed)
        cut_terms(&rebuild.lowering);
    for (int i = 0; i < rebuild.old.stages.count && !*failed && !ir->failed; i++)
        leave_stage(&rebuild, i);

    ir->failed |= *failed;
    ir_free(&rebuild.old);
    terms_free(&rebuild.lowering.terms);
    VEC_FREE(rebuild.lowering.notes);
    free(rebuild.origins);
    free(rebuild.read_as);
    free(rebuild.versions);
    free(rebuild.writes);
}
