#include "geometry/resize_passes.h"

#include "base/arith.h"

enum {
    BAND_ROWS = 32,   /* as many as a vector has lanes */
    BAND_WIDTH = 256, /* in pixels of the narrower image, so that bands overlap little */
    MAX_RING = 1024,  /* columns that a band can keep */
    GPU_GROUP_SIZE = 128,
};

/* Planes here are as wide as they have pixels, whatever their samples. */
struct job {
    struct op_call *call;
    enum resize_filter filter;
    int channels;
    bool is_fixed;
};

static struct resize_axis axis_of(const struct job *job, int from, int to)
{
    return (struct resize_axis){job->filter, from, to};
}

static struct operand weights(const struct job *job, int from, int to)
{
    return resize_weights(job->call, axis_of(job, from, to), job->is_fixed);
}

/* One side changes at most. */
static void launch_samples(const struct job *job, struct operand source, struct operand target)
{
    bool is_across = source.width != target.width;
    struct operand table = is_across ? weights(job, source.width, target.width)
                                     : weights(job, source.height, target.height);
    int samples = target.width * job->channels;
    OP_LAUNCH(job->call, &cl_resize_samples, launch_by_rows(samples, target.height, GPU_GROUP_SIZE),
              op_constant(source.lane), op_constant(target.lane), op_constant(job->is_fixed),
              op_constant(is_across), op_constant(is_across ? job->channels : 1), source, target,
              table, op_int(job->call, samples), op_int(job->call, target.height));
}

/* The columns that a band keeps: a pixel's taps, and the rest of the vectors at their ends. */
static int ring_for(const struct job *job, int from, int to)
{
    int taps = resize_taps(axis_of(job, from, to));
    return from == to ? 0 : 1 << log2_up(taps * job->channels + BAND_ROWS);
}

static void launch_bands(const struct job *job, struct operand source, struct operand target)
{
    struct op_call *call = job->call;
    int ring = ring_for(job, source.width, target.width);
    int band_width = ring ? BAND_WIDTH * (int)max_of(target.width / source.width, 1) : target.width;
    struct launch_shape shape = {
        .items = {(int)divide_up(target.width, band_width),
                  (int)divide_up(target.height, BAND_ROWS)},
        .group_size = {1, 1},
    };
    OP_LAUNCH(call, &cl_resize_bands, shape, op_constant(source.lane), op_constant(target.lane),
              op_constant(job->is_fixed), op_constant(BAND_ROWS), op_constant(MAX_RING), source,
              target, weights(job, source.height, target.height),
              weights(job, source.width, target.width), op_int(call, job->channels),
              op_int(call, band_width), op_int(call, ring));
}

/*
 * Pillow's order shows in its bytes, and is that of release 13. Otherwise, columns go first unless
 * that would make an image that is larger than both the source and the result.
 */
static bool goes_down_first(const struct job *job, struct operand source, struct operand target)
{
    int rows_lost = source.height - target.height, columns_lost = source.width - target.width;
    if (job->is_fixed)
        return rows_lost > 0 && rows_lost > 2 * columns_lost;
    return rows_lost >= 0 || columns_lost <= 0;
}

static void resize(const struct job *job, struct operand source, struct operand target)
{
    bool is_one_pass = source.width == target.width || source.height == target.height;
    bool is_down_first = goes_down_first(job, source, target);
    if (job->call->target->schedule == SCHEDULE_CPU && (is_one_pass || is_down_first) &&
        ring_for(job, source.width, target.width) <= MAX_RING) {
        launch_bands(job, source, target);
    } else if (is_one_pass) {
        launch_samples(job, source, target);
    } else {
        int width = is_down_first ? source.width : target.width;
        struct operand between =
            op_scratch(job->call, job->is_fixed ? LANE_U8 : LANE_F32, width * job->channels,
                       is_down_first ? target.height : source.height);
        between.width = width;
        resize(job, source, between);
        resize(job, op_read_only(between), target);
    }
}

void resize_plane(struct op_call *call, enum resize_filter filter, struct operand source,
                  struct operand target, int channels)
{
    struct job job = {call, filter, channels, is_pillows(filter) && source.lane == LANE_U8};
    resize(&job, source, target);
}
