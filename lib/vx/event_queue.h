/* The events that a context or a graph keeps for the program. Any thread may use it. */
#pragma once

#include "base/vec.h"
#include "vx/reference.h"
#include "vx/waiting.h"

struct event_queue {
    atomic_bool is_enabled;
    _Atomic vx_uint32 timeout;

    pthread_mutex_t lock; /* guards the rest; nothing is called with it held */
    struct waiting_room room;
    VEC(vx_event_t) events;
    int taken;     /* how many of the first the program has had */
    uint64_t lost; /* for lack of room, since the program was last told */
};

void event_queue_init(struct event_queue *queue, bool is_enabled);
void event_queue_free(struct event_queue *queue);

/* Adds one of the library's own events, if the queue is enabled. */
void event_queue_post(struct event_queue *queue, vx_event_t event);
