/* The statements of one stage in a fused kernel. The macros are the prelude's. */
#include "emit/emit.h"

static const char *const reduction_names[] = {
    [REDUCE_MOMENTS] = "moments", [REDUCE_MAX] = "maximum", [REDUCE_HISTOGRAM] = "histogram",
    [REDUCE_TOTAL] = "total",     [REDUCE_PEAK] = "peak",
};

/* The words that a pixel takes while a tile gathers them. */
static int words_of(const struct stage *store)
{
    return store->operand_count * (store->lane == LANE_S64 ? 2 : 1);
}

/* A tile gathers a row's samples, to store them as words once it has them all. */
static void emit_tile_store(struct emitter *emitter, int index, int label)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    int first = emit_first_column(emitter) * words_of(stage);
    if (stage->lane == LANE_S64) {
        const struct operand *operand = ir_operands(&emitter->compiler->ir, stage);
        emit_line(emitter, "split_long(v%d + i * 2 + %d, %s);", label, first,
                  emit_sample(emitter, index, operand, 0, 0).text);
        return;
    }
    for (int i = 0; i < stage->operand_count; i++) {
        const struct operand *operand = &ir_operands(&emitter->compiler->ir, stage)[i];
        emit_line(emitter, "v%d[i * %d + %d] = as_uint((%sv)(%s));", label, stage->operand_count,
                  first + i, lane_name(stage->lane),
                  emit_sample(emitter, index, operand, 0, 0).text);
    }
}

static void emit_strip_store(struct emitter *emitter, int index, int label)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    const char *type = lane_name(stage->lane), *count = emitter->is_edge ? "width - x" : "LANES";
    int plane = emit_plane_label(emitter, stage->target);

    emit_line(emitter, emitter->is_edge ? "if (j >= 0) {" : "{");
    emit_line(emitter, "const %sv v%d[] = {", type, label);
    STAGE_EACH_OPERAND(operand, &emitter->compiler->ir, stage)
        emit_line(emitter, "%s,", emit_sample(emitter, index, operand, 0, 0).text);
    emit_line(emitter, "};");
    if (emitter->compiler->ir.planes.at[stage->target].is_bits)
        emit_line(emitter, "STORE_BITS(p%d, y, i, v%d, %s);", plane, label, count);
    else
        emit_line(emitter, "STORE(%s, %d, p%d, y, i, v%d, %s);", type, stage->operand_count, plane,
                  label, count);
    emit_line(emitter, "}");
}

static void emit_reduce(struct emitter *emitter, int index, int label)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    const struct operand *operand = ir_operands(&emitter->compiler->ir, stage);
    struct snippet x = snippet_plus("x", emit_first_column(emitter));
    struct snippet inside = emitter->is_edge
                                ? snippet("lanes_inside(v%d_area, %s, y)", label, x.text)
                                : snippet("U16(0xffff)");
    if (emit_has_tiles(emitter))
        inside = snippet("is_flush ? U16(0xffff) : %s", inside.text);
    struct snippet value = emit_sample(emitter, index, operand, 0, 0);
    if (stage->reduction == REDUCE_TOTAL || stage->reduction == REDUCE_PEAK)
        value = snippet("TO(%s, %s)", stage->reduction == REDUCE_TOTAL ? "s64" : "u32", value.text);
    if (emitter->is_edge)
        emit_line(emitter, "if (j >= 0)");
    emit_line(emitter, "    %s_add(&v%d, %s, %s);", reduction_names[stage->reduction], label,
              value.text, inside.text);
}

static void each_half(struct emitter *emitter, int index, void (*emit)(struct emitter *, int))
{
    emitter->half = emit_info_at(emitter, index)->is_paired ? HALF_BOTH : HALF_LEFT;
    emit(emitter, index);
    if (emitter->group->has_pairs && emitter->half == HALF_LEFT) {
        emitter->half = HALF_RIGHT;
        emit(emitter, index);
    }
}

static void emit_lines(struct emitter *emitter, int index)
{
    emit_line(emitter, "%sLINES(%s, %s_lines, %d);",
              emit_is_shared(emitter, index) ? "SHARED_" : "",
              lane_name(emit_stage_at(emitter, index)->lane), emit_value_name(emitter, index).text,
              emit_info_at(emitter, index)->lines);
    /* A reader may begin some rows before it is needed, and so before they are written. */
    if (emit_info_at(emitter, index)->last_index > 0)
        emit_line(emitter, "CLEAR_LINES(%s_lines);", emit_value_name(emitter, index).text);
}

void emit_stage_prologue(struct emitter *emitter, int index)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    int label = emit_stage_label(emitter, index);
    if (emit_info_at(emitter, index)->lines > 0)
        each_half(emitter, index, emit_lines);
    if (stage->kind == STAGE_REDUCE) {
        emit_parameter(emitter, "struct area", snippet("v%d_area", label).text,
                       (struct plan_arg){.kind = PLAN_ARG_AREA, .area = stage->area});
        emit_line(emitter, "REDUCTION(%s, v%d);", reduction_names[stage->reduction], label);
    }
}

static void emit_aging(struct emitter *emitter, int index)
{
    emit_line(emitter, "AGE_LINES(%s_lines);", emit_value_name(emitter, index).text);
}

/* Registers cannot be a ring, so their lines move along. */
void emit_stage_before_turn(struct emitter *emitter, int index)
{
    if (emit_is_gpu(emitter) && emit_info_at(emitter, index)->lines > 0 &&
        !emit_is_shared(emitter, index))
        each_half(emitter, index, emit_aging);
}

void emit_stage_before_row(struct emitter *emitter, int index)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    if (stage->kind == STAGE_CONTRACT)
        emit_line(emitter, "CONTRACT_ROW(j);");
    else if (stage->kind == STAGE_STORE && emit_has_tiles(emitter))
        emit_line(emitter, "uint v%d[TILE_WIDTH * %d];", emit_stage_label(emitter, index),
                  words_of(stage));
}

static void emit_half(struct emitter *emitter, int index)
{
    int label = emit_stage_label(emitter, index);
    enum stage_kind kind = emit_stage_at(emitter, index)->kind;
    if (emit_info_at(emitter, index)->instruction_count > 0)
        emit_code(emitter, index);
    else if (kind == STAGE_MAP)
        emit_map(emitter, index);
    else if (kind == STAGE_CONTRACT)
        emit_line(emitter, "const factorv v%d = CONTRACTED(i);", label);
    else if (kind == STAGE_REDUCE)
        emit_reduce(emitter, index, label);
    else if (emit_has_tiles(emitter))
        emit_tile_store(emitter, index, label);
    else
        emit_strip_store(emitter, index, label);
}

void emit_stage_pixel(struct emitter *emitter, int index)
{
    each_half(emitter, index, emit_half);
}

static void emit_keep(struct emitter *emitter, int index)
{
    struct snippet name = emit_value_name(emitter, index), kept = name;
    const char *type = lane_name(emit_stage_at(emitter, index)->lane);
    int last_index = emit_info_at(emitter, index)->last_index;
    if (last_index > 0) /* a range says nothing of the lanes that are thrown away */
        kept = snippet("MIN(%s, SPLAT(%s, %d))", name.text, type, last_index);
    emit_line(emitter, "%s = %s;", emit_kept(emitter, index, emitter->half, 0, 0).text, kept.text);
}

void emit_stage_after_pixel(struct emitter *emitter, int index)
{
    if (emit_info_at(emitter, index)->lines > 0)
        each_half(emitter, index, emit_keep);
}

void emit_stage_after_row(struct emitter *emitter, int index)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    if (stage->kind != STAGE_STORE)
        return;

    int label = emit_stage_label(emitter, index), plane = emit_plane_label(emitter, stage->target);
    const char *count = "is_flush ? TILE_WIDTH : width - x0";
    emit_line(emitter, "if (j >= 0 && (is_flush || y < height))");
    if (emitter->compiler->ir.planes.at[stage->target].is_bits)
        emit_line(emitter, "    store_row_of_bits(p%d, x0, y, v%d, %s);", plane, label, count);
    else
        emit_line(emitter, "    store_row(p%d, x0, y, v%d, %d, %d, %s, %s);", plane, label,
                  stage->lane == LANE_S64 ? 4 : lane_size(stage->lane), words_of(stage),
                  emit_info_at(emitter, index)->is_paired ? "true" : "false", count);
}

void emit_stage_epilogue(struct emitter *emitter, int index)
{
    const struct stage *stage = emit_stage_at(emitter, index);
    if (stage->kind == STAGE_REDUCE)
        emit_line(emitter, "%s_end(&v%d, p%d);", reduction_names[stage->reduction],
                  emit_stage_label(emitter, index), emit_plane_label(emitter, stage->target));
}
