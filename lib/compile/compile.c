#include "compile/compile.h"

#include "compile/passes.h"

static void run_passes(struct compiler *compiler, struct plan *plan)
{
    static void (*const passes[])(struct compiler *) = {
        fill_tables,    lower_formulas,       prune_stages, group_stages, spill_values,
        flatten_groups, keep_states_in_place, tile_groups,  order_lanes,
    };
    struct ir *ir = &compiler->ir;
    for (size_t i = 0; i < ARRAY_COUNT(passes) && !ir->failed; i++)
        passes[i](compiler);
    if (!ir->failed)
        emit_launches(compiler, plan);
    if (!ir->failed)
        join_turns(compiler, plan);
    if (!ir->failed)
        assign_buffers(compiler, plan);
}

static void compiler_free(struct compiler *compiler)
{
    VEC_EACH(group, compiler->groups) {
        VEC_FREE(group->stages);
        VEC_FREE(group->planes);
    }
    VEC_EACH(binding, compiler->ir.bindings)
        free(binding->contents);
    VEC_FREE(compiler->groups);
    VEC_FREE(compiler->code);
    VEC_FREE(compiler->info);
    ir_free(&compiler->ir);
}

vx_status plan_build(const struct ir *ir, const struct target *target, struct diag *diag,
                     struct plan **out)
{
    struct plan *plan = calloc(1, sizeof *plan);
    if (!plan)
        return diag_no_memory(diag);
    plan->target = *target;
    ir_copy(&plan->shape, ir);
    VEC_FREE(plan->shape.bindings);

    struct compiler compiler = {.target = *target, .schedule = schedule_for(target)};
    plan->schedule = schedule_describe(compiler.schedule);
    ir_copy(&compiler.ir, ir);
    run_passes(&compiler, plan);
    if (ir->failed || !plan->schedule || plan->shape.failed || compiler.ir.failed)
        plan_free(&plan);
    compiler_free(&compiler);

    *out = plan;
    return plan ? VX_SUCCESS : diag_no_memory(diag);
}

bool plan_serves(const struct plan *plan, const struct ir *ir, const struct target *target)
{
    return plan->target.schedule == target->schedule && plan->target.fuse == target->fuse &&
           plan->target.compute_units == target->compute_units &&
           plan->target.small_grid == target->small_grid &&
           plan->target.has_columns == target->has_columns &&
           plan->target.is_cpu == target->is_cpu && plan->target.has_pairs == target->has_pairs &&
           plan->target.rounds_loosely == target->rounds_loosely && ir_same_shape(&plan->shape, ir);
}

void plan_launch_free(struct plan_launch *launch)
{
    free(launch->summary);
    VEC_FREE(launch->args);
    VEC_FREE(launch->clears);
    VEC_FREE(launch->nodes);
}

void plan_free(struct plan **pointer)
{
    struct plan *plan = *pointer;
    if (!plan)
        return;
    VEC_EACH(launch, plan->launches)
        plan_launch_free(launch);
    VEC_EACH(buffer, plan->buffers)
        free(buffer->contents);
    VEC_EACH(source, plan->sources)
        free(source->text);
    free(plan->schedule);
    VEC_FREE(plan->sources);
    VEC_FREE(plan->launches);
    VEC_FREE(plan->buffers);
    ir_free(&plan->shape);
    free(plan);
    *pointer = NULL;
}
