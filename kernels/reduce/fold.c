/*
 * A pass cuts the axis into blocks, and reads each block as a strip: up to FOLD_DEPTH rows, of
 * `lanes` elements of the axis times `inner`. There are several lanes only where `inner` is small,
 * so a row is contiguous and worth loading whichever dimension the axis is. Each column of a strip
 * has a running total; a chunk is as many of those as one load feeds.
 *
 * FOLD_DEPTH, and the number of lanes, decide the order of additions. The rest is only a schedule.
 */
#include "reduce/fold.h"

#include "base/arith.h"

enum {
    ROW_ELEMENTS = 32,
    MIN_ROWS = 8,
};

/* A CPU sweeps across a wide strip, since a walk down it would leave every page after one line. */
enum {
    CPU_ROWS_PER_SWEEP = 8
};

struct pass {
    struct fold fold;
    struct axis source, totals;
    struct operand source_indices, total_indices;
    bool keeps_totals;
};

static bool is_search(struct fold fold)
{
    return fold.operation == FOLD_SEARCH || fold.operation == FOLD_WINNERS;
}

static vx_enum term_type(struct fold fold, vx_enum type)
{
    if (is_search(fold))
        return type == VX_TYPE_UINT32 || type == VX_TYPE_INT64 ? VX_TYPE_INT64 : VX_TYPE_INT32;
    bool is_float = tensor_is_float(type) || fold.operation == FOLD_REAL_SQUARES ||
                    fold.operation == FOLD_REAL_PRODUCT;
    return is_float ? VX_TYPE_FLOAT32 : VX_TYPE_INT64;
}

/* What combines the totals of an earlier pass. */
static struct fold sequel(struct fold fold)
{
    if (is_search(fold))
        return (struct fold){.operation = FOLD_WINNERS, .extreme = GREATEST};
    if (fold.operation == FOLD_PRODUCT_SIZE || fold.operation == FOLD_SIZES)
        return (struct fold){.operation = FOLD_SIZES};
    bool multiplies = fold.operation == FOLD_PRODUCT || fold.operation == FOLD_REAL_PRODUCT;
    return (struct fold){.operation = multiplies ? FOLD_PRODUCT : FOLD_SUM};
}

static int lane_shift(const struct axis *axis)
{
    int shift = 0;
    while (axis->inner <= ROW_ELEMENTS >> (shift + 1) && MIN_ROWS << (shift + 1) <= axis->length)
        shift++;
    return shift;
}

static void launch(struct op_call *call, const struct pass *pass)
{
    const struct axis *source = &pass->source;
    bool is_gpu = call->target->schedule == SCHEDULE_GPU;
    int shift = lane_shift(source), width = source->inner << shift, blocks = pass->totals.length;
    int per_strip = (int)divide_up(width, is_gpu ? FOLD_GPU_CHUNK : FOLD_CPU_CHUNK);
    int chunks = source->outer * blocks * per_strip;
    /* Lanes are joined within a work-group. */
    int per_group = shift > 0 ? FOLD_TILE / per_strip * per_strip : FOLD_TILE;
    int rows_per_sweep = is_gpu || width <= ROW_ELEMENTS ? FOLD_DEPTH : CPU_ROWS_PER_SWEEP;

    struct launch_shape shape = {.groups = {(int)divide_up(chunks, per_group)},
                                 .group_size = {is_gpu ? FOLD_TILE : 1}};
    OP_LAUNCH(
        call, &cl_reduce_fold, shape, op_constant(pass->fold.operation), op_constant(source->type),
        op_read_only(source->plane), op_read_only(pass->source_indices),
        op_int(call, source->length), op_int(call, source->inner), op_int(call, shift),
        op_int(call, blocks), op_int(call, per_strip), op_int(call, chunks),
        op_int(call, per_group), op_int(call, rows_per_sweep), op_int(call, pass->fold.extreme),
        op_int(call, pass->fold.limb), op_float(call, 1.0F / (float)(1U << pass->fold.fixed_point)),
        op_int(call, pass->keeps_totals), pass->totals.plane, pass->total_indices);
}

/* `given` if there is one, and otherwise scratch. */
static struct axis destination(struct op_call *call, const struct axis *source, vx_enum type,
                               int length, const struct operand *given)
{
    if (!given)
        return axis_scratch(call, source, type, length);
    return (struct axis){*given, type, source->outer, length, source->inner};
}

/* The last pass writes to `output`, if there is one. */
static struct axis run_passes(struct op_call *call, struct fold fold, const struct axis *source,
                              const struct operand *output)
{
    /* The kernel takes planes that it may have no use for. */
    struct operand unused = op_scratch(call, LANE_U8, 1, 1);
    struct pass pass = {.fold = fold, .source = *source, .source_indices = source->plane};
    for (;;) {
        int blocks = (int)divide_up(pass.source.length, FOLD_DEPTH << lane_shift(&pass.source));
        const struct operand *totals_to = blocks == 1 ? output : NULL, *indices_to = &unused;
        pass.keeps_totals = blocks > 1 || !is_search(fold);
        if (is_search(fold)) {
            indices_to = totals_to;
            totals_to = pass.keeps_totals ? NULL : &unused;
        }

        struct axis indices = destination(call, source, VX_TYPE_INT32, blocks, indices_to);
        pass.totals = destination(call, source, term_type(fold, source->type), blocks, totals_to);
        pass.total_indices = indices.plane;
        launch(call, &pass);
        if (blocks == 1)
            return is_search(fold) ? indices : pass.totals;

        pass.fold = sequel(fold);
        pass.source = pass.totals;
        pass.source_indices = is_search(fold) ? indices.plane : pass.totals.plane;
    }
}

struct axis fold_axis(struct op_call *call, struct fold fold, const struct axis *source)
{
    return run_passes(call, fold, source, NULL);
}

void fold_to_output(struct op_call *call, struct fold fold, const struct axis *source, int shift,
                    int divisor, int param)
{
    vx_enum type = op_format(call, param);
    bool is_same_type = is_search(fold) ? tensor_element_size(type) == sizeof(int32_t)
                                        : type == term_type(fold, source->type);
    if (is_same_type && shift == 0 && divisor == 1) {
        struct operand output = op_tensor_begin(call, param);
        run_passes(call, fold, source, &output);
        op_tensor_end(call, param, output);
    } else {
        struct axis totals = fold_axis(call, fold, source);
        axis_finish(call, &totals, shift, divisor, param);
    }
}

void fold_extremes(struct op_call *call, enum extreme extreme, const struct axis *source,
                   struct operand output)
{
    struct axis indices = fold_axis(call, fold_search(extreme), source);
    axis_pick(call, source, &indices, output);
}
