/*
 * The frame loop. A frame is a series of steps: its inputs, each graph, its outputs, and the ageing
 * of delays. A step is started, and finished later, both in order. Starting shows the user nothing,
 * so the steps of later frames may start early, and be dropped if the launch stops before them.
 */
#pragma once

#include "run/state.h"

struct loop {
    struct run *run;
    struct session *session;
    struct place place;
    struct graph *const *graphs;
    int graph_count;

    struct frame_range range;
    int frame;                  /* the latest to have had a step finished */
    struct transfer *exhausted; /* the input that ended the loop */
    bool mismatched;
    bool has_written; /* a frame has reached the outputs */
};

struct step {
    int frame, index;
    bool is_overtaken; /* others may start before it is finished */

    /* What starting it came to. */
    enum status status;
    struct faults faults;
    struct transfer *exhausted;
    bool is_submitted;
    rvx_snapshot snapshot; /* of what finishing it reads, if it is overtaken */
};

static inline bool is_active(const struct attachment *attachment)
{
    return !attachment->finished && attachment->transfer.ops->step;
}

/* loop.c: runs frames until the range, an input, a fault, a mismatch or the user ends it. */
enum status run_frames(struct loop *loop);

/* steps.c */
int steps_per_frame(const struct loop *loop);
enum status step_start(struct loop *loop, struct step *step);
enum status step_finish(struct loop *loop, struct step *step);

/* Waits in silence for a run that was not finished, and frees what the step holds. */
void step_close(struct loop *loop, struct step *step);
