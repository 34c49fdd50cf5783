/*
 * A merge sort that forgets what cannot win. A run holds the indices of the best elements of one
 * span of the axis, in order. Runs follow one another, and only the last may be short.
 */
#include "reduce/rank.h"

#include "base/arith.h"
#include "reduce/fold.h"

enum {
    FIRST_SPAN = 64
};

static struct axis new_runs(struct op_call *call, const struct axis *source, int64_t span,
                            int count)
{
    int64_t slots =
        source->length / span * min_of(span, count) + min_of(source->length % span, count);
    return axis_scratch(call, source, VX_TYPE_INT32, (int)slots);
}

static struct axis sort_spans(struct op_call *call, enum extreme extreme, const struct axis *source,
                              int count)
{
    struct axis runs = new_runs(call, source, FIRST_SPAN, count), spans = *source;
    spans.length = (int)divide_up(source->length, FIRST_SPAN);
    struct launch_shape shape = axis_item_each(&spans);
    OP_LAUNCH(call, &cl_reduce_rank_sort, shape, source->plane, op_int(call, source->type),
              op_int(call, extreme), op_int(call, source->length), op_int(call, source->inner),
              op_int(call, shape.items[0]), op_int(call, (int)min_of(FIRST_SPAN, count)),
              op_int(call, runs.length), runs.plane, op_constant(FIRST_SPAN));
    return runs;
}

struct axis rank_axis(struct op_call *call, enum extreme extreme, const struct axis *source,
                      int count)
{
    if (count == 1)
        return fold_axis(call, fold_search(extreme), source);

    struct axis runs = sort_spans(call, extreme, source, count);
    for (int64_t span = FIRST_SPAN; span < source->length; span *= 2) {
        struct axis merged = new_runs(call, source, 2 * span, count);
        OP_LAUNCH(call, &cl_reduce_rank_merge, axis_item_each(&runs), source->plane,
                  op_int(call, source->type), op_int(call, extreme), op_int(call, source->length),
                  op_int(call, source->inner), op_read_only(runs.plane),
                  op_int(call, (int)min_of(span, count)), op_int(call, runs.length), merged.plane,
                  op_int(call, (int)min_of(2 * span, count)), op_int(call, merged.length));
        runs = merged;
    }
    return runs;
}

vx_status rank_check_outputs(struct op_call *call, int dimension, int64_t count, int values,
                             vx_enum usual)
{
    struct tensor_shape shape = *op_shape(call, 0);
    vx_size length = shape.dims[dimension];
    shape.dims[dimension] = count;
    vx_status status = op_require_shape(call, values, &shape);
    if (status == VX_SUCCESS)
        status = op_require_shape(call, values + 1, &shape);
    if (status == VX_SUCCESS)
        status = op_require_elements_of(call, values, 0);
    return status == VX_SUCCESS ? axis_require_indices(call, values + 1, usual, length) : status;
}

void rank_to_outputs(struct op_call *call, int dimension, enum extreme extreme, int count,
                     int values)
{
    struct axis source = axis_of_input(call, 0, dimension);
    struct axis indices = rank_axis(call, extreme, &source, count);
    struct operand picked = op_tensor_begin(call, values);
    axis_pick(call, &source, &indices, picked);
    op_tensor_end(call, values, picked);
    axis_finish(call, &indices, 0, 1, values + 1);
}
