/*
 * Frames that a graph runs by itself, because references were enqueued or because it is streaming.
 * A frame is ordered, then started by one thread, and then finished by another, always in that
 * order of frames. So a wait for the device never delays a start, and a kernel that blocks on the
 * host never holds back an earlier frame.
 *
 * The graph's lock guards all of it, and every function here needs that held unless it says not.
 */
#pragma once

#include "vx/queue.h"
#include "vx/run.h"
#include "vx/waiting.h"

enum {
    /* One frame each uploads, runs and downloads, and one is ready to follow. */
    PIPELINE_DEFAULT_DEPTH = 4,
    PIPELINE_MAX_DEPTH = 64,
};

enum stream {
    STREAM_OFF,
    STREAM_ON,
    STREAM_HALTED, /* it orders no more frames, but the program has yet to see it stop */
};

struct pipeline {
    /* These are fixed once the graph has been verified. */
    vx_enum mode;
    VEC(struct queue) queues;
    vx_uint32 depth;
    bool may_stream;

    uint64_t ordered, started, finished, recorded; /* counts of frames; each is at least the next */
    struct run *runs;                              /* frame n has n % depth */
    vx_status fault; /* the first since vxWaitGraph() last told of one */

    enum stream stream;
    vx_status stream_fault;

    pthread_t threads[2];
    atomic_int thread_count;
    bool is_starting; /* a frame, which the finisher must stay for */
    bool is_ending;
    pthread_cond_t has_started;
    struct waiting_room progress; /* woken when a frame has finished */
};

/* These need no lock. Stopping drops the frames that have not started, and awaits the others. */
void pipeline_init(vx_graph graph);
void pipeline_stop(vx_graph graph);
void pipeline_free(vx_graph graph);

/* Nor do these: vxScheduleGraph() and vxWaitGraph() for a graph that has queues or is streaming. */
vx_status pipeline_schedule(vx_graph graph);
vx_status pipeline_wait(vx_graph graph);

static inline bool pipeline_has_queues(const struct pipeline *pipeline)
{
    return pipeline->mode != VX_GRAPH_SCHEDULE_MODE_NORMAL;
}

/* While it is, the graph can be neither edited nor claimed. */
static inline bool pipeline_is_busy(const struct pipeline *pipeline)
{
    return pipeline->ordered > pipeline->finished || pipeline->stream == STREAM_ON;
}

/* The graph whose frames this thread starts or finishes, or NULL. It needs no lock. */
vx_graph pipeline_served(void);

/* Starts the threads, unless they exist. It comes before any frame is ordered. */
vx_status pipeline_open(vx_graph graph, struct diag *diag);

/* Orders frames until there are `count` in all. The queues must have references for them. */
void pipeline_order(vx_graph graph, uint64_t count);

/* Orders the stream's next frame, if it is due. */
void pipeline_feed_stream(vx_graph graph);

/* Brings the graph's state and performance up to date, unless a claimant will do so later. */
void pipeline_settle(vx_graph graph);

/* Waits until `count` frames have finished. It fails as room_wait() does, or with a `diag`. */
vx_status pipeline_await(vx_graph graph, uint64_t count, uint64_t deadline, struct diag *diag);

/* Releases the lock, then logs the fault in `diag`, if any. Returns `status`. */
vx_status pipeline_leave(vx_graph graph, vx_status status, struct diag *diag);
