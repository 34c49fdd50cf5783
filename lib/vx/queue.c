/* The way of an object through a queue: in, through one frame, and out. */
#include "vx/queue.h"

#include <string.h>

#include "base/arith.h"
#include "vx/array.h"
#include "vx/graph.h"
#include "vx/handle.h"

/* Frames */

static struct ticket *ticket_for(const struct queue *queue, uint64_t frame)
{
    return &queue->tickets.at[frame - queue->dequeued];
}

uint64_t queues_supply(vx_graph graph)
{
    uint64_t least = INT64_MAX;
    VEC_EACH(queue, graph->pipeline.queues)
        least = min_of(least, queue_supply(queue));
    return least;
}

void queues_mark_failed(vx_graph graph, uint64_t frame)
{
    VEC_EACH(queue, graph->pipeline.queues)
        ticket_for(queue, frame)->has_failed = true;
}

struct object *queue_extent_in(vx_graph graph, const struct queue *queue, uint64_t frame)
{
    pthread_mutex_lock(&graph->lock);
    struct object *object = ticket_for(queue, frame)->object;
    pthread_mutex_unlock(&graph->lock);
    return queue_extent(queue, object);
}

static void fetch_deeply(struct object *object, fetch_function *fetch, struct diag *diag)
{
    struct object *root = object_root(object);
    if (array_is_read_in_parts(root) || handle_backs(root))
        return;
    for (int i = 0; i < FORMAT_MAX_PLANES && root->buffers[i] && diag->status == VX_SUCCESS; i++)
        fetch(root->buffers[i], diag);
    for (vx_size i = 0; object->items && i < object->meta.count; i++)
        fetch_deeply(object->items[i], fetch, diag);
}

vx_status queues_fetch(vx_graph graph, uint64_t frame, fetch_function *fetch)
{
    struct diag diag = {0};
    VEC_EACH(queue, graph->pipeline.queues) {
        if (queue->direction != VX_INPUT)
            fetch_deeply(queue_extent_in(graph, queue, frame), fetch, &diag);
    }
    return reference_report(graph, &diag);
}

/* Loans: an object is lent to any number of inputs, of any graphs, or to one output. */

static bool borrow(const struct queue *queue, struct object *object)
{
    atomic_int *loans = &queue_extent(queue, object)->loans;
    bool is_input = queue->direction == VX_INPUT;
    int seen = *loans;
    while (is_input ? seen >= 0 : seen == 0) {
        if (atomic_compare_exchange_weak(loans, &seen, is_input ? seen + 1 : -1))
            return true;
    }
    return false;
}

static void give_back(const struct queue *queue, struct object *object)
{
    queue_extent(queue, object)->loans += queue->direction == VX_INPUT ? -1 : 1;
}

static void keep_first_tickets(struct queue *queue, int count)
{
    while (queue->tickets.count > count)
        give_back(queue, queue->tickets.at[--queue->tickets.count].object);
}

void queue_drop_tickets(struct queue *queue)
{
    keep_first_tickets(queue, 0);
    VEC_FREE(queue->tickets);
}

/* Enqueuing */

static vx_status add_ticket(struct queue *queue, vx_reference reference, vx_uint32 position,
                            struct diag *diag)
{
    struct object *object = object_from(reference);
    if (!object)
        return diag_error(diag, VX_ERROR_INVALID_REFERENCE,
                          "graph parameter %u: reference %u is no data object", queue->index,
                          position);
    if (!queue_has_listed(queue, object))
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS,
                          "graph parameter %u: reference %u is not in its list; add it with "
                          "vxAddReferencesToGraphParameterList",
                          queue->index, position);
    if (!borrow(queue, object))
        return diag_error(diag, VX_FAILURE,
                          "graph parameter %u: reference %u is enqueued already, and only inputs "
                          "can share one; dequeue it first",
                          queue->index, position);
    if (VEC_PUSH(queue->tickets, (struct ticket){.object = object}))
        return VX_SUCCESS;
    give_back(queue, object);
    return diag_no_memory(diag);
}

static vx_status enqueue(vx_graph graph, vx_uint32 index, const vx_reference *refs, vx_uint32 count,
                         struct diag *diag)
{
    struct queue *queue;
    vx_status status = queue_require(graph, index, diag, &queue);
    if (status != VX_SUCCESS)
        return status;
    if (!refs && count > 0)
        return diag_error(diag, VX_ERROR_INVALID_PARAMETERS, "the array of references is NULL");
    if (!graph->was_verified)
        return diag_error(diag, VX_ERROR_GRAPH_NOT_VERIFIED,
                          "the graph must be verified before references are enqueued");

    status = pipeline_open(graph, diag);
    int earlier = queue->tickets.count;
    for (vx_uint32 i = 0; i < count && status == VX_SUCCESS; i++)
        status = add_ticket(queue, refs[i], i, diag);
    if (status != VX_SUCCESS)
        keep_first_tickets(queue, earlier);
    else if (graph->pipeline.mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO)
        pipeline_order(graph, queues_supply(graph));
    else
        pipeline_feed_stream(graph);
    return status;
}

vx_status vxGraphParameterEnqueueReadyRef(vx_graph graph, vx_uint32 index, const vx_reference *refs,
                                          vx_uint32 count)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    /* In this mode the program may leave that to vxScheduleGraph(), which is too late for us. */
    bool verifies =
        graph->pipeline.mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_MANUAL && !graph->was_verified;
    vx_status status = verifies ? vxVerifyGraph(graph) : VX_SUCCESS;
    if (status != VX_SUCCESS)
        return status;
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, enqueue(graph, index, refs, count, &diag), &diag);
}

/* Dequeuing */

static vx_uint32 count_done(vx_graph graph, const struct queue *queue)
{
    return graph->pipeline.finished - queue->dequeued;
}

/* Whether a wait would be for a frame that a failed stream will never order. */
static bool is_stranded(const struct pipeline *pipeline, const struct queue *queue)
{
    return pipeline->mode == VX_GRAPH_SCHEDULE_MODE_QUEUE_MANUAL &&
           pipeline->stream_fault != VX_SUCCESS && queue->dequeued == pipeline->ordered;
}

/* A failed frame's comes alone, so that one status holds for all that are taken. */
static vx_uint32 take_done(struct queue *queue, vx_reference *refs, vx_uint32 most)
{
    struct ticket *tickets = queue->tickets.at;
    vx_uint32 count = 1;
    while (count < most && !tickets[0].has_failed && !tickets[count].has_failed)
        count++;
    for (vx_uint32 i = 0; i < count; i++) {
        refs[i] = &tickets[i].object->reference;
        give_back(queue, tickets[i].object);
    }
    queue->dequeued += count;
    queue->tickets.count -= count;
    memmove(tickets, tickets + count, queue->tickets.count * sizeof *tickets);
    return count;
}

static vx_status dequeue(vx_graph graph, vx_uint32 index, vx_reference *refs, vx_uint32 capacity,
                         vx_uint32 *count, struct diag *diag)
{
    struct queue *queue;
    vx_status status = queue_require(graph, index, diag, &queue);
    if (status != VX_SUCCESS)
        return status;
    if (!graph->was_verified)
        return diag_error(diag, VX_ERROR_GRAPH_NOT_VERIFIED,
                          "the graph must be verified before references are dequeued");

    /* Another thread may take the one that this has waited for. */
    uint64_t deadline = deadline_after(graph->timeout);
    while (status == VX_SUCCESS && count_done(graph, queue) == 0) {
        if (is_stranded(&graph->pipeline, queue))
            return diag_error(diag, VX_FAILURE,
                              "a fault has halted the stream, and no frame is left");
        status = pipeline_await(graph, queue->dequeued + 1, deadline, diag);
    }
    if (status != VX_SUCCESS)
        return status;

    bool has_failed = queue->tickets.at[0].has_failed;
    *count = take_done(queue, refs, min_of(capacity, count_done(graph, queue)));
    return has_failed ? VX_ERROR_GRAPH_ABANDONED : VX_SUCCESS;
}

vx_status vxGraphParameterDequeueDoneRef(vx_graph graph, vx_uint32 index, vx_reference *refs,
                                         vx_uint32 capacity, vx_uint32 *count)
{
    if (count)
        *count = 0;
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (!refs || capacity == 0 || !count)
        return reference_fail(graph, VX_ERROR_INVALID_PARAMETERS,
                              "nowhere to put the references or their count");
    struct diag diag = {0};
    pthread_mutex_lock(&graph->lock);
    return pipeline_leave(graph, dequeue(graph, index, refs, capacity, count, &diag), &diag);
}

vx_status vxGraphParameterCheckDoneRef(vx_graph graph, vx_uint32 index, vx_uint32 *count)
{
    if (!reference_is(graph, VX_TYPE_GRAPH))
        return VX_ERROR_INVALID_REFERENCE;
    if (!count)
        return reference_fail(graph, VX_ERROR_INVALID_PARAMETERS, "nowhere to put the count");
    struct diag diag = {0};
    struct queue *queue;
    pthread_mutex_lock(&graph->lock);
    vx_status status = queue_require(graph, index, &diag, &queue);
    *count = status == VX_SUCCESS ? count_done(graph, queue) : 0;
    return pipeline_leave(graph, status, &diag);
}
