/* The state of one run, shared by the files of this folder. The session owns all of it. */
#pragma once

#include "gdf/reader.h"
#include "golden/comparison.h"
#include "golden/update.h"
#include "io/backlog.h"
#include "io/tensor.h"
#include "report/console.h"
#include "report/timing.h"
#include "run/run.h"
#include "script/budget.h"

/* What was inferred for a virtual image, pyramid, array or tensor. */
struct shape {
    bool is_known;
    vx_uint32 width, height;
    vx_df_image format;
    vx_enum item_type;
    vx_size capacity;
    struct tensor_layout tensor;
    vx_int8 fixed_point;
};

/* In the order in which the script declares its virtual objects. */
struct shapes {
    VEC(struct shape) list;
};

struct object {
    const char *name;
    struct place place;
    vx_reference ref; /* NULL if its declaration failed, which has been reported */
    vx_enum type;
    struct graph *scope; /* if it was declared virtual, the graph that its name lasts for */
    int shape;           /* then also its index in `shapes`, or -1 for a view */
    bool is_virtual;     /* false after -disable-virtual, even with a scope */
    bool is_hidden;      /* its name is free again */
    bool lost_writer;    /* a node that may have written it had an error */
    struct attachment *attachments; /* the first of a list, in the order of their statements */

    struct colour_origin origin; /* see script/colours.h */
    struct object *whole;        /* of a view of an image: the object whose origin counts */
    bool has_inherited;          /* at some time, so that its colour is no longer the library's */
};

/* One parameter of a node. */
struct argument {
    struct word word;
    struct object *object; /* NULL for an enum, or for `null` */
    vx_reference ref;      /* NULL for `null`; a part of the object if the word has an index */
};

struct node {
    struct word name; /* of the kernel, as written */
    vx_kernel kernel;
    vx_node handle;
    VEC(struct argument) arguments;
};

struct graph {
    const char *name; /* "" until it is saved */
    struct place place;
    vx_graph handle; /* NULL once it has been reset */
    VEC(struct node) nodes;
    VEC(vx_delay) aged;
    int first_object; /* none before this one in the session's list has it as its scope */
    bool lost_node;   /* a node statement had an error */
    int verified_nodes, launched_nodes;
    struct graph_timing timing;
};

/* A transfer, and what the frame loop knows about it. */
struct attachment {
    struct transfer transfer;
    struct words words; /* the argument, then the options */
    vx_enum type;
    bool launched, finished, failed;
    bool expect_end; /* no explicit count and no failure ended its last launch */
    bool is_guarded;
    bool reads_back;         /* its file is one that an earlier launch wrote */
    struct renewal *renewal; /* what runs in place of a compare, under --update */
    int skipped;             /* frames that passed while comparison was off */
    struct attachment *next; /* of the same object */
};

struct user_type {
    const char *name;
    vx_enum type;
};

struct session {
    const struct run_request *request;
    struct run_result *result;
    enum run_mode mode;
    struct settings settings;
    struct place nowhere;
    struct console console;

    vx_context context;
    struct library_log log;
    bool has_device, is_gpu;

    VEC(struct object *) objects;
    struct table names; /* the latest object to have each; see script/objects.c */
    VEC(struct user_type) types;
    VEC(struct graph *) graphs;
    struct graph *graph;                  /* the one that takes new nodes */
    VEC(struct attachment *) attachments; /* by name, which is the order of stepping */
    struct transfers transfers;
    struct tracer *tracer;    /* NULL unless an option asks for one */
    struct backlog backlog;   /* empty between launches */
    struct batch outputs;     /* complete, and put in place when the run ends */
    struct table known_files; /* see script/guard.h */
    struct goldens goldens;
    struct shapes *shapes;
    int virtual_count, dump_count, launches;
    bool has_clip_colours; /* some image has taken its colour from a clip */

    /* Of the latest launch. It decides whether --update may shorten a golden. */
    enum {
        ENDED_EARLY,     /* at a count, or while an input may have more frames */
        ENDED_AFTER_ONE, /* since nothing asked for more */
        ENDED_WITH_INPUTS,
    } ending;

    int dropped_statements; /* discarded or after `exit`, that may have compared something */

    int64_t spent[RESOURCE_COUNT];
    int depth;      /* of includes and shells */
    bool exiting;   /* `exit` ends the current file */
    bool abandoned; /* nothing more is read, even where errors are tolerated */
    bool cut_short; /* a launch failed for another reason than a difference */

    VEC(struct statement) statements; /* kept, because places point into them */
    VEC(void *) memory;
};

/* Frees `block` with the session, and returns it. NULL if it is, or if memory runs out. */
void *session_keep(struct session *session, void *block);
/* A string that lasts as long as the session, or NULL. */
char *session_printf(struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);

/* Close the session also after a failure. */
enum status session_open(struct session *session);
void session_close(struct session *session);
