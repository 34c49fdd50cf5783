/* Tensors as values. */
#include "op/expand_tensor.h"

#include <string.h>

#include "base/arith.h"
#include "op/expand_memory.h"
#include "op/gather.h"

enum {
    CHANNEL_DIM = 2,
    MIN_PICTURE_WIDTH = 16, /* narrower rows would leave most lanes idle */
    MAX_PARTS = 3,          /* each is another copy of the code */
};

static struct operand decode(struct op_call *call, vx_enum type, struct operand bits)
{
    if (type == VX_TYPE_INT8)
        return OP_FORMULA(call, "s16(_from_byte(bits))", bits);
    return type == VX_TYPE_FLOAT16 ? OP_FORMULA(call, "_from_half(bits)", bits) : bits;
}

static struct operand encode(struct op_call *call, vx_enum type, struct operand value)
{
    if (type == VX_TYPE_FLOAT16)
        return OP_FORMULA(call, "_to_half(value)", value);
    if (type == VX_TYPE_FLOAT32) /* which leaves one NaN */
        return OP_FORMULA(call, "f32(value)", value);
    return op_convert(call, value, memory_lane(type));
}

/* Elements as the rows of a plane, which begin `stride` elements apart. */
static struct ir_plane rows_of(struct strided elements, int width, int height, int stride)
{
    int size = tensor_element_size(elements.type);
    return (struct ir_plane){
        .buffer = elements.buffer,
        .offset = (int64_t)elements.first * size,
        .stride = stride * size,
        .width = width,
        .height = height,
        .lane = memory_lane(elements.type),
    };
}

static int add_grid(struct op_call *call, struct strided packed, int width, int height)
{
    return ir_add_plane(call->ir, rows_of(packed, width, height, width));
}

static struct operand load_grid(struct op_call *call, int grid)
{
    return memory_forward(call, ir_load(call->ir, grid));
}

/* The elements from number `start` on. */
static struct operand gather(struct op_call *call, struct strided from, int start, int width,
                             int height)
{
    struct operand low = gather_word(call, from, start, width, height, 0);
    if (from.type != VX_TYPE_INT64)
        return decode(call, from.type, low);
    struct operand high = gather_word(call, from, start, width, height, 1);
    return OP_FORMULA(call, "(high << 32) + wrap_u32(low)", high, low);
}

struct operand op_strided_read(struct op_call *call, struct strided from, int width, int height)
{
    strided_simplify(&from, &from);
    bool has_rows = from.strides[0] == 1 && from.dims[0] == width && from.dims[1] == height;
    if (!has_rows && !strided_is_packed(from))
        return gather(call, from, 0, width, height);

    int stride = strided_is_packed(from) ? width : from.strides[1];
    int grid = ir_add_plane(call->ir, rows_of(from, width, height, stride));
    return decode(call, from.type, load_grid(call, grid));
}

/* Whether samples beyond the last element would fall on no other tensor's. */
static bool fills_buffer(const struct ir *ir, const struct strided *elements)
{
    int64_t size = tensor_buffer_size(strided_count(elements), tensor_element_size(elements->type));
    return ir->failed || ir->buffers.at[elements->buffer].size == size;
}

/* The plane as which grids of this size can be stored straight into the elements, or -1. */
static int grid_in(struct op_call *call, struct strided to, int width, int height)
{
    strided_simplify(&to, &to);
    if (to.strides[0] == 1 && to.dims[0] == width && to.dims[1] == height && to.dims[2] == 1)
        return ir_add_plane(call->ir,
                            rows_of(to, width, height, height > 1 ? to.strides[1] : width));
    bool is_exact = strided_count(&to) % ((int64_t)width * height) == 0;
    return strided_is_packed(to) && (is_exact || fills_buffer(call->ir, &to))
               ? add_grid(call, to, width, height)
               : -1;
}

void op_strided_write(struct op_call *call, struct strided to, struct operand value)
{
    if (call->ir->failed) /* the value may then have no size */
        return;
    const struct operand *bits = OPERANDS(encode(call, to.type, value));
    int grid = grid_in(call, to, value.width, value.height);
    if (grid >= 0) {
        memory_store(call, grid, bits);
        return;
    }
    struct strided packed = op_strided_scratch_like(call, to);
    memory_store(call, add_grid(call, packed, value.width, value.height), bits);
    op_strided_copy(call, to, packed);
}

/* How many grids of this size make a cut of `count` elements; 0 if they make none worth having. */
static int parts_in(int count, int width, int height)
{
    int64_t size = (int64_t)width * height;
    if (width < MIN_PICTURE_WIDTH && height > 1)
        return 0;
    if (count % size == 0)
        return count / size <= MAX_PARTS ? (int)(count / size) : 0;
    return width == TENSOR_ROW && height > 1 && divide_up(count, width) == height;
}

struct tensor_cut op_stored_cut(const struct op_call *call, struct strided elements)
{
    const struct ir *ir = call->ir;
    if (ir->failed || !call->target->fuse || !strided_is_packed(elements))
        return (struct tensor_cut){0};

    int last = ir->bindings.at[elements.buffer].last_writer;
    for (int i = last; i >= 0 && ir->stages.at[i].node == ir->stages.at[last].node; i--) {
        const struct stage *stage = &ir->stages.at[i];
        if (stage->kind == STAGE_KERNEL)
            break;
        if (stage->kind != STAGE_STORE || stage->operand_count != 1)
            continue;
        struct tensor_cut cut = {.width = stage->width, .height = stage->height};
        struct ir_plane first = rows_of(elements, cut.width, cut.height, cut.width);
        if (memcmp(&ir->planes.at[stage->target], &first, sizeof first) == 0) {
            cut.parts = parts_in(strided_count(&elements), cut.width, cut.height);
            return cut;
        }
    }
    return (struct tensor_cut){0};
}

static struct strided part_of(struct strided elements, int part, int parts)
{
    strided_part(&elements, part, parts);
    return elements;
}

bool op_strided_forward(struct op_call *call, struct strided to, struct strided from)
{
    struct tensor_cut cut = op_stored_cut(call, from);
    if (cut.parts == 0 || (cut.parts > 1 && !strided_is_packed(to)) ||
        grid_in(call, part_of(to, 0, cut.parts), cut.width, cut.height) < 0)
        return false;
    for (int part = 0; part < cut.parts; part++) {
        int grid = add_grid(call, part_of(from, part, cut.parts), cut.width, cut.height);
        const struct operand *bits = OPERANDS(load_grid(call, grid));
        memory_store(call, grid_in(call, part_of(to, part, cut.parts), cut.width, cut.height),
                     bits);
    }
    return true;
}

/* Only within an image's limits, since a GPU takes only so many rows in a launch. */
static bool is_picture(const struct tensor_shape *shape)
{
    const vx_size *dims = shape->dims;
    bool has_channels = dims[CHANNEL_DIM] == 1 || (dims[CHANNEL_DIM] == 3 && dims[3] == 1);
    return shape->rank == 4 && has_channels && dims[0] >= MIN_PICTURE_WIDTH &&
           dims[0] <= RVX_MAX_SIDE && dims[1] * dims[3] <= RVX_MAX_SIDE;
}

static struct tensor_cut usual_cut(const struct tensor_shape *shape)
{
    int count = tensor_count(shape), parts = is_picture(shape) ? shape->dims[CHANNEL_DIM] : 1;
    int width = is_picture(shape) ? (int)shape->dims[0] : min_of(count, TENSOR_ROW);
    return (struct tensor_cut){*shape, parts, width, .height = divide_up(count / parts, width)};
}

static bool fills_shape(const struct op_call *call, int param, const struct tensor_shape *shape)
{
    return call->args[param].meta.type == VX_TYPE_TENSOR &&
           tensor_count(op_shape(call, param)) == tensor_count(shape);
}

/* An output that is a view of a larger tensor can be written only in parts that are boxes. */
static bool can_part(struct op_call *call, const struct tensor_shape *shape, int parts)
{
    for (int param = 0; param < OP_MAX_PARAMS; param++) {
        if (!fills_shape(call, param, shape))
            continue;
        struct strided own = op_strided_own(call, param);
        if (!strided_part(&own, 0, parts))
            return false;
    }
    return true;
}

static bool has_extents(const struct op_call *call, int param, const struct tensor_shape *shape)
{
    return call->args[param].meta.type == VX_TYPE_TENSOR &&
           memcmp(op_shape(call, param)->dims, shape->dims, sizeof shape->dims) == 0;
}

/*
 * Of the call's tensors that have this shape and a chosen order, the one that was written last:
 * only its launch can still take more work. It has no type if there is none.
 */
static struct strided latest_reordered(struct op_call *call, const struct tensor_shape *shape)
{
    struct strided latest = {0};
    for (int param = 0, latest_writer = -1; param < OP_MAX_PARAMS; param++) {
        if (!has_extents(call, param, shape))
            continue;
        struct strided elements = op_strided(call, param);
        if (!op_has_chosen_order(call, &elements))
            continue;
        int writer = call->ir->bindings.at[elements.buffer].last_writer;
        if (writer > latest_writer) {
            latest = elements;
            latest_writer = writer;
        }
    }
    return latest;
}

/* That of the rows in which the elements were stored, or else their own if those suit a launch. */
static int width_to_follow(const struct op_call *call, struct strided ordered)
{
    struct tensor_cut stored = op_stored_cut(call, ordered);
    if (stored.parts == 1)
        return stored.width;
    int count = strided_count(&ordered), row = ordered.dims[0];
    bool suits = row >= MIN_PICTURE_WIDTH && row <= TENSOR_ROW && count / row <= RVX_MAX_SIDE;
    return suits ? row : min_of(count, TENSOR_ROW);
}

static struct tensor_cut reordered_cut(const struct op_call *call, const struct tensor_shape *shape,
                                       struct strided model)
{
    struct tensor_cut cut = {*shape, 1, .is_reordered = true, .order = order_in_memory(&model)};
    cut.width = width_to_follow(call, in_order(model, cut.order));
    cut.height = divide_up(strided_count(&model), cut.width);
    return cut;
}

struct tensor_cut op_tensor_cut(struct op_call *call, const struct tensor_shape *shape)
{
    struct strided reordered = latest_reordered(call, shape);
    if (reordered.type)
        return reordered_cut(call, shape, reordered);
    for (int param = 0; param < OP_MAX_PARAMS; param++) {
        if (!fills_shape(call, param, shape))
            continue;
        struct tensor_cut cut = op_stored_cut(call, op_strided_in_order(call, param));
        cut.shape = *shape;
        if (cut.parts > 0 && can_part(call, shape, cut.parts))
            return cut;
    }
    return usual_cut(shape);
}

struct operand op_strided_read_part(struct op_call *call, struct strided from,
                                    const struct tensor_cut *cut, int part)
{
    bool is_repeated = strided_count(&from) != tensor_count(&cut->shape);
    for (int i = 0; i < TENSOR_MAX_DIMS && is_repeated; i++) {
        if (from.dims[i] == 1)
            from.strides[i] = 0;
        from.dims[i] = cut->shape.dims[i];
    }
    if (cut->is_reordered) {
        from = in_order(from, cut->order);
        if (!is_repeated && op_reads_slowly(call, from))
            from = strided_packed(call, from);
    }
    if (strided_part(&from, part, cut->parts))
        return op_strided_read(call, from, cut->width, cut->height);
    return gather(call, from, part * cut->width * cut->height, cut->width, cut->height);
}

struct operand op_tensor_read(struct op_call *call, int param, const struct tensor_cut *cut,
                              int part)
{
    if (cut->is_reordered)
        return op_strided_read_part(call, op_strided(call, param), cut, part);
    bool is_repeated = !fills_shape(call, param, &cut->shape);
    struct strided from = is_repeated ? op_strided(call, param) : op_strided_in_order(call, param);
    if (op_reads_slowly(call, from))
        from = op_strided_own(call, param);
    return op_strided_read_part(call, from, cut, part);
}

void op_tensor_write(struct op_call *call, int param, const struct tensor_cut *cut, int part,
                     struct operand value)
{
    struct strided to = op_strided_own(call, param);
    if (!cut->is_reordered) {
        op_strided_write(call, part_of(to, part, cut->parts), value);
        return;
    }
    to = op_scratch_in_order(call, to, cut->order);
    op_strided_write(call, in_order(to, cut->order), value);
    op_tensor_move(call, param, to);
}

static struct strided channel_of(struct strided elements, int channel)
{
    elements.first += channel * elements.strides[CHANNEL_DIM];
    elements.dims[CHANNEL_DIM] = 1;
    return elements;
}

struct operand op_tensor_read_channel(struct op_call *call, int param, int channel)
{
    struct strided from = channel_of(op_strided(call, param), channel);
    if (op_reads_slowly(call, from))
        from = channel_of(op_strided_own(call, param), channel);
    return op_strided_read(call, from, from.dims[0], strided_count(&from) / from.dims[0]);
}

void op_tensor_write_channel(struct op_call *call, int param, int channel, struct operand value)
{
    op_strided_write(call, channel_of(op_strided_own(call, param), channel), value);
}
