/* Where a stage finds its operands: in memory, in a line buffer or in a register. */
#include "emit/emit.h"

/* A stage that is not paired, in a tile that has pairs, is two stages: v3a and v3b. */
static struct snippet name_of(const struct emitter *emitter, int index, enum half half)
{
    bool is_split = emitter->group->has_pairs && !emit_info_at(emitter, index)->is_paired;
    const char *suffix = half == HALF_RIGHT ? "b" : "a";
    return snippet("v%d%s", emit_stage_label(emitter, index), is_split ? suffix : "");
}

struct snippet emit_value_name(const struct emitter *emitter, int index)
{
    return name_of(emitter, index, emitter->half);
}

static struct snippet loaded_row(struct emitter *emitter, const struct operand *operand, int dy)
{
    const struct sampling *sampling = &operand->sampling;
    struct snippet row = snippet_plus("y", dy);
    if (sampling->y_shift > 0 || sampling->y_step > 1)
        row = snippet("%d + ((%s) >> %d) * %d", sampling->y_first, row.text, sampling->y_shift,
                      sampling->y_step);
    if (emitter->is_edge)
        row = snippet("CLAMPED(p%d, %s)", emit_plane_label(emitter, operand->index), row.text);
    return row;
}

static struct snippet load(struct emitter *emitter, const struct operand *operand, int dx, int dy)
{
    const struct sampling *sampling = &operand->sampling;
    int plane = emit_plane_label(emitter, operand->index);
    struct snippet row = loaded_row(emitter, operand, dy);
    const char *what = emitter->half == HALF_BOTH ? "LOAD_PAIR" : "LOAD";
    struct snippet column = snippet_plus("i", emit_first_column(emitter) + dx);
    if (emitter->compiler->ir.planes.at[operand->index].is_bits)
        return snippet("%s_BITS(p%d, %s, %s)", what, plane, row.text, column.text);
    if (operand->lane == LANE_S64 && emit_has_tiles(emitter))
        return snippet("ROW(s64, p%d, %s)[x0 + %s]", plane, row.text, column.text);
    /* LOAD() would do, but expands to hundreds of shuffle indices that take long to compile. */
    bool has_shortcut = !emit_has_tiles(emitter) && !sampling->x_shift;
    if (has_shortcut && operand->lane == LANE_U8 && sampling->step == 3 && sampling->first < 3)
        return snippet("LOAD_THIRDS(p%d, %s, %s, %d)", plane, row.text, column.text,
                       sampling->first);
    if (has_shortcut && sampling->first == 0 && sampling->step == 1)
        return snippet("LOAD_RUN(%s, p%d, %s, %s)", lane_name(operand->lane), plane, row.text,
                       column.text);
    return snippet("%s(%s, p%d, %s, %s, %d, %d, %d)", what, lane_name(operand->lane), plane,
                   row.text, column.text, sampling->first, sampling->step, sampling->x_shift);
}

struct snippet emit_kept(const struct emitter *emitter, int index, enum half half, int age, int dx)
{
    return snippet("%sLINE(%s, %s_lines, %d, %s)", emit_is_shared(emitter, index) ? "SHARED_" : "",
                   lane_name(emit_stage_at(emitter, index)->lane),
                   name_of(emitter, index, half).text, age, snippet_plus("i", dx).text);
}

/* A value in the form in which its own stage left it. */
static struct snippet kept_value(const struct emitter *emitter, int reader,
                                 const struct operand *operand, int dx, int dy, enum half half)
{
    const struct stage_info *info = emit_info_at(emitter, operand->index);
    int age = info->reach_y - dy;
    if (age == 0 && info->row_loop == emit_info_at(emitter, reader)->row_loop)
        return name_of(emitter, operand->index, half);
    return emit_kept(emitter, operand->index, half, age, dx);
}

static struct snippet value(const struct emitter *emitter, int reader,
                            const struct operand *operand, int dx, int dy)
{
    struct snippet kept = kept_value(emitter, reader, operand, dx, dy, emitter->half);
    if (emit_info_at(emitter, operand->index)->is_paired == (emitter->half == HALF_BOTH))
        return kept;
    if (emitter->half == HALF_BOTH)
        return snippet("pair_of_bytes(%s, %s)", kept.text,
                       kept_value(emitter, reader, operand, dx, dy, HALF_RIGHT).text);
    return snippet("%s_of_%s(%s)", emitter->half == HALF_LEFT ? "left" : "right",
                   lane_name(operand->lane), kept.text);
}

struct snippet emit_sample(struct emitter *emitter, int reader, const struct operand *operand,
                           int dx, int dy)
{
    dy += emit_info_at(emitter, reader)->reach_y;
    switch (operand->kind) {
    case OPERAND_VALUE:
        return value(emitter, reader, operand, dx, dy);
    case OPERAND_LOAD:
        return load(emitter, operand, dx, dy);
    case OPERAND_X:
        return snippet("S32(%s) + LANE_INDICES",
                       snippet_plus("x", emit_first_column(emitter)).text);
    case OPERAND_Y:
        return snippet("S32(%s)", snippet_plus("y", dy).text);
    case OPERAND_PLANE:
        return snippet("p%d", emit_plane_label(emitter, operand->index));
    case OPERAND_ELEMENT:
        return snippet("e%d", emit_element_label(emitter, operand));
    case OPERAND_WORD:
        return snippet("w%d", emit_word_label(emitter, operand));
    default:
        return snippet("%d", operand->index);
    }
}

struct snippet emit_indices(struct emitter *emitter, int reader, const struct operand *operand,
                            int entries)
{
    int dy = emit_info_at(emitter, reader)->reach_y;
    if (operand->kind == OPERAND_VALUE && operand->last_index > 0) {
        const struct stage_info *info = emit_info_at(emitter, operand->index);
        if (info->last_index < entries)
            return snippet("LINE_OF(%s_lines, %d) + LINE_MARGIN + i, 1",
                           emit_value_name(emitter, operand->index).text, info->reach_y - dy);
    }
    const struct sampling *sampling = &operand->sampling;
    if (operand->kind != OPERAND_LOAD || emit_is_gpu(emitter) || sampling->x_shift > 0 ||
        emitter->compiler->ir.planes.at[operand->index].is_bits ||
        !range_within(lane_range(operand->lane), (struct range){0, entries - 1}))
        return (struct snippet){""};
    return snippet("ROW(%s, p%d, %s) + (long)x * %d + %d, %d", lane_name(operand->lane),
                   emit_plane_label(emitter, operand->index), loaded_row(emitter, operand, dy).text,
                   sampling->step, sampling->first, sampling->step);
}
