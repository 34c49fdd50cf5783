/* A graph that orders its own frames, for as long as the program lets it. */
#include "vx/graph.h"

/* The trigger is only checked: a frame starts as soon as the host is through with the last. */
vx_status vxEnableGraphStreaming(vx_graph graph, vx_node trigger)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (trigger && (!reference_is(trigger, VX_TYPE_NODE) || trigger->graph != graph))
        return reference_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                              "the trigger must be one of the graph's nodes, or NULL");
    vx_status status = graph_begin_setup(graph, "streaming must be enabled");
    if (status != VX_SUCCESS)
        return status;
    graph->pipeline.may_stream = true;
    graph_end_edit(graph);
    return VX_SUCCESS;
}

static vx_status start(vx_graph graph, struct diag *diag)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (!pipeline->may_stream)
        return diag_error(diag, VX_ERROR_NOT_SUPPORTED,
                          "streaming is not enabled; call vxEnableGraphStreaming first");
    if (pipeline->stream != STREAM_OFF)
        return diag_error(diag, VX_ERROR_GRAPH_SCHEDULED, "the graph is streaming; stop it first");
    if (graph->is_claimed || graph->state == VX_GRAPH_STATE_RUNNING)
        return diag_error(diag, VX_ERROR_GRAPH_SCHEDULED,
                          "the graph is being verified or run; wait for it first");
    if (!vxIsGraphVerified(graph))
        return diag_error(diag, VX_ERROR_GRAPH_NOT_VERIFIED,
                          "the graph must be verified before it streams");
    vx_status status = pipeline_open(graph, diag);
    if (status != VX_SUCCESS)
        return status;
    graph->was_scheduled = false; /* vxWaitGraph() is now for the stream */
    pipeline->stream = STREAM_ON;
    pipeline_settle(graph);
    pipeline_feed_stream(graph);
    return VX_SUCCESS;
}

vx_status vxStartGraphStreaming(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    graph_poll(graph);
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, start(graph, &diag), &diag);
}

static vx_status stop(vx_graph graph, struct diag *diag)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (pipeline->stream == STREAM_OFF)
        return diag_error(diag, VX_FAILURE, "the graph is not streaming");
    pipeline->stream = STREAM_HALTED;
    vx_status status =
        pipeline_await(graph, pipeline->ordered, deadline_after(graph->timeout), diag);
    if (status != VX_SUCCESS)
        return status;
    pipeline_settle(graph);
    status = pipeline->stream_fault;
    pipeline->stream = STREAM_OFF;
    pipeline->stream_fault = VX_SUCCESS;
    if (pipeline->fault == status) /* it is told once */
        pipeline->fault = VX_SUCCESS;
    return status;
}

vx_status vxStopGraphStreaming(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, stop(graph, &diag), &diag);
}
