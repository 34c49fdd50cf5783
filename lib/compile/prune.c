#include "base/arith.h"
#include "compile/passes.h"

static bool has_effect(const struct ir *ir, const struct stage *stage, const bool *is_needed)
{
    int target = ir_target_buffer(ir, stage);
    if (target >= 0)
        return is_needed[target];
    STAGE_EACH_OPERAND(operand, ir, stage) {
        if (operand->is_written && is_needed[ir_operand_buffer(ir, operand)])
            return true;
    }
    return false;
}

/* Users are met from the last to the first. */
static void note_use(struct stage_info *value, int node, const struct window *window)
{
    value->uses++;
    if (value->first_user != node)
        value->widest = *window;
    value->first_user = node;
    value->widest.width = max_of(value->widest.width, window->width);
    value->widest.height = max_of(value->widest.height, window->height);
}

void prune_stages(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    bool *is_needed = calloc(ir->buffers.count + 1, sizeof *is_needed);
    if (!is_needed) {
        ir->failed = true;
        return;
    }
    for (int i = 0; i < ir->buffers.count; i++)
        is_needed[i] = !ir->buffers.at[i].is_transient;

    for (int i = ir->stages.count - 1; i >= 0; i--) {
        const struct stage *stage = &ir->stages.at[i];
        struct stage_info *info = &compiler->info.at[i];
        info->is_live = info->uses > 0 || has_effect(ir, stage, is_needed);
        if (!info->is_live)
            continue;
        STAGE_EACH_OPERAND(operand, ir, stage) {
            int buffer = ir_operand_buffer(ir, operand);
            if (buffer >= 0)
                is_needed[buffer] = true;
            if (operand->kind == OPERAND_VALUE)
                note_use(&compiler->info.at[operand->index], stage->node, &operand->window);
        }
    }
    free(is_needed);
}
