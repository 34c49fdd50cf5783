/*
 * --against: before a graph runs, copies of it run over the same objects, and what they wrote is
 * put back. Inputs are thus read once, and the run itself goes on as if nothing had happened.
 */
#pragma once

#include "run/trace/graph_run.h"

/* Each pass has a graph of its own, which keeps its compiled plan and its user kernels' state. */
struct understudies {
    const struct graph *graph;
    int node_count;
    vx_graph copies[COPY_COUNT];
};

/* Start with `selector`. The graphs go with the context. */
struct against {
    const char *selector;
    bool has_devices;
    rvx_device_info_t own, other;
    VEC(struct understudies) graphs;
};

/* Before the graph runs: makes every copy of its outputs up to COPY_OWN. */
enum status against_rehearse(struct against *against, struct graph_run *run);

/* After it ran: reports the first difference. */
enum status against_judge(const struct against *against, struct graph_run *run);

void against_free(struct against *against);
