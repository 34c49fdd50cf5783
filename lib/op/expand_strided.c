/* Tensors as memory: strided elements, copies between them, and packed planes. */
#include <assert.h>
#include <string.h>

#include "base/arith.h"
#include "op/expand_memory.h"
#include "op/expand_tensor.h"

static_assert((int)TENSOR_MAX_DIMS == STRIDED_DIMS, "a view holds any tensor");

static struct strided lay_out(int buffer, vx_enum type, const struct tensor_shape *shape,
                              const struct tensor_shape *whole, size_t offset)
{
    struct strided elements = {.buffer = buffer, .type = type};
    elements.first = offset / tensor_element_size(type);
    for (int i = 0, stride = 1; i < TENSOR_MAX_DIMS; stride *= whole->dims[i++]) {
        elements.dims[i] = shape->dims[i];
        elements.strides[i] = stride;
    }
    return elements;
}

struct strided op_strided_own(struct op_call *call, int param)
{
    const struct op_arg *arg = &call->args[param];
    return lay_out(memory_add_buffer(call, arg, 0), arg->meta.format, &arg->meta.tensor.shape,
                   &arg->whole, arg->storage[0].offset);
}

/* A graph writes elements once, before any node reads them, so an original never goes stale. */
struct strided op_strided_in_order(struct op_call *call, int param)
{
    struct strided own = op_strided_own(call, param);
    if (call->ir->failed)
        return own;
    struct strided original = call->ir->bindings.at[own.buffer].original;
    return original.type ? original : own;
}

struct strided op_strided(struct op_call *call, int param)
{
    struct strided own = op_strided_own(call, param), elements = op_strided_in_order(call, param);
    return strided_reshape(&elements, own.dims) ? elements : own;
}

struct strided op_strided_scratch(struct op_call *call, vx_enum type,
                                  const struct tensor_shape *shape)
{
    struct ir_buffer buffer = {
        .size = tensor_buffer_size(tensor_count(shape), tensor_element_size(type)),
        .is_transient = true,
    };
    int index = ir_add_buffer(call->ir, buffer, (struct ir_binding){0});
    return lay_out(index, type, shape, shape, PLANE_MARGIN);
}

struct strided op_strided_scratch_like(struct op_call *call, struct strided model)
{
    struct tensor_shape shape = tensor_shape_of(&model);
    return op_strided_scratch(call, model.type, &shape);
}

struct strided op_scratch_in_order(struct op_call *call, struct strided model, struct order order)
{
    struct strided packed = op_strided_scratch_like(call, in_order(model, order));
    model.buffer = packed.buffer;
    model.first = packed.first;
    for (int i = 0; i < STRIDED_DIMS; i++)
        model.strides[order.at[i]] = packed.strides[i];
    return model;
}

struct strided op_lasting_scratch(struct op_call *call, vx_enum type,
                                  const struct tensor_shape *shape)
{
    struct strided scratch = op_strided_scratch(call, type, shape);
    if (!call->ir->failed)
        call->ir->buffers.at[scratch.buffer].start = START_AS_LEFT;
    return scratch;
}

struct strided op_strided_table(struct op_call *call, vx_enum type, int count,
                                struct table_recipe recipe)
{
    struct tensor_shape shape = {1, {count, 1, 1, 1, 1, 1}};
    struct strided table = op_strided_scratch(call, type, &shape);
    op_strided_plane(call, table, false); /* the buffer's first, which the recipe fills */
    if (!call->ir->failed)
        call->ir->buffers.at[table.buffer].recipe = recipe;
    return table;
}

bool op_has_chosen_order(const struct op_call *call, const struct strided *elements)
{
    struct order order = order_in_memory(elements);
    return !call->ir->failed && !call->ir->bindings.at[elements->buffer].storage &&
           memcmp(&order, &logical_order, sizeof order) != 0;
}

struct operand op_strided_plane(struct op_call *call, struct strided elements, bool is_written)
{
    int size = tensor_element_size(elements.type);
    struct ir_plane plane = {
        .buffer = elements.buffer,
        .offset = (int64_t)elements.first * size,
        .width = strided_count(&elements),
        .height = 1,
        .lane = memory_lane(elements.type),
    };
    return memory_plane(call->ir, ir_add_plane(call->ir, plane), is_written);
}

/* The dimension along which elements lie closest together. */
static int densest(const struct strided *elements)
{
    int best = 0;
    for (int i = 1; i < TENSOR_MAX_DIMS; i++) {
        if (elements->strides[i] > 0 && elements->strides[i] < elements->strides[best])
            best = i;
    }
    return best;
}

static int longest_outer(const struct strided *elements)
{
    int best = 1;
    for (int i = 2; i < TENSOR_MAX_DIMS; i++) {
        if (elements->dims[i] > elements->dims[best])
            best = i;
    }
    return best;
}

/* Tiles span dimensions 0 and 1, which are made the densest of either side. */
static void launch_copy(struct op_call *call, struct strided to, struct strided from)
{
    enum {
        TILE_SHIFT = 12,
        SMALL_TILE = 256,
        SHORT_ROW = 8,
    };
    strided_simplify(&to, &from);
    int across = densest(&from), second = across > 0 ? across : 1;
    if ((int64_t)to.dims[0] * to.dims[second] < SMALL_TILE)
        second = longest_outer(&to);
    strided_swap(&to, 1, second);
    strided_swap(&from, 1, second);
    /* A CPU would spend its time on beginning such short rows. */
    if (call->target->schedule == SCHEDULE_CPU && to.dims[0] < SHORT_ROW &&
        to.dims[1] > to.dims[0]) {
        strided_swap(&to, 0, 1);
        strided_swap(&from, 0, 1);
    }

    int wanted = across > 0 ? TILE_SHIFT / 2 : TILE_SHIFT;
    wanted = max_of(wanted, TILE_SHIFT - log2_up(to.dims[1]));
    int x_shift = min_of(log2_up(to.dims[0]), wanted), y_shift = TILE_SHIFT - x_shift;
    int tiles = divide_up(to.dims[0], 1 << x_shift) * divide_up(to.dims[1], 1 << y_shift) *
                (strided_count(&to) / to.dims[0] / to.dims[1]);

    struct operand operands[6 + 3 * TENSOR_MAX_DIMS] = {0}, *next = operands;
    *next++ = op_strided_plane(call, to, true);
    *next++ = op_strided_plane(call, from, false);
    *next++ = op_int(call, tensor_element_size(to.type));
    *next++ = op_int(call, x_shift);
    *next++ = op_int(call, y_shift);
    for (int i = 0; i < TENSOR_MAX_DIMS; i++) {
        *next++ = op_int(call, to.dims[i]);
        *next++ = op_int(call, to.strides[i]);
        *next++ = op_int(call, from.strides[i]);
    }
    int group_size = call->target->schedule == SCHEDULE_GPU ? 256 : 1;
    struct launch_shape shape = {.groups = {tiles}, .group_size = {group_size}};
    op_launch(call, &cl_tensor_copy, shape, operands);
}

void op_strided_copy(struct op_call *call, struct strided to, struct strided from)
{
    memcpy(from.dims, to.dims, sizeof to.dims);
    struct order order = order_in_memory(&to);
    to = in_order(to, order);
    from = in_order(from, order);
    if (!op_strided_forward(call, to, from))
        launch_copy(call, to, from);
}

struct strided strided_packed(struct op_call *call, struct strided elements)
{
    if (strided_is_packed(elements))
        return elements;
    struct strided packed = op_strided_scratch_like(call, elements);
    op_strided_copy(call, packed, elements);
    return packed;
}

void op_tensor_move(struct op_call *call, int param, struct strided from)
{
    struct strided to = op_strided_own(call, param);
    if (call->target->fuse && call->args[param].is_transient && !call->ir->failed)
        call->ir->bindings.at[to.buffer].original = from;

    if (!strided_reshape(&from, to.dims) && !strided_reshape(&to, from.dims)) {
        from = strided_packed(call, from);
        strided_reshape(&from, to.dims);
    }
    op_strided_copy(call, to, from);
}

static bool suits_kernels(struct strided elements)
{
    return strided_is_packed(elements) &&
           elements.first * tensor_element_size(elements.type) % 16 == 0;
}

struct operand op_tensor_input(struct op_call *call, int param)
{
    struct strided original = op_strided_in_order(call, param), own = op_strided_own(call, param);
    if (suits_kernels(original))
        return op_strided_plane(call, original, false);
    if (suits_kernels(own))
        return op_strided_plane(call, own, false);
    struct strided packed = op_strided_scratch(call, own.type, op_shape(call, param));
    op_strided_copy(call, packed, own);
    return op_strided_plane(call, packed, false);
}

struct operand op_tensor_begin(struct op_call *call, int param)
{
    struct strided elements = op_strided_own(call, param);
    if (!suits_kernels(elements))
        elements = op_strided_scratch(call, elements.type, op_shape(call, param));
    return op_strided_plane(call, elements, true);
}

void op_tensor_end(struct op_call *call, int param, struct operand plane)
{
    struct strided own = op_strided_own(call, param);
    if (suits_kernels(own) || call->ir->failed)
        return;
    const struct tensor_shape *shape = op_shape(call, param);
    int buffer = ir_operand_buffer(call->ir, &plane);
    op_strided_copy(call, own, lay_out(buffer, own.type, shape, shape, PLANE_MARGIN));
}
