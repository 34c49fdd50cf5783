#include "vx/notice.h"

#include "base/names.h"
#include "vx/context.h"
#include "vx/graph.h"
#include "vx/parameter.h"

static bool is_wanted(struct subscription subscription)
{
    return subscription.to_context || subscription.to_graph;
}

/* Registering */

static vx_status find_consumption(vx_graph graph, vx_uint32 index, struct subscription **out)
{
    if (index >= (vx_uint32)graph->parameters.count)
        return graph_refuse_index(graph, index);
    while ((vx_uint32)graph->subscriptions.consumption.count <= index) {
        if (!VEC_PUSH(graph->subscriptions.consumption, (struct subscription){0}))
            return reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");
    }
    *out = &graph->subscriptions.consumption.at[index];
    return VX_SUCCESS;
}

/* `node` is NULL for an event of the graph itself. */
static vx_status find(vx_graph graph, vx_node node, vx_enum type, vx_uint32 param,
                      struct subscription **out)
{
    if (!node && type == VX_EVENT_GRAPH_PARAMETER_CONSUMED)
        return find_consumption(graph, param, out);
    if (!node && type == VX_EVENT_GRAPH_COMPLETED)
        *out = &graph->subscriptions.completion;
    else if (node && type == VX_EVENT_NODE_COMPLETED)
        *out = &node->completion;
    else if (node && type == VX_EVENT_NODE_ERROR)
        *out = &node->failure;
    else
        return reference_fail(graph, VX_ERROR_NOT_SUPPORTED, "a %s has no event of type %#x",
                              node ? "node" : "graph", (unsigned)type);
    return VX_SUCCESS;
}

static vx_status subscribe(vx_reference source, vx_enum type, vx_uint32 param,
                           struct subscription wish)
{
    if (!reference_is(source, VX_TYPE_REFERENCE))
        return VX_ERROR_INVALID_REFERENCE;
    vx_node node = source->type == VX_TYPE_NODE ? (vx_node)source : NULL;
    vx_graph graph = node ? node->graph : (vx_graph)source;
    if (!reference_is(graph, VX_TYPE_GRAPH)) /* the two calls are specified to differ */
        return reference_fail(
            source, wish.to_graph ? VX_ERROR_INVALID_REFERENCE : VX_ERROR_NOT_SUPPORTED,
            "this %s has no events; only a graph and its nodes do", name_of(source->type).text);

    vx_status status = graph_begin_setup(graph, "events must be registered");
    if (status != VX_SUCCESS)
        return status;
    struct subscription *found = NULL;
    status = find(graph, node, type, param, &found);
    if (found) {
        graph->subscriptions.count += !is_wanted(*found);
        found->to_context |= wish.to_context;
        found->to_graph |= wish.to_graph;
        found->app_value = wish.app_value;
    }
    graph_end_edit(graph);
    return status;
}

vx_status vxRegisterEvent(vx_reference graph_or_node, enum vx_event_type_e type, vx_uint32 param,
                          vx_uint32 app_value)
{
    return subscribe(graph_or_node, type, param,
                     (struct subscription){.to_context = true, .app_value = app_value});
}

vx_status vxRegisterGraphEvent(vx_reference graph_or_node, enum vx_event_type_e type,
                               vx_uint32 param, vx_uint32 app_value)
{
    return subscribe(graph_or_node, type, param,
                     (struct subscription){.to_graph = true, .app_value = app_value});
}

/* A run's */

bool notices_reserve(notice_list *notices, vx_graph graph)
{
    int count = graph->subscriptions.count;
    return count == 0 || vec_reserve(&notices->at, &notices->capacity, count, sizeof *notices->at);
}

static void add(notice_list *notices, struct subscription subscription, vx_enum type,
                vx_event_info_t info, bool is_in_flight)
{
    vx_event_t event = {.type = type, .app_value = subscription.app_value, .event_info = info};
    if (is_wanted(subscription))
        (void)VEC_PUSH(*notices, (struct notice){subscription, event, is_in_flight});
}

void notices_add_node(notice_list *notices, vx_node node, vx_status status, bool is_in_flight)
{
    if (is_in_flight || status == VX_SUCCESS)
        add(notices, node->completion, VX_EVENT_NODE_COMPLETED,
            (vx_event_info_t){.node_completed = {node->graph, node}}, is_in_flight);
    if (is_in_flight || status != VX_SUCCESS)
        add(notices, node->failure, VX_EVENT_NODE_ERROR,
            (vx_event_info_t){.node_error = {node->graph, node, status}}, is_in_flight);
}

void notices_add_graph(notice_list *notices, vx_graph graph)
{
    const struct graph_subscriptions *wanted = &graph->subscriptions;
    for (int i = 0; i < wanted->consumption.count && i < graph->parameters.count; i++)
        add(notices, wanted->consumption.at[i], VX_EVENT_GRAPH_PARAMETER_CONSUMED,
            (vx_event_info_t){.graph_parameter_consumed = {graph, i}}, false);
    add(notices, wanted->completion, VX_EVENT_GRAPH_COMPLETED,
        (vx_event_info_t){.graph_completed = {graph}}, false);
}

void notices_post(notice_list *notices, vx_graph graph, vx_status status)
{
    VEC_EACH(notice, *notices) {
        bool is_error = notice->event.type == VX_EVENT_NODE_ERROR;
        if (notice->is_in_flight && is_error != (status != VX_SUCCESS))
            continue;
        if (notice->is_in_flight && is_error)
            notice->event.event_info.node_error.status = status;
        if (notice->subscription.to_context)
            event_queue_post(&graph->reference.context->events, notice->event);
        if (notice->subscription.to_graph)
            event_queue_post(&graph->events, notice->event);
    }
    VEC_FREE(*notices);
}
