/* Running a graph, in the caller's thread or in one of its own. */
#include <string.h>

#include "base/clock.h"
#include "vx/array.h"
#include "vx/graph.h"
#include "vx/host_node.h"
#include "vx/verify.h"

static vx_status run_segment(vx_graph graph, struct segment *segment)
{
    vx_node last = segment->nodes[segment->node_count - 1];
    vx_status status =
        segment_is_host(segment) ? host_node_run(last) : segment_run(segment, &graph->times);
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = array_check_room(segment->nodes[i]);
    if (status == VX_SUCCESS && last->callback && last->callback(last) == VX_ACTION_ABANDON)
        return VX_ERROR_GRAPH_ABANDONED;
    return status;
}

static vx_status run(vx_graph graph)
{
    uint64_t began = clock_now();
    vx_status status = VX_SUCCESS;
    graph->state = VX_GRAPH_STATE_RUNNING;
    graph->times = (rvx_graph_times_t){0};

    for (int i = 0; i < graph->segments.count && status == VX_SUCCESS; i++)
        status = run_segment(graph, &graph->segments.at[i]);
    graph_settle_given_valid(graph, true);
    bool ages = status == VX_SUCCESS || status == VX_ERROR_GRAPH_ABANDONED; /* as specified */
    for (int i = 0; ages && i < graph->aged_delays.count; i++)
        vxAgeDelay(graph->aged_delays.at[i]);

    perf_record(&graph->perf, began, clock_now() - began);
    graph->state = status == VX_SUCCESS ? VX_GRAPH_STATE_COMPLETED : VX_GRAPH_STATE_ABANDONED;
    return status;
}

vx_status vxProcessGraph(vx_graph graph)
{
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;
    status = graph_prepare(graph);
    if (status == VX_SUCCESS)
        status = run(graph);
    graph_unclaim(graph);
    return status;
}

static void *run_scheduled(void *argument)
{
    vx_graph graph = argument;
    /* Wait until start_thread() has made the claim ours. */
    pthread_mutex_lock(&graph->lock);
    pthread_mutex_unlock(&graph->lock);

    graph->scheduled_status = run(graph);
    graph_unclaim(graph);
    return NULL;
}

/* Hands the caller's claim to a new thread. */
static vx_status start_thread(vx_graph graph)
{
    pthread_t thread;
    pthread_mutex_lock(&graph->lock);
    int error = pthread_create(&thread, NULL, run_scheduled, graph);
    if (error == 0) {
        pthread_detach(thread);
        graph->claimant = thread;
        graph->was_scheduled = true;
        graph->state = VX_GRAPH_STATE_RUNNING;
    }
    pthread_mutex_unlock(&graph->lock);
    if (error != 0)
        return reference_fail(graph, VX_ERROR_NO_RESOURCES, "cannot start a thread: %s",
                              strerror(error));
    return VX_SUCCESS;
}

vx_status vxScheduleGraph(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    pthread_mutex_lock(&graph->lock);
    graph_await(graph); /* runs of one graph take turns */
    vx_status status = graph_claim(graph);
    pthread_mutex_unlock(&graph->lock);
    if (status != VX_SUCCESS)
        return status;

    status = graph_prepare(graph);
    if (status == VX_SUCCESS)
        status = start_thread(graph);
    if (status != VX_SUCCESS)
        graph_unclaim(graph);
    return status;
}

vx_status vxWaitGraph(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = VX_FAILURE;
    pthread_mutex_lock(&graph->lock);
    if (graph->was_scheduled && graph_await(graph)) {
        status = graph->scheduled_status;
        graph->was_scheduled = false;
    }
    pthread_mutex_unlock(&graph->lock);
    return status;
}
