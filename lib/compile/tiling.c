/* Cuts each group's grid into the strips or tiles that work-items take. */
#include "base/arith.h"
#include "compile/columns.h"
#include "compile/patches.h"
#include "compile/reach.h"
#include "compile/tiles.h"

static bool gathers(const struct compiler *compiler, const struct group *group)
{
    VEC_EACH(index, group->stages) {
        STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[*index]) {
            if (operand->kind == OPERAND_PLANE)
                return true;
        }
    }
    return false;
}

/* So that the interior of a strip reads them with no test. */
static void make_room_for_far_taps(const struct compiler *compiler, int index, struct group *group)
{
    const struct stage *stage = &compiler->ir.stages.at[index];
    const struct stage_info *info = &compiler->info.at[index];
    struct area *interior = &group->interior;
    for (int i = 1; i <= info->instruction_count; i++) {
        const struct instruction *code = stage_code(compiler, index), *at = code + i;
        if (at->term.op != TERM_TAP || !code_tap_is_bounded(code, at) ||
            ir_operands(&compiler->ir, stage)[at->operand].kind != OPERAND_PLANE)
            continue;
        struct range dx = code[at->term.args[1]].term.range, dy = code[at->term.args[2]].term.range;
        group->has_interior = true;
        interior->left = (int)max_of(interior->left, -dx.low);
        interior->top = (int)max_of(interior->top, -dy.low - info->reach_y);
        interior->right = (int)min_of(interior->right, stage->width - dx.high);
        interior->bottom = (int)min_of(interior->bottom, stage->height - dy.high - info->reach_y);
    }
}

static void find_interior(const struct compiler *compiler, struct group *group)
{
    const struct stage *first = group_first(compiler, group);
    struct area interior = {group->reach_x, group->reach_y, first->width - group->reach_x,
                            first->height - group->reach_y};
    /* In a strip it also spares the test for the row's end, which a gather would not notice. */
    group->has_interior = group_has_windows(group) ||
                          (compiler->target.schedule == SCHEDULE_CPU && !gathers(compiler, group));

    bool has_tiles = compiler->target.schedule == SCHEDULE_GPU && !group->has_columns;
    if (has_tiles)
        take_in_flush_edges(group, first, &interior);

    VEC_EACH(index, group->stages) {
        const struct stage *stage = &compiler->ir.stages.at[*index];
        if (stage->kind != STAGE_REDUCE)
            continue;
        group->has_interior = true;
        interior.left = max_of(interior.left, stage->area.left);
        interior.top = max_of(interior.top, stage->area.top);
        if (stage->area.right < first->width)
            interior.right = min_of(interior.right, stage->area.right);
        if (stage->area.bottom < first->height)
            interior.bottom = min_of(interior.bottom, stage->area.bottom);
    }
    group->interior = interior;
    for (int i = 0; i < group->stages.count && !has_tiles; i++)
        make_room_for_far_taps(compiler, group->stages.at[i], group);
}

/* Whether it runs so briefly that a path for its interior is not worth the time to compile. */
static bool is_brief(const struct compiler *compiler, const struct group *group, int64_t largest)
{
    if (group_turn(compiler, group))
        return false;
    if (compiler->target.schedule == SCHEDULE_GPU)
        return group->has_columns;
    /* A pyramid's small levels share the programs of its large ones. */
    return largest <= compiler->target.small_grid && group->cost <= compiler->schedule->light_cost;
}

static void cut_into_strips(const struct compiler *compiler, struct group *group)
{
    const struct schedule *schedule = compiler->schedule;
    group->max_tile_width = max_of(affordable_strip(compiler, group), schedule->min_strip_width);

    const struct stage *first = group_first(compiler, group);
    int across = max_of(divide_up(first->width, group->max_tile_width), 1);
    int down = divide_up(compiler->target.compute_units * schedule->strips_per_unit, across);
    int tallest = group->repeats ? schedule->repeated_strip_height : schedule->max_strip_height;
    down = max_of(down, divide_up(first->height, tallest));
    while (across * down % compiler->target.compute_units != 0 &&
           down < 2 * schedule->strips_per_unit)
        down++; /* or some cores would wait while others do the last strips */
    group->tile_width = round_up(max_of(divide_up(first->width, across), 1), STRIP_ALIGNMENT);
    group->tile_height = max_of(divide_up(first->height, down), schedule->min_strip_height);
    group->shape = (struct launch_shape){.group_size = {1, 1}};
}

void tile_groups(struct compiler *compiler)
{
    int64_t largest = 0;
    VEC_EACH(stage, compiler->ir.stages)
        largest = max_of(largest, (int64_t)stage->width * stage->height);
    VEC_EACH(group, compiler->groups) {
        const struct stage *first = group_first(compiler, group);
        if (first->kind == STAGE_KERNEL) {
            group->shape = first->shape;
            continue;
        }
        measure_reach(compiler, (int)(group - compiler->groups.at));
        if (first->kind == STAGE_CONTRACT) {
            cut_into_patches(compiler, group);
            continue;
        }
        if (group->has_columns)
            cut_into_columns(compiler, group);
        else if (compiler->target.schedule == SCHEDULE_GPU)
            cut_into_tiles(compiler, group);
        else
            cut_into_strips(compiler, group);
        find_interior(compiler, group);
        group->has_interior &= !is_brief(compiler, group, largest);
        group->shape.items[0] = divide_up(first->width, group->tile_width);
        group->shape.items[1] = divide_up(first->height, group->tile_height);
    }
}
