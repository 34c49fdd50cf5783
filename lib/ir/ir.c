#include "ir/ir.h"

#include <string.h>

#include "base/format.h"

/* Appends, and gives the new element's index; after a failure, that means nothing. */
#define APPEND(ir, vec, ...) \
    ((ir)->failed |= !VEC_PUSH((ir)->vec, __VA_ARGS__), (ir)->vec.count - 1)

static int *bucket_of(int buckets[IR_BUCKETS], uint64_t key)
{
    return &buckets[(key * UINT64_C(0x9e3779b97f4a7c15) >> 32) % IR_BUCKETS];
}

int ir_add_buffer(struct ir *ir, struct ir_buffer buffer, struct ir_binding binding)
{
    int *bucket = bucket_of(ir->buckets.bindings, (uintptr_t)binding.storage);
    for (int link = *bucket; binding.storage && link; link = ir->bindings.at[link - 1].next) {
        if (ir->bindings.at[link - 1].storage == binding.storage)
            return link - 1;
    }
    binding.last_writer = -1;
    binding.next = *bucket;
    ir->failed |= !VEC_PUSH(ir->bindings, binding);
    if (binding.storage && !ir->failed)
        *bucket = ir->bindings.count;
    return APPEND(ir, buffers, buffer);
}

int ir_add_plane(struct ir *ir, struct ir_plane plane)
{
    if (ir->failed)
        return 0;
    int *bucket = bucket_of(ir->buckets.planes, plane.offset + plane.buffer);
    for (int link = *bucket; link; link = ir->next_planes.at[link - 1]) {
        if (memcmp(&ir->planes.at[link - 1], &plane, sizeof plane) == 0)
            return link - 1;
    }
    *bucket = APPEND(ir, next_planes, *bucket) + 1;
    return APPEND(ir, planes, plane);
}

int ir_add_scratch_plane(struct ir *ir, enum lane lane, int width, int height)
{
    struct plane_layout layout = plane_layout(width, height, 8 * lane_size(lane));
    struct ir_buffer buffer = {.size = layout.size, .is_transient = true};
    struct ir_plane plane = {
        .buffer = ir_add_buffer(ir, buffer, (struct ir_binding){0}),
        .offset = layout.offset,
        .stride = layout.stride,
        .width = width,
        .height = height,
        .lane = lane,
    };
    return ir_add_plane(ir, plane);
}

int ir_add_contraction(struct ir *ir, const struct contraction *contraction)
{
    return APPEND(ir, contractions, *contraction);
}

int ir_add_word(struct ir *ir, uint32_t word)
{
    return APPEND(ir, words, word);
}

int ir_add_node(struct ir *ir, const char *name)
{
    return APPEND(ir, node_names, name);
}

int ir_add_stage(struct ir *ir, struct stage stage, const struct operand *operands)
{
    if (ir->failed)
        return 0;

    stage.first_operand = ir->operands.count;
    for (stage.operand_count = 0; operands[stage.operand_count].kind; stage.operand_count++) {
        struct operand operand = operands[stage.operand_count];
        operand.is_written &= stage.kind == STAGE_KERNEL;
        if (operand.is_written)
            ir->bindings.at[ir_operand_buffer(ir, &operand)].last_writer = ir->stages.count;
        ir->failed |= !VEC_PUSH(ir->operands, operand);
    }
    int target = ir_target_buffer(ir, &stage);
    if (target >= 0)
        ir->bindings.at[target].last_writer = ir->stages.count;
    return APPEND(ir, stages, stage);
}

struct operand ir_load(const struct ir *ir, int plane)
{
    struct ir_plane source = ir->failed ? (struct ir_plane){0} : ir->planes.at[plane];
    return (struct operand){
        .kind = OPERAND_LOAD,
        .index = plane,
        .lane = source.lane,
        .width = source.width,
        .height = source.height,
        .sampling = {.step = 1, .y_step = 1},
        .home = source.is_bits ? -1 : plane,
    };
}

int ir_operand_buffer(const struct ir *ir, const struct operand *operand)
{
    bool is_memory = operand->kind == OPERAND_LOAD || operand->kind == OPERAND_PLANE ||
                     operand->kind == OPERAND_ELEMENT;
    return is_memory ? ir->planes.at[operand->index].buffer : -1;
}

int ir_target_buffer(const struct ir *ir, const struct stage *stage)
{
    bool has_target = stage->kind == STAGE_STORE || stage->kind == STAGE_REDUCE;
    return has_target ? ir->planes.at[stage->target].buffer : -1;
}

/* The shape's structs have no padding, so their bytes can be compared. */
#define SAME(a, b, vec)                  \
    ((a)->vec.count == (b)->vec.count && \
     (!(a)->vec.count ||                 \
      memcmp((a)->vec.at, (b)->vec.at, (a)->vec.count * sizeof *(a)->vec.at) == 0))

bool ir_same_shape(const struct ir *a, const struct ir *b)
{
    return SAME(a, b, buffers) && SAME(a, b, planes) && SAME(a, b, operands) &&
           SAME(a, b, stages) && SAME(a, b, contractions);
}

void ir_copy(struct ir *copy, const struct ir *ir)
{
    copy->buckets = ir->buckets;
    VEC_EACH(buffer, ir->buffers)
        copy->failed |= !VEC_PUSH(copy->buffers, *buffer);
    VEC_EACH(binding, ir->bindings)
        copy->failed |= !VEC_PUSH(copy->bindings, *binding);
    VEC_EACH(plane, ir->planes)
        copy->failed |= !VEC_PUSH(copy->planes, *plane);
    VEC_EACH(link, ir->next_planes)
        copy->failed |= !VEC_PUSH(copy->next_planes, *link);
    VEC_EACH(operand, ir->operands)
        copy->failed |= !VEC_PUSH(copy->operands, *operand);
    VEC_EACH(stage, ir->stages)
        copy->failed |= !VEC_PUSH(copy->stages, *stage);
    VEC_EACH(contraction, ir->contractions)
        copy->failed |= !VEC_PUSH(copy->contractions, *contraction);
}

void ir_take_stages(struct ir *taker, struct ir *ir)
{
    struct ir empty = *taker;
    taker->stages = ir->stages;
    taker->operands = ir->operands;
    ir->stages = empty.stages;
    ir->operands = empty.operands;
    VEC_EACH(binding, ir->bindings)
        binding->last_writer = -1;
}

void ir_clear(struct ir *ir)
{
    ir->buffers.count = ir->planes.count = ir->operands.count = ir->stages.count = 0;
    ir->contractions.count = ir->bindings.count = ir->words.count = ir->node_names.count = 0;
    ir->next_planes.count = 0;
    memset(&ir->buckets, 0, sizeof ir->buckets);
    ir->failed = false;
}

void ir_free(struct ir *ir)
{
    VEC_FREE(ir->buffers);
    VEC_FREE(ir->planes);
    VEC_FREE(ir->next_planes);
    VEC_FREE(ir->operands);
    VEC_FREE(ir->stages);
    VEC_FREE(ir->contractions);
    VEC_FREE(ir->bindings);
    VEC_FREE(ir->words);
    VEC_FREE(ir->node_names);
    ir_clear(ir);
}
