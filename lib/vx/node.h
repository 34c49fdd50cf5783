/* One use of a kernel in a graph. */
#pragma once

#include "base/vec.h"
#include "vx/delay.h"
#include "vx/kernel.h"
#include "vx/notice.h"

struct node_arg {
    struct object *object;    /* held; NULL if absent. See node_object() for what is there now. */
    struct delay_place place; /* its delay is held */
    struct object *container; /* the object's, held if it is replicated */
    bool is_replicated;
    bool is_graph_parameter;

    const struct queue *queue; /* that gives it an object for each frame, or NULL */
    int queue_item;            /* which item of the queue_extent() that is; -1 for all of it */

    struct supply *supply; /* of an input, while a use_list exists; see use.h */
    bool is_feedback;      /* see feedback.h */

    /* Set when the graph is cut into segments. */
    bool is_transient; /* virtual, and no other segment uses it or its container */
    bool is_repeat;    /* another node of the segment has the same object */
};

struct _vx_node {
    struct _vx_reference reference;
    vx_graph graph;   /* which holds the node; NULL once it does not */
    vx_kernel kernel; /* held */
    vx_border_t border;
    vx_nodecomplete_f callback;
    struct subscription completion, failure;
    bool is_replicated;
    uint64_t serial; /* its reference's; a copy has its original's */

    vx_status status;
    int failed_param;
    struct diag *listener; /* while it is set, it takes faults in place of the log */
    vx_perf_t perf;

    /* Set by verification. */
    int index;       /* in the order of creation */
    bool is_settled; /* its outputs' meta is known */
    int turn;        /* in the graph's order */
    int segment;
    int launch;                    /* the last in its segment that works for it, or -1 */
    struct host_state *state;      /* a user kernel's; see host_state.h */
    struct network_state *network; /* an imported kernel's; owned by network_node.c */
    VEC(vx_perf_t) layer_perfs;    /* likewise */

    struct node_arg args[];
};

/* The object that a parameter has now, following delays; NULL if it is absent. */
struct object *node_object(vx_node node, int param, int replica);

/* All that a parameter stands for: its object or, if it is replicated, that object's container. */
struct object *node_extent(vx_node node, int param);

/* How many times the kernel runs. */
int node_replicas(vx_node node);

/* Whether the replicated parameters are the first items of equally long containers. Logs if not. */
vx_status node_check_replicas(vx_node node);

/* Checks a node whose inputs are complete, and settles its outputs. It needs no device. */
vx_status node_infer(vx_node node);

static inline bool node_writes(vx_node node, int param)
{
    return node->kernel->params[param].direction != VX_INPUT;
}

/* Replaces an argument, without any check. `object` may be NULL. */
void node_bind(vx_node node, int param, struct object *object);

/*
 * Drops the graph's hold, and the node's arguments: programs often never release the node itself.
 */
void node_detach(vx_node node);

/* Logs the fault in `diag`, if any, as the node's, and frees the diag. `param` may be -1. */
vx_status node_report(vx_node node, int param, struct diag *diag);

/* The same for a new fault. If there is a parameter, the message begins "PARAM 'NAME' ". */
vx_status node_reject(vx_node node, int param, vx_status status, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* The name that the program gave an object, or NULL. `object` may be NULL. */
const char *argument_name(const struct object *object);

/* What inference starts from: a virtual object's declaration, or any other object's meta. */
struct meta output_meta(struct object *object);

/* object_adopt(). As specified, writing to a part of an image resets the image's valid region. */
vx_status output_adopt(struct object *object, const struct meta *meta, struct diag *diag);

/* Whether one can stand in for the other: only contents and valid regions may differ. */
bool meta_same_shape(const struct meta *a, const struct meta *b);

void perf_record(vx_perf_t *perf, uint64_t began, uint64_t duration);
