/*
 * A stretch of a graph's ordered nodes: one that runs on the host, or any that the device runs with
 * no word from the host. The latter are lowered afresh whenever their objects have changed,
 * and compiled again only when the old plan no longer serves.
 *
 * The functions that can fail are for device segments, and log their faults.
 */
#pragma once

#include "cl/job.h"
#include "vx/node.h"

/* What a node of the IR stands for: a node of the graph, or one of its layers. */
struct segment_part {
    vx_node node;
    vx_perf_t *perf;
    bool is_layer;
};

/* A zeroed segment owns nothing. */
struct segment {
    vx_node *nodes; /* borrowed from the graph's order */
    int node_count;

    struct ir ir;
    VEC(struct segment_part) parts; /* one for each node of the IR */
    struct plan *plan;
    bool is_planned;      /* the plan serves the IR */
    uint64_t fingerprint; /* of what the IR was made from, if lowering left that as it was */
    struct device *device;
    struct job *job; /* NULL until the plan is compiled for `device` */
};

static inline bool segment_is_host(const struct segment *segment)
{
    return kernel_is_host(segment->nodes[0]->kernel);
}

/* Brings the IR and the plan up to date. */
vx_status segment_plan(struct segment *segment);

/* Brings the job up to date as well. */
vx_status segment_compile(struct segment *segment);

/* Compiles and runs it, notes each node's status and performance, and adds to `times`. */
vx_status segment_run(struct segment *segment, rvx_graph_times_t *times);

/* Whether a run of it is over for the host once it has been submitted. */
bool segment_can_fly(const struct segment *segment);

/* The parts of segment_run() for such a one; see job_submit(). */
vx_status segment_submit(struct segment *segment, struct flight *flight, rvx_graph_times_t *times);
vx_status segment_land(vx_graph graph, struct flight *flight, rvx_graph_times_t *times);
void segment_record(const struct segment *segment, const struct flight *flight, vx_status status);

int segment_launches(const struct segment *segment);
void segment_free(struct segment *segment);
