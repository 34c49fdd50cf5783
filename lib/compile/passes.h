/* The compiler's passes, in the order in which they run, and the state that they share. */
#pragma once

#include "compile/code.h"
#include "compile/schedule.h"

enum {
    ALL_IN_ORDER = 4, /* as an `ordered_size`, since lanes of 64 bits are never dealt */
};

/* The arguments of a group that repeats have these after those of its grid. */
enum {
    ARG_FIRST_TURN = 5,
    ARG_LAST_TURN,
    ARG_TURN_STEP,
};

struct stage_info {
    /* lower */
    int first_instruction, instruction_count; /* none unless it came from a formula */
    int cost; /* about how many operations its code has for a pixel */
    int turn; /* not 0 if it is of one turn of a loop, which then has its launches to itself */
    int turn_number; /* the loop's counter in that turn */
    int raw;         /* the stage of which it only makes the NaNs canonical, or -1 */

    /* prune */
    bool is_live;
    int uses;             /* by live stages; grouping leaves those of other groups */
    int first_user;       /* the first node with such a stage */
    struct window widest; /* holds all the windows that this node takes of it */

    /* group */
    int group;
    int depth_x, depth_y; /* how far back it sees into its group's inputs */
    int home;             /* the plane in which later groups find its value, or -1 */

    /* flatten */
    int twin; /* the stage that does the same for another channel, or -1 */

    /* tile */
    int reach_x, reach_y;  /* how far beyond a tile its group needs it */
    int row_loop;          /* which of the loops along a row computes it; the highest runs first */
    int last_index;        /* not 0 if its lines index a table, and must hold nothing greater */
    int lines;             /* how many of its rows are kept; 0 if it stays in a register */
    bool is_read_sideways; /* by a window of its own group */
    bool is_paired;        /* it works on both halves of a tile at once: see prelude/pairs.cl */

    /* order */
    int ordered_size; /* its lanes of more bytes than this are out of order: see prelude/dealt.cl */
};

/* The stages of one launch: a whole kernel, or any number on one grid. */
struct group {
    VEC(int) stages;
    VEC(int) planes;
    int argument_bytes, words;
    int histograms;
    bool has_columns; /* see columns.h */
    int cost;

    /* flatten */
    int channels; /* that its grid has side by side, or 0 if that is of pixels */

    /* in place */
    bool repeats; /* it is a loop's turn, and a tile may take the next without waiting for others */

    /* tile */
    int reach_x, reach_y; /* how far beyond a tile it reads */
    bool has_interior;    /* whether a second path, without edge checks, is worth its code */
    struct area interior; /* the pixels for which that path is right */
    bool has_pairs;
    int tile_width, tile_height;
    int max_tile_width; /* what the lines of a strip are sized for, whatever the image */
    int margin;         /* the columns on each side of a strip that its work-group computes too */
    int stretch;        /* how many terms of a contraction are taken at a time */
    struct launch_shape shape;
};

/* A pass that runs out of memory sets `ir.failed`. */
struct compiler {
    struct ir ir; /* a copy, to which passes may add */
    struct target target;
    const struct schedule *schedule;
    VEC(struct instruction) code; /* of all stages */
    VEC(struct stage_info) info;  /* one for each stage */
    VEC(struct group) groups;     /* in launch order */
};

/* Works out the tables that operations have recipes for. */
void fill_tables(struct compiler *compiler);

/* Cuts formulas into stages that have code, and gives every stage its info. */
void lower_formulas(struct compiler *compiler);

/* Finds the stages whose results can be seen from outside. */
void prune_stages(struct compiler *compiler);

/* Puts each live stage into a group, fusing where it may. */
void group_stages(struct compiler *compiler);

/* Sends the values that pass between groups through memory. */
void spill_values(struct compiler *compiler);

/* Runs a group that treats all channels alike over their samples, as if they were pixels. */
void flatten_groups(struct compiler *compiler);

/* Lets each turn of a loop store its state over that of the turn before. */
void keep_states_in_place(struct compiler *compiler);

/* Settles each group's line buffers, tiles and launch shape. */
void tile_groups(struct compiler *compiler);

/* Lets values keep their lanes out of order, where all who read them agree. */
void order_lanes(struct compiler *compiler);

/* Writes a launch for each group. Their arguments name the IR's buffers. */
void emit_launches(struct compiler *compiler, struct plan *plan);

/* Makes one launch of the turns of a loop that repeats. */
void join_turns(struct compiler *compiler, struct plan *plan);

/* Lists the plan's buffers, and lets temporaries that are never needed together share one. */
void assign_buffers(struct compiler *compiler, struct plan *plan);

void plan_launch_free(struct plan_launch *launch);

static inline const struct stage *group_first(const struct compiler *compiler,
                                              const struct group *group)
{
    return &compiler->ir.stages.at[group->stages.at[0]];
}

static inline int group_turn(const struct compiler *compiler, const struct group *group)
{
    return compiler->info.at[group->stages.at[0]].turn;
}

/* The one that a group begins with, or NULL. */
static inline const struct contraction *group_contraction(const struct compiler *compiler,
                                                          const struct group *group)
{
    const struct stage *first = group_first(compiler, group);
    return first->kind == STAGE_CONTRACT ? &compiler->ir.contractions.at[first->contraction] : NULL;
}

/* A stage's instructions are numbers 1 to `instruction_count` of this. */
static inline struct instruction *stage_code(const struct compiler *compiler, int stage)
{
    return compiler->code.at + compiler->info.at[stage].first_instruction - 1;
}

static inline bool is_inside(const struct compiler *compiler, const struct operand *operand,
                             int group)
{
    return operand->kind == OPERAND_VALUE && compiler->info.at[operand->index].group == group;
}

static inline bool group_has_windows(const struct group *group)
{
    return group->reach_x > 0 || group->reach_y > 0;
}
