#include "vx/graph.h"

#include "base/lock.h"
#include "vx/context.h"
#include "vx/host_node.h"
#include "vx/image.h"
#include "vx/parameter.h"

/* Held for the caller; or NULL. Kernels may be making and releasing objects meanwhile. */
static vx_graph find_threaded(vx_context context)
{
    vx_graph found = NULL;
    pthread_mutex_lock(&context->lock);
    for (vx_reference at = context->reference.next; at != &context->reference; at = at->next) {
        if (!found && at->type == VX_TYPE_GRAPH && ((vx_graph)at)->pipeline.thread_count > 0)
            found = reference_hold(at);
    }
    pthread_mutex_unlock(&context->lock);
    return found;
}

void graphs_stop_pipelines(vx_context context)
{
    for (vx_graph graph; (graph = find_threaded(context));) {
        pipeline_stop(graph);
        reference_drop(graph);
    }
}

void graph_stop(vx_reference reference)
{
    vx_graph graph = (vx_graph)reference;
    pipeline_stop(graph);
    pthread_mutex_lock(&graph->lock);
    graph_await(graph);
    pthread_mutex_unlock(&graph->lock);
    graph_invalidate(graph);
    graph_land_all(graph);
    for (int i = 0; i < graph->nodes.count; i++)
        host_node_stop(graph->nodes.at[i]);
}

static void graph_destroy(vx_reference reference)
{
    vx_graph graph = (vx_graph)reference;
    graph_stop(reference);
    VEC_EACH(segment, graph->segments)
        segment_free(segment);
    graph_drop_parameters(graph);
    VEC_EACH(node, graph->nodes)
        node_detach(*node);
    VEC_EACH(delay, graph->aged_delays)
        reference_drop(*delay);
    VEC_FREE(graph->segments);
    VEC_FREE(graph->order);
    VEC_FREE(graph->nodes);
    VEC_FREE(graph->aged_delays);
    VEC_FREE(graph->subscriptions.consumption);
    event_queue_free(&graph->events);
    pipeline_free(graph);
    pthread_cond_destroy(&graph->unclaimed);
    pthread_mutex_destroy(&graph->lock);
}

vx_graph vxCreateGraph(vx_context context)
{
    if (!reference_is(context, VX_TYPE_CONTEXT))
        return NULL;
    vx_graph graph = reference_create(context, VX_TYPE_GRAPH, sizeof *graph, graph_destroy);
    if (!graph)
        return reference_error(context, VX_ERROR_NO_MEMORY, "out of memory");

    static _Atomic scope_id last_scope = NO_SCOPE;
    graph->scope = ++last_scope;
    lock_init_recursive(&graph->lock);
    condition_init(&graph->unclaimed);
    pipeline_init(graph);
    event_queue_init(&graph->events, false);
    graph->timeout = VX_TIMEOUT_WAIT_FOREVER;
    graph->state = VX_GRAPH_STATE_UNVERIFIED;
    return reference_hand_out(graph);
}

vx_status vxReleaseGraph(vx_graph *graph)
{
    return reference_release(graph, VX_TYPE_GRAPH);
}

/* Who may use it */

vx_status graph_refuse_busy(vx_graph graph)
{
    return reference_fail(graph, VX_ERROR_GRAPH_SCHEDULED,
                          "the graph is being verified or run; wait for it first");
}

vx_status graph_check_no_frames(vx_graph graph)
{
    if (!graph || pipeline_served() == graph)
        return VX_SUCCESS;
    pthread_mutex_lock(&graph->lock);
    bool is_busy = pipeline_is_busy(&graph->pipeline);
    pthread_mutex_unlock(&graph->lock);
    return is_busy ? graph_refuse_busy(graph) : VX_SUCCESS;
}

vx_status graph_begin_edit(vx_graph graph)
{
    pthread_mutex_lock(&graph->lock);
    if (!graph->is_claimed && !pipeline_is_busy(&graph->pipeline))
        return VX_SUCCESS;
    pthread_mutex_unlock(&graph->lock);
    return graph_refuse_busy(graph);
}

void graph_end_edit(vx_graph graph)
{
    pthread_mutex_unlock(&graph->lock);
}

vx_status graph_begin_setup(vx_graph graph, const char *what)
{
    if (vxIsGraphVerified(graph))
        return reference_fail(graph, VX_ERROR_NOT_SUPPORTED, "%s before the graph is verified",
                              what);
    return graph_begin_edit(graph);
}

vx_status graph_claim(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    graph->is_claimed = true;
    graph->claimant = pthread_self();
    graph_end_edit(graph);
    return VX_SUCCESS;
}

void graph_unclaim(vx_graph graph)
{
    pthread_mutex_lock(&graph->lock);
    graph->is_claimed = false;
    pthread_cond_broadcast(&graph->unclaimed);
    pthread_mutex_unlock(&graph->lock);
}

bool graph_await(vx_graph graph)
{
    while (graph->is_claimed && !pthread_equal(graph->claimant, pthread_self()))
        pthread_cond_wait(&graph->unclaimed, &graph->lock);
    return !graph->is_claimed;
}

/* Edits */

void graph_settle_given_valid(vx_graph graph, bool has_run)
{
    VEC_EACH(node, graph->nodes) {
        for (int i = 0; i < (*node)->kernel->param_count; i++) {
            if ((*node)->args[i].object && node_writes(*node, i))
                image_settle_given_valid(node_extent(*node, i), has_run);
        }
    }
}

void graph_set_state(vx_graph graph, vx_enum state)
{
    if (vxIsGraphVerified(graph))
        graph->state = state;
}

void graph_invalidate(vx_graph graph)
{
    graph->state = VX_GRAPH_STATE_UNVERIFIED;
    graph->is_arranged = false;
}

vx_node graph_lose_node(vx_graph graph, vx_node error)
{
    if (graph_begin_edit(graph) == VX_SUCCESS) {
        graph->has_lost_node = true;
        graph_invalidate(graph);
        graph_end_edit(graph);
    }
    return error;
}

vx_status graph_refuse_nodes(vx_graph graph, long long count)
{
    return reference_fail(graph, VX_ERROR_NO_RESOURCES,
                          "the graph would have %lld nodes, expected at most %d, replicas included",
                          count, RVX_MAX_GRAPH_NODES);
}

vx_status graph_add_node(vx_graph graph, vx_node node)
{
    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    if (graph->nodes.count >= RVX_MAX_GRAPH_NODES) {
        status = graph_refuse_nodes(graph, graph->nodes.count + 1);
    } else if (VEC_PUSH(graph->nodes, node)) {
        reference_hold(node);
        node->graph = graph;
        node->kernel->node_count++;
        graph_invalidate(graph);
    } else {
        status = reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");
    }
    graph_end_edit(graph);
    return status;
}

vx_status graph_remove_node(vx_graph graph, vx_node node)
{
    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    int kept = 0;
    VEC_EACH(other, graph->nodes) {
        if (*other != node)
            graph->nodes.at[kept++] = *other;
    }
    graph->nodes.count = kept;
    graph_invalidate(graph);
    graph_end_edit(graph);
    node_detach(node);
    return VX_SUCCESS;
}

static vx_status add_aged_delay(vx_graph graph, vx_delay delay)
{
    VEC_EACH(other, graph->aged_delays) {
        if (*other == delay)
            return VX_SUCCESS;
    }
    if (!VEC_PUSH(graph->aged_delays, delay))
        return VX_ERROR_NO_MEMORY;
    reference_hold(delay);
    return VX_SUCCESS;
}

vx_status vxRegisterAutoAging(vx_graph graph, vx_delay delay)
{
    if (!reference_is(graph, VX_TYPE_GRAPH) || !reference_is(delay, VX_TYPE_DELAY))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = graph_begin_edit(graph);
    if (status != VX_SUCCESS)
        return status;
    status = add_aged_delay(graph, delay);
    graph_end_edit(graph);
    return status;
}

/* Queries */

vx_bool vxIsGraphVerified(vx_graph graph)
{
    return reference_is(graph, VX_TYPE_GRAPH) && graph->state != VX_GRAPH_STATE_UNVERIFIED;
}

static int launches_before(vx_graph graph, int segment)
{
    int count = 0;
    for (int i = 0; i < segment; i++)
        count += segment_launches(&graph->segments.at[i]);
    return count;
}

int graph_launch_of(vx_node node)
{
    if (!vxIsGraphVerified(node->graph) || node->launch < 0)
        return -1;
    return launches_before(node->graph, node->segment) + node->launch;
}

static vx_status query(vx_graph graph, vx_enum attribute, void *ptr, vx_size size)
{
    switch (attribute) {
    case VX_GRAPH_NUMNODES:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, graph->nodes.count);
    case VX_GRAPH_NUMPARAMETERS:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, graph->parameters.count);
    case VX_GRAPH_PERFORMANCE:
        return attribute_get(ptr, size, &graph->perf, sizeof graph->perf);
    case VX_GRAPH_STATE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, graph->state);
    case VX_GRAPH_ATTRIBUTE_STATUS:
        return ATTRIBUTE_GET(ptr, size, vx_status,
                             graph->state == VX_GRAPH_STATE_ABANDONED ? VX_ERROR_GRAPH_ABANDONED
                                                                      : VX_SUCCESS);
    case VX_GRAPH_SCHEDULE_MODE:
        return ATTRIBUTE_GET(ptr, size, vx_enum, graph->pipeline.mode);
    case VX_GRAPH_TIMEOUT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, graph->timeout);
    case VX_GRAPH_EVENT_TIMEOUT:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, graph->events.timeout);
    case VX_GRAPH_PIPELINE_DEPTH:
        return ATTRIBUTE_GET(ptr, size, vx_uint32, graph->pipeline.depth);
    case RVX_GRAPH_LAUNCHES:
        if (!vxIsGraphVerified(graph))
            return VX_ERROR_INVALID_GRAPH;
        return ATTRIBUTE_GET(ptr, size, vx_uint32, launches_before(graph, graph->segments.count));
    case RVX_GRAPH_TIMES:
        return attribute_get(ptr, size, &graph->times, sizeof graph->times);
    default:
        return VX_ERROR_NOT_SUPPORTED;
    }
}

vx_status vxQueryGraph(vx_graph graph, vx_enum attribute, void *ptr, vx_size size)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (attribute == RVX_GRAPH_LAUNCHES && graph_check_no_frames(graph) != VX_SUCCESS)
        return VX_ERROR_GRAPH_SCHEDULED; /* each frame may replace the plan */
    graph_poll(graph);
    pthread_mutex_lock(&graph->lock);
    vx_status status = query(graph, attribute, ptr, size);
    pthread_mutex_unlock(&graph->lock);
    return attribute_report(graph, attribute, status);
}

static vx_status set_depth(vx_graph graph, const void *ptr, vx_size size)
{
    vx_uint32 depth;
    if (attribute_set(&depth, sizeof depth, ptr, size) != VX_SUCCESS)
        return attribute_report(graph, VX_GRAPH_PIPELINE_DEPTH, VX_ERROR_INVALID_PARAMETERS);
    if (depth > PIPELINE_MAX_DEPTH)
        return reference_fail(graph, VX_ERROR_INVALID_VALUE,
                              "the pipeline's depth is %u, expected at most %d", depth,
                              PIPELINE_MAX_DEPTH);
    if (graph->was_verified)
        return reference_fail(graph, VX_ERROR_NOT_SUPPORTED,
                              "the pipeline's depth must be set before the graph is verified");
    graph->pipeline.depth = depth > 0 ? depth : PIPELINE_DEFAULT_DEPTH;
    return VX_SUCCESS;
}

vx_status vxSetGraphAttribute(vx_graph graph, vx_enum attribute, const void *ptr, vx_size size)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    switch (attribute) {
    case VX_GRAPH_TIMEOUT:
        return attribute_report(graph, attribute, timeout_set(&graph->timeout, ptr, size));
    case VX_GRAPH_EVENT_TIMEOUT:
        return attribute_report(graph, attribute, timeout_set(&graph->events.timeout, ptr, size));
    case VX_GRAPH_PIPELINE_DEPTH:
        return set_depth(graph, ptr, size);
    default:
        return attribute_report(graph, attribute, VX_ERROR_NOT_SUPPORTED);
    }
}
