/* The loops of a fused kernel: down a tile and, for each loop that its stages are in, along it. */
#include <limits.h>

#include "base/arith.h"
#include "emit/emit.h"

enum {
    ANY_LOOP = -1,
    /* Keeps the turn, which indexes line buffers, above zero while the first rows are prepared. */
    FIRST_TURN = 256,
};

static void each_stage(struct emitter *emitter, int loop, void (*emit)(struct emitter *, int))
{
    VEC_EACH(stage, emitter->group->stages) {
        if (loop == ANY_LOOP || emit_info_at(emitter, *stage)->row_loop == loop)
            emit(emitter, *stage);
    }
}

/* A stage of the loop that runs after this one, or NULL. */
static const struct stage_info *next_loop(const struct emitter *emitter, int loop)
{
    const struct stage_info *next = NULL;
    VEC_EACH(stage, emitter->group->stages) {
        const struct stage_info *info = emit_info_at(emitter, *stage);
        if (info->row_loop < loop && (!next || info->row_loop > next->row_loop))
            next = info;
    }
    return next;
}

/* The row, 0 or less, from which the stages of a loop must run. */
static int first_row(const struct emitter *emitter, int loop)
{
    int row = 0;
    VEC_EACH(stage, emitter->group->stages) {
        const struct stage_info *info = &emitter->compiler->info.at[*stage];
        if (loop == ANY_LOOP || info->row_loop == loop)
            row = min_of(row, -2 * info->reach_y);
    }
    return row;
}

static void emit_pixel(struct emitter *emitter, int loop, bool is_edge)
{
    emitter->is_edge = is_edge;
    emit_line(emitter, "const int x = x0 + i;");
    each_stage(emitter, loop, emit_stage_pixel);
    each_stage(emitter, loop, emit_stage_after_pixel);
}

static void emit_strip_row(struct emitter *emitter, int loop, int reach)
{
    each_stage(emitter, loop, emit_stage_before_row);
    emit_line(emitter, "for (int i = SPAN_BEGIN(%d), end = SPAN_END(%d); i < end; i += LANES) {",
              reach, reach);
    if (emitter->group->has_interior) {
        /* Rows above the strip must not be stored. They take the edge's path, which tests that. */
        emit_line(emitter,
                  "for (int stop = %smin(end, interior_end(interior, x0 + i, y) - x0); "
                  "i < stop; i += LANES) {",
                  loop == 0 ? "j < 0 ? 0 : " : "");
        emit_prefetches(emitter, loop);
        emit_pixel(emitter, loop, false);
        emit_line(emitter, "}");
        emit_line(emitter, "if (i >= end)");
        emit_line(emitter, "    break;");
        emit_prefetches(emitter, loop);
    }
    emit_pixel(emitter, loop, true);
    emit_line(emitter, "}");
}

static void emit_barrier_after(struct emitter *emitter, int loop)
{
    bool shares = false;
    VEC_EACH(stage, emitter->group->stages)
        shares |= (loop == ANY_LOOP || emit_info_at(emitter, *stage)->row_loop == loop) &&
                  emit_is_shared(emitter, *stage);
    if (shares)
        emit_line(emitter, "GROUP_BARRIER();");
}

static void emit_column_row(struct emitter *emitter, int loop, int reach)
{
    if (emitter->group->has_interior) {
        emit_line(emitter, "if (%sIS_IN_SPAN(%d) && is_within(interior, x0 + i, y)) {",
                  loop == 0 ? "j >= 0 && " : "", reach);
        emit_pixel(emitter, loop, false);
    }
    emit_line(emitter,
              emitter->group->has_interior ? "} else if (IS_IN_SPAN(%d)) {"
                                           : "if (IS_IN_SPAN(%d)) {",
              reach);
    emit_pixel(emitter, loop, true);
    emit_line(emitter, "}");
}

static void emit_tile_row(struct emitter *emitter, int loop, int reach)
{
    each_stage(emitter, loop, emit_stage_before_row);
    emit_line(emitter, "UNROLLED_FOR(int i = %d; i < TILE_COLUMNS + %d; i++) {", -reach, reach);
    emit_pixel(emitter, loop, true);
    emit_line(emitter, "}");
    each_stage(emitter, loop, emit_stage_after_row);
}

static void emit_turn(struct emitter *emitter, void (*emit_row)(struct emitter *, int, int))
{
    emit_line(emitter, "const int y = y0 + j;");
    emit_line(emitter, "const uint turn = j + %d;", FIRST_TURN);
    each_stage(emitter, ANY_LOOP, emit_stage_before_turn);
    for (const struct stage_info *info = next_loop(emitter, INT_MAX); info;
         info = next_loop(emitter, info->row_loop)) {
        emit_line(emitter, "if (j >= %d) {", first_row(emitter, info->row_loop));
        emit_row(emitter, info->row_loop, info->reach_x);
        emit_line(emitter, "}");
        emit_barrier_after(emitter, info->row_loop);
    }
}

/* Declares x0 and y0. */
static void emit_corner(struct emitter *emitter, const char *width, const char *height)
{
    if (group_contraction(emitter->compiler, emitter->group)) {
        emit_contraction(emitter);
        return;
    }
    emit_line(emitter, "const int x0 = ITEM(0) * %s;", width);
    emit_line(emitter, "const int y0 = ITEM(1) * %s;", height);
    if (emitter->group->has_columns)
        emit_line(emitter, "const int i = (int)get_local_id(0) - LINE_MARGIN;");
}

static void emit_strip(struct emitter *emitter)
{
    emit_corner(emitter, "tile_width", "tile_height");
    emit_line(emitter, "for (int j = %d; j < min(tile_height, height - y0); j++) {",
              first_row(emitter, ANY_LOOP));
    emit_turn(emitter, emitter->group->has_columns ? emit_column_row : emit_strip_row);
    emit_line(emitter, "}");
    if (emitter->group->repeats)
        emit_barrier_after(emitter, ANY_LOOP);
}

/* A turn is a macro, since compilers give up unrolling a loop that is this long. */
static void emit_tile(struct emitter *emitter)
{
    emit_corner(emitter, "TILE_WIDTH", "TILE_HEIGHT");
    emitter->is_in_macro = true;
    emit_line(emitter, "#define TURN(row) {");
    emit_line(emitter, "const int j = row;");
    emit_turn(emitter, emit_tile_row);
    emitter->is_in_macro = false;
    emit_line(emitter, "}");

    int first = first_row(emitter, ANY_LOOP);
    text_printf(&emitter->body, "    #define TURNS");
    for (int row = first; row < emitter->group->tile_height; row++)
        text_printf(&emitter->body, " TURN(%d)", row);
    text_printf(&emitter->body, "\n");
    emit_line(emitter, "if (x0 < width && y0 < height)");
    emit_line(emitter, "    RUN_TILE(%d, %s)", first,
              emitter->group->has_interior ? "group_is_inside(interior)" : "false");
}

void emit_loops(struct emitter *emitter)
{
    each_stage(emitter, ANY_LOOP, emit_stage_prologue);
    if (emitter->group->repeats)
        emit_line(emitter, "for (int n = first_turn; n <= last_turn; n += turn_step) {");
    if (emit_has_tiles(emitter))
        emit_tile(emitter);
    else
        emit_strip(emitter);
    if (emitter->group->repeats)
        emit_line(emitter, "}");
    each_stage(emitter, ANY_LOOP, emit_stage_epilogue);
}
