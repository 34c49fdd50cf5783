/*
 * The typed tree of an expression. A term is an exact integer with a proven range, or a FLOAT32.
 * Terms live in a pool, which holds each only once, so equal subexpressions are one term. They are
 * folded and simplified as they are made, and never change. Arguments come before their users.
 */
#pragma once

#include "base/vec.h"
#include "expr/lane.h"

enum {
    TERM_MAX_ARGS = 4,
    MAX_LOOP_DEPTH = 16,
    MAX_POOL_TERMS = 1 << 20,

    /*
     * The square root of an integer up to this is so far from every n + 0.5 that a float's error
     * cannot change which integer is nearest.
     */
    MAX_SMALL_SQUARE = 2 * 1023 * 1023,
};

/* An index in the pool. 0 is no term. */
typedef int term_id;

enum term_op {
    TERM_NONE,
    TERM_CONSTANT, /* `value`, or the float with those bits */
    TERM_INPUT,    /* source number `value`, which the pool's owner knows */
    TERM_X,
    TERM_Y,
    TERM_INDEX, /* the turn, from 0, of the loop at level `value`; the outermost is 0 */
    TERM_TURN,  /* turn `value` of a loop that is cut into launches, as a kernel argument */

    /*
     * Of two integers or two floats. An integer quotient rounds down, or is 0 for a divisor of 0.
     */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_MIN, /* the first, unless the second is less: so a NaN counts only as the first */
    TERM_MAX,
    TERM_LESS, /* comparisons give 0 or 1 */
    TERM_LESS_EQUAL,
    TERM_EQUAL,
    TERM_SELECT, /* 0 or 1, then what 1 gives, then what 0 gives */

    /* Of integers. A shift's count is from 0 to 63. */
    TERM_MODULO, /* also of floats, as C's fmod() */
    TERM_SHIFT_LEFT,
    TERM_SHIFT_RIGHT,
    TERM_AND,
    TERM_OR,
    TERM_XOR,
    TERM_WRAP, /* the low bits, as lane `value` */
    TERM_ROOT, /* the integer nearest to the square root of 0 to 2^30 */
    TERM_TO_FLOAT,
    TERM_FROM_BITS,

    /* Of floats. */
    TERM_FMA,
    TERM_SQRT,
    TERM_FLOOR,
    TERM_RINT,
    TERM_ROUND, /* RINT as an integer, of a float that is known to fit */
    TERM_BITS,

    /*
     * Its argument at every pixel of `width` x `height`. If `value` is not 0, the grid is a result
     * that belongs to no turn, and has lane `value` - 1.
     */
    TERM_GRID,
    /* Of a grid. Their `value` is a border. */
    TERM_TAP,   /* grid, dx, dy, fill: a neighbour; the fill is the same for every pixel */
    TERM_FETCH, /* grid, x, y: any pixel, under BORDER_REPLICATE or BORDER_MIRROR */
    TERM_TOTAL, /* the sum of a grid of integers */
    TERM_PEAK,  /* the greatest of a grid of 0 to 2^32 - 1 */

    /* Loops. */
    TERM_FOLD, /* body, index: `value` is an enum fold_kind */
    /* A fold, spelled out for a loop in a kernel. */
    TERM_CARRIED, /* start, index: what the turn before has left; `value` tells such terms apart */
    TERM_STEP,    /* carried, what this turn leaves */
    TERM_RESULT,  /* step, another step that it needs: what the first is in the end */
};

/* What a term changes with. Each includes those before it, so the greater of two covers both. */
enum variance {
    VARIES_NEVER,
    VARIES_BY_RUN, /* or by turn */
    VARIES_BY_ROW,
    VARIES_BY_PIXEL,
};

/* What is known of a float. The ends may be infinite. */
struct span {
    float low, high;
    bool may_be_nan;
};

struct term {
    /* What it is. A leaf is given its type, range and variance; a grid may be given a range. */
    enum term_op op;
    term_id args[TERM_MAX_ARGS];
    int width, height; /* of a grid or a coordinate; 0 until the size is known */
    bool is_float;
    int64_t value;
    struct range range;
    enum variance variance;

    /* What follows from that. */
    struct span span;
    unsigned loops;  /* a bit for the level of each loop round it whose index it uses */
    unsigned staged; /* those of `loops` that need a grid of their own in every turn */
    bool is_unsized; /* it has a grid or coordinate with no size */
    bool reads;      /* it depends on an input or a TERM_TURN */
    term_id turn;    /* the latest TERM_TURN in it */
    int slope;       /* 1 or -1 if that is what it changes by along a row, or else 0 */
    bool is_bent;    /* a min or max holds it level beyond some point of the row */
    int depth;       /* the longest chain of operations in it */

    term_id next;   /* in its bucket */
    int mark, note; /* for whoever walks a pool that is theirs alone: see terms_begin_walk() */
};

/* A zeroed pool is empty. Once `failed` is set, memory or room ran out, and new terms are 0. */
struct terms {
    VEC(struct term) list;
    term_id *buckets;
    int bucket_count, walks;
    bool failed;

    /* The latest range that was too wide for 64 bits; its term has all of theirs instead. */
    bool has_overflowed;
    __int128 overflow[2];
};

/* Valid until the next term is made. */
static inline struct term *term_at(const struct terms *terms, term_id id)
{
    static struct term none;
    return id ? &terms->list.at[id] : &none;
}

#define TERM_EACH_ARG(arg, term)                                                              \
    for (const term_id *(arg) = (term)->args; (arg) < (term)->args + TERM_MAX_ARGS && *(arg); \
         (arg)++)

/* Takes the fields from `op` to `variance`. The result may be a simpler term of equal value. */
term_id term_make(struct terms *terms, struct term given);
#define TERM(terms, operation, ...) \
    term_make(terms, (struct term){.op = (operation), .args = {__VA_ARGS__}})

term_id term_integer(struct terms *terms, int64_t value);
term_id term_float(struct terms *terms, float value);
term_id term_input(struct terms *terms, int source, bool is_float, struct range range,
                   enum variance variance);
term_id term_coordinate(struct terms *terms, enum term_op axis, int width, int height);
term_id term_index(struct terms *terms, int level, int64_t turns);
term_id term_grid(struct terms *terms, term_id value, int width, int height);
term_id term_wrap(struct terms *terms, term_id value, enum lane lane);
term_id term_clamp(struct terms *terms, term_id integer, struct range range);

/* 0 of the same type as `like`. */
term_id term_zero(struct terms *terms, term_id like);

/* 0 if it is zero, and otherwise 1. */
term_id term_nonzero(struct terms *terms, term_id id);

/* Of 0 or 1. */
term_id term_not(struct terms *terms, term_id condition);

/* TERM_MIN or TERM_MAX, where a NaN on either side gives NaN. */
term_id term_extreme(struct terms *terms, enum term_op op, term_id a, term_id b);

/* Whether it is this integer constant. */
bool term_is(const struct terms *terms, term_id id, int64_t value);

static inline enum lane term_lane(const struct term *term)
{
    return term->is_float ? LANE_F32 : lane_for(term->range);
}

/* The level of the innermost of a term's `loops`, of which there must be one. */
static inline int innermost_loop(unsigned loops)
{
    return 31 - __builtin_clz(loops);
}

/* Between a float and the `value` of its constant. */
float value_as_float(int64_t value);
int64_t value_of_float(float number);

/* What an operation on numbers gives, where `args` are the values of its arguments. */
int64_t term_compute(const struct terms *terms, const struct term *term, const int64_t *args);

/* Gives a number that no term has as its `mark`. */
static inline int terms_begin_walk(struct terms *terms)
{
    return ++terms->walks;
}

void terms_free(struct terms *terms);
