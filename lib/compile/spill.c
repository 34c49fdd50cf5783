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

static void add_home(struct compiler *compiler, struct operand value)
{
    struct ir *ir = &compiler->ir;
    struct stage store = {
        .kind = STAGE_STORE,
        .node = ir->stages.at[value.index].node,
        .width = value.width,
        .height = value.height,
        .lane = value.lane,
        .target = ir_add_scratch_plane(ir, value.lane, value.width, value.height),
    };
    value.window = (struct window){0};
    value.last_index = 0;
    int index = ir_add_stage(ir, store, (struct operand[]){value, {.kind = OPERAND_NONE}});

    struct stage_info info = {
        .is_live = true, .cost = 1, .group = compiler->info.at[value.index].group};
    compiler->info.at[value.index].home = store.target;
    ir->failed |= !VEC_PUSH(compiler->info, info);
    ir->failed |= !VEC_PUSH(compiler->groups.at[info.group].stages, index);
}

/* Takes an index, since adding a store moves the operands. */
static void spill_operand(struct compiler *compiler, int index, int group)
{
    struct ir *ir = &compiler->ir;
    struct operand value = ir->operands.at[index];
    if (value.kind != OPERAND_VALUE || compiler->info.at[value.index].group == group)
        return;
    if (compiler->info.at[value.index].home < 0)
        add_home(compiler, value);
    ir->operands.at[index] = ir_load(ir, compiler->info.at[value.index].home);
    ir->operands.at[index].window = value.window;
}

void spill_values(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    find_homes(compiler);
    for (int i = 0, count = ir->stages.count; i < count; i++) {
        struct stage stage = ir->stages.at[i];
        for (int k = 0; k < stage.operand_count && compiler->info.at[i].is_live && !ir->failed; k++)
            spill_operand(compiler, stage.first_operand + k, compiler->info.at[i].group);
    }
}
