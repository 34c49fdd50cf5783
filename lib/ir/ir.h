/*
 * The compiler's input: a list of stages, in an order in which they could run, over planes of
 * memory. It names no operation and no OpenVX object.
 *
 * A graph may be lowered again for any run. What may change without a new plan is kept apart, in
 * `words` and `bindings`; everything else is its shape.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/vec.h"
#include "expr/lane.h"
#include "ir/contraction.h"
#include "ir/view.h"

/* A function or kernel of a .cl file. The build defines cl_NAME for each. */
struct cl_function {
    const char *name;
    const char *source; /* the whole file */
    enum lane result;
    const char *user_options; /* for the OpenCL compiler; NULL unless a user wrote the source */
};

/* How a table is worked out, on the host and once for a plan. It depends on nothing else. */
struct table_recipe {
    void (*fill_row)(void *row, int width, int y, const double *numbers); /* the row is zeros */
    double numbers[6];
};

/* What a transient buffer holds when a run begins. */
enum buffer_start {
    START_UNDEFINED,
    START_ZEROED,
    START_AS_LEFT, /* one whole kernel fills it, and runs only if what it reads has changed */
};

struct ir_buffer {
    int64_t size;
    int is_transient; /* nothing outside this IR sees it, so the compiler owns or omits it */
    enum buffer_start start;
    struct table_recipe recipe; /* of a table; it fills the first plane in the buffer */
};

/* What the IR's user knows a buffer by. Both are borrowed; `storage` is NULL for scratch. */
struct ir_binding {
    void *storage;
    const char *name;
    void *contents;  /* of a constant, which the compiler makes and its plan then owns */
    int last_writer; /* the latest stage to write it, or -1; kept by ir_add_stage() */
    int next;        /* in its chain of `buckets` */

    /* Where else all its elements are to be found, in order; of type 0 if nowhere. */
    struct strided original;
};

/* A rectangle of a buffer. */
struct ir_plane {
    int64_t offset;
    int buffer;
    int stride;
    int width, height;
    enum lane lane;
    int is_bits; /* eight pixels a byte, which read as 0 or 255 */
};

/*
 * Sample (x, y) is element first + (x >> x_shift) * step of row y_first + (y >> y_shift) * y_step.
 */
struct sampling {
    int first, step, x_shift;
    int y_first, y_step, y_shift;
};

/*
 * The neighbourhood that a stage reads, as an array in raster order. Sides are odd, or 0 for none.
 */
struct window {
    int width, height;
    enum border border;
    int fill; /* the word that holds a constant border */
};

enum {
    MAX_MIRROR_RADIUS = 7 /* among a window's own taps, where the code grows with its square */
};

static inline bool window_mirrors_in_memory(const struct window *window)
{
    return window->border == BORDER_MIRROR &&
           (window->width / 2 > MAX_MIRROR_RADIUS || window->height / 2 > MAX_MIRROR_RADIUS);
}

enum operand_kind {
    OPERAND_NONE,
    /* A sample for every pixel of a width x height grid. */
    OPERAND_VALUE, /* computed by stage `index` */
    OPERAND_LOAD,  /* read from plane `index` */
    OPERAND_X,     /* the pixel's own coordinates */
    OPERAND_Y,
    /* The same for every pixel. */
    OPERAND_PLANE,    /* plane `index` itself, to be read anywhere */
    OPERAND_ELEMENT,  /* element `sampling.first` of plane `index` */
    OPERAND_WORD,     /* word `index`: a kernel argument */
    OPERAND_CONSTANT, /* `index` itself: part of the source */
};

struct operand {
    enum operand_kind kind;
    int index;
    enum lane lane;
    int width, height;
    struct sampling sampling;
    struct window window;
    int home;           /* a plane that is known to hold exactly this value, or -1 */
    int is_written;     /* a plane that a whole kernel may change */
    int last_index;     /* of a value that indexes a table, its greatest; otherwise 0 */
    int is_first_state; /* a loop's, which its first turn reads and ignores */
    int is_source;      /* only on its way into a formula: see op_source() */
};

enum stage_kind {
    STAGE_MAP,      /* a pure function of its operands: a point, window or gather operation */
    STAGE_STORE,    /* interleaves its operands into plane `target` */
    STAGE_REDUCE,   /* combines its operand, over `area`, into plane `target` */
    STAGE_KERNEL,   /* a whole kernel */
    STAGE_CONTRACT, /* a value that sums over planes, as number `contraction` says */
};

/* All are sums or maxima of integers, so that the order of combining cannot show. */
enum reduction {
    REDUCE_MOMENTS,   /* of u8v, into two uint64_t: their sum, and that of their squares */
    REDUCE_MAX,       /* of u16v, into one uint32_t */
    REDUCE_HISTOGRAM, /* of u8v, into 256 uint32_t */
    REDUCE_TOTAL,     /* of s64v, into one int64_t */
    REDUCE_PEAK,      /* of u32v, into one uint32_t */
};

struct area {
    int left, top, right, bottom;
};

/*
 * How a whole kernel is launched: over `items`, rounded up to whole work-groups, or else as
 * exactly `groups` work-groups. `group_size` is a wish, which a device may halve until it fits.
 * A zero in the second dimension means 1.
 */
struct launch_shape {
    int items[2];
    int groups[2];
    int group_size[2];
};

enum {
    MAX_GROUPS_DOWN = 65535 /* in one launch on a GPU */
};

struct formula;

struct stage {
    /*
     * A map is a function, or one root of a formula. A formula's inputs are its operands, which it
     * may read anywhere, and so on any grid. The compiler turns it into plain maps that have code.
     */
    const struct cl_function *function;
    const struct formula *formula;
    unsigned serial; /* the formula's, since its address may be used again */
    int root;

    enum stage_kind kind;
    int node; /* the index in `node_names` of the node that it came from */
    int first_operand, operand_count;
    int width, height;
    enum lane lane;
    int target;
    enum reduction reduction;
    struct area area;
    struct launch_shape shape;
    int contraction;
};

enum {
    IR_BUCKETS = 512
};

/* A zeroed IR is empty. Once `failed` is set, memory ran out and nothing else can be trusted. */
struct ir {
    VEC(struct ir_buffer) buffers;
    VEC(struct ir_plane) planes;
    VEC(struct operand) operands;
    VEC(struct stage) stages;
    VEC(struct contraction) contractions;

    VEC(struct ir_binding) bindings; /* one for each buffer */
    VEC(uint32_t) words;
    VEC(const char *) node_names; /* borrowed */

    /* Chains of bindings by `storage`, and planes by place. A link is an index plus one, or 0. */
    struct {
        int bindings[IR_BUCKETS], planes[IR_BUCKETS];
    } buckets;
    VEC(int) next_planes; /* one for each plane */
    bool failed;
};

/* These return the index of what they add. A bound buffer or a plane is added only once. */
int ir_add_buffer(struct ir *ir, struct ir_buffer buffer, struct ir_binding binding);
int ir_add_plane(struct ir *ir, struct ir_plane plane);
int ir_add_scratch_plane(struct ir *ir, enum lane lane, int width, int height);
int ir_add_contraction(struct ir *ir, const struct contraction *contraction);
int ir_add_word(struct ir *ir, uint32_t word);
int ir_add_node(struct ir *ir, const char *name);

/* `operands` ends with one of kind OPERAND_NONE. */
int ir_add_stage(struct ir *ir, struct stage stage, const struct operand *operands);

static inline struct operand *ir_operands(const struct ir *ir, const struct stage *stage)
{
    return ir->operands.at + stage->first_operand;
}

#define STAGE_EACH_OPERAND(operand, ir, stage)                     \
    for (const struct operand *(operand) = ir_operands(ir, stage); \
         (operand) < ir_operands(ir, stage) + (stage)->operand_count; (operand)++)

/* Reads every sample of a plane, in place. */
struct operand ir_load(const struct ir *ir, int plane);

/* The buffer that an operand refers to, or -1. */
int ir_operand_buffer(const struct ir *ir, const struct operand *operand);

/* The buffer that a store or reduction writes, or -1. */
int ir_target_buffer(const struct ir *ir, const struct stage *stage);

/* Whether a plan made for one serves the other. */
bool ir_same_shape(const struct ir *a, const struct ir *b);

/* Fills a zeroed `copy` with the shape and bindings; on failure, sets its `failed`. */
void ir_copy(struct ir *copy, const struct ir *ir);

/*
 * Moves the stages and their operands to a zeroed IR, so that others can be added in their place.
 */
void ir_take_stages(struct ir *taker, struct ir *ir);

/* Empties the IR and keeps its memory. */
void ir_clear(struct ir *ir);
void ir_free(struct ir *ir);
