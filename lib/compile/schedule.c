/*
 * Under either schedule a work-item walks down its tile. In the turn for row y it computes each
 * stage at row y + reach_y, so that a window's lower rows are ready when they are wanted. Stages
 * with the same reach_x share one loop along the row, and pass their values in registers; all
 * other values wait in line buffers.
 */
#include "base/arith.h"
#include "compile/passes.h"
#include "compile/tiles.h"

enum {
    STRIP_ALIGNMENT = 64,
    MIN_STRIP_WIDTH = 128,
    MAX_STRIP_WIDTH = 4096,
    MIN_STRIP_HEIGHT = 16,
    MAX_STRIP_HEIGHT = 512,
    STRIPS_PER_UNIT = 4, /* so that one slow core does not hold up the rest */
    LINE_MARGINS = 128,
};

static void measure_reach(struct compiler *compiler, struct group *group)
{
    for (int i = group->stages.count - 1; i >= 0; i--) {
        int index = group->stages.at[i];
        const struct stage_info *reader = &compiler->info.at[index];
        STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[index]) {
            int reach_x = reader->reach_x + operand->window.width / 2;
            int reach_y = reader->reach_y + operand->window.height / 2;
            group->reach_x = max_of(group->reach_x, reach_x);
            group->reach_y = max_of(group->reach_y, reach_y);
            if (operand->kind == OPERAND_VALUE) {
                struct stage_info *value = &compiler->info.at[operand->index];
                value->reach_x = max_of(value->reach_x, reach_x);
                value->reach_y = max_of(value->reach_y, reach_y);
            }
        }
    }
}

static void count_lines(struct compiler *compiler, const struct group *group)
{
    VEC_EACH(index, group->stages) {
        const struct stage_info *reader = &compiler->info.at[*index];
        STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[*index]) {
            if (operand->kind != OPERAND_VALUE)
                continue;
            struct stage_info *value = &compiler->info.at[operand->index];
            int oldest = value->reach_y - reader->reach_y + operand->window.height / 2;
            /* Within one loop, a new sample takes the place of the oldest once that is read. */
            value->lines = max_of(value->lines, oldest + (value->reach_x != reader->reach_x));
        }
    }
}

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

static void find_interior(const struct compiler *compiler, struct group *group)
{
    const struct stage *first = group_first(compiler, group);
    struct area interior = {group->reach_x, group->reach_y, first->width - group->reach_x,
                            first->height - group->reach_y};
    /* In a strip it also spares the test for the row's end, which a gather would not notice. */
    group->has_interior = group_has_windows(group) ||
                          (compiler->target.schedule == SCHEDULE_CPU && !gathers(compiler, group));

    if (compiler->target.schedule == SCHEDULE_GPU)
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
}

static int clamp(int value, int lowest, int highest)
{
    return max_of(lowest, min_of(value, highest));
}

static void cut_into_strips(const struct compiler *compiler, struct group *group)
{
    int column_bytes = 0;
    VEC_EACH(index, group->stages) {
        enum lane lane = compiler->ir.stages.at[*index].lane;
        column_bytes += compiler->info.at[*index].lines * lane_size(lane);
    }
    int line_bytes = STRIP_LOCAL_BYTES - group->histograms * STRIP_HISTOGRAM_BYTES;
    int affordable = line_bytes / max_of(column_bytes, 1) - LINE_MARGINS;
    group->max_tile_width =
        clamp(affordable / STRIP_ALIGNMENT * STRIP_ALIGNMENT, MIN_STRIP_WIDTH, MAX_STRIP_WIDTH);

    const struct stage *first = group_first(compiler, group);
    int across = max_of(divide_up(first->width, group->max_tile_width), 1);
    int down = divide_up(compiler->target.compute_units * STRIPS_PER_UNIT, across);
    down = max_of(down, divide_up(first->height, MAX_STRIP_HEIGHT));
    group->tile_width = round_up(max_of(divide_up(first->width, across), 1), STRIP_ALIGNMENT);
    group->tile_height = max_of(divide_up(first->height, down), MIN_STRIP_HEIGHT);
    group->shape = (struct launch_shape){.group_size = {1, 1}};
}

void schedule_groups(struct compiler *compiler)
{
    VEC_EACH(group, compiler->groups) {
        const struct stage *first = group_first(compiler, group);
        if (first->kind == STAGE_KERNEL) {
            group->shape = first->shape;
            continue;
        }
        measure_reach(compiler, group);
        count_lines(compiler, group);
        if (compiler->target.schedule == SCHEDULE_GPU)
            cut_into_tiles(compiler, group);
        else
            cut_into_strips(compiler, group);
        find_interior(compiler, group);
        group->shape.items[0] = divide_up(first->width, group->tile_width);
        group->shape.items[1] = divide_up(first->height, group->tile_height);
    }
}
