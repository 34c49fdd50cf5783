/*
 * A loop that is a row of launches would send the whole image through memory in every turn. But if
 * a turn is one launch, and needs only each pixel's own state from the turn before, then a tile can
 * take all of its turns at once, while it is in a cache.
 */
#include <string.h>

#include "compile/passes.h"
#include "compile/reach.h"

/* For each plane. */
struct tenancy {
    int place;       /* the plane that is used in its stead, or itself */
    int last_reader; /* a group */
    bool is_state;   /* a turn stored it, or nothing does */
};

static struct tenancy *survey_planes(const struct compiler *compiler)
{
    const struct ir *ir = &compiler->ir;
    struct tenancy *planes = calloc(ir->planes.count + 1, sizeof *planes);
    for (int i = 0; planes && i < ir->planes.count; i++)
        planes[i].place = i;
    for (int i = 0; planes && i < compiler->groups.count; i++) {
        VEC_EACH(index, compiler->groups.at[i].stages) {
            STAGE_EACH_OPERAND(operand, ir, &ir->stages.at[*index]) {
                if (ir_operand_buffer(ir, operand) < 0)
                    continue;
                planes[operand->index].last_reader = i;
                planes[operand->index].is_state |= operand->is_first_state;
            }
        }
    }
    return planes;
}

/* Whether the group has done with each pixel of the plane when it comes to `store`. */
static bool is_read_before(const struct compiler *compiler, const struct group *group, int plane,
                           const int *store)
{
    VEC_EACH(index, group->stages) {
        const struct stage_info *info = &compiler->info.at[*index];
        STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[*index]) {
            if (ir_operand_buffer(&compiler->ir, operand) < 0 || operand->index != plane)
                continue;
            if (operand->kind != OPERAND_LOAD || operand->window.width > 0 || info->reach_x > 0 ||
                info->reach_y > 0 || index > store)
                return false;
        }
    }
    return true;
}

/* The first plane of the state before that the store may overwrite, or -1. */
static int find_place(const struct compiler *compiler, int group_index, const int *store,
                      const struct tenancy *planes)
{
    const struct ir *ir = &compiler->ir;
    const struct group *group = &compiler->groups.at[group_index];
    VEC_EACH(index, group->stages) {
        STAGE_EACH_OPERAND(operand, ir, &ir->stages.at[*index]) {
            if (operand->kind == OPERAND_LOAD && operand->lane == ir->stages.at[*store].lane &&
                planes[operand->index].is_state &&
                planes[operand->index].last_reader == group_index &&
                is_read_before(compiler, group, operand->index, store))
                return operand->index;
        }
    }
    return -1;
}

static void move_stores(struct compiler *compiler, int group_index, struct tenancy *planes)
{
    struct group *group = &compiler->groups.at[group_index];
    measure_reach(compiler, group_index);
    group->repeats = true;
    VEC_EACH(index, group->stages) {
        struct stage *stage = &compiler->ir.stages.at[*index];
        if (stage->kind != STAGE_STORE) {
            group->repeats &= stage->kind == STAGE_MAP;
            continue;
        }
        int place = find_place(compiler, group_index, index, planes);
        group->repeats &= place >= 0;
        if (place >= 0) {
            planes[stage->target].place = place;
            planes[place].last_reader = planes[stage->target].last_reader;
            stage->target = place;
        }
        planes[stage->target].is_state = true;
    }
}

void keep_states_in_place(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    struct tenancy *planes = survey_planes(compiler);
    ir->failed |= !planes;
    for (int i = 0; planes && i < compiler->groups.count; i++) {
        const struct group *group = &compiler->groups.at[i];
        VEC_EACH(index, group->stages) {
            const struct stage *stage = &ir->stages.at[*index];
            for (int k = 0; k < stage->operand_count; k++) {
                struct operand *operand = &ir->operands.at[stage->first_operand + k];
                if (ir_operand_buffer(ir, operand) >= 0)
                    operand->index = planes[operand->index].place;
            }
        }
        if (group_turn(compiler, group))
            move_stores(compiler, i, planes);
    }
    free(planes);
}

static bool is_same_arg(const struct plan_arg *a, const struct plan_arg *b)
{
    return a->index == b->index && memcmp(&a->layout, &b->layout, sizeof a->layout) == 0 &&
           memcmp(&a->area, &b->area, sizeof a->area) == 0;
}

/* Makes a launch that repeats take the turn of the next as well, if that is all that differs. */
static bool take_turn(struct plan_launch *launch, const struct plan_launch *next)
{
    bool is_same = launch->source == next->source;
    for (int i = 0; is_same && i < launch->args.count; i++)
        is_same = (i >= ARG_FIRST_TURN && i <= ARG_TURN_STEP) ||
                  is_same_arg(&launch->args.at[i], &next->args.at[i]);
    if (!is_same)
        return false;

    struct plan_arg *args = launch->args.at;
    int step = next->args.at[ARG_FIRST_TURN].index - args[ARG_LAST_TURN].index;
    bool is_second = args[ARG_FIRST_TURN].index == args[ARG_LAST_TURN].index;
    if (is_second ? step <= 0 : step != args[ARG_TURN_STEP].index)
        return false;
    args[ARG_TURN_STEP].index = step;
    args[ARG_LAST_TURN].index += step;
    return true;
}

void join_turns(struct compiler *compiler, struct plan *plan)
{
    int kept = 0;
    for (int i = 0; i < plan->launches.count; i++) {
        struct plan_launch *launch = &plan->launches.at[i];
        if (kept > 0 && compiler->groups.at[i].repeats &&
            take_turn(&plan->launches.at[kept - 1], launch))
            plan_launch_free(launch);
        else
            plan->launches.at[kept++] = *launch;
    }
    plan->launches.count = kept;
}
