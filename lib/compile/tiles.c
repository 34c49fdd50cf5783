#include "compile/tiles.h"

#include <limits.h>

#include "base/arith.h"

static bool is_pairwise(const struct compiler *compiler, int index)
{
    const struct ir *ir = &compiler->ir;
    const struct stage *stage = &ir->stages.at[index];
    int count = compiler->info.at[index].instruction_count;
    if (stage->kind == STAGE_STORE)
        return stage->lane == LANE_U8 && !ir->planes.at[stage->target].is_bits;
    return count > 0 && lane_size(stage->lane) <= 2 &&
           code_can_pair(stage_code(compiler, index), count, ir_operands(ir, stage));
}

/*
 * Only bytes can be put into pairs, and doing so costs an instruction. That pays if the stage reads
 * a window, or values that are in pairs already.
 */
static bool gains_from_pairs(const struct compiler *compiler, int index)
{
    const struct stage *stage = &compiler->ir.stages.at[index];
    bool gains = compiler->info.at[index].instruction_count == 1; /* it only widens */
    STAGE_EACH_OPERAND(operand, &compiler->ir, stage) {
        bool is_pair =
            operand->kind == OPERAND_VALUE && compiler->info.at[operand->index].is_paired;
        /* A border replaces one half of a pair, which a negative sample may have borrowed from. */
        bool is_cut = operand->window.width > 1;
        if (operand->kind < OPERAND_PLANE && operand->lane != LANE_U8 && (!is_pair || is_cut))
            return false;
        gains |= is_pair || operand->window.width > 0;
    }
    return gains && is_pairwise(compiler, index);
}

/* What a group's pixel costs: in all, and in the stages that are not paired. */
struct cost {
    int all, unpaired;
};

static struct cost pair_stages(struct compiler *compiler, struct group *group)
{
    struct cost cost = {0};
    VEC_EACH(index, group->stages) {
        struct stage_info *info = &compiler->info.at[*index];
        info->is_paired = compiler->target.has_pairs && gains_from_pairs(compiler, *index);
        cost.all += info->cost;
        cost.unpaired += info->is_paired ? 0 : info->cost;
    }

    group->has_pairs = group_has_windows(group) && 2 * cost.unpaired < cost.all;
    VEC_EACH(index, group->stages)
        compiler->info.at[*index].is_paired &= group->has_pairs;
    return cost;
}

static bool reduces(const struct compiler *compiler, const struct group *group)
{
    VEC_EACH(index, group->stages) {
        if (compiler->ir.stages.at[*index].kind == STAGE_REDUCE)
            return true;
    }
    return false;
}

/* A tile is unrolled whole. Tall ones share more of their windows, until the code is too long. */
void cut_into_tiles(struct compiler *compiler, struct group *group)
{
    const struct schedule *schedule = compiler->schedule;
    struct cost cost = pair_stages(compiler, group);
    bool is_wide = group_has_windows(group) ? cost.unpaired == 0 && group->reach_x > 2
                                            : cost.all <= schedule->light_cost;
    int width = is_wide ? WIDE_TILE : NARROW_TILE;
    int height = group_has_windows(group) ? TALL_TILE : FLAT_TILE;

    int row_cost = group->has_pairs ? (cost.all + cost.unpaired) * width / 2 : cost.all * width;
    while (height > 1 && row_cost * height > schedule->tile_cost)
        height /= 2;
    group->tile_width = width;
    group->tile_height = height;

    /* Fewer squat groups than flat ones touch a ragged edge, whose checks cost windows most. */
    int across = group_has_windows(group) || !is_wide ? 16 : 32;
    while (across > 1 && !group_has_windows(group) &&
           across / 2 * width >= group_first(compiler, group)->width)
        across /= 2; /* a tensor's rows may be short, and would leave most of a wide group idle */
    int items = reduces(compiler, group) ? schedule->reducing_items : schedule->group_items;
    int64_t tiles_down = divide_up(group_first(compiler, group)->height, height);
    while (across > 1 && divide_up(tiles_down, items / across) > MAX_GROUPS_DOWN)
        across /= 2; /* a channels-last tensor has a row for every pixel of its batch */
    group->shape = (struct launch_shape){.group_size = {across, items / across}};
}

void take_in_flush_edges(const struct group *group, const struct stage *grid, struct area *interior)
{
    if (group->reach_x <= group->tile_width) {
        interior->left = 0;
        if (grid->width % group->tile_width == 0)
            interior->right = INT_MAX;
    }
    if (group->reach_y <= group->tile_height) {
        interior->top = 0;
        if (grid->height % group->tile_height == 0)
            interior->bottom = INT_MAX;
    }
}
