/*
 * Stages are placed in order, each no earlier than what it depends on, so groups can run in the
 * order in which they were opened. A value fuses with its readers; memory never does.
 */
#include "base/arith.h"
#include "compile/columns.h"
#include "compile/patches.h"
#include "compile/reach.h"

enum {
    GROUPS_SEARCHED = 8, /* so that compile time is linear in the number of nodes */
    MAX_STRIP_HISTOGRAMS = 2,

    /* OpenCL promises 128 arguments in 1,024 bytes; every kernel has a few of its own. */
    MAX_ARGUMENT_BYTES = 880,
    MAX_WORDS = 80, /* which leaves bytes for 17 planes of two arguments each: 114 in all */
    PLANE_BYTES = 8 + sizeof(struct plan_layout),
};

/* One more than the last group to read, and to write, a buffer; 0 if none has. */
struct buffer_use {
    int read_before, written_before;
};

/* What a stage would be, and cost, in one group. */
struct fit {
    int depth_x, depth_y;
    int argument_bytes, words;
    bool is_too_deep;
};

static bool has_plane(const struct group *group, int plane)
{
    VEC_EACH(known, group->planes) {
        if (*known == plane)
            return true;
    }
    return false;
}

static int plane_cost(const struct group *group, int plane)
{
    return has_plane(group, plane) ? 0 : PLANE_BYTES;
}

/* A stage may have several operands of one value, as a window and its centre are. */
static bool is_last_use(const struct compiler *compiler, const struct stage *stage,
                        const struct operand *value)
{
    int uses = 0;
    for (const struct operand *each = ir_operands(&compiler->ir, stage); each <= value; each++)
        uses += each->kind == OPERAND_VALUE && each->index == value->index;
    return uses == compiler->info.at[value->index].uses;
}

/* A value is charged a plane for as long as another group may yet want it. */
static int operand_cost(const struct compiler *compiler, const struct stage *stage,
                        const struct operand *operand, int group)
{
    int fill = operand->window.border == BORDER_CONSTANT ? sizeof(int32_t) : 0;
    if (is_inside(compiler, operand, group))
        return fill - (is_last_use(compiler, stage, operand) ? PLANE_BYTES : 0);
    if (operand->kind == OPERAND_VALUE)
        return fill + PLANE_BYTES;
    if (ir_operand_buffer(&compiler->ir, operand) >= 0)
        return fill + plane_cost(&compiler->groups.at[group], operand->index);
    return operand->kind == OPERAND_WORD ? sizeof(int32_t) : 0;
}

/* Many elements of one table take one argument. */
static bool is_plane_counted(const struct ir *ir, const struct stage *stage,
                             const struct operand *element)
{
    bool found = false;
    for (const struct operand *other = ir_operands(ir, stage); other < element; other++)
        found |= other->kind == OPERAND_ELEMENT && other->index == element->index;
    return found && element->kind == OPERAND_ELEMENT;
}

static void deepen(int *depth, bool *is_too_deep, int behind, int side, int limit)
{
    int radius = side / 2;
    *depth = max_of(*depth, behind + radius);
    *is_too_deep |= radius > 0 && behind > 0 && behind + radius > limit;
}

static struct fit measure_fit(const struct compiler *compiler, const struct stage *stage, int group)
{
    const struct schedule *schedule = compiler->schedule;
    int limit =
        compiler->groups.at[group].has_columns ? schedule->column_depth : schedule->max_depth;
    struct fit fit = {.argument_bytes = PLANE_BYTES};
    if (stage->kind == STAGE_REDUCE)
        fit.argument_bytes += sizeof(struct area);

    STAGE_EACH_OPERAND(operand, &compiler->ir, stage) {
        struct stage_info behind = {.first_user = -1};
        if (is_inside(compiler, operand, group))
            behind = compiler->info.at[operand->index];
        /* Each of a node's stages counts the node's widest window, so that all fit or none does. */
        bool is_shared = stage->kind == STAGE_MAP && behind.first_user == stage->node;
        struct window window = is_shared ? behind.widest : operand->window;
        deepen(&fit.depth_x, &fit.is_too_deep, behind.depth_x, window.width, limit);
        deepen(&fit.depth_y, &fit.is_too_deep, behind.depth_y, window.height, limit);
        fit.argument_bytes += is_plane_counted(&compiler->ir, stage, operand)
                                  ? 0
                                  : operand_cost(compiler, stage, operand, group);
        fit.words += (operand->kind == OPERAND_WORD) + (operand->window.border == BORDER_CONSTANT);
    }
    return fit;
}

static bool is_histogram(const struct stage *stage)
{
    return stage->kind == STAGE_REDUCE && stage->reduction == REDUCE_HISTOGRAM;
}

/* What the values that a stage would find in a group cost to send through memory instead. */
static int storing_cost(const struct compiler *compiler, const struct stage *stage, int group)
{
    int bytes = 0;
    STAGE_EACH_OPERAND(operand, &compiler->ir, stage)
        bytes += is_inside(compiler, operand, group) ? lane_size(operand->lane) : 0;
    return bytes * compiler->schedule->byte_cost;
}

/* A window makes the stages before it compute wider margins, and lines make strips narrower. */
static bool pays_to_fuse(struct compiler *compiler, int index, int group_index)
{
    const struct stage *stage = &compiler->ir.stages.at[index];
    struct stage_info *info = &compiler->info.at[index];
    struct group *group = &compiler->groups.at[group_index];
    int storing = storing_cost(compiler, stage, group_index);
    if (storing == 0 && !is_histogram(stage))
        return true;
    measure_reach(compiler, group_index);
    double apart = tiled_cost(compiler, group) + info->cost + storing;
    if (!VEC_PUSH(group->stages, index))
        return false;

    info->group = group_index;
    group->histograms += is_histogram(stage);
    measure_reach(compiler, group_index);
    bool fits = compiler->target.schedule == SCHEDULE_GPU
                    ? !group->has_columns || columns_fit(compiler, group)
                    : affordable_strip(compiler, group) >= compiler->schedule->min_strip_width;
    bool pays = fits && (storing == 0 || tiled_cost(compiler, group) <= apart);
    group->histograms -= is_histogram(stage);
    group->stages.count--;
    info->group = -1;
    return pays;
}

static bool can_join(struct compiler *compiler, int index, int group_index)
{
    const struct schedule *schedule = compiler->schedule;
    const struct stage *stage = &compiler->ir.stages.at[index];
    const struct stage_info *info = &compiler->info.at[index];
    const struct group *group = &compiler->groups.at[group_index];
    const struct stage *first = group_first(compiler, group);
    if (first->kind == STAGE_KERNEL || first->width != stage->width ||
        first->height != stage->height || (!compiler->target.fuse && first->node != stage->node) ||
        group_turn(compiler, group) != info->turn)
        return false;
    if (first->kind == STAGE_CONTRACT ? !can_follow_contraction(compiler, stage, group_index)
                                      : group->has_columns && !suits_columns(compiler, index))
        return false;
    if (compiler->target.schedule == SCHEDULE_CPU && is_histogram(stage) &&
        group->histograms == MAX_STRIP_HISTOGRAMS)
        return false;

    /* A store may always follow its value: turning it away would only cost another store. */
    struct fit fit = measure_fit(compiler, stage, group_index);
    int most = group->has_columns ? schedule->column_cost : schedule->launch_cost;
    bool has_room =
        stage->kind == STAGE_STORE || info->cost == 0 ||
        (group->stages.count < schedule->launch_stages && group->cost + info->cost <= most);
    return has_room && group->stages.count < 2 * schedule->launch_stages && !fit.is_too_deep &&
           group->words + fit.words <= MAX_WORDS &&
           group->argument_bytes + fit.argument_bytes <= MAX_ARGUMENT_BYTES &&
           pays_to_fuse(compiler, index, group_index);
}

static bool reads_only_coordinates(const struct ir *ir, const struct stage *stage)
{
    STAGE_EACH_OPERAND(operand, ir, stage) {
        if (operand->kind == OPERAND_VALUE || operand->kind == OPERAND_LOAD)
            return false;
    }
    return stage->kind == STAGE_MAP;
}

/* Coordinates are cheaper to compute than to store, so they wait for their node's gathers. */
static int earliest_gather(const struct ir *ir, const struct stage *coordinates,
                           const struct buffer_use *uses)
{
    int earliest = 0;
    const struct stage *end = ir->stages.at + ir->stages.count;
    for (const struct stage *stage = coordinates; stage < end && stage->node == coordinates->node;
         stage++) {
        if (stage->width != coordinates->width || stage->height != coordinates->height)
            continue;
        STAGE_EACH_OPERAND(operand, ir, stage) {
            if (operand->kind == OPERAND_PLANE)
                earliest = max_of(earliest, uses[ir_operand_buffer(ir, operand)].written_before);
        }
    }
    return earliest;
}

static int earliest_group(const struct compiler *compiler, const struct stage *stage,
                          const struct buffer_use *uses)
{
    const struct ir *ir = &compiler->ir;
    int earliest = reads_only_coordinates(ir, stage) ? earliest_gather(ir, stage, uses) : 0;
    STAGE_EACH_OPERAND(operand, ir, stage) {
        int buffer = ir_operand_buffer(ir, operand);
        if (buffer >= 0)
            earliest = max_of(earliest, uses[buffer].written_before);
        if (operand->kind == OPERAND_VALUE)
            earliest = max_of(earliest, compiler->info.at[operand->index].group);
    }

    int target = ir_target_buffer(ir, stage);
    if (target < 0)
        return earliest;
    /*
     * An object's earlier users may share the group: in a verified graph they use another part of
     * it, or else replace the very pixel that they read.
     */
    int after = max_of(uses[target].read_before, uses[target].written_before);
    return max_of(earliest, ir->bindings.at[target].storage ? after - 1 : after);
}

/* The group of its inputs if possible, or else a recent one; -1 if it needs a new one. */
static int choose_group(struct compiler *compiler, int index, const struct buffer_use *uses)
{
    const struct stage *stage = &compiler->ir.stages.at[index];
    if (stage->kind == STAGE_KERNEL || stage->kind == STAGE_CONTRACT)
        return -1;

    int earliest = earliest_group(compiler, stage, uses), count = compiler->groups.count;
    STAGE_EACH_OPERAND(operand, &compiler->ir, stage) {
        if (is_inside(compiler, operand, earliest) && can_join(compiler, index, earliest))
            return earliest;
    }
    for (int i = count - 1; i >= max_of(earliest, count - GROUPS_SEARCHED); i--) {
        if (can_join(compiler, index, i))
            return i;
    }
    return -1;
}

static void join(struct compiler *compiler, int index, int group_index, struct buffer_use *uses)
{
    struct ir *ir = &compiler->ir;
    const struct stage *stage = &ir->stages.at[index];
    struct group *group = &compiler->groups.at[group_index];
    struct stage_info *info = &compiler->info.at[index];

    struct fit fit = measure_fit(compiler, stage, group_index);
    info->group = group_index;
    info->depth_x = fit.depth_x;
    info->depth_y = fit.depth_y;
    group->argument_bytes += fit.argument_bytes;
    group->words += fit.words;
    group->cost += info->cost;
    group->histograms += is_histogram(stage);
    if (stage->kind == STAGE_CONTRACT)
        group->argument_bytes += sizeof(struct contraction);
    ir->failed |= !VEC_PUSH(group->stages, index);

    STAGE_EACH_OPERAND(operand, ir, stage) {
        if (is_inside(compiler, operand, group_index))
            compiler->info.at[operand->index].uses--;
        int buffer = ir_operand_buffer(ir, operand);
        if (buffer < 0)
            continue;
        if (!has_plane(group, operand->index))
            ir->failed |= !VEC_PUSH(group->planes, operand->index);
        uses[buffer].read_before = max_of(uses[buffer].read_before, group_index + 1);
        if (operand->is_written)
            uses[buffer].written_before = group_index + 1;
    }
    int target = ir_target_buffer(ir, stage);
    if (target >= 0)
        uses[target].written_before = group_index + 1;
}

void group_stages(struct compiler *compiler)
{
    struct ir *ir = &compiler->ir;
    struct buffer_use *uses = calloc(ir->buffers.count + 1, sizeof *uses);
    if (!uses) {
        ir->failed = true;
        return;
    }
    for (int i = 0; i < ir->stages.count && !ir->failed; i++) {
        if (!compiler->info.at[i].is_live)
            continue;
        int group = choose_group(compiler, i, uses);
        if (group < 0) {
            group = compiler->groups.count;
            ir->failed |= !VEC_PUSH(compiler->groups,
                                    (struct group){.has_columns = suits_columns(compiler, i)});
        }
        if (!ir->failed)
            join(compiler, i, group, uses);
    }
    free(uses);
}
