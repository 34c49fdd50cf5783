/* The contraction that a kernel begins with. The work is the prelude's: see contraction.cl. */
#include "compile/patches.h"
#include "emit/emit.h"

extern const char cl_source_prelude_contraction[], cl_source_prelude_dense_strips[],
    cl_source_prelude_dense_tiles[], cl_source_prelude_depthwise[];

enum {
    QUAD = 4,
    MAX_UNROLLED_TAPS = 49,
};

static const char *const kind_names[] = {
    [CONTRACT_DENSE] = "DENSE",
    [CONTRACT_DEPTHWISE] = "DEPTHWISE",
    [CONTRACT_SUM] = "SUM",
    [CONTRACT_MAX] = "MAX",
};

/* Whether a GPU can load four channels at a time. */
static bool has_aligned_input(const struct emitter *emitter, const struct contraction *contraction)
{
    const struct ir *ir = &emitter->compiler->ir;
    const struct operand *input = ir_operands(ir, group_first(emitter->compiler, emitter->group));
    int64_t steps = ir->planes.at[input->index].offset / lane_size(input->lane) |
                    contraction->image_stride | contraction->channels;
    for (int i = 0; i < CONTRACTION_AXES; i++)
        steps |= contraction->axes[i].stride;
    return steps % QUAD == 0;
}

void print_contraction(const struct emitter *emitter, struct text *source)
{
    const struct group *group = emitter->group;
    const struct contraction *contraction = group_contraction(emitter->compiler, group);
    enum lane lane = group_first(emitter->compiler, group)->lane;
    for (size_t kind = 0; kind < ARRAY_COUNT(kind_names); kind++)
        text_printf(source, "#define CONTRACT_%s %zu\n", kind_names[kind], kind);
    text_printf(source,
                "#define CONTRACTION CONTRACT_%s\n#define FACTOR %s\n#define FACTOR_IS_FLOAT %d\n"
                "#define PANEL_COLUMNS %d\n#define STRETCH_LINKS %d\n",
                kind_names[contraction->kind], lane_name(lane), lane == LANE_F32, PANEL_COLUMNS,
                group->stretch);
    if (emit_is_gpu(emitter))
        text_printf(
            source,
            "#define GROUP_ACROSS %d\n#define GROUP_DOWN %d\n#define HAS_ALIGNED_INPUT %d\n",
            group->shape.group_size[0], group->shape.group_size[1],
            has_aligned_input(emitter, contraction));
    else
        text_printf(source, "#define HELD_ROWS %d\n#define PATCH_ROWS %d\n#define PATCH_SUMS %d\n",
                    HELD_ROWS, PATCH_ROWS, PATCH_SUMS);

    const char *body =
        emit_is_gpu(emitter) ? cl_source_prelude_dense_tiles : cl_source_prelude_dense_strips;
    if (contraction->kind != CONTRACT_DENSE)
        body = cl_source_prelude_depthwise;
    if (contraction->kind != CONTRACT_DENSE && !emit_is_gpu(emitter) &&
        contraction->axes[2].taps == 1 && contraction_taps(contraction) <= MAX_UNROLLED_TAPS)
        text_printf(source, "#define TAPS_ACROSS %d\n#define TAPS_DOWN %d\n",
                    contraction->axes[0].taps, contraction->axes[1].taps);
    text_printf(source, "%s%s", cl_source_prelude_contraction, body);
}

void emit_contraction(struct emitter *emitter)
{
    const struct stage *stage = group_first(emitter->compiler, emitter->group);
    const struct operand *planes = ir_operands(&emitter->compiler->ir, stage);
    struct plan_arg arg = {.kind = PLAN_ARG_CONTRACTION, .index = stage->contraction};
    emit_parameter(emitter, "struct contraction", "contraction", arg);
    int labels[3];
    for (size_t i = 0; i < ARRAY_COUNT(labels); i++)
        labels[i] = emit_plane_label(emitter, planes[i].index);
    emit_line(emitter, "CONTRACT(p%d, p%d, p%d);", labels[0], labels[1], labels[2]);
}

void summarise_contraction(const struct emitter *emitter, struct text *summary)
{
    const struct group *group = emitter->group;
    const struct stage *stage = group_first(emitter->compiler, group);
    const struct contraction *contraction =
        &emitter->compiler->ir.contractions.at[stage->contraction];
    int terms = contraction_taps(contraction) *
                (contraction->kind == CONTRACT_DENSE ? contraction->channels : 1);
    text_printf(summary, "%dx%d %s of %d terms, in patches of %dx%d", stage->width, stage->height,
                contraction->kind == CONTRACT_MAX ? "maxima" : "sums", terms,
                group->tile_width * group->shape.group_size[0],
                group->tile_height * group->shape.group_size[1]);
}
