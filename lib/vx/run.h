/* One run of a graph, however it was asked for. Its last segment may be left in flight. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "cl/job.h"
#include "vx/notice.h"

struct run {
    vx_status status; /* its first fault, which has been logged */
    uint64_t began, ended;
    rvx_graph_times_t times;
    struct flight flight;
    bool has_flown;
    vx_status flight_status;
    notice_list notices;
};

/* Does the host's part, in a graph that is claimed and prepared. Returns the status so far. */
vx_status run_start(vx_graph graph, bool may_fly, struct run *run);

/* In place of that, for a claimed graph that could not be prepared. */
void run_refuse(vx_graph graph, vx_status status, struct run *run);

/* Waits for the device. It needs no claim, so later runs may start meanwhile. */
void run_land(vx_graph graph, struct run *run);

/* Notes a landed run's performance in the graph and its nodes. Nothing else may be running it. */
void run_record(vx_graph graph, const struct run *run);

/* Those two, for a claimed graph; then sets its state and posts the run's events. */
vx_status run_end(vx_graph graph, struct run *run);
