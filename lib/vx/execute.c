/* Running a graph: to its end, up to a last segment that is left in flight, or in a thread. */
#include <string.h>

#include "base/arith.h"
#include "base/clock.h"
#include "vx/array.h"
#include "vx/graph.h"
#include "vx/host_node.h"
#include "vx/verify.h"

static vx_status run_segment(struct segment *segment, rvx_graph_times_t *times)
{
    vx_node last = segment->nodes[segment->node_count - 1];
    vx_status status = segment_is_host(segment) ? host_node_run(last) : segment_run(segment, times);
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = array_check_room(segment->nodes[i]);
    if (status == VX_SUCCESS && last->callback && last->callback(last) == VX_ACTION_ABANDON)
        return VX_ERROR_GRAPH_ABANDONED;
    return status;
}

static vx_status start_run(vx_graph graph, bool may_fly, struct run *run)
{
    *run = (struct run){.began = clock_now()};
    vx_status status = VX_SUCCESS;
    graph->state = VX_GRAPH_STATE_RUNNING;
    run->flight.began = run->began;
    for (int i = 0; i < graph->segments.count && status == VX_SUCCESS; i++) {
        struct segment *segment = &graph->segments.at[i];
        status = may_fly && i == graph->segments.count - 1 && segment_can_fly(segment)
                     ? segment_submit(segment, &run->flight, &run->times)
                     : run_segment(segment, &run->times);
    }
    graph_settle_given_valid(graph, true);
    bool ages = status == VX_SUCCESS || status == VX_ERROR_GRAPH_ABANDONED; /* as specified */
    for (int i = 0; ages && i < graph->aged_delays.count; i++)
        vxAgeDelay(graph->aged_delays.at[i]);
    run->ended = clock_now();
    return status;
}

/* `status` is that of starting it. */
static vx_status end_run(vx_graph graph, struct run *run, vx_status status)
{
    uint64_t duration = run->ended - run->began;
    if (run->flight.fence) {
        status = segment_land(graph, &run->flight, &run->times);
        /* Runs cannot follow each other faster than the host starts them. */
        duration = max_of(duration, run->flight.ended - run->flight.began);
        run->ended = run->flight.ended;
    }
    perf_record(&graph->perf, run->ended - duration, duration);
    graph->times = run->times;
    if (vxIsGraphVerified(graph))
        graph->state = status != VX_SUCCESS         ? VX_GRAPH_STATE_ABANDONED
                       : graph->submitted.count > 0 ? VX_GRAPH_STATE_RUNNING
                                                    : VX_GRAPH_STATE_COMPLETED;
    return status;
}

static vx_status run_whole(vx_graph graph)
{
    struct run run;
    vx_status status = start_run(graph, false, &run);
    return end_run(graph, &run, status);
}

vx_status vxProcessGraph(vx_graph graph)
{
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;
    status = graph_prepare(graph);
    if (status == VX_SUCCESS)
        status = run_whole(graph);
    graph_unclaim(graph);
    return status;
}

/* Submitted runs */

static vx_status submit(vx_graph graph)
{
    if (!VEC_PUSH(graph->submitted, (struct run){0}))
        return reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");
    struct run *run = &graph->submitted.at[graph->submitted.count - 1];
    vx_status status = start_run(graph, true, run);
    if (status == VX_SUCCESS)
        return status;
    graph->submitted.count--;
    return end_run(graph, run, status);
}

static vx_status finish_oldest(vx_graph graph)
{
    struct run *runs = graph->submitted.at, oldest = runs[0];
    memmove(runs, runs + 1, --graph->submitted.count * sizeof *runs);
    return end_run(graph, &oldest, VX_SUCCESS);
}

vx_status rvxSubmitRun(vx_graph graph)
{
    vx_status status = graph_claim(graph);
    if (status != VX_SUCCESS)
        return status;
    status = graph_prepare(graph);
    if (status == VX_SUCCESS)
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
        graph->scheduled_status = end_run(graph, &graph->scheduled, VX_SUCCESS);
}

/* Waits for whoever has the claim, takes it, and waits for a scheduled run. */
static vx_status take_turn(vx_graph graph)
{
    pthread_mutex_lock(&graph->lock);
    vx_status status = graph_await(graph) ? graph_claim(graph) : VX_ERROR_GRAPH_SCHEDULED;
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
    graph->scheduled_status = start_run(graph, true, &graph->scheduled);
    if (!graph->scheduled.flight.fence)
        end_run(graph, &graph->scheduled, graph->scheduled_status);
    graph->was_scheduled = true;
    graph_unclaim(graph);
}

vx_status vxScheduleGraph(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    vx_status status = take_turn(graph);
    if (status != VX_SUCCESS)
        return reference_fail(graph, status,
                              "the graph is being verified or run; wait for it first");

    status = graph_prepare(graph);
    if (status == VX_SUCCESS && graph->segments.count == 1 && segment_can_fly(graph->segments.at))
        start_flight(graph);
    else if (status == VX_SUCCESS)
        status = start_thread(graph);
    if (status != VX_SUCCESS)
        graph_unclaim(graph);
    return status;
}

vx_status vxWaitGraph(vx_graph graph)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (!graph->was_scheduled || take_turn(graph) != VX_SUCCESS)
        return VX_FAILURE;
    vx_status status = graph->was_scheduled ? graph->scheduled_status : VX_FAILURE;
    graph->was_scheduled = false;
    graph_unclaim(graph);
    return status;
}
