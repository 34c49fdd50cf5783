/* The statements of one stage in a fused kernel. The macros are the prelude's. */
#include "compile/emit.h"

#include <assert.h>
#include <stdio.h>

/* A short expression, returned by value so that several fit in one line. */
struct term {
    char text[256];
};

static const char *const reduction_names[] = {
    [REDUCE_MOMENTS] = "moments",
    [REDUCE_MAX] = "maximum",
    [REDUCE_HISTOGRAM] = "histogram",
};

PRINTF_LIKE(1, 2) static struct term term(const char *format, ...)
{
    struct term result;
    va_list args;
    va_start(args, format);
    vsnprintf(result.text, sizeof result.text, format, args);
    va_end(args);
    return result;
}

static struct term plus(const char *variable, int offset)
{
    if (offset == 0)
        return term("%s", variable);
    return term("%s %c %d", variable, offset < 0 ? '-' : '+', abs(offset));
}

static const struct stage *stage_at(const struct emitter *emitter, int index)
{
    return &emitter->compiler->ir.stages.at[index];
}

static const struct stage_info *info_at(const struct emitter *emitter, int index)
{
    return &emitter->compiler->info.at[index];
}

/* Where a half of the tile begins, counting from its corner. */
static int first_column(const struct emitter *emitter, enum half half)
{
    return half == HALF_RIGHT ? emitter->group->tile_width / 2 : 0;
}

/* A stage that is not paired, in a tile that has pairs, is two stages: v3a and v3b. */
static struct term name_of(const struct emitter *emitter, int index, enum half half)
{
    bool is_split = emitter->group->has_pairs && !info_at(emitter, index)->is_paired;
    const char *suffix = half == HALF_RIGHT ? "b" : "a";
    return term("v%d%s", emit_stage_label(emitter, index), is_split ? suffix : "");
}

static struct term load(struct emitter *emitter, const struct operand *operand, int dx, int dy,
                        enum half half)
{
    const struct sampling *sampling = &operand->sampling;
    int plane = emit_plane_label(emitter, operand->index);
    struct term row = plus("y", dy);
    if (sampling->y_shift > 0 || sampling->y_step > 1)
        row = term("%d + ((%s) >> %d) * %d", sampling->y_first, row.text, sampling->y_shift,
                   sampling->y_step);
    if (emitter->is_edge)
        row = term("CLAMPED(p%d, %s)", plane, row.text);

    const char *what = half == HALF_BOTH ? "LOAD_PAIR" : "LOAD";
    struct term column = plus("i", first_column(emitter, half) + dx);
    if (emitter->compiler->ir.planes.at[operand->index].is_bits)
        return term("%s_BITS(p%d, %s, %s)", what, plane, row.text, column.text);
    return term("%s(%s, p%d, %s, %s, %d, %d, %d)", what, lane_name(operand->lane), plane, row.text,
                column.text, sampling->first, sampling->step, sampling->x_shift);
}

/* A value in the form in which its own stage left it. */
static struct term kept_value(const struct emitter *emitter, int reader,
                              const struct operand *operand, int dx, int dy, enum half half)
{
    const struct stage_info *info = info_at(emitter, operand->index);
    struct term name = name_of(emitter, operand->index, half);
    int age = info->reach_y - dy;
    if (age == 0 && info->reach_x == info_at(emitter, reader)->reach_x)
        return name;
    return term("LINE(%s, %s_lines, %d, %s)", lane_name(operand->lane), name.text, age,
                plus("i", dx).text);
}

static struct term value(const struct emitter *emitter, int reader, const struct operand *operand,
                         int dx, int dy)
{
    struct term kept = kept_value(emitter, reader, operand, dx, dy, emitter->half);
    if (info_at(emitter, operand->index)->is_paired == (emitter->half == HALF_BOTH))
        return kept;
    if (emitter->half == HALF_BOTH)
        return term("pair_of_bytes(%s, %s)", kept.text,
                    kept_value(emitter, reader, operand, dx, dy, HALF_RIGHT).text);
    return term("%s_of_%s(%s)", emitter->half == HALF_LEFT ? "left" : "right",
                lane_name(operand->lane), kept.text);
}

/* An operand as stage `reader` sees it, at (dx, dy) from the pixel that it is computing. */
static struct term sample(struct emitter *emitter, int reader, const struct operand *operand,
                          int dx, int dy)
{
    dy += info_at(emitter, reader)->reach_y;
    switch (operand->kind) {
    case OPERAND_VALUE:
        return value(emitter, reader, operand, dx, dy);
    case OPERAND_LOAD:
        return load(emitter, operand, dx, dy, emitter->half);
    case OPERAND_X:
        return term("S32(%s) + LANE_INDICES", plus("x", first_column(emitter, emitter->half)).text);
    case OPERAND_Y:
        return term("S32(%s)", plus("y", dy).text);
    case OPERAND_PLANE:
        return term("p%d", emit_plane_label(emitter, operand->index));
    case OPERAND_ELEMENT:
        return term("e%d", emit_element_label(emitter, operand));
    case OPERAND_WORD:
        return term("w%d", emit_word_label(emitter, operand));
    default:
        return term("%d", operand->index);
    }
}

static struct term constant_border(struct emitter *emitter, const struct operand *operand)
{
    struct operand word = {.kind = OPERAND_WORD, .index = operand->window.fill, .lane = LANE_S32};
    const char *type = lane_name(operand->lane);
    return term("(%sv)(%s)w%d", type, type, emit_word_label(emitter, &word));
}

static struct term function_of(struct emitter *emitter, const struct stage *stage)
{
    if (stage->function)
        return term("%s", emit_function_name(emitter, stage->function));
    enum lane from = ir_operands(&emitter->compiler->ir, stage)->lane;
    bool fits = from == stage->lane || from == LANE_U8 || lane_size(stage->lane) == 4;
    return term("%s_%s", fits ? "to" : "wrap", lane_name(stage->lane));
}

static void emit_call(struct emitter *emitter, const char *result, const struct stage *stage,
                      struct text *arguments)
{
    emit_line(emitter, "const %sv %s = %s(%s);", lane_name(stage->lane), result,
              function_of(emitter, stage).text, text_string(arguments));
    emitter->failed |= arguments->failed;
    text_free(arguments);
}

/* Declares `name` as what a separable window's row function makes of a row of border. */
static void emit_inherited_border(struct emitter *emitter, int reader, const struct stage *rows,
                                  const char *name)
{
    struct text arguments = {0};
    STAGE_EACH_OPERAND(operand, &emitter->compiler->ir, rows) {
        assert(operand->window.width > 0 || operand->kind >= OPERAND_PLANE);
        text_printf(&arguments, "%s", arguments.length ? ", " : "");
        if (operand->window.width == 0) {
            text_printf(&arguments, "%s", sample(emitter, reader, operand, 0, 0).text);
            continue;
        }
        emit_line(emitter, "const %sv %s_taps[] = {", lane_name(operand->lane), name);
        for (int i = 0; i < operand->window.width; i++)
            emit_line(emitter, "%s,", constant_border(emitter, operand).text);
        emit_line(emitter, "};");
        text_printf(&arguments, "%s_taps", name);
    }
    emit_call(emitter, name, rows, &arguments);
}

static void emit_border(struct emitter *emitter, int reader, const struct operand *operand,
                        const char *taps)
{
    const struct window *window = &operand->window;
    bool is_pair = emitter->half == HALF_BOTH;
    struct term place = term("%s, %d, %d, %s, %s, %s", taps, window->width, window->height,
                             plus("i", first_column(emitter, emitter->half)).text,
                             plus("j", info_at(emitter, reader)->reach_y).text,
                             is_pair ? "IF_PAIR_OUTSIDE" : "IF_COLUMN_OUTSIDE");
    if (window->border == BORDER_REPLICATE) {
        emit_line(emitter, "REPLICATE_BORDER(%s)", place.text);
        return;
    }

    struct term fill = term("%s_fill", taps);
    if (window->border == BORDER_INHERITED)
        emit_inherited_border(emitter, reader, stage_at(emitter, window->fill), fill.text);
    else
        fill = constant_border(emitter, operand);
    if (is_pair)
        fill = term("both_halves(%s)", fill.text);
    emit_line(emitter, "FILL_BORDER(%s, %s)", place.text, fill.text);
}

static void emit_window(struct emitter *emitter, int reader, const struct operand *operand,
                        const char *taps)
{
    int radius_x = operand->window.width / 2, radius_y = operand->window.height / 2;
    emit_line(emitter, "%sv %s[] = {", lane_name(operand->lane), taps);
    for (int dy = -radius_y; dy <= radius_y; dy++) {
        for (int dx = -radius_x; dx <= radius_x; dx++)
            emit_line(emitter, "%s,", sample(emitter, reader, operand, dx, dy).text);
    }
    emit_line(emitter, "};");
    if (emitter->is_edge)
        emit_border(emitter, reader, operand, taps);
}

static void emit_map(struct emitter *emitter, int index)
{
    struct term name = name_of(emitter, index, emitter->half);
    const struct stage *stage = stage_at(emitter, index);
    struct text arguments = {0};
    for (int i = 0; i < stage->operand_count; i++) {
        const struct operand *operand = &ir_operands(&emitter->compiler->ir, stage)[i];
        struct term argument = term("%s_taps%d", name.text, i);
        if (operand->window.width > 0)
            emit_window(emitter, index, operand, argument.text);
        else
            argument = sample(emitter, index, operand, 0, 0);
        text_printf(&arguments, "%s%s", i ? ", " : "", argument.text);
    }
    emit_call(emitter, name.text, stage, &arguments);
}

/* A tile gathers a row's samples, to store them as words once it has them all. */
static void emit_tile_store(struct emitter *emitter, int index, int label)
{
    const struct stage *stage = stage_at(emitter, index);
    int first = first_column(emitter, emitter->half) * stage->operand_count;
    for (int i = 0; i < stage->operand_count; i++) {
        const struct operand *operand = &ir_operands(&emitter->compiler->ir, stage)[i];
        emit_line(emitter, "v%d[i * %d + %d] = as_uint((%sv)(%s));", label, stage->operand_count,
                  first + i, lane_name(stage->lane), sample(emitter, index, operand, 0, 0).text);
    }
}

static void emit_strip_store(struct emitter *emitter, int index, int label)
{
    const struct stage *stage = stage_at(emitter, index);
    const char *type = lane_name(stage->lane), *count = emitter->is_edge ? "width - x" : "LANES";
    int plane = emit_plane_label(emitter, stage->target);

    emit_line(emitter, "if (j >= 0) {");
    emit_line(emitter, "const %sv v%d[] = {", type, label);
    STAGE_EACH_OPERAND(operand, &emitter->compiler->ir, stage)
        emit_line(emitter, "%s,", sample(emitter, index, operand, 0, 0).text);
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
    const struct stage *stage = stage_at(emitter, index);
    const struct operand *operand = ir_operands(&emitter->compiler->ir, stage);
    struct term x = plus("x", first_column(emitter, emitter->half));
    struct term inside = emitter->is_edge ? term("lanes_inside(v%d_area, %s, y)", label, x.text)
                                          : term("U16(0xffff)");
    if (emit_is_gpu(emitter))
        inside = term("is_flush ? U16(0xffff) : %s", inside.text);
    emit_line(emitter, "if (j >= 0)");
    emit_line(emitter, "    %s_add(&v%d, %s, %s);", reduction_names[stage->reduction], label,
              sample(emitter, index, operand, 0, 0).text, inside.text);
}

static void each_half(struct emitter *emitter, int index, void (*emit)(struct emitter *, int))
{
    emitter->half = info_at(emitter, index)->is_paired ? HALF_BOTH : HALF_LEFT;
    emit(emitter, index);
    if (emitter->group->has_pairs && emitter->half == HALF_LEFT) {
        emitter->half = HALF_RIGHT;
        emit(emitter, index);
    }
}

static void emit_lines(struct emitter *emitter, int index)
{
    emit_line(emitter, "LINES(%s, %s_lines, %d);", lane_name(stage_at(emitter, index)->lane),
              name_of(emitter, index, emitter->half).text, info_at(emitter, index)->lines);
}

void emit_stage_prologue(struct emitter *emitter, int index)
{
    const struct stage *stage = stage_at(emitter, index);
    int label = emit_stage_label(emitter, index);
    if (info_at(emitter, index)->lines > 0)
        each_half(emitter, index, emit_lines);
    if (stage->kind == STAGE_REDUCE) {
        struct plan_arg area = {.kind = PLAN_ARG_AREA, .area = stage->area};
        emitter->failed |= !VEC_PUSH(emitter->launch->args, area);
        text_printf(&emitter->parameters, ",\n    struct area v%d_area", label);
        emit_line(emitter, "REDUCTION(%s, v%d);", reduction_names[stage->reduction], label);
    }
}

void emit_stage_before_row(struct emitter *emitter, int index)
{
    const struct stage *stage = stage_at(emitter, index);
    if (stage->kind == STAGE_STORE)
        emit_line(emitter, "uint v%d[TILE_WIDTH * %d];", emit_stage_label(emitter, index),
                  stage->operand_count);
}

static void emit_half(struct emitter *emitter, int index)
{
    int label = emit_stage_label(emitter, index);
    enum stage_kind kind = stage_at(emitter, index)->kind;
    if (kind == STAGE_MAP)
        emit_map(emitter, index);
    else if (kind == STAGE_REDUCE)
        emit_reduce(emitter, index, label);
    else if (emit_is_gpu(emitter))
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
    struct term name = name_of(emitter, index, emitter->half);
    emit_line(emitter, "LINE(%s, %s_lines, 0, i) = %s;", lane_name(stage_at(emitter, index)->lane),
              name.text, name.text);
}

void emit_stage_after_pixel(struct emitter *emitter, int index)
{
    if (info_at(emitter, index)->lines > 0)
        each_half(emitter, index, emit_keep);
}

void emit_stage_after_row(struct emitter *emitter, int index)
{
    const struct stage *stage = stage_at(emitter, index);
    if (stage->kind != STAGE_STORE)
        return;

    int label = emit_stage_label(emitter, index), plane = emit_plane_label(emitter, stage->target);
    const char *count = "is_flush ? TILE_WIDTH : width - x0";
    emit_line(emitter, "if (j >= 0 && (is_flush || y < height))");
    if (emitter->compiler->ir.planes.at[stage->target].is_bits)
        emit_line(emitter, "    store_row_of_bits(p%d, x0, y, v%d, %s);", plane, label, count);
    else
        emit_line(emitter, "    store_row(p%d, x0, y, v%d, %d, %d, %s, %s);", plane, label,
                  lane_size(stage->lane), stage->operand_count,
                  info_at(emitter, index)->is_paired ? "true" : "false", count);
}

void emit_stage_epilogue(struct emitter *emitter, int index)
{
    const struct stage *stage = stage_at(emitter, index);
    if (stage->kind == STAGE_REDUCE)
        emit_line(emitter, "%s_end(&v%d, p%d);", reduction_names[stage->reduction],
                  emit_stage_label(emitter, index), emit_plane_label(emitter, stage->target));
}
