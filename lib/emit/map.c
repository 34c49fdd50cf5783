/* The call of a stage's function, with its windows and their borders. */
#include "emit/emit.h"

static struct snippet constant_border(struct emitter *emitter, const struct operand *operand)
{
    struct operand word = {.kind = OPERAND_WORD, .index = operand->window.fill, .lane = LANE_S32};
    const char *type = lane_name(operand->lane);
    return snippet("(%sv)(%s)w%d", type, type, emit_word_label(emitter, &word));
}

/*
 * Works outwards, so that each inner neighbour is done. It is written out, since a tile has a copy
 * for every row, and unrolling so many loops takes NVIDIA's compiler longer than all the rest.
 */
static void emit_replication(struct emitter *emitter, int reader, const struct window *window,
                             const char *taps, const char *if_outside)
{
    struct snippet i = snippet_plus("i", emit_first_column(emitter));
    struct snippet j = snippet_plus("j", emit_info_at(emitter, reader)->reach_y);
    int width = window->width, height = window->height;
    for (int k = 2; k <= width; k++) {
        int side = k % 2 ? 1 : -1, dx = side * (k / 2);
        for (int t = width / 2 + dx; t < width * height; t += width)
            emit_line(emitter, "REPLACE(%s[%d], %s[%d], %s, %s, %d);", taps, t, taps, t - side,
                      if_outside, i.text, dx);
    }
    for (int k = 2; k <= height; k++) {
        int side = k % 2 ? 1 : -1, dy = side * (k / 2), first = (height / 2 + dy) * width;
        for (int t = first; t < first + width; t++)
            emit_line(emitter, "REPLACE(%s[%d], %s[%d], IF_ROW_OUTSIDE, %s, %d);", taps, t, taps,
                      t - side * width, j.text, dy);
    }
}

static void emit_border(struct emitter *emitter, int reader, const struct operand *operand,
                        const char *taps, struct snippet fill)
{
    const struct window *window = &operand->window;
    bool is_pair = emitter->half == HALF_BOTH;
    const char *if_outside = is_pair ? "IF_PAIR_OUTSIDE" : "IF_COLUMN_OUTSIDE";
    if (window->border == BORDER_REPLICATE) {
        emit_replication(emitter, reader, window, taps, if_outside);
        return;
    }

    struct snippet place =
        snippet("%s, %d, %d, %s, %s, %s", taps, window->width, window->height,
                snippet_plus("i", emit_first_column(emitter)).text,
                snippet_plus("j", emit_info_at(emitter, reader)->reach_y).text, if_outside);
    if (window->border == BORDER_MIRROR) {
        emit_line(emitter, "MIRROR_BORDER(%s)", place.text);
        return;
    }

    if (is_pair)
        fill = snippet("both_halves(%s)", fill.text);
    emit_line(emitter, "FILL_BORDER(%s, %s)", place.text, fill.text);
}

static struct snippet mirrored(struct emitter *emitter, int reader, const struct operand *operand,
                               int dx, int dy)
{
    return snippet("fetch_row_%s(p%d, %s, %s, BORDER_MIRROR, 0)", lane_name(operand->lane),
                   emit_plane_label(emitter, operand->index),
                   snippet_plus("x", emit_first_column(emitter) + dx).text,
                   snippet_plus("y", emit_info_at(emitter, reader)->reach_y + dy).text);
}

void emit_window(struct emitter *emitter, int reader, const struct operand *operand,
                 const char *taps, struct snippet fill)
{
    bool fetches = emitter->is_edge && window_mirrors_in_memory(&operand->window);
    int radius_x = operand->window.width / 2, radius_y = operand->window.height / 2;
    emit_line(emitter, "%sv %s[] = {", lane_name(operand->lane), taps);
    for (int dy = -radius_y; dy <= radius_y; dy++) {
        for (int dx = -radius_x; dx <= radius_x; dx++)
            emit_line(emitter, "%s,",
                      (fetches ? mirrored : emit_sample)(emitter, reader, operand, dx, dy).text);
    }
    emit_line(emitter, "};");
    if (emitter->is_edge && !fetches)
        emit_border(emitter, reader, operand, taps, fill);
}

void emit_map(struct emitter *emitter, int index)
{
    struct snippet name = emit_value_name(emitter, index);
    const struct stage *stage = emit_stage_at(emitter, index);
    struct text arguments = {0};
    for (int i = 0; i < stage->operand_count; i++) {
        const struct operand *operand = &ir_operands(&emitter->compiler->ir, stage)[i];
        struct snippet argument = snippet("%s_taps%d", name.text, i);
        bool has_fill = operand->window.border == BORDER_CONSTANT;
        if (operand->window.width > 0)
            emit_window(emitter, index, operand, argument.text,
                        has_fill ? constant_border(emitter, operand) : (struct snippet){""});
        else
            argument = emit_sample(emitter, index, operand, 0, 0);
        text_printf(&arguments, "%s%s", i ? ", " : "", argument.text);
    }
    emit_line(emitter, "const %sv %s = %s(%s);", lane_name(stage->lane), name.text,
              emit_function_name(emitter, stage->function), text_string(&arguments));
    emitter->failed |= arguments.failed;
    text_free(&arguments);
}
