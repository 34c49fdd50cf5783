/*
 * The steps of lower_formulas(). All formulas are copied into one pool, where they see each other's
 * ranges and share what they have in common; that is then cut into stages.
 */
#pragma once

#include "compile/passes.h"
#include "expr/formula.h"

enum {
    SEVERAL_OWNERS = -1,
    MAX_BOX_RADIUS = 4, /* of a window that is more than a row or a column */
    MAX_LINE_RADIUS = 15,
};

/* What is known of each term of the pool. */
struct note {
    /* Of an input, its source. Of a root, once its stage is made, its value. */
    struct operand operand;
    struct operand plane; /* the same in memory, once it is wanted there */
    bool is_kept;         /* a grid that is stored in any case, in a real object */
    bool is_overwritten;  /* an input that a later stage replaces */
    bool is_apart;        /* it must be a stage of its own, as a later node reads it */
    term_id raw;          /* of a float grid that only makes the NaNs of this one canonical */

    /* Set by cutting. */
    term_id owner; /* the root whose stage computes it; 0 if nothing needs it */
    bool is_root;
    int width, height;
    int cost, operands; /* of a root's stage, so far */
    term_id counted_by;
    bool has_corners; /* a grid with a tap that is off both axes */
    uint64_t planes;  /* a bit for each that a number is made from */
};

struct lowering {
    struct compiler *compiler;
    struct terms terms;
    VEC(struct note) notes;             /* as many as are asked for: see note_of() */
    int node;                           /* whose stages are being made */
    int64_t latest_turns, latest_batch; /* of a loop that became launches */
};

/* Valid until one of a newer term is asked for. */
struct note *note_of(struct lowering *lowering, term_id id);

/* roots.c */

struct root_copy {
    struct copy copy;
    struct lowering *lowering;
    term_id turn; /* the one that is being copied */
};

/* Of the size that is being copied. `range` and `lane` are as in a TERM_GRID. */
term_id grid_of(struct copy *copy, term_id value, struct range range, int lane);

/* For a tap that is about to be made: its fill takes the place of samples, in its grid's lane. */
void make_room_for_fill(struct terms *terms, struct term *tap);

/* The grid that a stage computes. */
term_id lower_root(struct lowering *lowering, const struct stage *stage, const term_id *inputs);

/* loops.c: chooses the form of a loop. `copy` is a root_copy. */
term_id copy_loop(struct copy *copy, term_id id);

/* fetches.c */

/* Whether fetches can read a channel where it lies, among the others of its plane. */
bool load_is_fetchable(const struct ir *ir, const struct operand *load);

/* The pixel that a fetch would give, worked out from what its grid reads; 0 if that is slower. */
term_id fetch_without_storing(struct root_copy *root, const struct term *fetch);

/*
 * Whether a fetch reads a table by an index that should be a stage of its own. A CPU takes indices
 * one by one, and finds them twice as fast in a line that an earlier loop wrote as in a register.
 */
bool fetch_is_lookup(const struct lowering *lowering, const struct term *fetch);

/* separate.c: the same sum, with each window of it that is separable in two halves. */
term_id separate_windows(struct terms *terms, term_id id);

/* low_bits.c: a term with the same bits in `lane`, whose neighbours have no more than those. */
term_id wrap_neighbours(struct terms *terms, term_id id, enum lane lane);

/* squares.c: the same comparison, of the square whose root it has; or 0. */
term_id compare_square(struct lowering *lowering, const struct term *comparison);

/* cut.c: chooses the roots, given those that have been wanted. */
void want_root(struct lowering *lowering, term_id grid);
void cut_terms(struct lowering *lowering);

/* Whether a tap comes from a window, rather than from memory. */
bool tap_is_near(const struct terms *terms, const struct term *tap);

/* stages.c */
int add_stage(struct lowering *lowering, struct stage stage, const struct operand *operands);
void make_stage(struct lowering *lowering, term_id root);

/* constants.c: a plane that holds a grid which depends on nothing, or -1. */
int fold_grid(struct lowering *lowering, term_id grid);
