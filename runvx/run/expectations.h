/* Checks the `expect` statements, frame by frame, as the comparisons that they are. */
#pragma once

#include "run/state.h"

/* For those of a graph that has just run. A frame in which one fails sets `*mismatched`. */
enum status check_expectations(struct session *session, const struct graph *graph, int frame,
                               bool *mismatched);

/* Adds the objects that it reads. False if out of memory. */
bool list_judged(const struct session *session, const struct graph *graph, struct references *list);

/* For the whole run. Also fills in the result. */
void summarize_expectations(struct run *run);
