#include "compile/tiles.h"

#include <limits.h>

#include "base/arith.h"

enum {
    GATHER_COST = 48,
    MAX_LIGHT_COST = 32,
    MAX_TILE_COST = 2048,
    GROUP_ITEMS = 128,
    REDUCING_ITEMS = 256, /* each work-group ends in atomics on the same few words */
};

/* About how many operations a pixel takes. */
static int stage_cost(const struct ir *ir, const struct stage *stage)
{
    int cost = 0;
    STAGE_EACH_OPERAND(operand, ir, stage) {
        if (operand->kind == OPERAND_PLANE)
            cost += GATHER_COST;
        else if (operand->kind < OPERAND_PLANE)
            cost += max_of(operand->window.width * operand->window.height, 1);
    }
    return cost;
}

static bool widens_bytes(const struct ir *ir, const struct stage *stage)
{
    return stage->kind == STAGE_MAP && !stage->function && lane_size(stage->lane) == 2 &&
           ir_operands(ir, stage)->lane == LANE_U8;
}

static bool is_pairwise(const struct ir *ir, const struct stage *stage)
{
    if (stage->kind == STAGE_STORE)
        return stage->lane == LANE_U8 && !ir->planes.at[stage->target].is_bits;
    return stage->kind == STAGE_MAP && stage->function && stage->function->is_pairwise;
}

/* Pairs are made of bytes alone, and that takes an instruction which only a window earns back. */
static bool gains_from_pairs(const struct compiler *compiler, const struct stage *stage)
{
    bool gains = false;
    STAGE_EACH_OPERAND(operand, &compiler->ir, stage) {
        bool is_pair =
            operand->kind == OPERAND_VALUE && compiler->info.at[operand->index].is_paired;
        /* A border replaces one half of a pair, which a negative sample may have borrowed from. */
        bool is_cut = operand->window.width > 1;
        if (operand->kind < OPERAND_PLANE && operand->lane != LANE_U8 && (!is_pair || is_cut))
            return false;
        gains |= is_pair || operand->window.width > 0;
    }
    return widens_bytes(&compiler->ir, stage) || (gains && is_pairwise(&compiler->ir, stage));
}

/* What a group's pixel costs: in all, and in the stages that are not paired. */
struct cost {
    int all, unpaired;
};

static struct cost pair_stages(struct compiler *compiler, struct group *group)
{
    struct cost cost = {0};
    VEC_EACH(index, group->stages) {
        const struct stage *stage = &compiler->ir.stages.at[*index];
        bool is_paired = compiler->target.has_pairs && gains_from_pairs(compiler, stage);
        compiler->info.at[*index].is_paired = is_paired;
        cost.all += stage_cost(&compiler->ir, stage);
        cost.unpaired += is_paired ? 0 : stage_cost(&compiler->ir, stage);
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
    struct cost cost = pair_stages(compiler, group);
    bool is_wide = group_has_windows(group) ? cost.unpaired == 0 && group->reach_x > 2
                                            : cost.all <= MAX_LIGHT_COST;
    int width = is_wide ? 16 : 8, height = group_has_windows(group) ? 8 : 2;

    int row_cost = group->has_pairs ? (cost.all + cost.unpaired) * width / 2 : cost.all * width;
    while (height > 1 && row_cost * height > MAX_TILE_COST)
        height /= 2;
    group->tile_width = width;
    group->tile_height = height;

    /* Fewer squat groups than flat ones touch a ragged edge, whose checks cost windows most. */
    int across = group_has_windows(group) || !is_wide ? 16 : 32;
    int items = reduces(compiler, group) ? REDUCING_ITEMS : GROUP_ITEMS;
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
