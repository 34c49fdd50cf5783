/*
 * Writing a group's kernel. Its names count up from the start of the group, so that equal groups
 * of different graphs give equal text, and share a program: stages are v0, v1, ..., planes p0, ...
 * In its loops, i and j count columns and rows from the tile's corner, and (x, y) is that pixel.
 */
#pragma once

#include "base/text.h"
#include "compile/passes.h"
#include "emit/snippet.h"

/* Which pixels of a tile with pairs a statement is for. Without pairs, it is always the first. */
enum half {
    HALF_LEFT,
    HALF_RIGHT,
    HALF_BOTH,
};

struct emitter {
    const struct compiler *compiler;
    const struct group *group;
    struct plan_launch *launch;
    bool failed;

    /* The kernel's parts. All but the last grow as that asks for things. */
    struct text functions, parameters, arguments, declarations, body;
    int indent;
    bool is_edge; /* whether the path being written checks borders and ends */
    bool is_in_macro;
    enum half half;
    int walks; /* over the code of stages */

    VEC(const char *) sources;
    VEC(int) planes, words, numbers;
    VEC(struct operand) elements;
};

/* emit.c */

/* A line of the body. A brace at its start or end changes the indent. */
void emit_line(struct emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);

/* arguments.c */

/* Those that every fused kernel begins with. */
void emit_grid_args(struct emitter *emitter);

/* All of a whole kernel's. Its constants are defined in `source` instead. */
void emit_whole_args(struct emitter *emitter, struct text *source);

void emit_parameter(struct emitter *emitter, const char *type, const char *name,
                    struct plan_arg arg);

/* These give the number in a thing's name, and declare it the first time. */
int emit_stage_label(const struct emitter *emitter, int stage);
int emit_plane_label(struct emitter *emitter, int index);
int emit_word_label(struct emitter *emitter, const struct operand *word);
int emit_number_label(struct emitter *emitter, int number);
int emit_element_label(struct emitter *emitter, const struct operand *element);

/* The function's name; its file becomes part of the program. */
const char *emit_function_name(struct emitter *emitter, const struct cl_function *function);

/* sample.c */

/* The variable that holds a stage's value, for the current half. */
struct snippet emit_value_name(const struct emitter *emitter, int index);

/* A stage's sample in its lines, `age` rows back and `dx` along. */
struct snippet emit_kept(const struct emitter *emitter, int index, enum half half, int age, int dx);

/* An operand as stage `reader` sees it, at (dx, dy) from the pixel that it is computing. */
struct snippet emit_sample(struct emitter *emitter, int reader, const struct operand *operand,
                           int dx, int dy);

/*
 * The address and the spacing of an operand's samples, if they lie in memory and every one of them,
 * in whatever lane, is less than `entries`. Otherwise empty.
 */
struct snippet emit_indices(struct emitter *emitter, int reader, const struct operand *operand,
                            int entries);

/* map.c and code.c: each declares the value of a STAGE_MAP that has a function, or code. */
void emit_map(struct emitter *emitter, int index);
void emit_code(struct emitter *emitter, int index);

/* map.c: declares the array `taps`. `fill` is for a constant border. */
void emit_window(struct emitter *emitter, int reader, const struct operand *operand,
                 const char *taps, struct snippet fill);

/* contraction.c: its part of the prelude, the statement that does it, and words for people. */
void print_contraction(const struct emitter *emitter, struct text *source);
void emit_contraction(struct emitter *emitter);
void summarise_contraction(const struct emitter *emitter, struct text *summary);

/* prefetch.c: asks for what a loop of a strip will read and write in its next row. */
void emit_prefetches(struct emitter *emitter, int loop);

/* loops.c: the whole body. */
void emit_loops(struct emitter *emitter);

/* stage.c: what a stage does in each place. */
void emit_stage_prologue(struct emitter *emitter, int index);
void emit_stage_before_turn(struct emitter *emitter, int index);
void emit_stage_before_row(struct emitter *emitter, int index);
void emit_stage_pixel(struct emitter *emitter, int index);
void emit_stage_after_pixel(struct emitter *emitter, int index);
void emit_stage_after_row(struct emitter *emitter, int index);
void emit_stage_epilogue(struct emitter *emitter, int index);

static inline bool emit_is_gpu(const struct emitter *emitter)
{
    return emitter->compiler->target.schedule == SCHEDULE_GPU;
}

static inline bool emit_has_tiles(const struct emitter *emitter)
{
    return emit_is_gpu(emitter) && !emitter->group->has_columns;
}

static inline const struct stage *emit_stage_at(const struct emitter *emitter, int index)
{
    return &emitter->compiler->ir.stages.at[index];
}

static inline const struct stage_info *emit_info_at(const struct emitter *emitter, int index)
{
    return &emitter->compiler->info.at[index];
}

/* Whether a stage's lines are for a whole work-group. */
static inline bool emit_is_shared(const struct emitter *emitter, int index)
{
    return emitter->group->has_columns && emit_info_at(emitter, index)->is_read_sideways;
}

/* Where the current half of the tile begins, counting from the tile's corner. */
static inline int emit_first_column(const struct emitter *emitter)
{
    return emitter->half == HALF_RIGHT ? emitter->group->tile_width / 2 : 0;
}
