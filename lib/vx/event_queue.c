#include "vx/event_queue.h"

#include <inttypes.h>
#include <string.h>

#include "base/clock.h"
#include "vx/context.h"
#include "vx/graph.h"

enum {
    /* A graph may stream for days while nobody takes its events. */
    MAX_EVENTS = 1 << 16,
};

void event_queue_init(struct event_queue *queue, bool is_enabled)
{
    *queue = (struct event_queue){.is_enabled = is_enabled, .timeout = VX_TIMEOUT_WAIT_FOREVER};
    pthread_mutex_init(&queue->lock, NULL);
    room_init(&queue->room, &queue->lock);
}

void event_queue_free(struct event_queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    room_close(&queue->room);
    pthread_mutex_unlock(&queue->lock);
    room_free(&queue->room);
    pthread_mutex_destroy(&queue->lock);
    VEC_FREE(queue->events);
}

/* The sender of a user's event learns at once if there is no room, so that one is not lost. */
static bool add(struct event_queue *queue, vx_event_t event)
{
    pthread_mutex_lock(&queue->lock);
    event.timestamp = clock_now();
    bool has_room =
        queue->events.count - queue->taken < MAX_EVENTS && VEC_PUSH(queue->events, event);
    queue->lost += !has_room && event.type != VX_EVENT_USER;
    room_wake(&queue->room);
    pthread_mutex_unlock(&queue->lock);
    return has_room;
}

void event_queue_post(struct event_queue *queue, vx_event_t event)
{
    if (queue->is_enabled)
        add(queue, event);
}

static vx_event_t take_oldest(struct event_queue *queue)
{
    vx_event_t *events = queue->events.at, oldest = events[queue->taken++];
    if (queue->taken >= queue->events.count - queue->taken) {
        queue->events.count -= queue->taken;
        memmove(events, events + queue->taken, queue->events.count * sizeof *events);
        queue->taken = 0;
    }
    return oldest;
}

/* The program's calls. `owner` should be of this type, which is a context's or a graph's. */

static struct event_queue *queue_of(void *owner, vx_enum type)
{
    if (!reference_is(owner, type))
        return NULL;
    return type == VX_TYPE_GRAPH ? &((vx_graph)owner)->events : &((vx_context)owner)->events;
}

static vx_status enable(void *owner, vx_enum type, bool is_enabled)
{
    struct event_queue *queue = queue_of(owner, type);
    if (!queue)
        return VX_ERROR_INVALID_REFERENCE;
    queue->is_enabled = is_enabled;
    return VX_SUCCESS;
}

static vx_status send(void *owner, vx_enum type, vx_uint32 app_value, const void *parameter)
{
    struct event_queue *queue = queue_of(owner, type);
    if (!queue)
        return VX_ERROR_INVALID_REFERENCE;
    if (!queue->is_enabled)
        return reference_fail(owner, VX_FAILURE, "events are disabled; enable them first");
    vx_event_t event = {.type = VX_EVENT_USER,
                        .app_value = app_value,
                        .event_info.user_event = {(void *)parameter}};
    if (!add(queue, event))
        return reference_fail(owner, VX_FAILURE, "the queue of events is full");
    return VX_SUCCESS;
}

static vx_status receive(void *owner, vx_enum type, vx_event_t *event, bool may_block)
{
    struct event_queue *queue = queue_of(owner, type);
    if (!queue)
        return VX_ERROR_INVALID_REFERENCE;
    if (!event)
        return reference_fail(owner, VX_ERROR_INVALID_REFERENCE, "nowhere to put the event");

    uint64_t deadline = deadline_after(queue->timeout);
    vx_status status = VX_SUCCESS;
    pthread_mutex_lock(&queue->lock);
    while (status == VX_SUCCESS && queue->events.count == 0 && queue->lost == 0)
        status = may_block ? room_wait(&queue->room, deadline) : VX_FAILURE;
    uint64_t lost = status == VX_SUCCESS ? queue->lost : 0;
    queue->lost -= lost;
    if (status == VX_SUCCESS && lost == 0)
        *event = take_oldest(queue);
    pthread_mutex_unlock(&queue->lock);

    if (lost > 0)
        return reference_fail(owner, VX_ERROR_NO_RESOURCES,
                              "%" PRIu64 " event(s) were lost, since at most %d can wait", lost,
                              MAX_EVENTS);
    return status;
}

vx_status vxEnableEvents(vx_context context)
{
    return enable(context, VX_TYPE_CONTEXT, true);
}

vx_status vxDisableEvents(vx_context context)
{
    return enable(context, VX_TYPE_CONTEXT, false);
}

vx_status vxSendUserEvent(vx_context context, vx_uint32 app_value, const void *parameter)
{
    return send(context, VX_TYPE_CONTEXT, app_value, parameter);
}

vx_status vxWaitEvent(vx_context context, vx_event_t *event, vx_bool do_not_block)
{
    return receive(context, VX_TYPE_CONTEXT, event, !do_not_block);
}

vx_status vxEnableGraphEvents(vx_graph graph)
{
    return enable(graph, VX_TYPE_GRAPH, true);
}

vx_status vxDisableGraphEvents(vx_graph graph)
{
    return enable(graph, VX_TYPE_GRAPH, false);
}

vx_status vxSendUserGraphEvent(vx_graph graph, vx_uint32 app_value, const void *parameter)
{
    return send(graph, VX_TYPE_GRAPH, app_value, parameter);
}

vx_status vxWaitGraphEvent(vx_graph graph, vx_event_t *event, vx_bool do_not_block)
{
    return receive(graph, VX_TYPE_GRAPH, event, !do_not_block);
}
