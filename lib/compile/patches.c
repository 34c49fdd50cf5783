#include "compile/patches.h"

#include <math.h>

#include "base/arith.h"
#include "compile/tiles.h"

enum {
    LANE_COLUMNS = 32, /* a patch's rows are read in whole vectors */
    HELD_COLUMNS = 64,
    LEAST_PATCH_ROWS = 4 * HELD_ROWS,
    DEPTHWISE_SUMS = 1 << 14,
    CACHED_TAPS =
        2304, /* of a row of a patch, so that they and their weights fit a first-level cache */
};

bool can_follow_contraction(const struct compiler *compiler, const struct stage *stage, int group)
{
    const struct ir *ir = &compiler->ir;
    bool reads_results = false, reads_others = false;
    STAGE_EACH_OPERAND(operand, ir, stage) {
        bool is_load = operand->kind == OPERAND_LOAD;
        if (operand->window.width > 0 || operand->last_index > 0 ||
            (is_load && (operand->sampling.x_shift > 0 || ir->planes.at[operand->index].is_bits)))
            return false;
        reads_results |= is_inside(compiler, operand, group);
        reads_others |= is_load || operand->kind == OPERAND_VALUE;
    }
    if (stage->kind == STAGE_STORE && ir->planes.at[stage->target].is_bits)
        return false;
    /* A stage with no such input only fetches, for a later one that will read the results. */
    return stage->kind != STAGE_REDUCE && (reads_results || !reads_others);
}

static int64_t count_patches(const struct stage *stage, const struct contraction *contraction,
                             int columns, int rows)
{
    int64_t parts = (int64_t)(stage->width / contraction->group_columns) *
                    (stage->height / contraction->block_rows);
    return parts * divide_up(contraction->group_columns, columns) *
           divide_up(contraction->block_rows, rows);
}

static void cut_for_cpu(const struct compiler *compiler, const struct stage *stage,
                        const struct contraction *contraction, struct group *group)
{
    bool is_dense = contraction->kind == CONTRACT_DENSE;
    int columns = (int)round_up(contraction->group_columns, LANE_COLUMNS);
    /* A little over what registers hold is better taken in one patch than in two. */
    if (is_dense && columns > HELD_COLUMNS + LANE_COLUMNS)
        columns = HELD_COLUMNS;
    int64_t most =
        is_dense ? CONTRACTION_RUN : divide_up(CACHED_TAPS, contraction_taps(contraction));
    most = min_of(round_up(most, LANE_COLUMNS), CONTRACTION_RUN);
    columns = (int)round_up(divide_up(columns, divide_up(columns, most)), LANE_COLUMNS);
    int rows = is_dense ? (int)min_of(PATCH_SUMS / columns / HELD_ROWS * HELD_ROWS, PATCH_ROWS)
                        : (int)divide_up(DEPTHWISE_SUMS, columns);
    int wanted = compiler->target.compute_units * compiler->schedule->strips_per_unit;
    while (rows >= 2 * LEAST_PATCH_ROWS &&
           count_patches(stage, contraction, columns, rows) < wanted)
        rows /= 2;

    int64_t down = divide_up(contraction->block_rows, rows);
    group->tile_width = columns;
    group->tile_height = (int)round_up(divide_up(contraction->block_rows, down), HELD_ROWS);
    group->stretch = CONTRACTION_RUN;
    group->shape.group_size[0] = group->shape.group_size[1] = 1;
}

/* A work-item has NARROW_TILE columns. Small patches load more for each sum, but there are more. */
static const struct gpu_patch {
    int across, down, tile_height, stretch;
    double efficiency; /* of a compute unit that has enough of them; fitted on an H100 */
} gpu_patches[] = {{8, 16, 8, 16, 1.0}, {8, 16, 4, 32, 0.95}, {4, 16, 2, 32, 0.7}};

static const struct gpu_patch depthwise_patch = {8, 16, FLAT_TILE, 0, 1.0};

/* The time that the busiest compute unit takes, for each link of the chain. */
static double gpu_time(const struct compiler *compiler, const struct stage *stage,
                       const struct contraction *contraction, const struct gpu_patch *patch)
{
    int columns = patch->across * NARROW_TILE, rows = patch->down * patch->tile_height;
    int64_t each =
        divide_up(count_patches(stage, contraction, columns, rows), compiler->target.compute_units);
    double items = (double)each * patch->across * patch->down;
    double busy = sqrt(fmin(items / compiler->schedule->busy_items, 1));
    return (double)each * columns * rows / (patch->efficiency * busy);
}

static void cut_for_gpu(const struct compiler *compiler, const struct stage *stage,
                        const struct contraction *contraction, struct group *group)
{
    const struct gpu_patch *best = gpu_patches;
    for (const struct gpu_patch *patch = best; patch < gpu_patches + ARRAY_COUNT(gpu_patches);
         patch++) {
        if (gpu_time(compiler, stage, contraction, patch) <
            gpu_time(compiler, stage, contraction, best))
            best = patch;
    }
    if (contraction->kind != CONTRACT_DENSE)
        best = &depthwise_patch;
    group->tile_width = NARROW_TILE;
    group->tile_height = best->tile_height;
    group->stretch = best->stretch;
    group->shape.group_size[0] = best->across;
    group->shape.group_size[1] = best->down;
}

void cut_into_patches(const struct compiler *compiler, struct group *group)
{
    const struct stage *stage = group_first(compiler, group);
    const struct contraction *contraction = group_contraction(compiler, group);
    group->shape = (struct launch_shape){0};
    group->max_tile_width = LANE_COLUMNS; /* it only sizes line buffers, which a patch lacks */
    if (compiler->target.schedule == SCHEDULE_GPU)
        cut_for_gpu(compiler, stage, contraction, group);
    else
        cut_for_cpu(compiler, stage, contraction, group);
    const int *items = group->shape.group_size;
    group->shape.groups[0] = (int)count_patches(stage, contraction, items[0] * group->tile_width,
                                                items[1] * group->tile_height);
}
