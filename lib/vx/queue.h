/* A graph parameter that takes another object in each frame. The graph's lock guards it. */
#pragma once

#include "cl/buffer.h"
#include "vx/object.h"

/* An object that may be enqueued. Both are held, since an item does not hold its container. */
struct listing {
    struct object *object, *container;
};

/* One that has been, for one frame. */
struct ticket {
    struct object *object;
    bool has_failed;
};

struct queue {
    vx_uint32 index;
    VEC(struct listing) list;

    /* The first verification sets these. */
    struct listing model; /* what the nodes had then */
    bool is_replicated;   /* so an object brings the other items of its container along */
    vx_enum direction;

    uint64_t dequeued;          /* in all, and so the frame of the first ticket */
    VEC(struct ticket) tickets; /* until they are dequeued */
};

/* All that an object stands for in this queue. */
static inline struct object *queue_extent(const struct queue *queue, struct object *object)
{
    return queue->is_replicated ? object->container : object;
}

/* queue_list.c */

/* NULL if this graph parameter has none. */
struct queue *queue_find(vx_graph graph, vx_uint32 index);

/* The same, but that is a fault. */
vx_status queue_require(vx_graph graph, vx_uint32 index, struct diag *diag, struct queue **out);

/* Checks the references and lists them all, or none. */
vx_status queue_list(vx_graph graph, struct queue *queue, const vx_reference refs[],
                     vx_uint32 count, struct diag *diag);

bool queue_has_listed(const struct queue *queue, const struct object *object);

void queue_set_model(struct queue *queue, struct object *model);

/* Whether all that is listed can stand in for the model, in the queue's direction. */
vx_status queue_check_list(const struct queue *queue, struct diag *diag);

void queues_free(vx_graph graph);

/* queue_binding.c; these need the claim, and not the lock. */

/* A part of verification: finds the arguments that follow each queue. Faults are logged. */
vx_status queues_attach(vx_graph graph);

/* Gives those arguments the objects of this frame, or those that they had at first. */
void queues_bind(vx_graph graph, uint64_t frame);
void queues_bind_models(vx_graph graph);

/* queue.c */

/* How many frames it has had objects for. */
static inline uint64_t queue_supply(const struct queue *queue)
{
    return queue->dequeued + queue->tickets.count;
}

/* The least of those; with no queue, there is no limit. */
uint64_t queues_supply(vx_graph graph);

void queues_mark_failed(vx_graph graph, uint64_t frame);

/* Gives the program back whatever is still enqueued. */
void queue_drop_tickets(struct queue *queue);

/* The rest take the lock themselves. This is the queue_extent() of an unfinished frame's object. */
struct object *queue_extent_in(vx_graph graph, const struct queue *queue, uint64_t frame);

/* Calls `fetch` for each buffer of that frame's outputs. Faults are logged. */
typedef vx_status fetch_function(struct buffer *buffer, struct diag *diag);
vx_status queues_fetch(vx_graph graph, uint64_t frame, fetch_function *fetch);
