/*
 * A group that does the same to every channel of interleaved pixels, wherever they are, need not
 * take them apart. It keeps the stages of the first channel, and runs those over every sample of a
 * row.
 */
#include <string.h>

#include "compile/passes.h"

/* The first channel beside another. */
struct likeness {
    struct compiler *compiler;
    int channels, other;
};

static bool is_same_instruction(const struct instruction *a, const struct instruction *b)
{
    const struct term *term = &a->term;
    return term->op != TERM_X && term->op != TERM_TAP && term->op == b->term.op &&
           memcmp(term->args, b->term.args, sizeof term->args) == 0 &&
           (term->op == TERM_INPUT || term->value == b->term.value) &&
           range_within(b->term.range, term->range) && a->operand == b->operand &&
           a->work == b->work && a->lane == b->lane;
}

static bool is_same_stage(const struct likeness *likeness, int first, int other);

static bool is_same_operand(const struct likeness *likeness, struct operand first,
                            struct operand other)
{
    if (first.kind == OPERAND_X || first.window.width > 0 || other.window.width > 0)
        return false;
    if (first.kind == OPERAND_VALUE && other.kind == OPERAND_VALUE)
        return is_same_stage(likeness, first.index, other.index);
    if (first.kind == OPERAND_LOAD) {
        if (first.sampling.first != 0 || first.sampling.step != likeness->channels ||
            first.sampling.x_shift > 0)
            return false;
        first.sampling.first = likeness->other;
    }
    return first.kind == other.kind && first.index == other.index && first.lane == other.lane &&
           memcmp(&first.sampling, &other.sampling, sizeof first.sampling) == 0;
}

static bool is_same_stage(const struct likeness *likeness, int first, int other)
{
    struct compiler *compiler = likeness->compiler;
    const struct stage *a = &compiler->ir.stages.at[first], *b = &compiler->ir.stages.at[other];
    struct stage_info *info = &compiler->info.at[first];
    if (info->twin >= 0)
        return info->twin == other;
    info->twin = other;

    bool is_same = a->function == b->function && a->lane == b->lane &&
                   a->operand_count == b->operand_count &&
                   info->instruction_count == compiler->info.at[other].instruction_count;
    for (int i = 1; i <= info->instruction_count && is_same; i++)
        is_same =
            is_same_instruction(&stage_code(compiler, first)[i], &stage_code(compiler, other)[i]);
    for (int i = 0; i < a->operand_count && is_same; i++)
        is_same = is_same_operand(likeness, ir_operands(&compiler->ir, a)[i],
                                  ir_operands(&compiler->ir, b)[i]);
    return is_same;
}

static bool stores_alike(const struct likeness *likeness, const struct group *group)
{
    struct compiler *compiler = likeness->compiler;
    VEC_EACH(index, group->stages)
        compiler->info.at[*index].twin = -1;
    VEC_EACH(index, group->stages) {
        const struct stage *stage = &compiler->ir.stages.at[*index];
        const struct operand *channels = ir_operands(&compiler->ir, stage);
        if (stage->kind != STAGE_MAP &&
            (stage->kind != STAGE_STORE || stage->operand_count != likeness->channels ||
             !is_same_operand(likeness, channels[0], channels[likeness->other])))
            return false;
    }
    return true;
}

static void keep_first_channel(struct compiler *compiler, struct group *group, int channels)
{
    int kept = 0;
    VEC_EACH(index, group->stages) {
        struct stage *stage = &compiler->ir.stages.at[*index];
        if (stage->kind == STAGE_STORE)
            stage->operand_count = 1;
        else if (compiler->info.at[*index].twin < 0)
            continue;
        stage->width *= channels;
        for (int i = 0; i < stage->operand_count; i++) {
            struct operand *operand = &compiler->ir.operands.at[stage->first_operand + i];
            if (operand->kind == OPERAND_LOAD)
                operand->sampling.step = 1;
        }
        group->stages.at[kept++] = *index;
    }
    group->stages.count = kept;
    group->channels = channels;
}

void flatten_groups(struct compiler *compiler)
{
    VEC_EACH(group, compiler->groups) {
        const struct stage *last =
            &compiler->ir.stages.at[group->stages.at[group->stages.count - 1]];
        struct likeness likeness = {compiler, last->operand_count, .other = 1};
        while (likeness.other < likeness.channels && stores_alike(&likeness, group))
            likeness.other++;
        if (likeness.channels > 1 && likeness.other == likeness.channels)
            keep_first_channel(compiler, group, likeness.channels);
    }
}
