/*
 * Widening bytes costs a vector unit least if the lanes may end up in another order. A stage can
 * work that way if every wide value that it reads or gives is in the same order: so, only among
 * stages that do the same, and never in memory or under a window that reaches sideways.
 */
#include "compile/passes.h"

static bool is_wide(const struct operand *operand)
{
    return operand->kind <= OPERAND_PLANE && lane_size(operand->lane) > 1;
}

/* Returns whether that has changed any stage's order. */
static bool agree_with_operands(struct compiler *compiler, int index)
{
    struct stage_info *reader = &compiler->info.at[index];
    bool has_changed = false;
    STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[index]) {
        struct stage_info *value =
            operand->kind == OPERAND_VALUE ? &compiler->info.at[operand->index] : reader;
        bool agrees =
            value != reader && value->is_dealt && reader->is_dealt && operand->window.width <= 1;
        if (is_wide(operand) && !agrees) {
            has_changed |= value->is_dealt || reader->is_dealt;
            value->is_dealt = reader->is_dealt = false;
        }
    }
    return has_changed;
}

void order_lanes(struct compiler *compiler)
{
    if (compiler->target.schedule != SCHEDULE_CPU)
        return;
    VEC_EACH(group, compiler->groups) {
        VEC_EACH(index, group->stages) {
            struct stage_info *info = &compiler->info.at[*index];
            info->is_dealt = info->instruction_count > 0 &&
                             compiler->ir.stages.at[*index].lane != LANE_S64 &&
                             code_can_deal(stage_code(compiler, *index), info->instruction_count);
        }
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            VEC_EACH(index, group->stages)
                has_changed |= agree_with_operands(compiler, *index);
        }
    }
}
