/* Running a graph: to its end, up to a last segment that is left in flight, or in a thread. */
#include <string.h>

#include "base/arith.h"
#include "base/clock.h"
#include "vx/graph.h"
#include "vx/verify.h"

static vx_status run_whole(vx_graph graph)
{
    struct run run;
    run_start(graph, false, &run);
    return run_end(graph, &run);
}

/* For a run of the graph on the objects that it has now. */
static vx_status claim_and_prepare(vx_graph graph)
{
    if (reference_is(graph, VX_TYPE_GRAPH) && pipeline_has_queues(&graph->pipeline))
        return reference_fail(graph, VX_ERROR_NOT_SUPPORTED,
                              "a graph with queues runs only on references that are enqueued");
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;
    status = graph_prepare(graph);
    if (status != VX_SUCCESS)
        graph_unclaim(graph);
    return status;
}

/* Submitted runs */

static vx_status submit(vx_graph graph)
{
    if (!VEC_PUSH(graph->submitted, (struct run){0}))
        return reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");
    struct run *run = &graph->submitted.at[graph->submitted.count - 1];
    if (run_start(graph, true, run) == VX_SUCCESS)
        return VX_SUCCESS;
    graph->submitted.count--;
    return run_end(graph, run);
}

static vx_status finish_oldest(vx_graph graph)
{
    struct run *runs = graph->submitted.at, oldest = runs[0];
    memmove(runs, runs + 1, --graph->submitted.count * sizeof *runs);
    return run_end(graph, &oldest);
}

vx_status rvxSubmitRun(vx_graph graph)
{
    vx_status status = claim_and_prepare(graph);
    if (status != VX_SUCCESS)
        return status;
    status = submit(graph);
    graph_unclaim(graph);
    return status;
}

vx_status rvxFinishRun(vx_graph graph)
{
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;
    status = graph->submitted.count > 0
                 ? finish_oldest(graph)
                 : reference_fail(graph, VX_FAILURE, "the graph has no run to finish");
    graph_unclaim(graph);
    return status;
}

/* Scheduled runs */

static void land_scheduled(vx_graph graph)
{
    if (graph->scheduled.flight.fence)
        graph->scheduled_status = run_end(graph, &graph->scheduled);
}

/* Waits for whoever has the claim, takes it, and waits for a scheduled run. */
static vx_status take_turn(vx_graph graph)
{
    pthread_mutex_lock(&graph->lock);
    bool is_free = !pipeline_is_busy(&graph->pipeline) && graph_await(graph);
    vx_status status = is_free ? graph_claim(graph) : VX_ERROR_GRAPH_SCHEDULED;
    pthread_mutex_unlock(&graph->lock);
    if (status == VX_SUCCESS)
        land_scheduled(graph);
    return status;
}

void graph_poll(vx_graph graph)
{
    pthread_mutex_lock(&graph->lock);
    const struct flight *flight = &graph->scheduled.flight;
    if (!graph->is_claimed && flight->fence && flight_is_over(flight))
        land_scheduled(graph);
    pthread_mutex_unlock(&graph->lock);
}

void graph_land_all(vx_graph graph)
{
    land_scheduled(graph);
    while (graph->submitted.count > 0)
        finish_oldest(graph);
    VEC_FREE(graph->submitted);
}

static void *run_scheduled(void *argument)
{
    vx_graph graph = argument;
    /* Wait until start_thread() has made the claim ours. */
    pthread_mutex_lock(&graph->lock);
    pthread_mutex_unlock(&graph->lock);

    graph->scheduled_status = run_whole(graph);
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

/* Gives up the caller's claim. A fault is kept for vxWaitGraph(), as a thread's would be. */
static void start_flight(vx_graph graph)
{
    graph->scheduled_status = run_start(graph, true, &graph->scheduled);
    if (!graph->scheduled.flight.fence)
        run_end(graph, &graph->scheduled);
    graph->was_scheduled = true;
    graph_unclaim(graph);
}

/* Events must come though the program does not ask, and a wait for a device has no timeout. */
static bool needs_thread(vx_graph graph)
{
    return graph->segments.count > 1 || !segment_can_fly(graph->segments.at) ||
           graph->subscriptions.count > 0 || graph->timeout != VX_TIMEOUT_WAIT_FOREVER;
}

vx_status vxScheduleGraph(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (pipeline_has_queues(&graph->pipeline))
        return pipeline_schedule(graph);
    vx_status status = take_turn(graph);
    if (status != VX_SUCCESS)
        return graph_refuse_busy(graph);

    status = graph_prepare(graph);
    if (status == VX_SUCCESS && !needs_thread(graph))
        start_flight(graph);
    else if (status == VX_SUCCESS)
        status = start_thread(graph);
    if (status != VX_SUCCESS)
        graph_unclaim(graph);
    return status;
}

/* Or if the run is this thread's own, and so is not to be waited for. */
static bool has_ended(vx_graph graph)
{
    graph_poll(graph);
    return graph->is_claimed ? pthread_equal(graph->claimant, pthread_self())
                             : !graph->scheduled.flight.fence;
}

/* False if the deadline comes first. A run that was scheduled with no timeout has to be polled. */
static bool await_scheduled(vx_graph graph, uint64_t deadline)
{
    pthread_mutex_lock(&graph->lock);
    bool is_over;
    while (!(is_over = has_ended(graph)) && clock_now() < deadline) {
        uint64_t next_poll = min_of(deadline, clock_now() + MILLISECOND);
        condition_wait(&graph->unclaimed, &graph->lock, graph->is_claimed ? deadline : next_poll);
    }
    pthread_mutex_unlock(&graph->lock);
    return is_over;
}

static vx_status end_scheduled(vx_graph graph, uint64_t deadline)
{
    if (graph->was_scheduled && deadline != NO_DEADLINE && !await_scheduled(graph, deadline))
        return VX_ERROR_TIMEOUT;
    if (!graph->was_scheduled || take_turn(graph) != VX_SUCCESS)
        return VX_FAILURE;
    vx_status status = graph->was_scheduled ? graph->scheduled_status : VX_FAILURE;
    graph->was_scheduled = false;
    graph_unclaim(graph);
    return status;
}

vx_status vxWaitGraph(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    const struct pipeline *pipeline = &graph->pipeline;
    if (pipeline_has_queues(pipeline) || (pipeline->thread_count > 0 && !graph->was_scheduled))
        return pipeline_wait(graph);
    return end_scheduled(graph, deadline_after(graph->timeout));
}

/* With a timeout, the run may have to go on after this returns, and so is a scheduled one. */
vx_status vxProcessGraph(vx_graph graph)
{
    vx_status status = claim_and_prepare(graph);
    if (status != VX_SUCCESS)
        return status;
    uint64_t deadline = deadline_after(graph->timeout);
    if (deadline == NO_DEADLINE) {
        status = run_whole(graph);
    } else {
        land_scheduled(graph);
        status = start_thread(graph);
        if (status == VX_SUCCESS)
            return end_scheduled(graph, deadline);
    }
    graph_unclaim(graph);
    return status;
}
