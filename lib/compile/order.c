/*
 * Widening costs a vector unit least if the lanes may end up in another order. A stage can work
 * that way from bytes on, or from 16 bits on, if each wider value that it reads or gives is in the
 * same order: so, only among stages that do the same, and never in memory or under a window that
 * reaches sideways.
 */
#include "base/arith.h"
#include "compile/passes.h"

/* Returns whether that has changed the stage's order. */
static bool keep_in_order(struct stage_info *info, int size)
{
    bool changes = size > info->ordered_size;
    info->ordered_size = (int)max_of(info->ordered_size, size);
    return changes;
}

static bool agree_with_operands(struct compiler *compiler, int index)
{
    struct stage_info *reader = &compiler->info.at[index];
    bool has_changed = false;
    STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[index]) {
        if (operand->kind > OPERAND_PLANE)
            continue;
        int size = (int)min_of(lane_size(operand->lane), ALL_IN_ORDER);
        if (operand->kind == OPERAND_VALUE) {
            struct stage_info *value = &compiler->info.at[operand->index];
            if (operand->window.width <= 1)
                size = (int)min_of(size, max_of(value->ordered_size, reader->ordered_size));
            has_changed |= keep_in_order(value, size);
        }
        has_changed |= keep_in_order(reader, size);
    }
    return has_changed;
}

static bool can_deal(const struct compiler *compiler, int index)
{
    int count = compiler->info.at[index].instruction_count;
    return compiler->target.schedule == SCHEDULE_CPU && count > 0 &&
           compiler->ir.stages.at[index].lane != LANE_S64 &&
           code_can_deal(stage_code(compiler, index), count);
}

void order_lanes(struct compiler *compiler)
{
    VEC_EACH(group, compiler->groups) {
        VEC_EACH(index, group->stages)
            compiler->info.at[*index].ordered_size = can_deal(compiler, *index) ? 1 : ALL_IN_ORDER;
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            VEC_EACH(index, group->stages)
                has_changed |= agree_with_operands(compiler, *index);
        }
    }
}
