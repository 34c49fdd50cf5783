#include "vx/pipeline.h"

#include <string.h>

#include "vx/graph.h"
#include "vx/verify.h"

static _Thread_local vx_graph served;

vx_graph pipeline_served(void)
{
    return served;
}

static struct run *run_of(const struct pipeline *pipeline, uint64_t frame)
{
    return &pipeline->runs[frame % pipeline->depth];
}

/* Ordering */

void pipeline_settle(vx_graph graph)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (graph->is_claimed)
        return;
    while (pipeline->recorded < pipeline->finished)
        run_record(graph, run_of(pipeline, pipeline->recorded++));
    bool has_failed = pipeline->fault != VX_SUCCESS || pipeline->stream_fault != VX_SUCCESS;
    graph_set_state(graph, pipeline_is_busy(pipeline) ? VX_GRAPH_STATE_RUNNING
                           : has_failed               ? VX_GRAPH_STATE_ABANDONED
                                                      : VX_GRAPH_STATE_COMPLETED);
}

void pipeline_order(vx_graph graph, uint64_t count)
{
    if (count <= graph->pipeline.ordered)
        return;
    graph->pipeline.ordered = count;
    pipeline_settle(graph);
    pthread_cond_broadcast(&graph->unclaimed);
}

/* One at a time, since a frame that has been ordered runs even if the stream halts. */
void pipeline_feed_stream(vx_graph graph)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (pipeline->stream == STREAM_ON && pipeline->started - pipeline->finished < pipeline->depth &&
        pipeline->started < queues_supply(graph))
        pipeline_order(graph, pipeline->started + 1);
}

static void halt_stream_on_fault(struct pipeline *pipeline, vx_status status)
{
    if (status == VX_SUCCESS || pipeline->stream == STREAM_OFF)
        return;
    pipeline->stream = STREAM_HALTED;
    if (pipeline->stream_fault == VX_SUCCESS)
        pipeline->stream_fault = status;
}

/* The thread that starts frames. It claims the graph for each. */

static void start_frame(vx_graph graph, uint64_t frame, struct run *run)
{
    queues_bind(graph, frame);
    vx_status status = graph_prepare(graph);
    if (status != VX_SUCCESS) {
        run_refuse(graph, status, run);
        queues_bind_models(graph); /* or the program could not verify the graph again */
    } else if (run_start(graph, true, run) == VX_SUCCESS) {
        flight_set_apart(&run->flight);
        run->status = queues_fetch(graph, frame, buffer_start_fetch);
    }
}

static bool can_start(vx_graph graph)
{
    const struct pipeline *pipeline = &graph->pipeline;
    return !graph->is_claimed && pipeline->started < pipeline->ordered &&
           pipeline->started - pipeline->finished < pipeline->depth;
}

static void *start_frames(void *argument)
{
    vx_graph graph = served = argument;
    struct pipeline *pipeline = &graph->pipeline;
    pthread_mutex_lock(&graph->lock);
    while (!pipeline->is_ending) {
        if (!can_start(graph)) {
            pthread_cond_wait(&graph->unclaimed, &graph->lock);
            continue;
        }
        uint64_t frame = pipeline->started;
        struct run *run = run_of(pipeline, frame);
        pipeline_settle(graph); /* since that run may be an earlier frame's still */
        graph->is_claimed = pipeline->is_starting = true;
        graph->claimant = pthread_self();
        pthread_mutex_unlock(&graph->lock);

        start_frame(graph, frame, run);

        pthread_mutex_lock(&graph->lock);
        graph_unclaim(graph);
        pipeline->is_starting = false;
        pipeline->started++;
        halt_stream_on_fault(pipeline, run->status);
        pipeline_settle(graph);
        pipeline_feed_stream(graph);
        pthread_cond_signal(&pipeline->has_started);
    }
    pthread_mutex_unlock(&graph->lock);
    return NULL;
}

/* The thread that finishes them */

/* All at once, so that whoever learns of the frame in one way finds it ended in every other. */
static void deliver(vx_graph graph, struct run *run)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (run->status != VX_SUCCESS)
        queues_mark_failed(graph, pipeline->finished);
    if (pipeline->fault == VX_SUCCESS)
        pipeline->fault = run->status;
    halt_stream_on_fault(pipeline, run->status);
    pipeline->finished++;
    pipeline_settle(graph);
    notices_post(&run->notices, graph, run->status);
    room_wake(&pipeline->progress);

    pipeline_feed_stream(graph);
    if (can_start(graph))
        pthread_cond_broadcast(&graph->unclaimed);
}

static void *finish_frames(void *argument)
{
    vx_graph graph = served = argument;
    struct pipeline *pipeline = &graph->pipeline;
    pthread_mutex_lock(&graph->lock);
    while (!pipeline->is_ending || pipeline->is_starting ||
           pipeline->finished < pipeline->started) {
        if (pipeline->finished == pipeline->started) {
            pthread_cond_wait(&pipeline->has_started, &graph->lock);
            continue;
        }
        uint64_t frame = pipeline->finished;
        struct run *run = run_of(pipeline, frame);
        pthread_mutex_unlock(&graph->lock);

        run_land(graph, run);
        if (run->status == VX_SUCCESS)
            run->status = queues_fetch(graph, frame, buffer_fetch);

        pthread_mutex_lock(&graph->lock);
        deliver(graph, run);
    }
    pthread_mutex_unlock(&graph->lock);
    return NULL;
}

/* Its life */

void pipeline_init(vx_graph graph)
{
    struct pipeline *pipeline = &graph->pipeline;
    pipeline->mode = VX_GRAPH_SCHEDULE_MODE_NORMAL;
    pipeline->depth = PIPELINE_DEFAULT_DEPTH;
    pthread_cond_init(&pipeline->has_started, NULL);
    room_init(&pipeline->progress, &graph->lock);
}

vx_status pipeline_open(vx_graph graph, struct diag *diag)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (pipeline->is_ending)
        return diag_error(diag, VX_ERROR_INVALID_REFERENCE, "the graph is being released");
    if (!pipeline->runs)
        pipeline->runs = calloc(pipeline->depth, sizeof *pipeline->runs);
    if (!pipeline->runs)
        return diag_no_memory(diag);

    static void *(*const work[])(void *) = {start_frames, finish_frames};
    for (int i = pipeline->thread_count; i < (int)ARRAY_COUNT(work); i = ++pipeline->thread_count) {
        int error = pthread_create(&pipeline->threads[i], NULL, work[i], graph);
        if (error != 0)
            return diag_error(diag, VX_ERROR_NO_RESOURCES, "cannot start a thread: %s",
                              strerror(error));
    }
    return VX_SUCCESS;
}

void pipeline_stop(vx_graph graph)
{
    struct pipeline *pipeline = &graph->pipeline;
    pthread_mutex_lock(&graph->lock);
    int thread_count = pipeline->thread_count;
    pipeline->thread_count = 0;
    pipeline->is_ending = true;
    room_close(&pipeline->progress);
    pthread_cond_broadcast(&graph->unclaimed);
    pthread_cond_signal(&pipeline->has_started);
    pthread_mutex_unlock(&graph->lock);
    for (int i = 0; i < thread_count; i++)
        pthread_join(pipeline->threads[i], NULL);
}

void pipeline_free(vx_graph graph)
{
    queues_free(graph);
    free(graph->pipeline.runs);
    pthread_cond_destroy(&graph->pipeline.has_started);
    room_free(&graph->pipeline.progress);
}

/* The program's side */

vx_status pipeline_await(vx_graph graph, uint64_t count, uint64_t deadline, struct diag *diag)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (served == graph && pipeline->finished < count)
        return diag_error(diag, VX_ERROR_GRAPH_SCHEDULED,
                          "a graph's own kernels and callbacks cannot wait for its frames");
    vx_status status = VX_SUCCESS;
    while (status == VX_SUCCESS && pipeline->finished < count)
        status = room_wait(&pipeline->progress, deadline);
    return status;
}

vx_status pipeline_leave(vx_graph graph, vx_status status, struct diag *diag)
{
    pthread_mutex_unlock(&graph->lock);
    reference_report(graph, diag);
    return status;
}

static vx_status order_batch(vx_graph graph, struct diag *diag)
{
    struct pipeline *pipeline = &graph->pipeline;
    if (pipeline->stream != STREAM_OFF)
        return diag_error(diag, VX_ERROR_GRAPH_SCHEDULED, "the graph is streaming; stop it first");
    VEC_EACH(queue, pipeline->queues) {
        if (queue_supply(queue) == pipeline->ordered)
            return diag_error(diag, VX_ERROR_NOT_SUFFICIENT,
                              "graph parameter %u has no reference to run with; enqueue one first",
                              queue->index);
    }
    vx_status status = pipeline_open(graph, diag);
    if (status == VX_SUCCESS)
        pipeline_order(graph,
                       pipeline->queues.count > 0 ? queues_supply(graph) : pipeline->ordered + 1);
    return status;
}

vx_status pipeline_schedule(vx_graph graph)
{
    if (graph->pipeline.mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO)
        return reference_fail(graph, VX_ERROR_NOT_SUPPORTED,
                              "a graph in mode QUEUE_AUTO schedules itself; enqueue references");
    vx_status status = graph->was_verified ? VX_SUCCESS : vxVerifyGraph(graph);
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, order_batch(graph, &diag), &diag);
}

vx_status pipeline_wait(vx_graph graph)
{
    struct pipeline *pipeline = &graph->pipeline;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    vx_status status =
        pipeline_await(graph, pipeline->ordered, deadline_after(graph->timeout), &diag);
    if (status == VX_SUCCESS) {
        status = pipeline->fault;
        pipeline->fault = VX_SUCCESS;
    }
    return pipeline_leave(graph, status, &diag);
}
