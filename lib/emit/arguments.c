/* A kernel's arguments, and the names of all else that its body refers to. */
#include <assert.h>

#include "emit/emit.h"

static int position_in(const int *list, int count, int value)
{
    int position = 0;
    while (position < count && list[position] != value)
        position++;
    return position;
}

static void add_arg(struct emitter *emitter, struct plan_arg arg)
{
    emitter->failed |= !VEC_PUSH(emitter->launch->args, arg);
}

void emit_parameter(struct emitter *emitter, const char *type, const char *name,
                    struct plan_arg arg)
{
    text_printf(&emitter->parameters, "%s\n    %s %s", emitter->parameters.length ? "," : "", type,
                name);
    text_printf(&emitter->arguments, ", %s", name);
    add_arg(emitter, arg);
}

static void add_integer(struct emitter *emitter, const char *name, int value)
{
    emit_parameter(emitter, "int", name, (struct plan_arg){.kind = PLAN_ARG_INT, .index = value});
}

static bool group_writes(const struct emitter *emitter, int plane)
{
    const struct ir *ir = &emitter->compiler->ir;
    VEC_EACH(index, emitter->group->stages) {
        const struct stage *stage = &ir->stages.at[*index];
        if (ir_target_buffer(ir, stage) >= 0 && stage->target == plane)
            return true;
    }
    return false;
}

static void add_plane_args(struct emitter *emitter, int index, bool is_written)
{
    const struct ir_plane *plane = &emitter->compiler->ir.planes.at[index];
    struct plan_layout layout = {plane->offset, plane->stride, plane->width, plane->height, 0};
    add_arg(emitter, (struct plan_arg){.kind = PLAN_ARG_BUFFER,
                                       .index = plane->buffer,
                                       .is_written = is_written});
    add_arg(emitter, (struct plan_arg){.kind = PLAN_ARG_LAYOUT, .layout = layout});
}

int emit_stage_label(const struct emitter *emitter, int stage)
{
    return position_in(emitter->group->stages.at, emitter->group->stages.count, stage);
}

/* A contraction's tiles begin anew with each group of columns. */
static bool has_aligned_tiles(const struct emitter *emitter)
{
    const struct group *group = emitter->group;
    const struct contraction *contraction = group_contraction(emitter->compiler, group);
    return emit_has_tiles(emitter) &&
           (!contraction || contraction->group_columns % group->tile_width == 0 ||
            contraction->group_columns == group_first(emitter->compiler, group)->width);
}

/*
 * The label of the first plane of the same shape, so that a loop's taps of several planes can share
 * one offset. Elsewhere that would just make more programs.
 */
static int first_alike(const struct emitter *emitter, const struct ir_plane *plane, int label)
{
    for (int i = 0; i < label && group_turn(emitter->compiler, emitter->group); i++) {
        const struct ir_plane *other = &emitter->compiler->ir.planes.at[emitter->planes.at[i]];
        if (other->stride == plane->stride && other->width == plane->width &&
            other->height == plane->height && other->lane == plane->lane)
            return i;
    }
    return label;
}

int emit_plane_label(struct emitter *emitter, int index)
{
    int label = position_in(emitter->planes.at, emitter->planes.count, index);
    if (label < emitter->planes.count)
        return label;

    /* Only tiles need aligned rows; elsewhere, saying so would just make more programs. */
    const struct ir_plane *plane = &emitter->compiler->ir.planes.at[index];
    bool is_aligned = has_aligned_tiles(emitter) && plane->offset % 16 == 0 &&
                      (plane->stride % 16 == 0 || plane->height == 1);
    emitter->failed |= !VEC_PUSH(emitter->planes, index);
    add_plane_args(emitter, index, group_writes(emitter, index));
    text_printf(&emitter->parameters, ",\n    PLANE_ARG(p%d)", label);
    text_printf(&emitter->arguments, ", PASS_PLANE(p%d)", label);
    int model = emitter->failed ? label : first_alike(emitter, plane, label);
    struct snippet made = snippet("%sPLANE(p%d)", is_aligned ? "ALIGNED_" : "", label);
    if (model < label)
        made = snippet("plane_like(%s, p%d)", made.text, model);
    text_printf(&emitter->declarations, "    const struct plane p%d = %s;\n", label, made.text);
    return label;
}

int emit_word_label(struct emitter *emitter, const struct operand *word)
{
    int label = position_in(emitter->words.at, emitter->words.count, word->index);
    if (label < emitter->words.count)
        return label;
    emitter->failed |= !VEC_PUSH(emitter->words, word->index);
    emit_parameter(emitter, word->lane == LANE_F32 ? "float" : "int", snippet("w%d", label).text,
                   (struct plan_arg){.kind = PLAN_ARG_WORD, .index = word->index});
    return label;
}

int emit_number_label(struct emitter *emitter, int number)
{
    int label = position_in(emitter->numbers.at, emitter->numbers.count, number);
    if (label < emitter->numbers.count)
        return label;
    emitter->failed |= !VEC_PUSH(emitter->numbers, number);
    add_integer(emitter, snippet("n%d", label).text, number);
    return label;
}

int emit_element_label(struct emitter *emitter, const struct operand *element)
{
    int label = 0;
    VEC_EACH(known, emitter->elements) {
        if (known->index == element->index && known->sampling.first == element->sampling.first)
            return label;
        label++;
    }
    int plane = emit_plane_label(emitter, element->index);
    const char *type = lane_name(element->lane);
    emitter->failed |= !VEC_PUSH(emitter->elements, *element);
    text_printf(&emitter->declarations, "    const %s e%d = ROW(%s, p%d, 0)[%d];\n", type, label,
                type, plane, element->sampling.first);
    return label;
}

const char *emit_function_name(struct emitter *emitter, const struct cl_function *function)
{
    VEC_EACH(source, emitter->sources) {
        if (*source == function->source)
            return function->name;
    }
    emitter->failed |= !VEC_PUSH(emitter->sources, function->source);
    if (function->user_options)
        emitter->launch->user_options = function->user_options;
    text_printf(&emitter->functions, "%s", function->source);
    return function->name;
}

void emit_grid_args(struct emitter *emitter)
{
    const struct group *group = emitter->group;
    const struct stage *first = group_first(emitter->compiler, group);
    add_integer(emitter, "width", first->width);
    add_integer(emitter, "height", first->height);
    add_integer(emitter, "tile_width", group->tile_width);
    add_integer(emitter, "tile_height", group->tile_height);
    emit_parameter(emitter, "struct area", "interior",
                   (struct plan_arg){.kind = PLAN_ARG_AREA, .area = group->interior});
    if (!group->repeats)
        return;

    int turn = emit_info_at(emitter, group->stages.at[0])->turn_number;
    assert(emitter->failed || emitter->launch->args.count == ARG_FIRST_TURN);
    add_integer(emitter, "first_turn", turn);
    add_integer(emitter, "last_turn", turn);
    add_integer(emitter, "turn_step", 1);
}

void emit_whole_args(struct emitter *emitter, struct text *source)
{
    const struct stage *stage = group_first(emitter->compiler, emitter->group);
    int definitions = 0;
    STAGE_EACH_OPERAND(operand, &emitter->compiler->ir, stage) {
        if (operand->kind == OPERAND_PLANE) {
            add_plane_args(emitter, operand->index, operand->is_written);
        } else if (operand->kind == OPERAND_CONSTANT) {
            text_printf(source, "#define CONSTANT_%d %d\n", definitions++, operand->index);
        } else {
            assert(operand->kind == OPERAND_WORD);
            add_arg(emitter, (struct plan_arg){.kind = PLAN_ARG_WORD, .index = operand->index});
        }
    }
}
