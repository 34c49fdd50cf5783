/*
 * The events that a program has asked for, and those that one run gives rise to. A run's are listed
 * as it starts, since the graph may have moved on by the time that it ends.
 */
#pragma once

#include <VX/vx_khr_pipelining.h>

#include "base/vec.h"

/* A zeroed one asks for nothing. */
struct subscription {
    bool to_context, to_graph; /* which queues get the event */
    vx_uint32 app_value;
};

/* Nodes keep their own. */
struct graph_subscriptions {
    struct subscription completion;
    VEC(struct subscription) consumption; /* by graph parameter, as far as any is asked for */
    int count;                            /* the nodes' included */
};

struct notice {
    struct subscription subscription;
    vx_event_t event;
    bool is_in_flight; /* of a node: whether it is due depends on how the run ends */
};

typedef VEC(struct notice) notice_list;

/* Makes room for all of a run's, so that listing them cannot fail. False if out of memory. */
bool notices_reserve(notice_list *notices, vx_graph graph);

/* For a node that has ended with this status, or that is in flight and so has yet to. */
void notices_add_node(notice_list *notices, vx_node node, vx_status status, bool is_in_flight);

/* For the graph and its parameters, however the run ends. */
void notices_add_graph(notice_list *notices, vx_graph graph);

/* Posts those of a run that has ended with this status, and frees the list. */
void notices_post(notice_list *notices, vx_graph graph, vx_status status);
