#include "feature/hysteresis.h"

#include "base/arith.h"
#include "common/region.h"

enum {
    STRIPS_PER_CORE = 2,
    MIN_STRIP_HEIGHT = 16,

    WORD_PIXELS = 32,
    MAX_WORD_RUNS = WORD_PIXELS / 2,
    TILE_WORDS = 8,
    TILE_ROWS = 128, /* a tile's pixels are numbered in 16 bits */
    TILE_WORK_ITEMS = 128,
};

static void trace_in_strips(struct op_call *call, struct operand peaks, struct operand edges,
                            vx_rectangle_t region)
{
    int rows = divide_up(peaks.height, STRIPS_PER_CORE * call->target->compute_units);
    rows = max_of(rows, MIN_STRIP_HEIGHT);
    struct launch_shape strips = {.items = {divide_up(peaks.height, rows)}, .group_size = {1}};
    struct operand stacks = op_scratch(call, LANE_S32, 2 * (peaks.width + 1), peaks.height);
    OP_LAUNCH(call, &cl_hysteresis_flood_strips, strips, peaks, edges, stacks, op_int(call, rows),
              REGION_OPERANDS(call, region));
    OP_LAUNCH(call, &cl_hysteresis_flood_seams, ONE_WORK_ITEM, peaks, edges, stacks,
              op_int(call, rows));
}

/* pending_runs.cl describes the lists and the links. */
static void trace_in_tiles(struct op_call *call, struct operand peaks, struct operand edges,
                           vx_rectangle_t region)
{
    int words = divide_up(peaks.width, WORD_PIXELS);
    int across = divide_up(words, TILE_WORDS), down = divide_up(peaks.height, TILE_ROWS);
    struct operand lists =
        op_scratch(call, LANE_U16, 1 + TILE_WORDS * TILE_ROWS * MAX_WORD_RUNS, across * down);
    struct operand links = op_scratch(call, LANE_U32, words * MAX_WORD_RUNS, peaks.height);
    struct operand tile_words = op_constant(TILE_WORDS), tile_rows = op_constant(TILE_ROWS);

    struct launch_shape tiles = {.groups = {across, down}, .group_size = {TILE_WORK_ITEMS}};
    OP_LAUNCH(call, &cl_hysteresis_flood_tiles, tiles, peaks, edges, lists, links,
              REGION_OPERANDS(call, region), tile_words, tile_rows);
    OP_LAUNCH(call, &cl_hysteresis_join, tiles, peaks, edges, lists, links, tile_words, tile_rows);
    OP_LAUNCH(call, &cl_hysteresis_resolve, tiles, peaks, edges, lists, links, tile_words,
              tile_rows);
}

static struct operand as_bits(struct op_call *call, struct operand value)
{
    struct operand plane = op_bit_scratch(call, value.width, value.height);
    op_store(call, plane, value);
    return plane;
}

struct operand expand_hysteresis(struct op_call *call, struct operand peaks, struct operand strong,
                                 vx_rectangle_t region)
{
    struct operand peak_bits = as_bits(call, peaks), edges = as_bits(call, strong);
    if (call->target->schedule == SCHEDULE_GPU)
        trace_in_tiles(call, peak_bits, edges, region);
    else
        trace_in_strips(call, peak_bits, edges, region);
    return op_load(call, edges);
}
