#include "compile/passes.h"

/* A value that its own group stores for good, and plainly, needs no second copy. */
static void find_homes(struct compiler *compiler)
{
    const struct ir *ir = &compiler->ir;
    for (int i = 0; i < ir->stages.count; i++) {
        const struct stage *store = &ir->stages.at[i];
        if (!compiler->info.at[i].is_live || store->kind != STAGE_STORE ||
            store->operand_count != 1)
            continue;
        const struct operand *value = ir_operands(ir, store);
        const struct ir_plane *plane = &ir->planes.at[store->target];
        if (plane->is_bits || ir->bindings.at[plane->buffer].last_writer != i)
            continue;
        for (int each = value->kind == OPERAND_VALUE ? value->index : -1;
             each >= 0 && compiler->info.at[each].group == compiler->info.at[i].group;
             each = compiler->info.at[each].raw)
            compiler->info.at[each].home = store->target;
    }
}

static void add_home(struct compiler *compiler, int stage)
{
    struct ir *ir = &compiler->ir;
    const struct stage *made = &ir->stages.at[stage];
    struct operand value = {OPERAND_VALUE, stage,        made->lane,
                            made->width,   made->height, .home = -1};
    struct stage store = {
        .kind = STAGE_STORE,
        .node = made->node,
        .width = value.width,
        .height = value.height,
        .lane = value.lane,
        .target = ir_add_scratch_plane(ir, value.lane, value.width, value.height),
    };
    int index = ir_add_stage(ir, store, (struct operand[]){value, {.kind = OPERAND_NONE}});

    struct stage_info info = {
        .is_live = true, .cost = 1, .group = compiler->info.at[value.index].group};
    compiler->info.at[value.index].home = store.target;
    ir->failed |= !VEC_PUSH(compiler->info, info);
    ir->failed |= !VEC_PUSH(compiler->groups.at[info.group].stages, index);
}

static void load_from_home(struct compiler *compiler, struct operand *operand, int group)
{
    if (operand->kind != OPERAND_VALUE || is_inside(compiler, operand, group))
        return;
    struct window window = operand->window;
    *operand = ir_load(&compiler->ir, compiler->info.at[operand->index].home);
    operand->window = window;
}

/* Stores are added in the order of their values, so that equal groups get equal programs. */
void spill_values(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    int count = ir->stages.count;
    find_homes(compiler);
    for (int i = 0; i < count && !ir->failed; i++) {
        if (compiler->info.at[i].uses > 0 && compiler->info.at[i].home < 0)
            add_home(compiler, i);
    }
    for (int i = 0; i < count && !ir->failed; i++) {
        const struct stage *stage = &ir->stages.at[i];
        for (int k = 0; k < stage->operand_count && compiler->info.at[i].is_live; k++)
            load_from_home(compiler, &ir->operands.at[stage->first_operand + k],
                           compiler->info.at[i].group);
    }
}
