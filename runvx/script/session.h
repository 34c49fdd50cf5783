/* What the statements of one run have built so far. The session owns all of it. */
#pragma once

#include "gdf/reader.h"
#include "golden/comparison.h"

#include "report/console.h"
#include "report/result.h"
#include "report/series.h"
#include "report/timing.h"
#include "script/budget.h"
#include "script/region_set.h"
#include "script/request.h"
#include "script/shape.h"

/* In the order in which the script declares its virtual objects. */
struct shapes {
    VEC(struct shape) list;
};

struct object {
    const char *name;
    struct place place;
    vx_reference ref; /* NULL if its declaration failed, which has been reported */
    vx_enum type;
    struct graph *scope;  /* if it was declared virtual, the graph that its name lasts for */
    int shape;            /* then also its index in `shapes`, or -1 for a view */
    bool is_virtual;      /* false after -disable-virtual, even with a scope */
    bool is_hidden;       /* its name is free again */
    bool lost_writer;     /* a node that may have written it had an error */
    bool is_computed;     /* the library made it, for an expression */
    bool has_parts;       /* its levels or slots, if any, are objects too */
    const char *let_name; /* by which the library knows it, once a statement has used that */
    struct attachment *attachments; /* the first of a list, in the order of their statements */

    /* See script/filling.h. */
    struct region region;
    struct region_set filled; /* of a root */
    bool is_aged;
    int reported_in; /* the launch that last found it empty */

    struct colour_origin origin; /* see script/colours.h */
    struct object *whole;        /* of a view of an image: the object whose origin counts */
    bool has_inherited;          /* at some time, so that its colour is no longer the library's */
};

/* A word that names an object or a part of one, such as a parameter of a node. */
struct argument {
    struct word word;
    struct object *object; /* NULL for an enum, `null` or a constant of an expression */
    vx_reference ref;      /* NULL for `null`; a part of the object if the word has an index */
    struct region region;
    vx_enum direction; /* of a node's parameter */
};

struct node {
    struct word name; /* the kernel's, as written; "let" or "expect" for an expression's own */
    vx_kernel kernel; /* NULL for any node of an expression */
    vx_node handle;
    VEC(struct argument) arguments;
    struct word open_border; /* an attribute whose value waits for an image's format */

    /* Both are NULL for a node statement. */
    const struct site *site; /* see script/site.h */
    const char *label;       /* "let gx, gy (line 5): sobel_3x3" */
    bool is_delay_writer;    /* it keeps a value for previous(), and computes nothing new */
};

struct graph {
    const char *name; /* "" until it is saved */
    struct place place;
    vx_graph handle; /* NULL once it has been reset */
    VEC(struct node) nodes;
    VEC(struct object *) aged; /* delays */
    int first_object;          /* none before this one in the session's list has it as its scope */
    bool lost_node;            /* a node statement had an error */
    bool has_expectations;
    int verified_nodes, launched_nodes, timed_nodes;
    int turn; /* from 1, in the order in which graphs were first launched */
    struct graph_timing timing;

    /* For script/filling.c. */
    struct region_set written; /* by its first `noted_nodes` */
    int noted_nodes;
    bool is_downstream; /* of the graph whose inputs are being checked */
};

/* A transfer, and what the frame loop knows about it. */
struct attachment {
    struct transfer transfer;
    struct words words; /* the argument, then the options */
    struct object *object;
    bool lists_values; /* an init whose argument is no file */
    bool launched, finished, failed;
    bool expect_end;                   /* no explicit count and no failure ended its last launch */
    struct claim *dependency, *output; /* in the ledger; NULL until they are entered */
    bool reads_back;                   /* its file is one that an earlier launch wrote */
    struct renewal *renewal;           /* what runs in place of a compare, under --update */
    int skipped;                       /* frames that passed while comparison was off */
    struct series series;              /* of a compare, if there are reports */
    struct attachment *next;           /* of the same object */
};

/* An argument that a node has read before anything filled it. */
struct empty_input {
    struct argument argument;
    const char *reader; /* "node", "let" or "expect" */
};

struct user_type {
    const char *name;
    vx_enum type;
};

/* What a script leaves to whoever runs it. */
struct session_hooks {
    /* With no graphs, the statement named one that is not there. */
    enum status (*launch)(struct session *session, struct place place, struct graph *const *graphs,
                          int count);
    /* A sound graph is about to be compiled, perhaps on a device that is yet to be opened. */
    enum status (*before_compiling)(struct session *session);
    const struct transfer_ops *(*find_view)(vx_enum object_type);
};

struct session {
    const struct session_hooks *hooks;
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
    struct table names;       /* the latest object to have each; see script/objects.c */
    struct table references;  /* the object that has each; also there */
    struct lets *lets;        /* see script/let_host.h; NULL until there is one */
    struct table params;      /* see script/params.h */
    struct words param_names; /* of those that are declared */
    struct table networks;    /* see script/networks.c */
    VEC(struct user_type) types;
    VEC(struct graph *) graphs;
    struct graph *graph;                  /* the one that takes new nodes */
    VEC(struct attachment *) attachments; /* by name, which is the order of stepping */
    struct transfers transfers;
    VEC(struct expectation *) expectations;
    struct ledger *ledger;
    VEC(struct empty_input) empty_inputs; /* that nobody has been told of */
    struct shapes *shapes;
    int virtual_count, dump_count, launches, launched_graphs;
    bool has_clip_colours; /* some image has taken its colour from a clip */

    int dropped_statements; /* discarded or after `exit`, that may have compared something */

    int64_t spent[RESOURCE_COUNT];
    int depth;        /* of includes and shells */
    int shells;       /* among those */
    bool has_handles; /* objects from them, which no snapshot can hold */
    bool has_modules;
    bool is_unforeseeable; /* a survey has passed over something that may write a file */
    bool exiting;          /* `exit` ends the current file */
    bool abandoned;        /* nothing more is read, even where errors are tolerated */
    bool clashed;          /* an output would replace a script, so none may be kept */

    VEC(struct statement) statements; /* kept, because places point into them */
    struct arena arena;
};

/* Whether the session needs no device, and so may as well carry on after an error. */
static inline bool is_dry(const struct session *session)
{
    return session->mode == MODE_CHECK || session->mode == MODE_INFER ||
           session->mode == MODE_SURVEY;
}

/* Close the session also after a failure. */
enum status session_open(struct session *session);
void session_close(struct session *session);
