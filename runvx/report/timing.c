#include "report/timing.h"

#include <math.h>

bool timing_add(struct graph_timing *timing, vx_graph graph, uint64_t nanoseconds)
{
    rvx_graph_times_t *parts = &timing->parts, *sums = &timing->part_sums;
    vxQueryGraph(graph, RVX_GRAPH_TIMES, parts, sizeof *parts);
    sums->enqueue += parts->enqueue;
    sums->wait += parts->wait;
    sums->upload += parts->upload;
    sums->download += parts->download;

    timing->last = milliseconds(nanoseconds);
    timing->sum += timing->last;
    timing->least = timing->runs++ ? fmin(timing->least, timing->last) : timing->last;
    timing->most = fmax(timing->most, timing->last);
    return VEC_PUSH(timing->latest, (struct frame_time){timing->last, milliseconds(parts->device)});
}
