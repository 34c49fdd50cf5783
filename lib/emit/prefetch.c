/*
 * A processor fetches ahead by itself along whole rows that are in its caches. It cannot foresee
 * the jump to a narrow strip's next row, and does not keep up with main memory.
 */
#include "base/arith.h"
#include "emit/emit.h"

struct next_row {
    int plane, dy, pixel_bytes;
};

typedef VEC(struct next_row) row_list;

static bool note_row(row_list *rows, struct next_row row)
{
    VEC_EACH(known, *rows) {
        if (known->plane == row.plane) {
            known->dy = max_of(known->dy, row.dy);
            return true;
        }
    }
    return VEC_PUSH(*rows, row);
}

static void note_rows(struct emitter *emitter, int index, row_list *rows)
{
    const struct ir *ir = &emitter->compiler->ir;
    const struct stage *stage = emit_stage_at(emitter, index);
    if (stage->kind == STAGE_STORE && !ir->planes.at[stage->target].is_bits) {
        struct next_row row = {stage->target, 1, stage->operand_count * lane_size(stage->lane)};
        emitter->failed |= !note_row(rows, row);
    }
    STAGE_EACH_OPERAND(operand, ir, stage) {
        const struct sampling *sampling = &operand->sampling;
        if (operand->kind != OPERAND_LOAD || ir->planes.at[operand->index].is_bits ||
            sampling->x_shift > 0 || sampling->y_shift > 0 || sampling->y_step != 1)
            continue;
        int dy = emit_info_at(emitter, index)->reach_y + operand->window.height / 2 + 1;
        struct next_row row = {operand->index, dy, sampling->step * lane_size(operand->lane)};
        emitter->failed |= !note_row(rows, row);
    }
}

void emit_prefetches(struct emitter *emitter, int loop)
{
    row_list rows = {0};
    VEC_EACH(stage, emitter->group->stages) {
        if (emit_info_at(emitter, *stage)->row_loop == loop)
            note_rows(emitter, *stage, &rows);
    }
    int pixel_bytes = 0;
    VEC_EACH(row, rows)
        pixel_bytes += row->pixel_bytes;
    if (pixel_bytes > 0 && !emitter->group->repeats) {
        emit_line(emitter, "if (tile_width < width || (long)width * height > %d) {",
                  emitter->compiler->schedule->cached_bytes / pixel_bytes);
        VEC_EACH(row, rows)
            emit_line(emitter, "prefetch_pixels(p%d, x0 + i, y + %d, %d);",
                      emit_plane_label(emitter, row->plane), row->dy, row->pixel_bytes);
        emit_line(emitter, "}");
    }
    VEC_FREE(rows);
}
