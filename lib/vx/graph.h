#pragma once

#include <VX/vx_ext_runvx.h>
#include <pthread.h>

#include "vx/event_queue.h"
#include "vx/node.h"
#include "vx/pipeline.h"
#include "vx/segment.h"

struct _vx_graph {
    struct _vx_reference reference;

    /* An edit holds the lock. Verifying and running call the program, so they claim instead. */
    pthread_mutex_t lock;
    pthread_cond_t unclaimed; /* or the pipeline has a frame to start */
    bool is_claimed;
    pthread_t claimant;
    atomic_bool was_scheduled; /* since the last vxWaitGraph() */
    vx_status scheduled_status;
    struct run scheduled;      /* if it needed no thread */
    VEC(struct run) submitted; /* oldest first; both are for whoever has the claim */
    struct pipeline pipeline;
    _Atomic vx_uint32 timeout;

    struct graph_subscriptions subscriptions;
    struct event_queue events;

    scope_id scope; /* of the virtual objects that it may use; a copy has its original's */

    /* All held. */
    VEC(vx_node) nodes;
    VEC(vx_parameter) parameters;
    VEC(vx_delay) aged_delays;

    bool has_lost_node; /* one could not be made, which the program need not have noticed */
    _Atomic vx_enum state;
    atomic_bool was_verified; /* ever, which fixes its queues */
    atomic_bool is_arranged;  /* `order` and `segments` suit the present arguments and callbacks */
    VEC(vx_node) order;
    VEC(struct segment) segments;

    vx_perf_t perf;
    rvx_graph_times_t times;
};

/* Logs that the graph is being verified or run, and returns VX_ERROR_GRAPH_SCHEDULED. */
vx_status graph_refuse_busy(vx_graph graph);

/*
 * For what a graph's own kernels and callbacks may do, but would race with the frames of its queues
 * or its stream in any other thread. `graph` may be NULL.
 */
vx_status graph_check_no_frames(vx_graph graph);

/* Locks the graph, unless it is being verified or run: that is VX_ERROR_GRAPH_SCHEDULED. */
vx_status graph_begin_edit(vx_graph graph);
void graph_end_edit(vx_graph graph);

/* The same for an edit that a verified graph refuses. `what` goes on "before the graph is ...". */
vx_status graph_begin_setup(vx_graph graph, const char *what);

/* Makes the graph this thread's own, or fails as graph_begin_edit() does. `graph` is checked. */
vx_status graph_claim(vx_graph graph);
void graph_unclaim(vx_graph graph);

/* With the lock held once: waits until it is unclaimed. False if the claim is this thread's. */
bool graph_await(vx_graph graph);

/* Ends a scheduled run if the device is through with it, for a program that polls. */
void graph_poll(vx_graph graph);

/* Waits for every run of a graph that nothing else uses any more. */
void graph_land_all(vx_graph graph);

/* For a context that is ending: stops every graph that runs frames by itself. */
void graphs_stop_pipelines(vx_context context);

/* Waits for a graph that is to end, and runs its user kernels' deinitializers. */
void graph_stop(vx_reference reference);

/* image_settle_given_valid() for every output. */
void graph_settle_given_valid(vx_graph graph, bool has_run);

/* A graph that needs verification keeps that state. */
void graph_set_state(vx_graph graph, vx_enum state);

/* Makes it need verification again. */
void graph_invalidate(vx_graph graph);

/* Makes every later verification fail. Returns `error`, which stands for the node. */
vx_node graph_lose_node(vx_graph graph, vx_node error);

/* Logs that `count` nodes are too many, and returns the status for that. */
vx_status graph_refuse_nodes(vx_graph graph, long long count);

/* The graph takes a hold of its own. Faults are logged. */
vx_status graph_add_node(vx_graph graph, vx_node node);
vx_status graph_remove_node(vx_graph graph, vx_node node);

/* See RVX_NODE_LAUNCH. */
int graph_launch_of(vx_node node);
