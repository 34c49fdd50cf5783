/* How long graphs take: the csv lines and the profile. Times include waiting for the device. */
#pragma once

#include <VX/vx_ext_runvx.h>

#include "report/console.h"

struct frame_time {
    double wall, device; /* in milliseconds */
};

/* A zeroed timing has seen no run. */
struct graph_timing {
    int64_t runs;
    double last, sum, least, most; /* in milliseconds, over all launches */
    rvx_graph_times_t parts, part_sums;
    VEC(struct frame_time) latest; /* of the latest launch */
};

struct graph;

/* Notes a run that has just ended. False if memory ran out. */
bool timing_add(struct graph_timing *timing, vx_graph graph, uint64_t nanoseconds);

void print_csv_header(struct console *console, struct graph *const *graphs, int count);
void print_csv_frame(struct console *console, struct graph *const *graphs, int count, int frame);
void print_csv_overall(struct console *console, struct graph *const *graphs, int count,
                       uint64_t elapsed_nanoseconds);
void print_profile(struct console *console, struct graph *graph, bool is_gpu);
