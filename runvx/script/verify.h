/* Has the library check a graph, and puts what it finds at its place in the script. */
#pragma once

#include "script/session.h"

/*
 * Does what the run's mode asks for: checks, compiles or explains the graph, unless it has not
 * changed since. `place` takes the faults that belong to no node or object.
 */
enum status verify_graph(struct session *session, struct graph *graph, struct place place);

/* Prints the groups, schedule and buffers of a verified graph. */
enum status print_plan(struct session *session, const struct graph *graph, struct place place);

/* Reports what the library logged during a call on the graph that returned `status`. */
enum status report_graph_log(struct session *session, const struct graph *graph, struct place place,
                             vx_status status, const char *action);
