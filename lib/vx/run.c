#include "vx/run.h"

#include "base/arith.h"
#include "base/clock.h"
#include "vx/array.h"
#include "vx/graph.h"
#include "vx/host_node.h"

/* The nodes of a segment are fused, so they end together, and fail together. */
static void note_end(const struct segment *segment, vx_status status, struct run *run)
{
    for (int i = 0; i < segment->node_count; i++)
        notices_add_node(&run->notices, segment->nodes[i], status, run->has_flown);
}

static vx_status run_segment(struct segment *segment, struct run *run)
{
    vx_node last = segment->nodes[segment->node_count - 1];
    vx_status status =
        segment_is_host(segment) ? host_node_run(last) : segment_run(segment, &run->times);
    for (int i = 0; i < segment->node_count && status == VX_SUCCESS; i++)
        status = array_check_room(segment->nodes[i]);
    note_end(segment, status, run);
    if (status == VX_SUCCESS && last->callback && last->callback(last) == VX_ACTION_ABANDON)
        return VX_ERROR_GRAPH_ABANDONED;
    return status;
}

static vx_status submit_segment(struct segment *segment, struct run *run)
{
    vx_status status = segment_submit(segment, &run->flight, &run->times);
    run->has_flown = status == VX_SUCCESS;
    note_end(segment, status, run);
    return status;
}

static vx_status begin(vx_graph graph, struct run *run)
{
    uint64_t now = clock_now();
    *run = (struct run){.began = now, .ended = now, .flight.began = now};
    if (!notices_reserve(&run->notices, graph))
        return reference_fail(graph, VX_ERROR_NO_MEMORY, "out of memory");
    return VX_SUCCESS;
}

vx_status run_start(vx_graph graph, bool may_fly, struct run *run)
{
    graph->state = VX_GRAPH_STATE_RUNNING;
    vx_status status = begin(graph, run);
    for (int i = 0; i < graph->segments.count && status == VX_SUCCESS; i++) {
        struct segment *segment = &graph->segments.at[i];
        status = may_fly && i == graph->segments.count - 1 && segment_can_fly(segment)
                     ? submit_segment(segment, run)
                     : run_segment(segment, run);
    }
    notices_add_graph(&run->notices, graph);
    graph_settle_given_valid(graph, true);
    bool ages = status == VX_SUCCESS || status == VX_ERROR_GRAPH_ABANDONED; /* as specified */
    for (int i = 0; ages && i < graph->aged_delays.count; i++)
        vxAgeDelay(graph->aged_delays.at[i]);
    run->ended = clock_now();
    return run->status = status;
}

void run_refuse(vx_graph graph, vx_status status, struct run *run)
{
    begin(graph, run);
    run->status = status;
    VEC_EACH(node, graph->nodes) {
        if ((*node)->status != VX_SUCCESS)
            notices_add_node(&run->notices, *node, (*node)->status, false);
    }
    notices_add_graph(&run->notices, graph);
}

void run_land(vx_graph graph, struct run *run)
{
    if (!run->flight.fence)
        return;
    run->flight_status = segment_land(graph, &run->flight, &run->times);
    if (run->status == VX_SUCCESS)
        run->status = run->flight_status;
}

void run_record(vx_graph graph, const struct run *run)
{
    uint64_t duration = run->ended - run->began, ended = run->ended;
    if (run->has_flown) {
        /* The graph may have been changed meanwhile. */
        if (vxIsGraphVerified(graph))
            segment_record(&graph->segments.at[graph->segments.count - 1], &run->flight,
                           run->flight_status);
        /* Runs cannot follow each other faster than the host starts them. */
        duration = max_of(duration, run->flight.ended - run->flight.began);
        ended = run->flight.ended;
    }
    perf_record(&graph->perf, ended - duration, duration);
    graph->times = run->times;
}

vx_status run_end(vx_graph graph, struct run *run)
{
    run_land(graph, run);
    run_record(graph, run);
    graph_set_state(graph, run->status != VX_SUCCESS    ? VX_GRAPH_STATE_ABANDONED
                           : graph->submitted.count > 0 ? VX_GRAPH_STATE_RUNNING
                                                        : VX_GRAPH_STATE_COMPLETED);
    notices_post(&run->notices, graph, run->status);
    return run->status;
}
