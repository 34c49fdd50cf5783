/* One run of one graph, and everything that its nodes write. */
#pragma once

#include "run/trace/snapshot.h"
#include "script/session.h"

/* The moments at which outputs are copied for --against. */
enum copy {
    COPY_BEFORE,
    COPY_OTHER,       /* node by node, on the device of --against */
    COPY_OTHER_FUSED, /* as a run normally goes there */
    COPY_OWN,
    COPY_OWN_FUSED,
    COPY_COUNT,
};

/* A container counts as its items. */
struct node_output {
    const struct node *node;
    vx_char kernel[VX_MAX_KERNEL_NAME]; /* its short name, however the script spells it */
    const char *layer;                  /* of a network, or NULL */
    char *name;
    vx_reference ref; /* held */
    bool is_virtual;
    struct snapshot copies[COPY_COUNT];
    struct digest digest;
};

struct graph_run {
    struct session *session;
    const struct graph *graph;
    struct place place; /* of the launch */
    int frame;
    VEC(struct node_output) outputs; /* each after those that it depends on */
};

/* Lists the outputs, which change as delays age. Free them also after a failure. */
enum status graph_run_list(struct graph_run *run);
void graph_run_free(struct graph_run *run);

/* Virtual objects must be kept. A fused run has none, so its copy leaves them empty. */
enum status graph_run_copy(struct graph_run *run, enum copy copy);

/* Gives each output the contents of its COPY_BEFORE again. */
enum status graph_run_restore(struct graph_run *run);

/* Sets each output's digest: that of COPY_OWN if there is one, or else of the object itself. */
enum status graph_run_digest(struct graph_run *run);

/*
 * Reports `detail` as an error at the node, and as a finding that has the given figures and
 * `golden`. `kind` names the comparison on standard output. Returns STATUS_MISMATCH.
 */
enum status graph_run_blame(const struct graph_run *run, const struct node_output *output,
                            const char *kind, struct finding finding, const char *detail);
