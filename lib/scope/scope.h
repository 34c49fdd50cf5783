/*
 * From statements to a graph: the host of lib/expr. A value's inputs stand for objects, and each
 * value that is named, kept or given to a kernel becomes a node that writes one.
 */
#pragma once

#include "expr/evaluate.h"
#include "op/computation.h"
#include "vx/graph.h"

/* gdf(5) states these. */
enum {
    MAX_NODE_INPUTS = 1023,
    MAX_STATEMENT_NODES = 4096,
};

/* What an input term stands for. */
struct source {
    struct object *object;    /* held */
    struct delay_place place; /* if it is in a delay, which is then held too */
    struct computation_input input;
};

/* What a `let` or a `def` has made. */
struct definition {
    const char *name; /* first, as the key; it is in the passage */
    bool has_failed;
    vx_graph graph; /* that it was made in; held by the scope */
    const struct syntax *function;
    struct value value;
    struct object *object; /* that holds the value, if any does yet; held */
    bool is_stored;        /* the value reads that object, with the range of what its node writes */
};

/* A declared object that a `let` has given a border. */
struct bordered {
    struct object *object; /* held */
    struct value model;
};

struct _rvx_scope {
    vx_context context;
    rvx_scope_host_t host;
    struct terms terms;
    VEC(struct source) sources;
    VEC(struct passage *) passages;
    VEC(vx_graph) graphs;
    void *names, *functions; /* trees of tsearch() */
    VEC(struct definition *) definitions;
    VEC(struct bordered) bordered;
};

/* A value that the statement has put into an object already. */
struct stored {
    struct value value;
    struct meta meta;
    struct object *object; /* a delay, for previous() */
};

/* A kernel that the statement has called already. A call with equal inputs shares its node. */
struct called {
    vx_kernel kernel;
    vx_border_t border;
    vx_node node;
};

/* A new node, and the place that the program is told it comes from. */
struct added {
    vx_node node; /* a handle */
    struct text_place place;
};

/* The carrying out of one statement. */
struct work {
    struct evaluator ev; /* first, so that the host's calls can find the rest */
    struct expr_fault fault;
    rvx_scope scope;
    vx_graph graph;
    int first_source;

    /* All that is undone after a fault. */
    VEC(struct added) nodes;
    VEC(struct object *) objects; /* held */
    VEC(struct stored) stored;
    VEC(struct called) called;

    /* Of a `let`. */
    const struct syntax *expression;
    struct object **targets; /* for each result, the object that is declared for it, or NULL */

    /* For previous() of the name that is being defined: see recurrence.c. */
    const struct syntax *own_name; /* NULL if there are several, or its object is complete */
    int previous_depth;            /* calls of previous() round what is being evaluated */
    struct value guess;            /* the size and format that the name is taken to have */
    struct object *own_delay;      /* NULL until the name is used */
};

static inline struct work *work_of(struct evaluator *ev)
{
    return (struct work *)ev;
}

/* Where the program is told that a piece of syntax is. */
static inline rvx_place_t place_of(const struct syntax *syntax)
{
    return (rvx_place_t){syntax->passage->origin, syntax->caret};
}

/* scope.c */

struct definition *find_definition(void *const *tree, const char *name);

/* The statement's place for a name, which replaces any other. NULL if out of memory. */
struct definition *define(struct work *work, void **tree, const char *name);

/* The program's own object, or NULL. */
struct object *find_declared(rvx_scope scope, const char *name);

/* The text of a string, or of a name for one; otherwise NULL. */
const char *plain_text(rvx_scope scope, const struct syntax *syntax);

/* An empty one, which the scope owns. NULL if out of memory. */
struct passage *add_passage(rvx_scope scope, const void *origin);

/* survey.c */
void survey_files(struct work *work, const struct passage *passage);

/* work.c */

/* end_work() follows even if this fails. With no `graph`, nothing may be added. */
bool begin_work(struct work *work, rvx_scope scope, vx_graph graph);

/* After success: has the graph age the new delays, and tells the program of the new nodes. */
void commit_work(struct work *work);

/* Undoes the work and reports its fault, if it has one, and frees it. */
vx_status end_work(struct work *work, const struct passage *passage);

/* Takes out of the graph all that the statement has added. */
void undo_work(struct work *work);

/* Reports a fault of the library's own, and frees it. Returns false. */
bool fail_with_diag(struct work *work, const struct syntax *at, struct diag *diag);

static inline bool fail_for_memory(struct work *work)
{
    return eval_no_memory(&work->ev);
}

/* Fails with no message, because the cause has been reported already. */
static inline bool fail_again(struct work *work)
{
    if (work->fault.diag.status == VX_SUCCESS)
        work->fault.diag.status = VX_ERROR_INVALID_VALUE;
    return false;
}

/* host.c */

/* The first argument of a call that reads a file. */
bool evaluate_file_name(struct work *work, const struct syntax *call, const char **out);

extern const struct evaluator_host scope_host;

/* reading.c */

/* The term that stands for what `input` reads of an object. */
term_id input_term(struct work *work, struct object *object, struct computation_input input,
                   bool is_float, struct range range);

bool read_object(struct work *work, const struct syntax *at, struct object *object,
                 struct value *out);

/*
 * read_object() for an object that was made for a value like `model`. The result keeps the ranges
 * and the border of that.
 */
void read_stored(struct work *work, struct object *object, const struct value *model,
                 struct value *out);

/*
 * Gives `out`, which has its kind and size already, the terms that read a tensor. They keep the
 * type and ranges of `model`, unless that is NULL.
 */
void read_tensor(struct work *work, struct object *tensor, enum reading how,
                 const struct value *model, struct value *out);

/* fields.c: replaces an array of structs by the field that `member` names. */
bool read_item_field(struct evaluator *ev, const struct syntax *member, struct value *value);

/* writing.c */

/* The object that suits a value best. Where OpenVX has none, it is a tensor. */
struct meta meta_for(const struct work *work, const struct value *value);

/* False, with a fault that says which conversion would do, unless the value has a stated format. */
bool require_format(struct work *work, const struct syntax *at, const char *name,
                    const struct value *value);

/* Held by the work, and named after `at`. NULL after a fault. */
struct object *new_object(struct work *work, const struct syntax *at, const struct meta *meta,
                          bool is_virtual);

/* Whether this statement has made it. */
bool is_new(const struct work *work, const struct object *object);

/* Adds the node that converts a value and writes it. An open virtual object is completed. */
bool write_value(struct work *work, const struct syntax *at, struct value value,
                 struct object *target);

/* A virtual object that holds a value: a new one, unless the statement has made its like. */
struct object *store_value(struct work *work, const struct syntax *at, const struct value *value,
                           const struct meta *meta);
struct object *find_stored(const struct work *work, const struct value *value,
                           const struct meta *meta);

/* Lets find_stored() find an object. Returns it, or NULL if memory runs out. */
struct object *note_stored(struct work *work, const struct value *value, const struct meta *meta,
                           struct object *object);

/* Adds a node to the graph, with no arguments yet. NULL after a fault. */
vx_node add_to_graph(struct work *work, const struct syntax *at, vx_kernel kernel);

/* Makes an object real, if it is virtual and is to be kept, or is of another graph. */
bool share_object(struct work *work, const struct syntax *at, struct object *object, bool is_kept);

/* kernels.c */

/* Checks one node and infers its outputs, with any fault in `diag` rather than in the log. */
vx_status check_quietly(vx_node node, struct diag *diag);

/* By the last part of its name, or NULL. Given `nearest`, it only offers that every name. */
vx_kernel find_callable(rvx_scope scope, const char *name, struct nearest *nearest);

/* The arguments of a call that are the kernel's inputs. `end` is the one after them, or NULL. */
struct arguments {
    const struct syntax *first, *end;
};
bool call_kernel(struct work *work, const struct syntax *call, struct arguments inputs,
                 vx_kernel kernel, struct value *out, int count);

/* networks.c */
bool call_network(struct work *work, const struct syntax *call, struct value *out, int count);

/* arguments.c: the object for a kernel's parameter. `image` is the first that it was given. */
struct object *argument_for(struct work *work, const struct syntax *at, struct value value,
                            const struct op_param *param, const struct object *image);

/* recurrence.c: evaluates `work->expression`, again and again if it uses previous() of itself. */
bool evaluate_results(struct work *work, struct value *values, int count);

/* let.c and expect.c */

bool run_let(struct work *work, const struct syntax *let);
bool run_assignment(struct work *work, const struct syntax *expression, struct object *target);

struct expectation {
    struct excerpt text;
    struct object *scalar;
};
typedef VEC(struct expectation) expectation_list;

bool run_expect(struct work *work, const struct syntax *expect, expectation_list *out);

static inline bool is_word_type(vx_enum type)
{
    return type == VX_TYPE_ENUM || type == VX_TYPE_DF_IMAGE;
}
