/* The compiler's output: kernels to launch, in order, and the buffers that they work on. */
#pragma once

#include <stddef.h>

#include "ir/ir.h"

enum schedule_kind {
    SCHEDULE_CPU, /* a work-item for each strip of rows: vectors and line buffers */
    SCHEDULE_GPU, /* a work-item for each small tile, held in registers, or for each column */
};

enum {
    STRIP_COLUMNS = 128,
};

/* All that the compiler knows of a device. */
struct target {
    enum schedule_kind schedule;
    int compute_units;
    int64_t small_grid; /* the pixels up to which compiling soon matters more than running fast */
    bool has_columns;   /* it has that schedule, and work-groups of STRIP_COLUMNS */
    bool is_cpu;
    bool fuse;           /* false keeps each node's stages to themselves */
    bool has_pairs;      /* it compares two 16-bit numbers in one instruction */
    bool rounds_loosely; /* its division and square root, so those are done another way */
    bool flushes_denormals;
};

/* The IR's buffers come first, under their indices there. Those that the compiler added follow. */
struct plan_buffer {
    size_t size;    /* 0 if no launch uses it */
    int copies;     /* a small buffer that starts each run as zeros has many, all cleared at once */
    void *contents; /* of a temporary that is constant; owned */
    int number;     /* among the temporaries that are used, for people */
    bool is_temporary;
    bool is_written;
};

/* How a kernel finds a plane in a buffer: `struct layout` in the prelude. */
struct plan_layout {
    int64_t offset;
    int32_t stride, width, height, unused;
};

enum plan_arg_kind {
    PLAN_ARG_BUFFER, /* `index` in the plan's buffers */
    PLAN_ARG_LAYOUT, /* of a plane in the argument before it */
    PLAN_ARG_WORD,   /* `index` in the IR's words */
    PLAN_ARG_INT,    /* `index` itself */
    PLAN_ARG_AREA,
    PLAN_ARG_CONTRACTION, /* `index` in the IR's */
};

struct plan_arg {
    enum plan_arg_kind kind;
    int index;
    bool is_written; /* of a buffer */
    struct plan_layout layout;
    struct area area;
};

struct plan_source {
    uint64_t hash;
    char *text;
};

struct plan_launch {
    const char *source; /* one of the plan's */
    const char *kernel;
    const char *user_options; /* NULL unless it has a user's source in it, which may not build */
    struct launch_shape shape;
    VEC(struct plan_arg) args;
    VEC(int) clears; /* buffers to fill with zeros first, once all copies are used */
    VEC(int) nodes;  /* those that have a stage in it, in rising order */
    char *summary;   /* its grid and tiling, for people */
    bool is_lasting; /* its results stay good until what it reads changes */
};

struct plan {
    struct target target;
    char *schedule;  /* the figures that it was made by, for people */
    struct ir shape; /* the IR that it was made for */
    VEC(struct plan_buffer) buffers;
    VEC(struct plan_source) sources; /* each once, since a loop may have thousands of launches */
    VEC(struct plan_launch) launches;
};
