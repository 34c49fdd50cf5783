/* Tensors as values. */
#include "op/expand_tensor.h"

#include "base/arith.h"
#include "op/expand_memory.h"

enum {
    CHANNEL_DIM = 2,
    MIN_PICTURE_WIDTH = 16, /* narrower rows would leave most lanes idle */
};

/* An INT64 is two samples, its low word and then its high one. */
static int words_of(vx_enum type)
{
    return type == VX_TYPE_INT64 ? 2 : 1;
}

static struct operand decode(struct op_call *call, vx_enum type, const struct operand *words)
{
    switch (type) {
    case VX_TYPE_INT8:
        return OP_MAP(call, &cl_from_s8, words[0]);
    case VX_TYPE_FLOAT16:
        return OP_MAP(call, &cl_from_f16, words[0]);
    case VX_TYPE_INT64:
        return OP_MAP(call, &cl_from_s64, words[0], words[1]);
    default:
        return words[0];
    }
}

static void encode(struct op_call *call, vx_enum type, struct operand value, struct operand *words)
{
    if (type == VX_TYPE_FLOAT16)
        words[0] = OP_MAP(call, &cl_to_f16, value);
    else if (type == VX_TYPE_FLOAT32)
        words[0] = OP_MAP(call, &cl_canonical, value);
    else
        words[0] = op_convert(call, value, memory_lane(type));
    if (type == VX_TYPE_INT64)
        words[1] = OP_MAP(call, &cl_high_word, words[0]);
}

/* Packed elements, as rows. */
static int add_grid(struct op_call *call, struct strided elements, int width, int height)
{
    int size = tensor_element_size(elements.type);
    struct ir_plane plane = {
        .buffer = elements.buffer,
        .offset = (int64_t)elements.first * size,
        .stride = width * size,
        .width = width,
        .height = height,
        .lane = memory_lane(elements.type),
    };
    return ir_add_plane(call->ir, plane);
}

static struct operand load_word(struct op_call *call, int grid, int word, int words)
{
    struct operand load = ir_load(call->ir, grid);
    load.sampling.first = word;
    load.sampling.step = words;
    if (words > 1)
        load.home = -1;
    return memory_forward(call, load);
}

/*
 * The operands that give each sample's byte offset. With q(d) the index divided by the product of
 * the extents before dimension d, coordinate d is q(d) - dims[d] * q(d + 1); so the offset is a
 * weighted sum of the q.
 */
static void describe_offsets(struct op_call *call, struct strided from, int width, int height,
                             struct operand *next)
{
    strided_simplify(&from, &from);
    int size = tensor_element_size(from.type);
    *next++ = op_x(width, height);
    *next++ = op_y(width, height);
    *next++ = op_int(call, width);
    *next++ = op_int(call, strided_count(&from) - 1);
    *next++ = op_int(call, from.strides[0] * size);

    int64_t divisor = 1;
    for (int i = 1; i < TENSOR_MAX_DIMS; i++) {
        divisor *= from.dims[i - 1];
        int shift = log2_up(divisor);
        int64_t weight = from.strides[i] - (int64_t)from.dims[i - 1] * from.strides[i - 1];
        *next++ = op_int(call, (int32_t)divide_up((int64_t)1 << (31 + shift), divisor));
        *next++ = op_int(call, shift);
        *next++ = op_int(call, from.dims[i] > 1 ? (int32_t)(weight * size) : 0);
    }
}

static struct operand gather_word(struct op_call *call, struct strided from, int width, int height,
                                  int word)
{
    static const struct cl_function *const gathers[] = {
        [LANE_U8] = &cl_tensor_gather_u8,   [LANE_U16] = &cl_tensor_gather_u16,
        [LANE_S16] = &cl_tensor_gather_u16, [LANE_U32] = &cl_tensor_gather_u32,
        [LANE_S32] = &cl_tensor_gather_u32, [LANE_F32] = &cl_tensor_gather_f32,
    };
    enum lane lane = memory_lane(from.type);
    struct operand operands[5 + 3 * TENSOR_MAX_DIMS] = {op_strided_plane(call, from, false),
                                                        op_constant(4 * word)};
    describe_offsets(call, from, width, height, operands + 2);
    return op_convert(call, op_map(call, gathers[lane], operands), lane);
}

struct operand op_strided_read(struct op_call *call, struct strided from, int width, int height)
{
    struct operand words[2] = {0};
    if (strided_is_packed(from)) {
        int grid = add_grid(call, from, width, height);
        for (int i = 0; i < words_of(from.type); i++)
            words[i] = load_word(call, grid, i, words_of(from.type));
    } else {
        for (int i = 0; i < words_of(from.type); i++)
            words[i] = gather_word(call, from, width, height, i);
    }
    return decode(call, from.type, words);
}

/* Whether samples beyond the last element would fall on no other tensor's. */
static bool fills_buffer(const struct ir *ir, const struct strided *elements)
{
    int64_t size = tensor_buffer_size(strided_count(elements), tensor_element_size(elements->type));
    return ir->failed || ir->buffers.at[elements->buffer].size == size;
}

void op_strided_write(struct op_call *call, struct strided to, struct operand value)
{
    struct operand words[3] = {0};
    encode(call, to.type, value, words);

    bool is_exact = (int64_t)value.width * value.height == strided_count(&to);
    if (strided_is_packed(to) && (is_exact || fills_buffer(call->ir, &to))) {
        memory_store(call, add_grid(call, to, value.width, value.height), words);
        return;
    }
    struct strided packed = op_strided_scratch_like(call, to);
    memory_store(call, add_grid(call, packed, value.width, value.height), words);
    op_strided_copy(call, to, packed);
}

/* Only within an image's limits, since a GPU takes only so many rows in a launch. */
static bool is_picture(const struct tensor_shape *shape)
{
    const vx_size *dims = shape->dims;
    bool has_channels = dims[CHANNEL_DIM] == 1 || (dims[CHANNEL_DIM] == 3 && dims[3] == 1);
    return shape->rank == 4 && has_channels && dims[0] >= MIN_PICTURE_WIDTH &&
           dims[0] <= RVX_MAX_SIDE && dims[1] * dims[3] <= RVX_MAX_SIDE;
}

int tensor_parts(const struct tensor_shape *shape)
{
    return is_picture(shape) ? shape->dims[CHANNEL_DIM] : 1;
}

static struct strided channel_of(struct strided elements, int channel)
{
    elements.first += channel * elements.strides[CHANNEL_DIM];
    elements.dims[CHANNEL_DIM] = 1;
    return elements;
}

struct operand op_strided_read_part(struct op_call *call, struct strided from,
                                    const struct tensor_shape *shape, int part)
{
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        if (from.dims[i] == 1)
            from.strides[i] = 0;
        from.dims[i] = shape->dims[i];
    }
    if (is_picture(shape))
        from = channel_of(from, part);
    int count = strided_count(&from);
    int width = is_picture(shape) ? from.dims[0] : min_of(count, TENSOR_ROW);
    return op_strided_read(call, from, width, divide_up(count, width));
}

struct operand op_tensor_read(struct op_call *call, int param, const struct tensor_shape *shape,
                              int part)
{
    return op_strided_read_part(call, op_strided(call, param), shape, part);
}

void op_tensor_write(struct op_call *call, int param, int part, struct operand value)
{
    struct strided to = op_strided(call, param);
    op_strided_write(call, is_picture(op_shape(call, param)) ? channel_of(to, part) : to, value);
}

struct operand op_tensor_read_channel(struct op_call *call, int param, int channel)
{
    struct strided from = channel_of(op_strided(call, param), channel);
    return op_strided_read(call, from, from.dims[0], strided_count(&from) / from.dims[0]);
}

void op_tensor_write_channel(struct op_call *call, int param, int channel, struct operand value)
{
    op_strided_write(call, channel_of(op_strided(call, param), channel), value);
}
