#include "op/gather.h"

#include "base/arith.h"
#include "op/expand_memory.h"
#include "op/expand_tensor.h"

enum {
    USUAL_RANK = 3, /* views up to this share a program, which takes half the arguments */
    ANYWHERE = -1,  /* as the step along a row: see strided.cl */
};

/* What a gather does not need takes no argument, and the compiler drops its arithmetic. */
static struct operand int_if(struct op_call *call, bool is_needed, int32_t value)
{
    return is_needed ? op_int(call, value) : op_constant(0);
}

/*
 * The operands that give each sample's byte offset. With q(d) the index divided by the product of
 * the extents before dimension d, coordinate d is q(d) - dims[d] * q(d + 1); so the offset is a
 * weighted sum of the q.
 */
static void describe_offsets(struct op_call *call, struct strided from, int start, int width,
                             struct operand *next)
{
    bool varies = from.strides[0] > 0 || from.dims[1] > 1;
    int rank = !varies ? 0 : from.dims[USUAL_RANK] == 1 ? USUAL_RANK : TENSOR_MAX_DIMS;
    int size = tensor_element_size(from.type);
    *next++ = int_if(call, start > 0, start);
    *next++ = int_if(call, varies, width);
    *next++ = int_if(call, varies, strided_count(&from) - 1);
    *next++ = int_if(call, varies, from.strides[0] * size);

    int64_t divisor = 1;
    for (int i = 1; i < TENSOR_MAX_DIMS; i++) {
        divisor *= from.dims[i - 1];
        int shift = log2_up(divisor);
        int64_t weight = from.strides[i] - (int64_t)from.dims[i - 1] * from.strides[i - 1];
        *next++ = int_if(call, i < rank, (int32_t)divide_up((int64_t)1 << (31 + shift), divisor));
        *next++ = int_if(call, i < rank, shift);
        *next++ = int_if(call, i < rank, from.dims[i] == 1 ? 0 : (int32_t)(weight * size));
    }
}

struct operand gather_word(struct op_call *call, struct strided from, int start, int width,
                           int height, int word)
{
    static const struct cl_function *const gathers[] = {
        [LANE_U8] = &cl_tensor_gather_u8,   [LANE_U16] = &cl_tensor_gather_u16,
        [LANE_S16] = &cl_tensor_gather_u16, [LANE_U32] = &cl_tensor_gather_u32,
        [LANE_S32] = &cl_tensor_gather_u32, [LANE_F32] = &cl_tensor_gather_f32,
    };
    strided_simplify(&from, &from);
    enum lane lane = from.type == VX_TYPE_INT64 ? LANE_S32 : memory_lane(from.type);
    struct operand operands[7 + 3 * TENSOR_MAX_DIMS] = {
        op_strided_plane(call, from, false), op_constant(4 * word), op_constant(ANYWHERE),
        op_x(width, height), op_y(width, height)};
    if (from.type != VX_TYPE_INT64 && start == 0 && width > 1 && strided_has_rows(from, width)) {
        operands[2] = op_constant(from.strides[0]);
        from.dims[0] /= width;
        from.strides[0] *= width;
        strided_simplify(&from, &from);
        width = 1;
    }
    describe_offsets(call, from, start, width, operands + 5);
    return op_convert(call, op_map(call, gathers[lane], operands), lane);
}

/*
 * A CPU gathers columns, and short rows, a lane at a time. A move's copy takes them in blocks,
 * which repays its launch if there are many: 2048 x 2048 floats, transposed, are then 3 times as
 * quick.
 */
bool op_reads_slowly(const struct op_call *call, struct strided from)
{
    enum {
        MANY = 1 << 16,
        BLOCK = 8,
        LONG_ROW = 64,
    };
    strided_simplify(&from, &from);
    return call->target->schedule == SCHEDULE_CPU && strided_count(&from) > MANY &&
           from.dims[0] >= BLOCK && (from.strides[0] >= BLOCK || from.dims[0] < LONG_ROW);
}
