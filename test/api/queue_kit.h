/* Graphs with queues, and a user kernel that a test can hold up or fail. */
#pragma once

#include <VX/vx_khr_pipelining.h>

#include "api/graph_kit.h"

enum {
    AUTO = VX_GRAPH_SCHEDULE_MODE_QUEUE_AUTO,
    MANUAL = VX_GRAPH_SCHEDULE_MODE_QUEUE_MANUAL,
};

enum {
    IN,
    OUT
};

enum {
    POOL = 3,
    POISON = 66, /* the gated kernel fails on this value, with VX_ERROR_INVALID_VALUE */
};

/* Images for graph parameters IN and OUT. Input i has the value 10 * (i + 1). */
struct line {
    vx_graph graph;
    vx_image in[POOL], out[POOL];
};

/* With no nodes. They are to use in[0] and out[0]. */
struct line line_create(void);
vx_status line_configure(struct line *line, vx_enum mode);

/* Configures and verifies it. */
void line_open(struct line *line, vx_enum mode);

/* Enqueues the images of that index, and expects them back with this status. */
void line_send(const struct line *line, int index);
void line_receive(const struct line *line, int index, vx_status status);

vx_status enqueue(vx_graph graph, vx_uint32 index, void *object);
vx_uint32 count_done(vx_graph graph, vx_uint32 index);
vx_uint32 enqueue_count(void *object);
vx_enum graph_state(vx_graph graph);
void set_timeout(vx_graph graph, vx_uint32 milliseconds);

/* kit_increment(), once gate_open() has allowed the call. The test's end allows all. */
vx_kernel gated_kernel(void);
void gate_open(int calls);

/* Waits until one more call has reached the gate. */
void gate_await_arrival(void);
