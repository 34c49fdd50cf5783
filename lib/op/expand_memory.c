/* From objects to planes and values, and back. Only this file knows how formats are packed. */
#include "op/expand.h"

#include "base/arith.h"

static enum lane lane_of(vx_enum type)
{
    switch (type) {
    case VX_TYPE_UINT16:
    case VX_TYPE_FLOAT16:
        return LANE_U16;
    case VX_TYPE_INT16:
        return LANE_S16;
    case VX_TYPE_UINT32:
    case VX_TYPE_SIZE:
        return LANE_U32;
    case VX_TYPE_INT32:
    case VX_TYPE_ENUM:
    case VX_TYPE_BOOL:
        return LANE_S32;
    case VX_TYPE_FLOAT32:
        return LANE_F32;
    default:
        return LANE_U8;
    }
}

/* Completes `plane` with the place of one of an argument's planes. */
static int add_plane(struct op_call *call, const struct op_arg *arg, int index,
                     struct ir_plane plane)
{
    const struct op_storage *storage = &arg->storage[index];
    struct ir_buffer buffer = {.size = storage->buffer_size, .is_transient = arg->is_transient};
    struct ir_binding binding = {.storage = storage->buffer, .name = arg->name};
    plane.buffer = ir_add_buffer(call->ir, buffer, binding);
    plane.offset = storage->offset;
    plane.stride = storage->stride;
    return ir_add_plane(call->ir, plane);
}

static int add_image_plane(struct op_call *call, const struct op_arg *image, int index)
{
    const struct format *format = format_find(image->meta.format);
    bool is_bits = format->sample_type == VX_TYPE_BOOL;
    struct ir_plane plane = {
        .width = image->meta.width >> format->planes[index].x_shift,
        .height = image->meta.height >> format->planes[index].y_shift,
        .lane = is_bits ? LANE_U8 : lane_of(format->sample_type),
        .is_bits = is_bits,
    };
    return add_plane(call, image, index, plane);
}

static int add_object_plane(struct op_call *call, const struct op_arg *arg)
{
    const struct meta *meta = &arg->meta;
    if (meta->type == VX_TYPE_IMAGE)
        return add_image_plane(call, arg, 0);

    struct ir_plane plane = {.lane = lane_of(meta->format), .height = 1};
    if (meta->type == VX_TYPE_REMAP)
        plane =
            (struct ir_plane){.lane = LANE_F32, .width = 2 * meta->width, .height = meta->height};
    else if (meta->type == VX_TYPE_THRESHOLD)
        plane.lane = LANE_S32;
    else if (meta->type == VX_TYPE_CONVOLUTION)
        plane.lane = LANE_S16;
    else if (meta->type == VX_TYPE_DISTRIBUTION)
        plane.lane = LANE_U32;
    if (plane.width == 0)
        plane.width = min_of(arg->storage[0].buffer_size / lane_size(plane.lane), INT32_MAX);
    return add_plane(call, arg, 0, plane);
}

static struct operand plane_operand(const struct ir *ir, int plane, bool is_written)
{
    struct operand operand = ir_load(ir, plane);
    operand.kind = OPERAND_PLANE;
    operand.is_written = is_written;
    return operand;
}

static void add_store(struct op_call *call, int plane, const struct operand *samples)
{
    struct stage stage = {
        .kind = STAGE_STORE,
        .node = call->node,
        .width = samples->width,
        .height = samples->height,
        .lane = samples->lane,
        .target = plane,
    };
    ir_add_stage(call->ir, stage, samples);
}

/* Where this IR stored what is being loaded, takes the value itself: this is what lets nodes fuse.
 */
static struct operand forward(const struct op_call *call, struct operand load)
{
    const struct ir *ir = call->ir;
    if (ir->failed)
        return load;
    int writer = ir->bindings.at[ir->planes.at[load.index].buffer].last_writer;
    if (writer < 0)
        return load;

    const struct stage *store = &ir->stages.at[writer];
    if (!call->target->fuse && store->node != call->node)
        return load;
    if (store->kind != STAGE_STORE || store->target != load.index ||
        store->operand_count != load.sampling.step)
        return load;
    struct operand value = ir_operands(ir, store)[load.sampling.first];
    if (value.home < 0)
        value.home = load.home;
    return value;
}

struct operand op_read(struct op_call *call, const struct op_arg *image, int channel)
{
    const struct format_channel *place = &format_find(image->meta.format)->channels[channel];
    struct operand load = ir_load(call->ir, add_image_plane(call, image, place->plane));
    load.sampling.first = place->first;
    load.sampling.step = place->step;
    load.width = image->meta.width >> place->x_shift;
    load.height = image->meta.height >> place->y_shift;
    if (place->step > 1)
        load.home = -1;
    return forward(call, load);
}

/* A plane's samples repeat with the period of its sparsest channel: Y, U, Y, V. */
static void write_plane(struct op_call *call, const struct op_arg *image, int plane,
                        const struct operand *channels)
{
    const struct format *format = format_find(image->meta.format);
    int period = 1;
    for (int c = 0; c < format->channel_count; c++) {
        if (format->channels[c].plane == plane)
            period = max_of(period, format->channels[c].step);
    }

    struct operand samples[FORMAT_MAX_CHANNELS + 1] = {0};
    for (int c = 0; c < format->channel_count; c++) {
        const struct format_channel *place = &format->channels[c];
        int repeats = place->plane == plane ? period / place->step : 0;
        for (int i = 0; i < repeats; i++)
            samples[place->first + i * place->step] =
                op_decimate(call, channels[c], repeats, 1, i, 0);
    }
    add_store(call, add_image_plane(call, image, plane), samples);
}

void op_write(struct op_call *call, const struct op_arg *image, const struct operand *channels)
{
    for (int plane = 0; plane < format_find(image->meta.format)->plane_count; plane++)
        write_plane(call, image, plane, channels);
}

struct operand op_input(struct op_call *call, int param)
{
    return op_read(call, &call->args[param], 0);
}

void op_output(struct op_call *call, int param, struct operand value)
{
    struct ir *ir = call->ir;
    int plane = add_image_plane(call, &call->args[param], 0);
    add_store(call, plane, OPERANDS(value));

    /* A window on an in-place result would recompute it from pixels that are already replaced. */
    if (call->op->params[param].direction == OP_BIDIRECTIONAL && !ir->failed)
        ir->bindings.at[ir->planes.at[plane].buffer].last_writer = -1;
}

struct operand op_plane(struct op_call *call, struct operand value)
{
    if (value.home >= 0)
        return plane_operand(call->ir, value.home, false);

    struct operand plane = op_scratch(call, value.lane, value.width, value.height);
    op_store(call, plane, value);
    plane.is_written = false;
    return plane;
}

struct operand op_data(struct op_call *call, int param)
{
    int plane = add_object_plane(call, &call->args[param]);
    return plane_operand(call->ir, plane, call->op->params[param].direction != VX_INPUT);
}

struct operand op_scratch(struct op_call *call, enum lane lane, int width, int height)
{
    return plane_operand(call->ir, ir_add_scratch_plane(call->ir, lane, width, height), true);
}

struct operand op_zeroed_scratch(struct op_call *call, enum lane lane, int count)
{
    struct operand plane = op_scratch(call, lane, count, 1);
    if (!call->ir->failed)
        call->ir->buffers.at[ir_operand_buffer(call->ir, &plane)].is_zeroed = true;
    return plane;
}

struct operand op_load(struct op_call *call, struct operand plane)
{
    return ir_load(call->ir, plane.index);
}

void op_store(struct op_call *call, struct operand plane, struct operand value)
{
    add_store(call, plane.index, OPERANDS(value));
}
