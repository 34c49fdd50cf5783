/*
 * Under every schedule a work-item walks down its tile. In the turn for row y it computes each
 * stage at row y + reach_y, so that a window's lower rows are ready when they are wanted. Stages
 * with the same reach_x share one loop along the row, and pass their values in registers; all
 * other values wait in line buffers. So does the index into a table, from a loop of its own.
 */
#include "compile/reach.h"

#include "base/arith.h"
#include "compile/tiles.h"

enum {
    USUAL_STRIP_HEIGHT = 64, /* costs ignore the image's size, so that code does too */
    LOOPS_PER_REACH = 256,   /* more than a group has stages */
};

static void reach_back(struct compiler *compiler, struct group *group, int index)
{
    const struct stage_info *reader = &compiler->info.at[index];
    STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[index]) {
        int reach_x = reader->reach_x + operand->window.width / 2;
        int reach_y = reader->reach_y + operand->window.height / 2;
        group->reach_x = max_of(group->reach_x, reach_x);
        group->reach_y = max_of(group->reach_y, reach_y);
        if (is_inside(compiler, operand, reader->group)) {
            struct stage_info *value = &compiler->info.at[operand->index];
            value->reach_x = max_of(value->reach_x, reach_x);
            value->reach_y = max_of(value->reach_y, reach_y);
            value->row_loop = max_of(max_of(value->row_loop, reach_x * LOOPS_PER_REACH),
                                     reader->row_loop + (operand->last_index > 0));
            value->is_read_sideways |= operand->window.width > 1;
            value->last_index = max_of(value->last_index, operand->last_index);
        }
    }
}

static void count_lines(struct compiler *compiler, int index)
{
    struct stage_info *reader = &compiler->info.at[index];
    STAGE_EACH_OPERAND(operand, &compiler->ir, &compiler->ir.stages.at[index]) {
        if (!is_inside(compiler, operand, reader->group))
            continue;
        struct stage_info *value = &compiler->info.at[operand->index];
        int oldest = value->reach_y - reader->reach_y + operand->window.height / 2;
        /* Within one loop, a new sample takes the place of the oldest once that is read. */
        value->lines = max_of(value->lines, oldest + (value->row_loop != reader->row_loop));
    }
    /* Users that are yet to be placed will want it in the last loop, if only to store it. */
    if (reader->uses > 0 && reader->row_loop > 0)
        reader->lines = max_of(reader->lines, reader->reach_y + 1);
}

void measure_reach(struct compiler *compiler, int group_index)
{
    struct group *group = &compiler->groups.at[group_index];
    group->reach_x = group->reach_y = 0;
    VEC_EACH(index, group->stages) {
        struct stage_info *info = &compiler->info.at[*index];
        info->reach_x = info->reach_y = info->row_loop = info->last_index = info->lines = 0;
        info->is_read_sideways = false;
    }
    for (int i = group->stages.count - 1; i >= 0; i--)
        reach_back(compiler, group, group->stages.at[i]);
    VEC_EACH(index, group->stages)
        count_lines(compiler, *index);
}

int affordable_strip(const struct compiler *compiler, const struct group *group)
{
    const struct schedule *schedule = compiler->schedule;
    int column_bytes = 0;
    VEC_EACH(index, group->stages) {
        enum lane lane = compiler->ir.stages.at[*index].lane;
        column_bytes += compiler->info.at[*index].lines * lane_size(lane);
    }
    int line_bytes = schedule->local_bytes - group->histograms * schedule->histogram_bytes;
    int width = line_bytes / max_of(column_bytes, 1) - 2 * schedule->line_margin;
    return min_of(width / STRIP_ALIGNMENT * STRIP_ALIGNMENT,
                  schedule->max_strip_width * max_of(group->channels, 1));
}

double tiled_cost(struct compiler *compiler, const struct group *group)
{
    const struct schedule *schedule = compiler->schedule;
    struct group trial = *group;
    if (group->has_columns) {
        trial.tile_width = STRIP_COLUMNS;
        trial.tile_height = USUAL_STRIP_HEIGHT;
    } else if (compiler->target.schedule == SCHEDULE_GPU) {
        cut_into_tiles(compiler, &trial);
    } else {
        trial.tile_width = max_of(affordable_strip(compiler, group), 1);
        trial.tile_height = USUAL_STRIP_HEIGHT;
    }
    double width = trial.tile_width, height = trial.tile_height, cost = 0;
    VEC_EACH(index, group->stages) {
        const struct stage_info *info = &compiler->info.at[*index];
        cost += info->cost * (1 + 2 * (double)round_up(info->reach_x, schedule->lanes) / width) *
                (1 + 2 * info->reach_y / height);
    }
    return cost;
}
