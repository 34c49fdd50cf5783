#include "compile/columns.h"

#include "base/arith.h"

enum {
    SECTOR = 8, /* pixels; a strip that begins on one shares few of memory's lines with the next */
};

/*
 * A small grid has too few tiles to keep a GPU busy, and is not worth the time that they take to
 * compile. A loop's taps are at offsets that no tile can know, and so cannot share words.
 */
bool suits_columns(const struct compiler *compiler, int index)
{
    const struct stage *stage = &compiler->ir.stages.at[index];
    if (!compiler->target.has_columns || stage->kind == STAGE_KERNEL ||
        stage->kind == STAGE_CONTRACT ||
        (stage->kind == STAGE_STORE && compiler->ir.planes.at[stage->target].is_bits))
        return false;
    int64_t items = round_up(stage->width, STRIP_COLUMNS) * (int64_t)stage->height;
    return compiler->info.at[index].turn || items <= compiler->target.small_grid;
}

bool columns_fit(const struct compiler *compiler, const struct group *group)
{
    int bytes = group->histograms * compiler->schedule->histogram_bytes;
    VEC_EACH(index, group->stages) {
        const struct stage_info *info = &compiler->info.at[*index];
        int size = lane_size(compiler->ir.stages.at[*index].lane);
        bytes += info->is_read_sideways ? (info->lines + 1) * STRIP_COLUMNS * size : 0;
    }
    return bytes <= compiler->schedule->local_bytes;
}

void cut_into_columns(const struct compiler *compiler, struct group *group)
{
    const struct schedule *schedule = compiler->schedule;
    const struct stage *first = group_first(compiler, group);
    group->margin = 0;
    VEC_EACH(index, group->stages)
        group->margin = max_of(group->margin, compiler->info.at[*index].reach_x);
    group->tile_width = (STRIP_COLUMNS - 2 * group->margin) / SECTOR * SECTOR;

    int across = divide_up(first->width, group->tile_width);
    int down =
        divide_up(compiler->target.compute_units * schedule->strips_per_unit, max_of(across, 1));
    group->tile_height = min_of(max_of(divide_up(first->height, down), schedule->min_strip_height),
                                schedule->max_strip_height);
    group->shape = (struct launch_shape){
        .group_size = {STRIP_COLUMNS, 1},
        .groups = {across, divide_up(first->height, group->tile_height)},
    };
}
