/* From objects to planes and values, and back. Only this file knows how images are packed. */
#include "op/expand_memory.h"

#include <string.h>

#include "base/arith.h"

enum lane memory_lane(vx_enum type)
{
    switch (type) {
    case VX_TYPE_UINT16:
    case VX_TYPE_FLOAT16:
        return LANE_U16;
    case VX_TYPE_INT16:
        return LANE_S16;
    case VX_TYPE_UINT32:
    case VX_TYPE_SIZE:
    case VX_TYPE_DF_IMAGE:
    case RVX_TYPE_BLOB:
    case RVX_TYPE_BOX:
        return LANE_U32;
    case VX_TYPE_INT64:
    case VX_TYPE_UINT64:
        return LANE_S64;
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

enum lane memory_lane_of(const struct meta *meta)
{
    if (meta->type == VX_TYPE_THRESHOLD)
        return LANE_S32;
    if (meta->type != VX_TYPE_IMAGE)
        return meta->format == VX_TYPE_SIZE ? LANE_S64 : memory_lane(meta_element_type(meta));
    vx_enum type = format_find(meta->format)->sample_type;
    return type == VX_TYPE_BOOL ? LANE_U8 : memory_lane(type);
}

int memory_add_buffer(struct op_call *call, const struct op_arg *arg, int index)
{
    const struct op_storage *storage = &arg->storage[index];
    struct ir_buffer buffer = {.size = storage->buffer_size, .is_transient = arg->is_transient};
    struct ir_binding binding = {.storage = storage->buffer, .name = arg->name};
    return ir_add_buffer(call->ir, buffer, binding);
}

/* Completes `plane` with the place of one of an argument's planes. */
static int add_plane(struct op_call *call, const struct op_arg *arg, int index,
                     struct ir_plane plane)
{
    plane.buffer = memory_add_buffer(call, arg, index);
    plane.offset = arg->storage[index].offset;
    plane.stride = arg->storage[index].stride;
    return ir_add_plane(call->ir, plane);
}

static int add_image_plane(struct op_call *call, const struct op_arg *image, int index)
{
    const struct format *format = format_find(image->meta.format);
    struct ir_plane plane = {
        .width = image->meta.width >> format->planes[index].x_shift,
        .height = image->meta.height >> format->planes[index].y_shift,
        .lane = memory_lane_of(&image->meta),
        .is_bits = format->sample_type == VX_TYPE_BOOL,
    };
    return add_plane(call, image, index, plane);
}

static int add_object_plane(struct op_call *call, const struct op_arg *arg)
{
    const struct meta *meta = &arg->meta;
    if (meta->type == VX_TYPE_IMAGE)
        return add_image_plane(call, arg, 0);

    struct ir_plane plane = {.lane = memory_lane(meta->format), .height = 1};
    if (meta->type == VX_TYPE_REMAP)
        plane =
            (struct ir_plane){.lane = LANE_F32, .width = 2 * meta->width, .height = meta->height};
    else if (meta->type == VX_TYPE_THRESHOLD)
        plane.lane = LANE_S32;
    else if (meta->type == VX_TYPE_CONVOLUTION)
        plane.lane = LANE_S16;
    else if (meta->type == VX_TYPE_DISTRIBUTION)
        plane.lane = LANE_U32;
    else if (meta->type == VX_TYPE_USER_DATA_OBJECT)
        plane.width = (int)meta->count;
    if (plane.width == 0)
        plane.width = min_of(arg->storage[0].buffer_size / lane_size(plane.lane), INT32_MAX);
    return add_plane(call, arg, 0, plane);
}

struct operand memory_plane(const struct ir *ir, int plane, bool is_written)
{
    struct operand operand = ir_load(ir, plane);
    operand.kind = OPERAND_PLANE;
    operand.is_written = is_written;
    return operand;
}

void memory_store(struct op_call *call, int plane, const struct operand *samples)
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

/* The store that filled a plane, among those of the last node to write its buffer; or NULL. */
static const struct stage *find_store(const struct ir *ir, int plane)
{
    int last = ir->bindings.at[ir->planes.at[plane].buffer].last_writer;
    for (int i = last; i >= 0 && ir->stages.at[i].node == ir->stages.at[last].node; i--) {
        const struct stage *stage = &ir->stages.at[i];
        if (stage->kind == STAGE_KERNEL)
            break;
        if (stage->kind == STAGE_STORE && stage->target == plane)
            return stage;
    }
    return NULL;
}

static bool spans_2_gib(const struct ir_plane *plane)
{
    return (int64_t)plane->stride * plane->height >= INT32_MAX;
}

struct operand memory_forward(const struct op_call *call, struct operand load)
{
    const struct ir *ir = call->ir;
    const struct stage *store = ir->failed ? NULL : find_store(ir, load.index);
    if (!store || store->operand_count != load.sampling.step ||
        (!call->target->fuse && store->node != call->node))
        return load;
    struct operand value = ir_operands(ir, store)[load.sampling.first];
    /* A gather's offsets are ints, and its check saw only the plane that is being loaded. */
    if (value.home < 0 || spans_2_gib(&ir->planes.at[value.home]))
        value.home = load.home;
    return value;
}

struct operand op_read(struct op_call *call, const struct op_arg *image, int channel)
{
    if (image->colour)
        return image->written->kind ? *image->written : op_read(call, image->colour, call->channel);

    const struct format_channel *place = &format_find(image->meta.format)->channels[channel];
    struct operand load = ir_load(call->ir, add_image_plane(call, image, place->plane));
    load.sampling.first = place->first;
    load.sampling.step = place->step;
    load.width = image->meta.width >> place->x_shift;
    load.height = image->meta.height >> place->y_shift;
    if (place->step > 1)
        load.home = -1;
    return memory_forward(call, load);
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
    memory_store(call, add_image_plane(call, image, plane), samples);
}

static bool is_in_place(const struct op_call *call, const struct op_arg *image)
{
    for (int i = 0; call->op && i < OP_MAX_PARAMS; i++) {
        if (image == &call->args[i])
            return call->op->params[i].direction == OP_BIDIRECTIONAL;
    }
    return false;
}

void op_write(struct op_call *call, const struct op_arg *image, const struct operand *channels)
{
    if (image->colour) {
        *image->written = op_convert(call, *channels, memory_lane_of(&image->meta));
        return;
    }
    for (int plane = 0; plane < format_find(image->meta.format)->plane_count; plane++)
        write_plane(call, image, plane, channels);

    /* A window on an in-place result would recompute it from pixels that are already replaced. */
    if (is_in_place(call, image) && !call->ir->failed)
        call->ir->bindings.at[memory_add_buffer(call, image, 0)].last_writer = -1;
}

enum lane op_lane(const struct op_call *call, int param)
{
    return memory_lane_of(&call->args[param].meta);
}

struct format_channel op_channel_place(const struct op_call *call, int param)
{
    const struct op_arg *colour = call->args[param].colour;
    return colour ? format_find(colour->meta.format)->channels[call->channel]
                  : (struct format_channel){0};
}

struct operand op_input(struct op_call *call, int param)
{
    return op_read(call, &call->args[param], 0);
}

void op_output(struct op_call *call, int param, struct operand value)
{
    value = op_convert(call, value, op_lane(call, param));
    op_write(call, &call->args[param], &value);
}

struct operand op_plane(struct op_call *call, struct operand value)
{
    if (value.home >= 0)
        return memory_plane(call->ir, value.home, false);

    struct operand plane = op_scratch(call, value.lane, value.width, value.height);
    op_store(call, plane, value);
    plane.is_written = false;
    return plane;
}

struct operand op_pixels_of(const struct op_call *call, struct operand value)
{
    struct operand none = {.kind = OPERAND_NONE};
    if (value.kind != OPERAND_LOAD || value.sampling.x_shift || value.sampling.y_shift ||
        call->ir->failed)
        return none;
    const struct ir_plane *plane = &call->ir->planes.at[value.index];
    bool is_whole = plane->width == value.width && plane->height == value.height;
    return is_whole && !spans_2_gib(plane) ? memory_plane(call->ir, value.index, false) : none;
}

static struct operand channel_data(struct op_call *call, int param)
{
    const struct op_arg *image = &call->args[param];
    if (call->op->params[param].direction == VX_INPUT)
        return op_plane(call, op_input(call, param));
    struct operand plane =
        op_scratch(call, op_lane(call, param), (int)image->meta.width, (int)image->meta.height);
    *image->written = op_load(call, plane);
    return plane;
}

struct operand op_data(struct op_call *call, int param)
{
    if (call->args[param].colour)
        return channel_data(call, param);
    int plane = add_object_plane(call, &call->args[param]);
    return memory_plane(call->ir, plane, call->op->params[param].direction != VX_INPUT);
}

struct operand op_image_plane(struct op_call *call, int param, int index)
{
    int plane = add_image_plane(call, &call->args[param], index);
    return memory_plane(call->ir, plane, call->op->params[param].direction != VX_INPUT);
}

struct operand op_scratch(struct op_call *call, enum lane lane, int width, int height)
{
    return memory_plane(call->ir, ir_add_scratch_plane(call->ir, lane, width, height), true);
}

struct operand op_table(struct op_call *call, enum lane lane, int width, int height,
                        struct table_recipe recipe)
{
    struct ir *ir = call->ir;
    for (int i = 0; i < ir->planes.count && !ir->failed; i++) {
        const struct ir_plane *plane = &ir->planes.at[i];
        const struct table_recipe *known = &ir->buffers.at[plane->buffer].recipe;
        if (plane->lane == lane && plane->width == width && plane->height == height &&
            memcmp((const char *)known, (const char *)&recipe, sizeof recipe) == 0)
            return memory_plane(ir, i, false);
    }
    struct operand table = op_read_only(op_scratch(call, lane, width, height));
    if (!ir->failed)
        ir->buffers.at[ir_operand_buffer(ir, &table)].recipe = recipe;
    return table;
}

struct operand op_zeroed_scratch(struct op_call *call, enum lane lane, int count)
{
    struct operand plane = op_scratch(call, lane, count, 1);
    if (!call->ir->failed)
        call->ir->buffers.at[ir_operand_buffer(call->ir, &plane)].start = START_ZEROED;
    return plane;
}

struct operand op_bit_scratch(struct op_call *call, int width, int height)
{
    struct operand bytes = op_scratch(call, LANE_U8, divide_up(width, 8), height);
    if (call->ir->failed)
        return bytes;
    struct ir_plane plane = call->ir->planes.at[bytes.index];
    plane.width = width;
    plane.is_bits = true;
    return memory_plane(call->ir, ir_add_plane(call->ir, plane), true);
}

struct operand op_load(struct op_call *call, struct operand plane)
{
    return ir_load(call->ir, plane.index);
}

void op_store(struct op_call *call, struct operand plane, struct operand value)
{
    memory_store(call, plane.index, OPERANDS(value));
}
